"""The light analysis of a whole corpus: every word as a number, and the forms, lemmas and stems behind the numbers."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import count

import numpy as np

from engines.arrays import Flags, Integers
from engines.cache import Cache, digest, versions
from engines.errors import NotCached
from engines.progress import Progress
from engines.text import japanese
from engines.text.document import Document, Kind, batches
from engines.text.keys import matching_key
from engines.text.words import fold, is_stop_word, lower_lemma, stem, words_of

# The corpus is analysed and cached in shards of this size, so adding documents redoes the last shard at most.
SHARD_CHARACTERS = 500_000
# Shards mostly repeat each other's words, so each full group of them is also cached merged.
SHARDS_A_GROUP = 16


@dataclass(frozen=True, eq=False)
class CorpusIndex:
    # One entry for each folded word of each language.
    forms: list[str]
    languages: list[str]
    lemmas: list[str]
    stems: list[str]
    is_stop: Flags
    # One entry for each running word: its place in the lists above.
    words: Integers
    # One entry for each block of each document, in order.
    block_lengths: Integers
    block_is_passage: Flags
    block_is_table: Flags
    # One entry for each document.
    block_counts: Integers

    @cached_property
    def keys(self) -> list[str]:
        """Each form's matching key."""
        return list(map(matching_key, self.forms, self.languages))

    @cached_property
    def lemma_keys(self) -> list[str]:
        return list(map(matching_key, self.lemmas, self.languages))

    @cached_property
    def block_of_word(self) -> Integers:
        return np.repeat(np.arange(len(self.block_lengths), dtype=np.int32), self.block_lengths)

    @cached_property
    def document_of_block(self) -> Integers:
        return np.repeat(np.arange(len(self.block_counts), dtype=np.int32), self.block_counts)


@dataclass(frozen=True)
class Corpus:
    """Identifies a corpus to an engine process, which loads its analyses from the cache without needing the texts."""

    cache: Cache
    key: str

    @classmethod
    def of(cls, cache: Cache, fingerprints: Sequence[str]) -> "Corpus":
        extra = japanese.DISTRIBUTIONS if japanese.is_installed() else ()
        return cls(cache, digest(fingerprints, versions("simplemma", "PyStemmer", "spacy", *extra)))


@lru_cache(1)
def load_index(corpus: Corpus) -> CorpusIndex:
    """Raises NotCached until join_shards has run."""
    keys = corpus.cache.load(Shards, corpus.key).keys
    groups = [keys[first : first + SHARDS_A_GROUP] for first in range(0, len(keys), SHARDS_A_GROUP)]
    merged = []
    for group in groups:
        with suppress(NotCached):  # so that the damaged shards of every group are found at once
            merged.append(_merged_group(corpus.cache, group))
    if len(merged) < len(groups):
        raise NotCached(corpus.key)
    return merged[0] if len(merged) == 1 else _merge(merged)


def _merged_group(cache: Cache, keys: list[str]) -> CorpusIndex:
    def merge() -> CorpusIndex:
        return _merge(cache.load_all(CorpusIndex, keys))

    return cache.load_or_make(CorpusIndex, digest(keys), merge) if len(keys) == SHARDS_A_GROUP else merge()


@dataclass(frozen=True)
class Shards:
    keys: list[str]


def shards_of(characters: Sequence[int]) -> list[slice]:
    """Runs of the documents that have these sizes."""
    return list(batches(characters, SHARD_CHARACTERS)) or [slice(0, 0)]


def index_shard(shard: Corpus, documents: Sequence[Document], progress: Progress) -> None:
    shard.cache.save(shard.key, index_documents(documents))


def join_shards(corpus: Corpus, keys: list[str], progress: Progress) -> None:
    """Raises NotCached if one is missing or damaged."""
    corpus.cache.save(corpus.key, Shards(keys))
    load_index(corpus)


def index_documents(documents: Sequence[Document]) -> CorpusIndex:
    counter = count()
    by_language: dict[str, dict[str, int]] = defaultdict(lambda: defaultdict(counter.__next__))
    words: list[int] = []
    lengths = []
    for document in documents:
        number_of = by_language[document.language].__getitem__
        for block in document.blocks:
            forms = [] if block.kind == Kind.EXCLUDED else words_of(document.text_of(block), document.language)
            words.extend(map(number_of, forms))
            lengths.append(len(forms))
    numbered = sorted((n, form, language) for language, numbers in by_language.items() for form, n in numbers.items())
    folded = [(fold(form, language), language) for _, form, language in numbered]
    return CorpusIndex(
        forms=[form for form, _ in folded],
        languages=[language for _, language in folded],
        lemmas=[lower_lemma(*word) for word in folded],
        stems=[stem(*word) for word in folded],
        is_stop=np.array([is_stop_word(*word) for word in folded], bool),
        words=np.array(words, np.int32),
        block_lengths=np.array(lengths, np.int32),
        block_is_passage=np.array([block.is_passage for document in documents for block in document.blocks], bool),
        block_is_table=np.array(
            [block.kind == Kind.TABLE for document in documents for block in document.blocks], bool
        ),
        block_counts=np.array([len(document.blocks) for document in documents], np.int32),
    )


def _merge(shards: Sequence[CorpusIndex]) -> CorpusIndex:
    numbers: dict[tuple[str, str, str, str, bool], int] = defaultdict(count().__next__)
    words = []
    for shard in shards:
        entries = zip(shard.forms, shard.languages, shard.lemmas, shard.stems, shard.is_stop.tolist(), strict=True)
        words.append(np.array([numbers[entry] for entry in entries], np.int32)[shard.words])
    return CorpusIndex(
        forms=[entry[0] for entry in numbers],
        languages=[entry[1] for entry in numbers],
        lemmas=[entry[2] for entry in numbers],
        stems=[entry[3] for entry in numbers],
        is_stop=np.array([entry[4] for entry in numbers], bool),
        words=np.concatenate(words),
        block_lengths=np.concatenate([shard.block_lengths for shard in shards]),
        block_is_passage=np.concatenate([shard.block_is_passage for shard in shards]),
        block_is_table=np.concatenate([shard.block_is_table for shard in shards]),
        block_counts=np.concatenate([shard.block_counts for shard in shards]),
    )
