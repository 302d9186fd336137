"""The corpus as a table whose cells can be edited."""

from collections.abc import Callable, Collection, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractItemModel, QItemSelection, QItemSelectionModel, QModelIndex, Qt, Signal
from PySide6.QtGui import QPainter, QPen, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QApplication,
    QHeaderView,
    QLineEdit,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from engines.text.document import Summary
from widgets.parts.buttons import paint_box
from widgets.parts.style import on_key, plain_tip
from widgets.parts.tables import NO_PARENT, Column, Index, RowModel, Table
from widgets.parts.theme import colour

TITLE = "title"
ROWS_MEASURED = 200
# In digits.
NARROWEST_TITLE, NARROWEST, WIDEST = 24, 12, 34
AROUND_TEXT = 34  # pixels


class Field(NamedTuple):
    name: str
    title: str
    text: Callable[[Summary], str]
    is_editable: bool = True
    is_number: bool = False


class _Model(RowModel[Summary]):
    fields: Sequence[Field] = ()

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index)
        return (
            flags | Qt.ItemFlag.ItemIsEditable if index.isValid() and self.fields[index.column()].is_editable else flags
        )

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role == Qt.ItemDataRole.ToolTipRole:
            text = super().data(index)
            return plain_tip(text[:1_000]) if len(text) > NARROWEST else None
        return super().data(index, Qt.ItemDataRole.DisplayRole if role == Qt.ItemDataRole.EditRole else role)


class _Cells(QStyledItemDelegate):
    """Outlines the cell that F2 would edit, and reports an edit instead of making it."""

    edited = Signal(QModelIndex, str)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        if option.state & QStyle.StateFlag.State_HasFocus:
            paint_box(painter, option.rect.adjusted(0, 0, 0, -1), None, QPen(colour("accent"), 1), 3)

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        editor = QLineEdit(parent)
        editor.setAccessibleName(index.model().headerData(index.column(), Qt.Orientation.Horizontal))
        return editor

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        if isinstance(editor, QLineEdit) and editor.isModified():
            editor.setModified(False)
            self.edited.emit(model.index(index.row(), index.column()), editor.text())


