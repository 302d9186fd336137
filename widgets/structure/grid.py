"""A table in which each cell leads somewhere, and the pieces that the Structure pages are laid out with."""

from typing import TypeVar

from PySide6.QtCore import QItemSelectionModel, Qt
from PySide6.QtWidgets import QAbstractItemView, QLabel, QLayout, QSplitter, QVBoxLayout, QWidget

from widgets.parts.style import plain_label, scaled_font
from widgets.parts.tables import Index, Table

T = TypeVar("T")


class Grid(Table[T]):
    """One cell is current at a time, and `chosen` is also emitted when the user changes the column."""

    def __init__(self, name: str) -> None:
        super().__init__(name, padding=6)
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


def heading(text: str) -> QLabel:
    label = plain_label(text)
    label.setFont(scaled_font(label.font(), 1, bold=True))
    return label


def stacked(*parts: QWidget | QLayout, stretch: QWidget) -> QWidget:
    box = QWidget()
    layout = QVBoxLayout(box)
    layout.setContentsMargins(0, 2, 0, 2)
    layout.setSpacing(4)
    for part in parts:
        if isinstance(part, QWidget):
            layout.addWidget(part, int(part is stretch))
        else:
            layout.addLayout(part)
    box.setFocusProxy(stretch)
    return box


def split(*parts: tuple[QWidget, int]) -> QSplitter:
    """Stacks the widgets vertically, each with its share of the height."""
    splitter = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
    for widget, _ in parts:
        widget.setMinimumHeight(3 * widget.fontMetrics().height())  # less than Qt asks, for small screens
        splitter.addWidget(widget)
    splitter.setSizes([1_000 * share for _, share in parts])
    return splitter
