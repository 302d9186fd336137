"""A corpus's topic model: which words go into it, and keeping it in the cache."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from engines.arrays import Integers
from engines.cache import digest, versions
from engines.concepts.folding import Folded, fold_in, learnt_from, sample_of
from engines.concepts.passages import Passages, load_passages
from engines.concepts.topics import TRAINERS, TopicModel, suitable_topic_count
from engines.progress import Progress, tracked
from engines.text.document import Document
from engines.text.index import Corpus
from engines.text.parsing import parse, parse_ahead
from engines.text.words import word_spans

FEWEST_PASSAGES = 10
MOST_TOPICS = 1_000
# From this size on, a word that stands in one passage only is left out: it links nothing, and costs memory.
LARGE_CORPUS = 1_000
FOLDED_TOGETHER = 500
OPEN_CLASSES = frozenset({"NOUN", "PROPN", "VERB", "ADJ", "ADV"})


@dataclass(frozen=True)
class TopicSettings:
    count: int | None = None  # None suits it to the corpus
    seed: int = 0
    # The paper's filter: only nouns, verbs, adjectives and adverbs, in the languages that these pipelines tag.
    pipelines: Mapping[str, Path] = field(default_factory=dict)
    # Allows a very large corpus to be learnt from a sample. A rare word may then have no topic.
    may_sample: bool = False

    def topic_count(self, passages: Passages) -> int:
        return self.count or suitable_topic_count(len(passages))


@dataclass(frozen=True)
class TopicParts:
    keys: list[str]  # of the model, and then of the passages that were folded in
    is_sampled: bool  # then all were folded in


def can_have_topics(passages: Passages) -> bool:
    return len(passages) >= FEWEST_PASSAGES


def load_topics(corpus: Corpus, trainer: str, settings: TopicSettings) -> TopicModel:
    """Raises NotCached until build_topics has run."""
    return _load(corpus, _key(corpus, trainer, settings))


def build_topics(
    corpus: Corpus, documents: Sequence[Document], trainer: str, settings: TopicSettings, progress: Progress
) -> None:
    """It needs the documents only to filter by word class."""
    passages = load_passages(corpus)
    if not can_have_topics(passages):
        return
    word_classes = _is_open_class(corpus, documents, settings.pipelines, progress) if settings.pipelines else None
    terms, passage_of_word = passages.bags(word_classes)

    def words_of(start: int, end: int) -> tuple[Integers, Integers]:
        run = slice(*np.searchsorted(passage_of_word, np.array([start, end], passage_of_word.dtype)))
        return terms[run], passage_of_word[run]

    # Each part is named by the words that it is made from, so further documents leave the others as they are.
    learnt, count = learnt_from(len(passages)), settings.topic_count(passages)
    sample = sample_of(learnt, settings.seed) if settings.may_sample else np.arange(learnt, dtype=np.int32)
    is_sampled, is_in_sample = len(sample) < learnt, np.isin(passage_of_word, sample, kind="table")
    sampled_words = terms[is_in_sample], np.searchsorted(sample, passage_of_word[is_in_sample]).astype(np.int32)
    keys = [digest(_hashes(sampled_words), trainer, count, settings.seed, versions("gensim", "tomotopy"))]
    model = corpus.cache.load_or_make(
        TopicModel, keys[0], partial(_train, *sampled_words, len(sample), trainer, count, settings.seed, progress)
    )
    starts = range(0 if is_sampled else learnt, len(passages), FOLDED_TOGETHER)
    for start in tracked(starts, "Finding the passages' topics", progress):
        words = words_of(start, start + FOLDED_TOGETHER)
        keys.append(digest(keys[0], _hashes(words)))
        corpus.cache.load_or_make(Folded, keys[-1], partial(fold_in, model, *words))
    corpus.cache.save(_key(corpus, trainer, settings), TopicParts(keys, is_sampled))


def _train(
    terms: Integers, passage_of_word: Integers, size: int, trainer: str, count: int, seed: int, progress: Progress
) -> TopicModel:
    if size >= LARGE_CORPUS:
        some_holder = np.zeros(terms.max(initial=0) + 1, np.int32)
        some_holder[terms] = passage_of_word
        is_shared = np.isin(terms, terms[some_holder[terms] != passage_of_word], kind="table")
        terms, passage_of_word = terms[is_shared], passage_of_word[is_shared]
    vocabulary = np.flatnonzero(np.bincount(terms))
    if not len(vocabulary):
        nothing = np.zeros(0, np.float32)
        return TopicModel(vocabulary, nothing, nothing > 0, vocabulary, vocabulary, nothing)
    words = np.searchsorted(vocabulary, np.arange(vocabulary[-1] + 1)).astype(np.int32)[terms]
    bags = np.split(words, np.searchsorted(passage_of_word, np.arange(1, size)))
    return TRAINERS[trainer](bags, vocabulary, count, seed, progress)


def _hashes(arrays: Sequence[Integers]) -> list[str]:
    return [hashlib.sha256(array.tobytes()).hexdigest() for array in arrays]


def _key(corpus: Corpus, trainer: str, settings: TopicSettings) -> str:
    count = settings.topic_count(load_passages(corpus))
    chosen = count, settings.seed, sorted(settings.pipelines), settings.may_sample
    return digest(corpus.key, trainer, *chosen, versions("gensim", "tomotopy"))


@lru_cache(2)
def _load(corpus: Corpus, key: str) -> TopicModel:
    listed = corpus.cache.load(TopicParts, key)
    model, folded = corpus.cache.load(TopicModel, listed.keys[0]), corpus.cache.load_all(Folded, listed.keys[1:])
    parts: Sequence[TopicModel | Folded] = folded if listed.is_sampled else [model, *folded]
    return replace(
        model,
        passages=np.concatenate([part.passages for part in parts]),
        topics=np.concatenate([part.topics for part in parts]),
        shares=np.concatenate([part.shares for part in parts]),
    )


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
