"""What a ranker is to learn from, and the presets of its training."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from engines.cache import Cache
from engines.errors import TooLittleToLearn
from engines.keywords.ranker.trees import Boosting
from engines.neural.device import AUTOMATIC
from engines.text.document import Document

LEAST_DOCUMENTS = 10
FULL, FAST = "full", "fast"


@dataclass(frozen=True)
class Preset:
    title: str
    shortlister: Boosting
    reranker: Boosting
    is_light: bool = False  # no pipeline and no tagger


PRESETS = {
    FULL: Preset("Full (with grammar and trained taggers)", Boosting(40, 5, 0.2, 0.5), Boosting(200, 5, 0.04, 0.3)),
    FAST: Preset("Fast (from the words alone)", Boosting(30, 5, 0.25, 0.5), Boosting(60, 5, 0.1, 0.3), is_light=True),
}


@dataclass(frozen=True)
class TrainingSet:
    documents: Sequence[Document]  # those without keywords tell how rare a phrase is
    keywords: Mapping[str, Sequence[str]]  # by id, also of documents that are not read: those count as uses of a tag
    cache: Cache
    rejected: Mapping[str, Sequence[str]] = field(default_factory=dict)
    complete: Collection[str] = ()  # documents that came with keywords; all their other phrases are negatives
    alternatives: Mapping[str, str] = field(default_factory=dict)  # other labels, and the tags that they stand for
    pipelines: Mapping[str, Path] = field(default_factory=dict)
    taggers: Mapping[str, Path] = field(default_factory=dict)
    preset: str = FULL
    device: str = AUTOMATIC
    seed: int = 0

    def is_labelled(self, document: Document) -> bool:
        return document.id in self.keywords or document.id in self.rejected

    def pipeline_of(self, document: Document) -> Path | None:
        return self.pipelines.get(document.language) if self.is_labelled(document) else None


def require_documents(tagged: int) -> None:
    if tagged < LEAST_DOCUMENTS:
        raise TooLittleToLearn(
            f"The ranker needs at least {LEAST_DOCUMENTS} documents with keywords, and there "
            f"{'is' if tagged == 1 else 'are'} {tagged}. Import tagged documents, or accept suggestions for more."
        )


def require_occurrences(usable: int, tagged: int) -> None:
    if usable < LEAST_DOCUMENTS:
        raise TooLittleToLearn(
            f"The ranker learns from keywords that occur in their document's text. It needs {LEAST_DOCUMENTS} such "
            f"documents, and found {usable} among the {tagged} with keywords. Add keywords that the texts use, and "
            "check the documents' language."
        )
