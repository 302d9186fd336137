"""A table of words that is sorted by a click on a heading, and narrowed by typing."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from PySide6.QtCore import Signal

from engines.text.keys import search_key
from engines.words.results import WordTable
from widgets.parts.style import on_key
from widgets.parts.tables import Column, Table, order_mark

WORD = "word"


class Statistic(NamedTuple):
    """A column of numbers."""

    name: str
    title: str
    form: str
    meaning: str = ""
    gives_way: bool = False


class WordsTable(Table[int]):
    """Its rows are places in `words`."""

    lines_wanted = Signal()

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.words = WordTable()
        self._statistics: Sequence[Statistic] = ()
        self._keys: list[str] = []
        self._typed, self._sorted_by, self._is_reversed = "", "", False
        header = self.horizontalHeader()
        header.setSectionsClickable(True)
        header.sectionPressed.disconnect()
        header.sectionClicked.connect(lambda place: self.sort_by(self._names[place]))
        self.doubleClicked.connect(self.lines_wanted)
        on_key(self, "Return", self.lines_wanted.emit)
        on_key(self, "S", self._sort_by_next)

    @property
    def word(self) -> str | None:
        return None if self.current is None else self.words.words[self.current]

    @property
    def shown(self) -> WordTable:
        return self.words.taken(np.array(self.rows, int))

    def show_words(self, words: WordTable, statistics: Sequence[Statistic], sorted_by: str) -> None:
        self.words, self._statistics, self._keys = words, statistics, []
        self._sorted_by, self._is_reversed = sorted_by, False
        self._arrange()

    def narrow(self, typed: str) -> None:
        self._typed = search_key(typed.strip())
        self._arrange()

    def sort_by(self, name: str) -> None:
        """Numbers from the highest and words from A, or the other way if they are sorted so already."""
        self._is_reversed = name == self._sorted_by and not self._is_reversed
        self._sorted_by = name
        self._arrange()

    def select_word(self, word: str | None) -> bool:
        places = [self.words.words.index(word)] if word in self.words.words else []
        row = next((self.rows.index(place) for place in places if place in self.rows), None)
        self.move_to(row)
        return row is not None

    @property
    def _names(self) -> list[str]:
        return [WORD, *(statistic.name for statistic in self._statistics)]

    def _sort_by_next(self) -> None:
        if self._statistics:
            self.sort_by(self._names[(self._names.index(self._sorted_by) + 1) % len(self._names)])

    def _arrange(self) -> None:
        if not self._statistics:
            return
        words = self.words
        if (self._typed or self._sorted_by == WORD) and not self._keys:
            self._keys = list(map(search_key, words.words))
        if self._sorted_by == WORD:
            rows = sorted(range(len(words.words)), key=self._keys.__getitem__, reverse=self._is_reversed)
        else:
            values = words.columns[self._sorted_by]
            rows = np.argsort(values if self._is_reversed else -values, kind="stable").tolist()
        if self._typed:
            rows = [row for row in rows if self._typed in self._keys[row]]
        is_rising = self._is_reversed != (self._sorted_by == WORD)
        arrows = {self._sorted_by: order_mark(not is_rising)}
        columns: list[Column[int]] = [Column("Word" + arrows.get(WORD, ""), words.words.__getitem__)]
        for statistic in self._statistics:
            text: Callable[[int], str] = partial(_written, words.columns[statistic.name], statistic.form)
            title = statistic.title + arrows.get(statistic.name, "")
            width = self._digits_for(statistic)
            columns.append(Column(title, text, width, statistic.gives_way, is_number=True, tip=statistic.meaning))
        self.fill(rows, columns)
        self.move_to(0 if rows else None)
        self.chosen.emit()

    def _digits_for(self, statistic: Statistic) -> int:
        values, width_of = self.words.columns[statistic.name], self.fontMetrics().horizontalAdvance
        widest = format(-np.abs(values).max(initial=0), statistic.form)
        return max(map(width_of, [*(statistic.title + order_mark(True)).splitlines(), widest])) // width_of("0") + 2


def _written(values: Any, form: str, row: int) -> str:
    return format(values[row], form).replace("-", "−")