class TextsTable(Table[Summary]):
    read_wanted = Signal()
    sort_wanted = Signal(str)
    edited = Signal(object, str, str)  # the texts, a field, and its new value

    def __init__(self) -> None:
        super().__init__("Texts")
        self.contents = self._model = _Model()
        self.setModel(self._model)
        self._wanted_widths: list[int] = []
        self._may_hide = True
        self._edited_rows: list[Summary] = []
        cells = _Cells(self)
        self.setItemDelegate(cells)
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        header = self.horizontalHeader()
        header.setSectionsClickable(True)
        # With the table's own, each repaint of the header would ask whether all 25,000 rows are selected.
        header.setSelectionModel(QItemSelectionModel(self._model, header))
        header.sectionPressed.disconnect()
        header.sectionClicked.connect(lambda place: self.sort_wanted.emit(self.fields[place].name))
        cells.edited.connect(self._report_edit)
        self.clicked.connect(self._read_if_title)
        self.doubleClicked.connect(lambda index: self.edit_cell() if index.column() and self._is_editable else None)
        on_key(self, "Return", self.read_wanted.emit)

    @property
    def fields(self) -> Sequence[Field]:
        return self._model.fields

    def show_texts(self, rows: Sequence[Summary], fields: Sequence[Field], may_hide: bool) -> None:
        """Keeps the selection. With `may_hide`, columns give way from the right; without, the table scrolls."""
        columns = [Column(field.title, field.text, NARROWEST, is_number=field.is_number) for field in fields]
        self._may_hide = may_hide
        is_same_shape = [field.name for field in fields] == [field.name for field in self.fields]
        if is_same_shape and [row.id for row in rows] == [row.id for row in self.rows]:
            # Without a reset, so that a cell that is being edited stays open.
            self._model.rows, self._model.columns, self._model.fields = rows, columns, fields
            self.viewport().update()
            self._model.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, len(fields) - 1)
        else:
            current, column = self.current, self.currentIndex().column()
            selected, top = {row.id for row in self.selected}, self.verticalScrollBar().value()
            self._model.fields = fields
            self.fill(rows, columns)
            self._restore(current.id if current else None, min(max(column, 0), len(fields) - 1), selected)
            self.verticalScrollBar().setValue(top)
        self._measure()

    def select(self, document_id: str | None) -> None:
        """A selection of several is kept if this is its current text."""
        if not (self.current and self.current.id == document_id):
            self.move_to(next((place for place, row in enumerate(self.rows) if row.id == document_id), None))

    def edit_cell(self) -> bool:
        """What is typed goes to all the selected texts, unless it is a title. False if the cell can't be edited."""
        if not (self.current and self._is_editable):
            return False
        is_title = self.fields[self.currentIndex().column()].name == TITLE
        self._edited_rows = [self.current] if is_title else self.selected or [self.current]
        self.setFocus()
        self.edit(self.currentIndex())
        return True

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    @property
    def _is_editable(self) -> bool:
        return self.fields[self.currentIndex().column()].is_editable

    def _read_if_title(self, index: QModelIndex) -> None:
        if index.column() == 0 and not QApplication.keyboardModifiers():
            self.read_wanted.emit()

    def _report_edit(self, index: QModelIndex, text: str) -> None:
        row = self.rows[index.row()]
        rows = self._edited_rows if any(edited.id == row.id for edited in self._edited_rows) else [row]
        name = self.fields[index.column()].name
        self.edited.emit([row] if name == TITLE else rows, name, text)

    def _restore(self, current: str | None, column: int, selected: Collection[str]) -> None:
        flags, selection, place = QItemSelectionModel.SelectionFlag, QItemSelection(), 0
        for is_selected, run in groupby(row.id in selected for row in self.rows) if selected else ():
            first, place = place, place + len(list(run))
            if is_selected:
                selection.select(self._model.index(first, 0), self._model.index(place - 1, len(self.fields) - 1))
        row = next((place for place, row in enumerate(self.rows) if row.id == current), None)
        self._is_moving_itself = True
        index = NO_PARENT if row is None else self._model.index(row, column)
        self.selectionModel().setCurrentIndex(index, flags.NoUpdate)
        self.selectionModel().select(selection, flags.ClearAndSelect)
        self._is_moving_itself = False

    def _measure(self) -> None:
        """Each column wants the room for most of its values."""
        width_of, sample = self.fontMetrics().horizontalAdvance, self.rows[:: len(self.rows) // ROWS_MEASURED + 1]
        self._wanted_widths = []
        for field in self.fields:
            widths = sorted(width_of(field.text(row)[: 3 * WIDEST]) for row in sample) or [0]
            self._wanted_widths.append(max(widths[len(widths) * 19 // 20], width_of(field.title)) + AROUND_TEXT)
        self._fit()

    def _fit(self) -> None:
        """The title takes what is left over, and wide columns shrink before any gives way."""
        if len(self._wanted_widths) != len(self.fields) or not self.fields:
            return
        room = self.viewport().width()
        wanted = [self._wanted_widths[0], *(min(width, self._room_for(WIDEST)) for width in self._wanted_widths[1:])]
        least = [self._room_for(NARROWEST_TITLE), *(min(width, self._room_for(NARROWEST) + 10) for width in wanted[1:])]
        wanted[0] = max(wanted[0], least[0])
        while self._may_hide and len(least) > 1 and sum(least) > room:
            least, wanted = least[:-1], wanted[:-1]
        share = min(1, max(0, room - sum(least)) / max(1, sum(wanted) - sum(least)))
        widths = [low + int(share * (high - low)) for low, high in zip(least, wanted, strict=True)]
        spare = min(max(0, room - sum(widths)) // (2 * len(widths)), self._room_for(NARROWEST))
        widths = [width + spare for width in widths]
        widths[0] = max(widths[0], room - sum(widths[1:])) if len(widths) > 1 else room
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Interactive)
        for place in range(len(self.fields)):
            self.setColumnHidden(place, place >= len(widths))
        for place, width in enumerate(widths):
            self.setColumnWidth(place, width)
