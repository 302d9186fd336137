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
STANDARD, FULL, FAST = "standard", "full", "fast"


@dataclass(frozen=True)
class Preset:
    title: str
    shortlister: Boosting
    reranker: Boosting
    joiner: Boosting
    parses: bool = False
    is_light: bool = False  # no encoder and no tagger


PRESETS = {
    STANDARD: Preset(
        "Standard (by words and meaning)",
        Boosting(30, 5, 0.25, 0.5),
        Boosting(60, 5, 0.1, 0.3),
        Boosting(160, 4, 0.06, 0.25, least_leaf=40),
    ),
    FULL: Preset(
        "Full (with grammar too)",
        Boosting(40, 5, 0.2, 0.5),
        Boosting(200, 5, 0.04, 0.3),
        Boosting(300, 4, 0.035, 0.25, least_leaf=40),
        parses=True,
    ),
    FAST: Preset(
        "Fast (from the words alone)",
        Boosting(30, 5, 0.25, 0.5),
        Boosting(60, 5, 0.1, 0.3),
        Boosting(80, 4, 0.12, 0.25, least_leaf=40),
        is_light=True,
    ),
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
    preset: str = STANDARD
    device: str = AUTOMATIC
    seed: int = 0
    further: Sequence[Document] = ()  # tagged ones beyond `documents`, which only the archive's model reads
    encoder: Path | None = None  # whose embeddings are used as far as the cache has them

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
