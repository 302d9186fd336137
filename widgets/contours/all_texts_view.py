"""The table of every text by every measure."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QHeaderView, QTableView

from engines.arrays import Flags, Integers, Reals
from widgets.contours.measures import MeasurePicker
from widgets.parts.buttons import Button
from widgets.parts.chips import Flow
from widgets.parts.elided_label import ElidedLabel
from widgets.parts.layout import STRETCH, PageView, column, label, toolbar
from widgets.parts.style import plain_tip
from widgets.parts.switch import OrEmpty
from widgets.parts.tables import FLUSH_RIGHT, NO_PARENT, Index
from widgets.parts.theme import colour

Role, Align = Qt.ItemDataRole, Qt.AlignmentFlag
TITLE_DIGITS, HEADER_LINES = 24, 3
SORT_KEY = "S"
KEY = "Each value is taken over the whole text.   ▲ ▼ far from the other texts   ( ) rests on too few words or clauses"


@dataclass(frozen=True)
class Values:
    """One column. Each array has an entry for each text."""

    name: str
    title: str
    numbers: Reals  # by which it is sorted; NaN where undefined
    places: int = 0  # decimal ones
    words: Sequence[str] = ()  # if it holds a field
    outliers: Integers | None = None  # 1 if far above the others, and -1 if far below
    thin: Flags | None = None
    tip: str = ""

    def text(self, text: int) -> str:
        if self.words:
            return self.words[text]
        if np.isnan(value := self.numbers[text]):
            return "–"
        number = f"{value:,.{self.places}f}".replace("-", "−")
        arrow = ("", "▲ ", "▼ ")[self.outliers[text]] if self.outliers is not None else ""
        return arrow + (f"({number})" if self.thin is not None and self.thin[text] else number)

    def remark(self, text: int) -> str:
        said = ["undefined for this text"] if not self.words and np.isnan(self.numbers[text]) else []
        if self.outliers is not None and self.outliers[text]:
            said.append(f"far {'above' if self.outliers[text] > 0 else 'below'} the other texts")
        if self.thin is not None and self.thin[text]:
            said.append("rests on too few words or clauses")
        return ", and ".join(said)


class ValueModel(QAbstractTableModel):
    def __init__(self) -> None:
        super().__init__()
        self.titles: Sequence[str] = []
        self.columns: Sequence[Values] = []
        self.order: list[int] = []  # the text in each row

    def rowCount(self, parent: Index = NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self.order)

    def columnCount(self, parent: Index = NO_PARENT) -> int:
        return len(self.columns)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        values, text = self.columns[index.column()], self.order[index.row()]
        is_outlier = values.outliers is not None and values.outliers[text]
        if role == Role.DisplayRole:
            return values.text(text)
        if role == Role.TextAlignmentRole and not values.words:
            return FLUSH_RIGHT
        if role == Role.ForegroundRole and (is_outlier or (values.thin is not None and values.thin[text])):
            return colour("warning" if is_outlier else "muted")
        if role in (Role.ToolTipRole, Role.AccessibleDescriptionRole):
            return values.remark(text).capitalize() or None
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if orientation == Qt.Orientation.Vertical:
            title = self.titles[self.order[section]] if section < len(self.order) else ""
            answers = {Role.DisplayRole: title, Role.ToolTipRole: plain_tip(title)}
            return answers.get(Role(role)) if role in answers else None
        if section >= len(self.columns):
            return None
        values = self.columns[section]
        if role == Role.TextAlignmentRole:
            return (
                int((Align.AlignLeft if values.words else Align.AlignRight) | Align.AlignBottom)
                | Qt.TextFlag.TextWordWrap
            )
        if role == Role.ToolTipRole:
            return plain_tip(f"{values.tip or values.title}\nClick to sort")
        return values.title if role == Role.DisplayRole else None


class ValueTable(QTableView):
    """The titles are its row headers, so they stay in view. A click on a column's heading sorts by it."""

    moved = Signal()
    opened = Signal()
    sort_wanted = Signal(int)  # by this column

    def __init__(self) -> None:
        super().__init__()
        self.contents = ValueModel()
        self.setModel(self.contents)
        self.setAccessibleName("Every text by every measure")
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setCornerButtonEnabled(False)
        self.setProperty("ruled", True)
        metrics, titles, header = self.fontMetrics(), self.verticalHeader(), self.horizontalHeader()
        titles.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        titles.setDefaultSectionSize(metrics.height() + 11)
        titles.setMaximumWidth(metrics.horizontalAdvance("0" * TITLE_DIGITS))
        titles.setTextElideMode(Qt.TextElideMode.ElideRight)
        titles.sectionPressed.disconnect()
        titles.sectionPressed.connect(lambda row: self.move_to(row, max(self.currentIndex().column(), 0)))
        titles.sectionDoubleClicked.connect(self.opened)
        header.setFixedHeight(HEADER_LINES * metrics.lineSpacing() + 12)
        header.sectionPressed.disconnect()
        header.sectionClicked.connect(self.sort_wanted)
        self.doubleClicked.connect(self.opened)

    @property
    def current(self) -> tuple[int, Values] | None:
        """The text's number, and the column."""
        index, contents = self.currentIndex(), self.contents
        return (contents.order[index.row()], contents.columns[index.column()]) if index.isValid() else None

    def show_values(self, titles: Sequence[str], columns: Sequence[Values], order: list[int]) -> None:
        scrolled = self.horizontalScrollBar().value()
        self.contents.beginResetModel()
        self.contents.titles, self.contents.columns, self.contents.order = titles, columns, order
        self.contents.endResetModel()
        for place, values in enumerate(columns):
            self.setColumnWidth(place, self._width_of(values))
        self.updateGeometries()
        self.horizontalScrollBar().setValue(scrolled)

    def move_to(self, row: int, column: int) -> None:
        self.setCurrentIndex(self.contents.index(row, column))

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        self.moved.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.opened.emit()
        else:
            super().keyPressEvent(event)

    def _width_of(self, values: Values) -> int:
        """The narrowest at which the heading takes no more than its lines."""
        metrics = self.fontMetrics()
        cells = (
            sorted(values.words, key=len)[-1:] if values.words else ["0,000" if values.thin is None else "▲ (0.000)"]
        )
        width = max(map(metrics.horizontalAdvance, [*values.title.split(), *(cell[:TITLE_DIGITS] for cell in cells)]))
        room = HEADER_LINES * metrics.lineSpacing() + 4
        while metrics.boundingRect(0, 0, width, 0, Qt.TextFlag.TextWordWrap, f"{values.title} ↓").height() > room:
            width += 8
        return width + 26


class AllTextsView(PageView):
    def __init__(self) -> None:
        super().__init__()
        self.measures = MeasurePicker()
        self.sort_button = Button("Sort", "arrow-up-down", SORT_KEY, tip="By the column of the chosen cell")
        self.outliers_box = QCheckBox("Only texts with outliers")
        self.counting = Button("Counting", "sliders-horizontal", tip="Word lists, what is left out, and your own check")
        self.export = Button("Export", "download", tip="A table for Excel, SPSS or R")
        flow = Flow(self.measures, self.counting, self.sort_button, self.outliers_box, spacing=8)
        self.add_tools(flow, column(self.export, STRETCH), stretch=flow)
        self.table = ValueTable()
        self.cell, self.key = ElidedLabel(), label(KEY, "muted", wrap=True)
        self.open_button = Button("Open the text", key="Return", kind="primary", tip="With the counts behind the value")
        self.results = OrEmpty(self.table, "table")
        below = column(self.cell, self.key)
        below.setSpacing(2)
        self.add(self.results, toolbar(below, self.open_button, stretch=below), stretch=self.results)
        self.setFocusProxy(self.results)
