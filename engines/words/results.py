"""What the Words engines return, as plain data."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from engines.arrays import Flags, Integers
from engines.text.document import Span


@dataclass(frozen=True, eq=False)
class WordTable:
    """A row for each word or phrase, and columns of numbers."""

    words: Sequence[str] = ()
    columns: Mapping[str, NDArray[Any]] = field(default_factory=dict)
    totals: Mapping[str, int] = field(default_factory=dict)  # what the rows were counted in

    def taken(self, rows: Integers | Flags) -> "WordTable":
        places = np.arange(len(self.words))[rows]
        columns = {name: values[places] for name, values in self.columns.items()}
        return WordTable([self.words[place] for place in places.tolist()], columns, self.totals)

    def ranked(self, column: str) -> "WordTable":
        """The highest first. Ties keep their order."""
        return self.taken(np.argsort(-self.columns[column], kind="stable"))

    def rows(self) -> Iterator[dict[str, Any]]:
        names = ("word", *self.columns)
        for row in zip(self.words, *(values.tolist() for values in self.columns.values()), strict=True):
            yield dict(zip(names, row, strict=True))


@dataclass(frozen=True, eq=False)
class Hits:
    """Where a query is found. Documents are named by their place in the corpus."""

    documents: Integers
    spans: Integers  # a start and an end in the document's text, for each hit
    beside: Integers  # the same for the collocate, or the word that the hit is sorted by; 0 and 0 for none
    shown: Integers  # the hits that are listed, in their order: all, or a sample
    forms: Sequence[tuple[str, int]]  # the commonest wordings that were found, and how often
    sizes: Integers  # the number of words in each document
    has_old_texts: bool


class Line(NamedTuple):
    """A line of a concordance. Left and right are before and after, whichever way the script runs."""

    document: str
    title: str
    language: str
    left: str
    match: str
    right: str
    span: Span
    beside: Span
    value: str = ""  # of the field that the lines are sorted by, or else the text's group


class Rate(NamedTuple):
    value: str
    frequency: int
    words: int
    texts: int  # with a hit

    @property
    def per_million(self) -> float:
        return 1e6 * self.frequency / self.words if self.words else 0.0


class Spread(NamedTuple):
    """The hits along one text."""

    document: str
    title: str
    characters: int
    words: int
    starts: Integers
