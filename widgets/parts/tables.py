"""A lazy table over any sequence, and the view that the lists share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QAbstractTableModel, QItemSelectionModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView

from widgets.parts.style import plain_tip
from widgets.parts.theme import colour

T = TypeVar("T")
Index = QModelIndex | QPersistentModelIndex
NO_PARENT = QModelIndex()
READABLE_DIGITS = 20
CELL_PADDING = 10
FLUSH_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


@dataclass(frozen=True)
class Column(Generic[T]):
    title: str
    text: Callable[[T], str]
    width: int | None = None  # in digits; None takes the room that is left
    gives_way: bool = False  # hidden where the main column would be too narrow to read
    is_number: bool = False  # set flush right
    is_muted: bool = False
    tip: str = ""  # on its heading


def order_mark(is_descending: bool) -> str:
    """For the title of the column that a table is sorted by. Qt's own arrow would cover the title's end."""
    return " ↓" if is_descending else " ↑"


class RowModel(QAbstractTableModel, Generic[T]):
    def __init__(self) -> None:
        super().__init__()
        self.rows: Sequence[T] = []
        self.columns: Sequence[Column[T]] = []
        # What else the view asks of a row, by Qt's role: a tooltip, a font, a colour.
        self.roles: dict[int, Callable[[T], object]] = {}

    def rowCount(self, parent: Index = NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = NO_PARENT) -> int:
        return len(self.columns)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role == Qt.ItemDataRole.DisplayRole:
            return self.columns[index.column()].text(self.rows[index.row()])
        if role == Qt.ItemDataRole.TextAlignmentRole and self.columns[index.column()].is_number:
            return FLUSH_RIGHT
        if role == Qt.ItemDataRole.ForegroundRole and self.columns[index.column()].is_muted:
            return colour("muted")
        return self.roles[role](self.rows[index.row()]) if role in self.roles else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if orientation != Qt.Orientation.Horizontal or section >= len(self.columns):
            return None
        if role == Qt.ItemDataRole.TextAlignmentRole and self.columns[section].is_number:
            return FLUSH_RIGHT
        if role == Qt.ItemDataRole.ToolTipRole and self.columns[section].tip:
            return plain_tip(self.columns[section].tip)
        return self.columns[section].title if role == Qt.ItemDataRole.DisplayRole else None


class Table(QTableView, Generic[T]):
    """One row is current at a time. `chosen` is emitted when the user, not the program, changes which."""

    chosen = Signal()

    def __init__(self, name: str, padding: int = 12) -> None:
        super().__init__()
        self.contents: RowModel[T] = RowModel()
        self._is_moving_itself = False
        self._placeholder = ""
        self.setModel(self.contents)
        self.setAccessibleName(name)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        self.setProperty("ruled", True)
        self.setWordWrap(False)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + padding)
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setSectionsClickable(False)

    @property
    def rows(self) -> Sequence[T]:
        return self.contents.rows

    @property
    def current(self) -> T | None:
        return self.rows[self.currentIndex().row()] if self.currentIndex().isValid() else None

    @property
    def selected(self) -> list[T]:
        selection = self.selectionModel().selection()
        spans = map(selection.at, range(selection.count()))
        rows = {row for span in spans for row in range(span.top(), span.bottom() + 1)}
        return [self.rows[row] for row in sorted(rows)]

    def fill(self, rows: Sequence[T], columns: Sequence[Column[T]]) -> None:
        self.contents.beginResetModel()
        self.contents.rows, self.contents.columns = rows, columns
        self.contents.endResetModel()
        header = self.horizontalHeader()
        for index, column in enumerate(columns):
            modes = QHeaderView.ResizeMode
            header.setSectionResizeMode(index, modes.Stretch if column.width is None else modes.Interactive)
            if column.width:
                header.resizeSection(index, max(self._room_for(column.width), header.sectionSizeHint(index)))
        self._give_way()
        self.updateGeometries()  # or a row that is selected next is scrolled to by the old number of rows

    def set_placeholder(self, text: str) -> None:
        """Sets the text that is shown while there are no rows."""
        self._placeholder = text
        self.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._give_way()

    def _room_for(self, digits: int) -> int:
        return self.fontMetrics().horizontalAdvance("0" * digits) + CELL_PADDING

    def _give_way(self) -> None:
        columns = self.contents.columns
        is_tight = self.width() < self._room_for(sum(column.width or READABLE_DIGITS for column in columns))
        for index, column in enumerate(columns):
            self.setColumnHidden(index, is_tight and column.gives_way)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # In a table, Qt's Home and End go to the ends of a row, and only with Ctrl to the first and last rows.
        if event.key() in (Qt.Key.Key_Home, Qt.Key.Key_End):
            event.setModifiers(event.modifiers() | Qt.KeyboardModifier.ControlModifier)
            if not event.modifiers() & Qt.KeyboardModifier.ShiftModifier and self.rows:
                before = self.currentIndex().row()
                self.move_to(0 if event.key() == Qt.Key.Key_Home else len(self.rows) - 1)
                if self.currentIndex().row() != before:
                    self.chosen.emit()
                return
        super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._placeholder and not self.rows:
            with QPainter(self.viewport()) as painter:
                painter.setPen(colour("muted"))
                how = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.viewport().rect(), how, self._placeholder)

    def move_to(self, index: int | None) -> None:
        self._is_moving_itself = True
        # Not setCurrentIndex, which would extend the selection while a shortcut's Ctrl or Shift is still down.
        flags = QItemSelectionModel.SelectionFlag
        current = QModelIndex() if index is None else self.contents.index(index, 0)
        self.selectionModel().setCurrentIndex(current, flags.ClearAndSelect | flags.Rows)
        self._is_moving_itself = False

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        if current.isValid() and current.row() != previous.row() and not self._is_moving_itself:
            self.chosen.emit()

    def focusInEvent(self, event: QFocusEvent) -> None:
        # Qt would make the first row current without selecting it, which would pass for the user's choice.
        had_none = not self.currentIndex().isValid()
        self._is_moving_itself = True
        super().focusInEvent(event)
        if had_none:
            self.move_to(None)
        self._is_moving_itself = False
