"""The corpus as one row of numbered words, and the part of it that a question is about."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from engines.arrays import Flags, Integers, number
from engines.text.index import Corpus, CorpusIndex, Shards, load_index
from engines.text.keys import matching_key
from engines.text.old_spellings import OldSpellings, has_telltales
from engines.words.lemmas import counted_lemma
from engines.words.places import WordPlaces, places_key


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """What is counted as one word: the forms with one matching key, or those with one lemma."""

    numbers: dict[str, int]  # by matching key, in alphabetical order
    of_form: Integers  # for each form of the index
    spellings: list[str]  # the commonest, in lower case
    is_stop: Flags

    def __len__(self) -> int:
        return len(self.spellings)

    def spelt(self, numbers: Integers) -> list[str]:
        return list(map(self.spellings.__getitem__, numbers.tolist()))


@dataclass(frozen=True, eq=False)
class RunningWords:
    index: CorpusIndex
    places: WordPlaces

    @cached_property
    def forms(self) -> Vocabulary:
        return self._vocabulary(self.index.keys, self.index.forms)

    @cached_property
    def lemmas(self) -> Vocabulary:
        index = self.index
        spellings = list(map(counted_lemma, index.forms, index.lemmas, index.languages, index.is_stop.tolist()))
        return self._vocabulary(list(map(matching_key, spellings, index.languages)), spellings)

    def vocabulary(self, by_lemma: bool) -> Vocabulary:
        return self.lemmas if by_lemma else self.forms

    @cached_property
    def languages(self) -> dict[str, Flags]:
        """The forms of each."""
        numbers, of_form = number(self.index.languages)
        return {language: of_form == its for language, its in numbers.items()}

    @cached_property
    def block_bounds(self) -> Integers:
        """The position of each block's first word, and then the number of words. `document_bounds` is alike."""
        return np.concatenate([[0], np.cumsum(self.index.block_lengths)])

    @cached_property
    def document_bounds(self) -> Integers:
        return self.block_bounds.take(np.append(0, np.cumsum(self.index.block_counts)))

    @cached_property
    def sizes(self) -> Integers:
        return np.diff(self.document_bounds)

    @cached_property
    def words_around(self) -> tuple[Integers, Integers]:
        """For each word, how many stand before and after it in its sentence."""
        bounds = np.append(np.flatnonzero(self.places.opens_sentence), len(self.index.words)).astype(np.int32)
        positions, lengths = np.arange(len(self.index.words), dtype=np.int32), np.diff(bounds)
        return positions - np.repeat(bounds[:-1], lengths), np.repeat(bounds[1:] - 1, lengths) - positions

    @cached_property
    def has_telltales(self) -> Flags:
        """For each document, whether its spelling shows that it is old."""
        return has_telltales(self.index)

    def document_at(self, positions: Integers) -> Integers:
        return np.searchsorted(self.document_bounds, positions, side="right") - 1

    def _vocabulary(self, keys: Sequence[str], spellings: Sequence[str]) -> Vocabulary:
        numbers = {key: place for place, key in enumerate(sorted(set(keys)))}
        of_form = np.array([numbers[key] for key in keys], np.int32)
        by_word = np.lexsort((-self._form_counts, of_form))
        commonest = by_word[np.searchsorted(of_form[by_word], np.arange(len(numbers)))]
        spelt = [spellings[form].lower() for form in commonest.tolist()]
        return Vocabulary(numbers, of_form, spelt, self.index.is_stop[commonest])

    @cached_property
    def _form_counts(self) -> Integers:
        return np.bincount(self.index.words, minlength=len(self.index.forms))


@dataclass(frozen=True)
class Scope:
    """Names some documents of a corpus to an engine process, by their places in it."""

    corpus: Corpus
    documents: tuple[int, ...]
    dated_old: tuple[int, ...] = ()  # those of the whole corpus whose year is before their spelling was settled
    parses: tuple[str, ...] = ()  # for each document, the key of its `Grammar`, if the question needs them


@dataclass(frozen=True, eq=False)
class Subcorpus:
    """The words of a scope."""

    running: RunningWords
    documents: Integers
    dated_old: tuple[int, ...]

    @cached_property
    def is_within(self) -> Flags:
        """For each running word of the corpus."""
        is_chosen = np.zeros(len(self.running.sizes), bool)
        is_chosen[self.documents] = True
        return np.repeat(is_chosen, self.running.sizes)

    @cached_property
    def size(self) -> int:
        return int(self.running.sizes[self.documents].sum())

    @cached_property
    def form_counts(self) -> Integers:
        index = self.running.index
        return np.bincount(index.words[self.is_within], minlength=len(index.forms))

    def counts(self, vocabulary: Vocabulary) -> Integers:
        return np.bincount(vocabulary.of_form, self.form_counts, len(vocabulary)).astype(np.int64)

    @property
    def old_spellings(self) -> OldSpellings:
        return _old_spellings(self.running, self.dated_old)


@lru_cache(2)  # keyness compares two
def load_subcorpus(scope: Scope) -> Subcorpus:
    """Raises NotCached until the index and the places have been built."""
    return Subcorpus(_load_words(scope.corpus), np.array(scope.documents, np.int64), scope.dated_old)


@lru_cache(1)
def _load_words(corpus: Corpus) -> RunningWords:
    keys = corpus.cache.load(Shards, corpus.key).keys
    shards = corpus.cache.load_all(WordPlaces, [places_key(key) for key in keys])
    places = WordPlaces(
        np.concatenate([shard.starts for shard in shards]),
        np.concatenate([shard.ends for shard in shards]),
        np.concatenate([shard.opens_sentence for shard in shards]),
    )
    return RunningWords(load_index(corpus), places)


@lru_cache(1)
def _old_spellings(running: RunningWords, dated: tuple[int, ...]) -> OldSpellings:
    return OldSpellings(running.index, dated)
