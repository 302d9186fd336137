"""The table of keyword methods."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from engines.keywords.suggestions import Knowledge, Suggestion, shortlist
from engines.keywords.tagset_matching import by_tagset
from engines.keywords.untrained import by_statistics, by_statistics_and_meaning
from engines.progress import Progress, silent, tracked
from engines.text.document import Document


@dataclass(frozen=True)
class Method:
    title: str
    description: str
    rank: Callable[[Document, Knowledge, Progress], Iterator[Suggestion]]
    uses_tagset: bool = False  # and so suggests tags, not phrases of the text
    uses_encoder: bool = False


METHODS = {
    "phrases": Method(
        "Key phrases",
        "Noun phrases that stand out by frequency, position and rarity. Needs no training.",
        by_statistics,
    ),
    "meaning": Method(
        "Key phrases, weighed by meaning",
        "Key phrases, favouring those closest in meaning to the opening of the document. Suits abstracts.",
        by_statistics_and_meaning,
        uses_encoder=True,
    ),
    "tagset": Method(
        "Known tags (TF-IDF)",
        "Keywords that other documents already have, found in this one and weighed by TF-IDF.",
        by_tagset,
        uses_tagset=True,
    ),
}
DEFAULT_METHOD = "phrases"


def suggest(
    method: str,
    documents: Sequence[Document],
    knowledge: Knowledge,
    count: int,
    rejected: Mapping[str, Sequence[str]],
    progress: Progress,
) -> list[list[Suggestion]]:
    """The best `count` for each document. Raises NotCached until the corpus is indexed."""
    chosen = METHODS[method]
    return [
        shortlist(
            chosen.rank(document, knowledge, progress if len(documents) == 1 else silent),
            count,
            rejected.get(document.id, ()),
            document.language,
            varied=not chosen.uses_tagset,
        )
        for document in tracked(documents, "Suggesting keywords", progress)
    ]
