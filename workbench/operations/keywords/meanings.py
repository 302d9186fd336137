"""Embedding articles and tags, once each. Nothing is downloaded for it: without an encoder, words alone serve."""

from collections.abc import Sequence
from pathlib import Path

from engines.keywords.archive import meanings
from engines.keywords.listed_tags import unused_labels
from engines.keywords.tagsets.tagset import Tagset
from engines.text.document import Document
from engines.text.models import locate
from workbench.operations.library.corpus import Analysable
from workbench.operations.work import Work
from workbench.project.file import Project

# A smaller archive has too little to learn the worth of meanings from.
LEAST_TAGGED = 100
MOST_LABELS = 30_000


def encoder_for(project: Project, tagset: Tagset) -> Path | None:
    """None if it is not on this computer, or would be of no use."""
    analysable = Analysable.of(project)
    is_of_use = len(tagset.keywords) >= LEAST_TAGGED or unused_labels(tagset)
    return locate(analysable.encoder) if analysable.summaries and is_of_use else None


def embed(project: Project, documents: Sequence[Document], tagset: Tagset, work: Work) -> int:
    """These documents and the tagset's labels, as far as the cache lacks them. Returns how many that were."""
    if not (encoder := encoder_for(project, tagset)):
        return 0
    labels = [*(tag.name for tag in tagset.tags.values() if tag.uses), *unused_labels(tagset)][:MOST_LABELS]
    texts = [*labels, *map(meanings.opening_text, documents)]
    if wanted := meanings.missing(texts, encoder, project.cache):
        work.run(meanings.embed_missing, wanted, encoder, project.cache, work.device, long=True)
    return len(wanted)
