"""Learning from the project which words of titles and headings become keywords."""

from collections.abc import Mapping, Sequence

from engines.agreement import shuffled
from engines.cache import digest
from engines.keywords import outline_phrases
from engines.keywords.outline.classifiers import Weights
from engines.keywords.outline.elements import Paper
from engines.text.document import Summary
from engines.text.languages import why_unanalysable
from workbench.operations.keywords.verdicts import Decided, all_decided
from workbench.operations.library.corpus import (
    Analysable,
    load_documents,
)
from workbench.operations.work import Work
from workbench.project.file import Project

MOST_LEARNT_FROM, FOLDS = 500, 5


def keywords_of(project: Project, summaries: Sequence[Summary]) -> dict[str, list[str]]:
    """The keywords of each analysable document that has any, by id, after its acceptances and rejections."""
    decided = all_decided(project)
    return {
        summary.id: keywords
        for summary in summaries
        if not why_unanalysable(summary.language)
        and (keywords := decided.get(summary.id, Decided()).applied_to(summary.keywords))
    }


def load_papers(project: Project, keywords: Mapping[str, Sequence[str]]) -> list[Paper]:
    return [Paper(document, keywords[document.id]) for document in load_documents(project, list(keywords))]


def outline_weights(
    project: Project,
    analysable: Analysable,
    work: Work,
    held_out: str | None = None,
    keywords: Mapping[str, Sequence[str]] | None = None,
) -> Weights:
    """The classifier of the words of titles and headings. With no keywords in the project, it has learnt nothing.

    A document is held out with its whole fold, so that a few classifiers serve for all documents.
    """
    keywords = keywords_of(project, analysable.summaries) if keywords is None else keywords
    ids = shuffled(id_ for id_ in keywords if held_out is None or _fold(id_) != _fold(held_out))[:MOST_LEARNT_FROM]
    keywords = {id_: keywords[id_] for id_ in ids}
    key = digest(analysable.corpus.key, keywords)
    return project.cache.load_or_make(
        Weights, key, lambda: work.run(outline_phrases.learn, load_papers(project, keywords))
    )


def _fold(document_id: str) -> int:
    return int(digest(document_id), 16) % FOLDS
