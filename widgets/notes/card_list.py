"""The list of headings and quotations, in which they can be dragged."""

from collections.abc import Collection, Sequence

from PySide6.QtCore import QItemSelectionModel, QStringListModel, Qt, Signal
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QAbstractItemView, QListView

from widgets.notes.cards import CardDelegate, Row
from widgets.parts.tables import Index

SCROLL_STEP = 24


class CardList(QListView):
    chosen = Signal()  # by the user, not by the program
    dropped = Signal(int)  # the selection, before the row of this number

    def __init__(self) -> None:
        super().__init__()
        # The model holds what a screen reader says, and the delegate what is drawn.
        self._spoken, self._cards = QStringListModel(self), CardDelegate(self)
        self._is_moving_itself = False
        self.setModel(self._spoken)
        self.setItemDelegate(self._cards)
        self.setAccessibleName("Quotations and notes")
        self.setProperty("bare", True)
        self.setStyleSheet("QListView { padding: 0; }")
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.verticalScrollBar().setSingleStep(SCROLL_STEP)

    @property
    def rows(self) -> Sequence[Row]:
        return self._cards.rows

    @property
    def selected(self) -> list[int]:
        return sorted(index.row() for index in self.selectedIndexes())

    def fill(self, rows: Sequence[Row], keys: Collection[str], fallback: int) -> None:
        """Selects the rows that have these keys or, if none has, the one of that number. The view stays in place."""
        scrolled, flags = self.verticalScrollBar().value(), QItemSelectionModel.SelectionFlag
        wanted = [number for number, row in enumerate(rows) if row.key in keys] or [min(fallback, len(rows) - 1)]
        self._is_moving_itself = True
        self._cards.rows = rows
        self._spoken.setStringList([str(row) for row in rows])
        self.doItemsLayout()
        self.verticalScrollBar().setValue(scrolled)
        for number in wanted[1:]:
            self.selectionModel().select(self._spoken.index(number), flags.Select)
        self.selectionModel().setCurrentIndex(self._spoken.index(wanted[0]), flags.Select)
        self._is_moving_itself = False

    def allow_dragging(self, is_allowed: bool) -> None:
        modes = QAbstractItemView.DragDropMode
        self.setDragDropMode(modes.InternalMove if is_allowed else modes.NoDragDrop)

    def dropEvent(self, event: QDropEvent) -> None:
        """The owner moves the rows, once the move is stored."""
        point = event.position().toPoint()
        index = self.indexAt(point)
        is_below = point.y() > self.visualRect(index).center().y()
        self.dropped.emit(index.row() + is_below if index.isValid() else len(self.rows))
        event.setDropAction(Qt.DropAction.IgnoreAction)
        event.accept()
        self.setState(QAbstractItemView.State.NoState)
        self.viewport().update()

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        if current.isValid() and not self._is_moving_itself:
            self.chosen.emit()
