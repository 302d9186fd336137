"""In which documents of a corpus a phrase occurs."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from engines.arrays import Integers, number
from engines.text.index import Corpus, CorpusIndex, load_index


class PhraseFinder:
    """Finds phrases as runs of stems, or of lemmas, starting from the places of their rarest word."""

    def __init__(self, index: CorpusIndex, by_lemma: bool = False) -> None:
        self._numbers, of_form = number(index.lemma_keys if by_lemma else index.stems)
        self._words = of_form[index.words]
        self._documents = index.document_of_block[index.block_of_word]
        self._places = np.argsort(self._words, kind="stable").astype(np.int32)
        self._first_place = np.concatenate([[0], np.cumsum(np.bincount(self._words))]).tolist()
        self._frequencies: dict[tuple[str, ...], int] = {}

    def documents_with(self, phrase: Sequence[str]) -> Integers:
        """The places in the corpus of the documents that hold the phrase, in order."""
        if not phrase or any(word not in self._numbers for word in phrase):
            return np.empty(0, np.int32)
        words, first = [self._numbers[word] for word in phrase], self._first_place
        rarest = min(words, key=lambda word: first[word + 1] - first[word])
        starts = self._places[first[rarest] : first[rarest + 1]] - words.index(rarest)
        if len(words) > 1:
            starts = starts[(starts >= 0) & (starts <= len(self._words) - len(words))]
            for offset, word in enumerate(words):
                starts = starts[self._words[starts + offset] == word]
            starts = starts[self._documents[starts] == self._documents[starts + len(words) - 1]]
        return np.unique(self._documents[starts])

    def document_frequency(self, phrase: tuple[str, ...]) -> int:
        if phrase not in self._frequencies:
            self._frequencies[phrase] = len(self.documents_with(phrase))
        return self._frequencies[phrase]


@lru_cache(2)
def phrase_finder(corpus: Corpus, by_lemma: bool) -> PhraseFinder:
    return PhraseFinder(load_index(corpus), by_lemma)
