"""Articles as TF-IDF vectors of stems, pairs of stems, categories, and runs of letters within words.

The runs of letters let a compound meet its parts, and a word its other endings, in any language.
"""

import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeAlias

import numpy as np
import scipy

from engines.arrays import Integers, Reals
from engines.keywords.dates import date_of
from engines.keywords.ranker.keys import Keys, joined, look_up, word_key
from engines.keywords.ranker.reading import KINDS, Gap, Words
from engines.text.document import Document, Kind, as_texts
from engines.text.words import REMEMBERED_WORDS, fold, folded_words, is_stop_word, stem

# Features are hashed to columns. Words take the first so many, and runs of letters as many again.
COLUMNS = 2**20
RUN_LENGTH = 4
# How many times a word counts in the title, in the opening words, and as a category.
IN_TITLE, IN_OPENING, AS_CATEGORY = 4, 2, 4
OPENING_WORDS, MOST_WORDS = 100, 2_000
# An article keeps its heaviest features of each kind, which bounds the memory and speeds up every product.
KEPT_FEATURES = 500
CATEGORY_FIELDS = ("categories", "category", "section")
UNDATED = -1

# SciPy loads a subpackage when it is first used, which spares the window and most commands a fifth of a second.
Matrix: TypeAlias = "scipy.sparse.csr_array"


@dataclass(frozen=True, eq=False)
class Counted:
    """A row for each of some articles."""

    counts: Matrix
    titles: Matrix
    categories: Matrix
    days: Integers

    @classmethod
    def of(cls, documents: Sequence[Document], words: Words) -> "Counted":
        kept = np.flatnonzero(~words.forms["is_stop"][:-1] & (words.positions[:-1] < MOST_WORDS))
        in_title = words.kinds[kept] == KINDS.index(Kind.TITLE)
        weights = np.where(in_title, IN_TITLE, np.where(words.positions[kept] < OPENING_WORDS, IN_OPENING, 1))
        rows, stems, size = words.documents[kept], words.forms["stem"][kept], len(documents)
        # A pair may have stop words between, but no full stop.
        sentences = np.cumsum(words.gaps >= Gap.FULL_STOP)[kept]
        paired = np.flatnonzero(sentences[1:] == sentences[:-1])
        pairs = _matrix(rows[paired], _columns(joined(stems[paired], stems[paired + 1])), weights[paired], size)
        _, examples, spelling = np.unique(words.spellings[kept], return_index=True, return_inverse=True)
        language = documents[0].language
        runs = _rows([_runs(words.written[place], language) for place in kept[examples].tolist()])

        def single_words(weights: Integers) -> Matrix:
            spelt = scipy.sparse.csr_array((weights.astype(np.float32), (rows, spelling)), shape=(size, len(examples)))
            return _matrix(rows, _columns(stems), weights, size) + spelt @ runs

        categories = _rows([_category_columns(document) for document in documents])
        titles = single_words(in_title.astype(int))
        titles.eliminate_zeros()
        counts = single_words(weights) + pairs + AS_CATEGORY * categories
        return cls(counts, titles, categories, np.array([_day(document) for document in documents]))

    @classmethod
    def stacked(cls, parts: Sequence["Counted"]) -> "Counted":
        counts, titles, categories = (
            scipy.sparse.vstack([getattr(part, name) for part in parts], format="csr")
            for name in ("counts", "titles", "categories")
        )
        return cls(counts, titles, categories, np.concatenate([part.days for part in parts]))

    def only(self, rows: Integers) -> "Counted":
        return Counted(self.counts[rows], self.titles[rows], self.categories[rows], self.days[rows])


@dataclass(frozen=True, eq=False)
class Weighting:
    """The columns that two articles or more share, and their inverse document frequencies."""

    columns: Integers
    rarities: Reals

    @classmethod
    def of(cls, counts: Matrix) -> "Weighting":
        frequencies = np.bincount(counts.indices, minlength=1)
        frequencies[0] = max(2, frequencies[0])  # so that there is always a column
        columns = np.flatnonzero(frequencies > 1).astype(np.int32)
        return cls(columns, (1 + np.log((1 + counts.shape[0]) / (1 + frequencies[columns]))).astype(np.float32))

    def vectors(self, counts: Matrix) -> Matrix:
        """Unit vectors, in which words and runs of letters weigh the same."""
        places, found = look_up(self.columns, counts.indices)
        weights = (1 + np.log(counts.data)) * self.rarities[places] * found
        is_run = counts.indices >= COLUMNS
        for start, end in zip(counts.indptr[:-1].tolist(), counts.indptr[1:].tolist(), strict=True):
            for kind in (is_run[start:end], ~is_run[start:end]):
                its = weights[start:end][kind]
                if len(its) > KEPT_FEATURES:
                    its[np.argpartition(its, -KEPT_FEATURES)[:-KEPT_FEATURES]] = 0
                weights[start:end][kind] = its / (np.sqrt(2 * (its @ its)) or 1)
        shape = counts.shape[0], len(self.columns)
        vectors = scipy.sparse.csr_array(
            (weights, places.astype(np.int32), counts.indptr.astype(np.int32)), shape=shape
        )
        vectors.eliminate_zeros()
        return vectors

    def of_labels(self, labels: Sequence[str], language: str) -> tuple[Matrix, Matrix]:
        """For the labels' words and for their runs of letters: rows that sum to 1, the rare weighing more."""
        words = [
            [word for word in folded_words(label, language) if not is_stop_word(word, language)] for label in labels
        ]
        stems = _rows([[word_key(stem(word, language)) % COLUMNS for word in its] for its in words])
        runs = _rows([[column for word in its for column in _runs(word, language)] for its in words])
        for matrix in (stems, runs):
            places, found = look_up(self.columns, matrix.indices)
            matrix.data = np.where(found, self.rarities[places], self.rarities.max())
            matrix.data /= np.repeat(matrix.sum(axis=1), np.diff(matrix.indptr))
        return stems, runs


def _matrix(rows: Integers, columns: Integers, values: Integers, size: int) -> Matrix:
    places = rows.astype(np.int32), columns.astype(np.int32)
    return scipy.sparse.csr_array((values.astype(np.float32), places), shape=(size, 2 * COLUMNS))


def _rows(columns: Sequence[Sequence[int]]) -> Matrix:
    rows = np.repeat(np.arange(len(columns)), [len(its) for its in columns])
    return _matrix(rows, np.array([column for its in columns for column in its]), np.ones(len(rows), int), len(columns))


def _columns(keys: Keys) -> Integers:
    return keys % np.uint64(COLUMNS)


@lru_cache(REMEMBERED_WORDS)
def _runs(word: str, language: str) -> tuple[int, ...]:
    marked = f" {fold(word, language)} "
    starts = range(max(1, len(marked) - RUN_LENGTH + 1))
    return tuple(COLUMNS + zlib.crc32(marked[start : start + RUN_LENGTH].encode()) % COLUMNS for start in starts)


def _category_columns(document: Document) -> list[int]:
    names: Iterable[str] = (name for field in CATEGORY_FIELDS for name in as_texts(document.metadata.get(field, [])))
    return sorted({word_key(f"category {name.casefold()}") % COLUMNS for name in names})


def _day(document: Document) -> int:
    day = date_of(document.metadata)
    return day.toordinal() if day else UNDATED
