"""A corpus's topic model: which words go into it, and keeping it in the cache."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from engines.cache import digest, versions
from engines.concepts.passages import Passages, load_passages
from engines.concepts.topics import TRAINERS, TopicModel, suitable_topic_count
from engines.progress import Progress
from engines.text.document import Document
from engines.text.index import Corpus
from engines.text.parsing import parse, parse_ahead
from engines.text.words import word_spans

FEWEST_PASSAGES = 10
MOST_TOPICS = 1_000
# From this size on, a word that stands in one passage only is left out: it links nothing, and costs memory.
LARGE_CORPUS = 1_000
OPEN_CLASSES = frozenset({"NOUN", "PROPN", "VERB", "ADJ", "ADV"})


@dataclass(frozen=True)
class TopicSettings:
    count: int | None = None  # None suits it to the corpus
    seed: int = 0
    # The paper's filter: only nouns, verbs, adjectives and adverbs, in the languages that these pipelines tag.
    pipelines: Mapping[str, Path] = field(default_factory=dict)

    def topic_count(self, passages: Passages) -> int:
        return self.count or suitable_topic_count(len(passages))


def can_have_topics(passages: Passages) -> bool:
    return len(passages) >= FEWEST_PASSAGES


def load_topics(corpus: Corpus, trainer: str, settings: TopicSettings) -> TopicModel:
    """Raises NotCached until build_topics has run."""
    return _load(corpus, _key(corpus, trainer, settings))


def build_topics(
    corpus: Corpus, documents: Sequence[Document], trainer: str, settings: TopicSettings, progress: Progress
) -> None:
    passages = load_passages(corpus)
    if not can_have_topics(passages):
        return
    word_classes = _is_open_class(corpus, documents, settings.pipelines, progress) if settings.pipelines else None
    terms, passage_of_word = passages.bags(word_classes)
    if len(passages) >= LARGE_CORPUS:
        pairs = np.unique(terms.astype(np.int64) * len(passages) + passage_of_word)
        is_shared = (np.bincount(pairs // len(passages)) > 1)[terms]
        terms, passage_of_word = terms[is_shared], passage_of_word[is_shared]
    vocabulary, words = np.unique(terms, return_inverse=True)
    bags = [bag.tolist() for bag in np.split(words, np.searchsorted(passage_of_word, np.arange(1, len(passages))))]
    if len(vocabulary):
        model = TRAINERS[trainer](bags, vocabulary, settings.topic_count(passages), settings.seed, progress)
    else:
        nothing = np.zeros(0, np.float32)
        model = TopicModel(vocabulary, nothing, nothing > 0, vocabulary, vocabulary, nothing)
    corpus.cache.save(_key(corpus, trainer, settings), model)


def _key(corpus: Corpus, trainer: str, settings: TopicSettings) -> str:
    count = settings.topic_count(load_passages(corpus))
    return digest(corpus.key, trainer, count, settings.seed, sorted(settings.pipelines), versions("gensim", "tomotopy"))


@lru_cache(2)
def _load(corpus: Corpus, key: str) -> TopicModel:
    return corpus.cache.load(TopicModel, key)


def _is_open_class(
    corpus: Corpus, documents: Sequence[Document], pipelines: Mapping[str, Path], progress: Progress
) -> NDArray[np.bool_]:
    """For each running word of each passage. In a language with no pipeline, every word counts."""
    parse_ahead([(d, pipelines[d.language]) for d in documents if d.language in pipelines], corpus.cache, progress)
    flags: list[bool] = []
    for document in documents:
        pipeline = pipelines.get(document.language)
        is_open = np.full(len(document.text), pipeline is None)
        for block, tokens in parse(document, pipeline, corpus.cache) if pipeline else ():
            for token in tokens:
                is_open[block.start + token.start : block.start + token.end] = token.pos in OPEN_CLASSES
        for block in document.blocks:
            if block.is_passage:
                spans = word_spans(document.text_of(block), document.language)
                flags.extend(is_open[block.start + start] for start, _ in spans)
    return np.array(flags, bool)
