"""A table in which each cell leads somewhere, and the pieces that the Structure pages are laid out with."""

from typing import TypeVar

from PySide6.QtCore import QItemSelectionModel, Qt
from PySide6.QtWidgets import QAbstractItemView, QLayout, QSplitter, QVBoxLayout, QWidget

from widgets.parts.tables import Index, Table
from widgets.parts.tokens import GAP

T = TypeVar("T")


class Grid(Table[T]):
    """One cell is current at a time, and `chosen` is also emitted when the user changes the column."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectItems)

    @property
    def column(self) -> int:
        return self.currentIndex().column()

    def choose_cell(self, row: int, column: int) -> None:
        """Chooses a cell as if the user had clicked it."""
        flags = QItemSelectionModel.SelectionFlag.ClearAndSelect
        self.selectionModel().setCurrentIndex(self.contents.index(row, column), flags)

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        if current.isValid() and current.row() == previous.row() and not self._is_moving_itself:
            self.chosen.emit()


def stacked(*parts: QWidget | QLayout, stretch: QWidget) -> QWidget:
    box = QWidget()
    layout = QVBoxLayout(box)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(6)
    for part in parts:
        if isinstance(part, QWidget):
            layout.addWidget(part, int(part is stretch))
        else:
            layout.addLayout(part)
    box.setFocusProxy(stretch)
    return box


def split(*parts: tuple[QWidget, int]) -> QSplitter:
    """Stacks the widgets vertically, each with its share of the height."""
    splitter = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=GAP)
    for widget, _ in parts:
        splitter.addWidget(widget)
    splitter.setSizes([1_000 * share for _, share in parts])
    return splitter
