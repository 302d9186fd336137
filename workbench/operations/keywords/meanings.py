"""Embedding articles and tags, once each. Without an encoder on this computer, words alone serve."""

from collections.abc import Sequence
from pathlib import Path

from engines.keywords.listed_tags import unused_labels
from engines.keywords.ranker.archive import meanings
from engines.keywords.tagsets.tagset import Tagset
from engines.text.document import Document
from engines.text.models import Model, locate
from workbench.operations.library.corpus import Analysable
from workbench.operations.work import Work
from workbench.project.file import Project

# A smaller archive has too little to learn the worth of meanings from.
LEAST_TAGGED = 100
MOST_LABELS = 30_000


def useful_encoder(project: Project, tagset: Tagset) -> Model | None:
    """The one that would improve the suggestions, whether it is on this computer or not."""
    analysable = Analysable.of(project)
    is_of_use = len(tagset.keywords) >= LEAST_TAGGED or unused_labels(tagset)
    return analysable.encoder if analysable.summaries and is_of_use else None


def encoder_for(project: Project, tagset: Tagset) -> Path | None:
    model = useful_encoder(project, tagset)
    return locate(model) if model else None


def embed(project: Project, documents: Sequence[Document], tagset: Tagset, work: Work) -> None:
    """These documents and the tagset's labels, as far as the cache lacks them."""
    if not (encoder := encoder_for(project, tagset)):
        return
    labels = [*(tag.name for tag in tagset.tags.values() if tag.uses), *unused_labels(tagset)][:MOST_LABELS]
    if wanted := meanings.missing([*labels, *map(meanings.opening_text, documents)], encoder, project.cache):
        work.run(meanings.embed_missing, wanted, encoder, project.cache, work.device, long=True)
