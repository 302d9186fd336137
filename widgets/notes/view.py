"""The list of notes."""

from typing import Generic, TypeVar

from PySide6.QtWidgets import QStackedWidget

from widgets.parts.buttons import Button
from widgets.parts.layout import EmptyState, PageView, search_field
from widgets.parts.tables import Table

T = TypeVar("T")


class NotesView(PageView, Generic[T]):
    def __init__(self) -> None:
        super().__init__()
        self.search = search_field("Search the notes")
        self.edit_button = Button("Edit", "pencil", "Return")
        self.remove_button = Button("Remove", "trash-2", "Del")
        self.table: Table[T] = Table("Notes")
        self.table.set_placeholder("No note matches.")
        self.empty = EmptyState("The notes that you write on passages gather here.", "Find passages", "notebook-pen")
        self._stack = QStackedWidget()
        self._stack.addWidget(self.table)
        self._stack.addWidget(self.empty)
        self.add_tools(self.search, self.edit_button, self.remove_button, stretch=self.search)
        self.add(self._stack)
        self.setFocusProxy(self.table)

    def show_empty(self, is_empty: bool) -> None:
        self._stack.setCurrentWidget(self.empty if is_empty else self.table)
        self.setFocusProxy(self.empty if is_empty else self.table)
        for tool in (self.search, self.edit_button, self.remove_button):
            tool.setHidden(is_empty)
