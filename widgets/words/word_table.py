"""A table of words that is sorted by a click on a heading, and narrowed by typing."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from PySide6.QtCore import Qt, Signal

from engines.text.keys import search_key
from engines.words.results import WordTable
from widgets.parts.style import on_key, plain_tip
from widgets.parts.tables import Column, RowModel, Table, order_mark

WORD = "word"


class Figure(NamedTuple):
    """A column of numbers."""

    name: str
    title: str
    form: str
    meaning: str = ""
    gives_way: bool = False


class _Model(RowModel[int]):
    tips: Sequence[str] = ()

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role == Qt.ItemDataRole.ToolTipRole and section < len(self.tips) and self.tips[section]:
            return plain_tip(self.tips[section])
        return super().headerData(section, orientation, role)


class WordsTable(Table[int]):
    """Its rows are places in `words`."""

    lines_wanted = Signal()

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.contents = self._model = _Model()
        self.setModel(self._model)
        self.words = WordTable()
        self._figures: Sequence[Figure] = ()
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

    def show_words(self, words: WordTable, figures: Sequence[Figure], sorted_by: str) -> None:
        self.words, self._figures, self._keys = words, figures, []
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
        return [WORD, *(figure.name for figure in self._figures)]

    def _sort_by_next(self) -> None:
        if self._figures:
            self.sort_by(self._names[(self._names.index(self._sorted_by) + 1) % len(self._names)])

    def _arrange(self) -> None:
        if not self._figures:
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
        for figure in self._figures:
            text: Callable[[int], str] = partial(_written, words.columns[figure.name], figure.form)
            title = figure.title + arrows.get(figure.name, "")
            columns.append(Column(title, text, self._digits_for(figure), figure.gives_way, is_number=True))
        self._model.tips = ["", *(figure.meaning for figure in self._figures)]
        self.fill(rows, columns)
        self.move_to(0 if rows else None)
        self.chosen.emit()

    def _digits_for(self, figure: Figure) -> int:
        values, width_of = self.words.columns[figure.name], self.fontMetrics().horizontalAdvance
        widest = format(-np.abs(values).max(initial=0), figure.form)
        return max(width_of(figure.title + order_mark(True)), width_of(widest)) // width_of("0") + 2


def _written(values: Any, form: str, row: int) -> str:
    return format(values[row], form).replace("-", "−")
