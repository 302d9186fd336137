"""A dialog with a searchable list, and buttons that act on its selected rows."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QAbstractItemView,
    QDialogButtonBox,
    QPushButton,
    QWidget,
)

from engines.text.keys import search_key
from widgets.parts.dialog import Dialog
from widgets.parts.layout import search_field
from widgets.parts.style import plain_label, plain_tip
from widgets.parts.tables import Column, Table

T = TypeVar("T")

# A shorter list needs no search box.
SEARCHABLE_FROM = 15


class ListDialog(Dialog, Generic[T]):
    def __init__(self, parent: QWidget, title: str, purpose: str, columns: Sequence[Column[T]], empty: str) -> None:
        super().__init__(parent, title, 900, 520)
        self._columns, self._empty = columns, empty
        self._rows: Sequence[T] = []
        self.buttons: dict[str, QPushButton] = {}
        self.search = search_field("Search this list")
        self.search.hide()
        self.search.textChanged.connect(self._list)
        self.table: Table[T] = Table(title)
        self.table.set_placeholder("Reading…")
        self.table.contents.roles[Qt.ItemDataRole.ToolTipRole] = lambda row: plain_tip(self._text(row))
        self._box = self.button_box()
        self.add(plain_label(purpose), self.search, self.table, self.notice, self._box)

    def allow_several(self) -> None:
        self.table.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)

    def offer(self, title: str, act: Callable[[list[T]], object]) -> None:
        """`act` takes the selected rows, of which there is at least one."""
        button = self.buttons[title.replace("&", "")] = self._box.addButton(
            title, QDialogButtonBox.ButtonRole.ActionRole
        )
        button.setAutoDefault(False)
        button.setEnabled(False)
        button.clicked.connect(lambda: act(self.table.selected) if self.table.selected else None)

    def show_rows(self, rows: Sequence[T]) -> None:
        self._rows = rows
        self.search.setVisible(len(rows) >= SEARCHABLE_FROM or bool(self.search.text()))
        self._list()
        self.table.setFocus()

    def _list(self) -> None:
        wanted, current = search_key(self.search.text().strip()), self.table.currentIndex().row()
        rows = [row for row in self._rows if self._holds(row, wanted)] if wanted else self._rows
        self.table.fill(rows, self._columns)
        self.table.set_placeholder("Nothing matches." if self._rows else self._empty)
        self.table.move_to(min(max(current, 0), len(rows) - 1) if rows else None)
        for button in self.buttons.values():
            button.setEnabled(bool(rows))

    def _holds(self, row: T, wanted: str) -> bool:
        return any(wanted in search_key(column.text(row)) for column in self._columns)

    def _text(self, row: T) -> str:
        return "\n".join(f"{column.title}: {column.text(row)}" for column in self._columns)
