"""The Library's page: the search, the table, and what can be done with the selected texts."""

from functools import partial

from PySide6.QtCore import QPoint, Qt, QTimer, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu, QWidget

from widgets.library.filter_editor import TYPING_PAUSE_MS
from widgets.library.texts_table import TextsTable
from widgets.parts.buttons import Button, IconButton
from widgets.parts.elided_label import ElidedLabel
from widgets.parts.layout import EmptyState, PageView, search_field, toolbar
from widgets.parts.style import counted, on_key

EMPTY = "No texts yet. Drop files or a folder onto this window: articles, books, essays, or a table of texts."
IMPORTING = "Lectern is reading your files. The texts will be listed here."
NARROW = 84  # digits
FILES_KEY, FOLDER_KEY, FIELDS_KEY = "Ctrl+I", "Ctrl+Shift+I", "Shift+F2"


class TextsView(PageView):
    search_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.search = search_field("Search titles, fields and texts")
        self.search.setAccessibleName("Search the texts")
        self.sort_button = Button("Sort", "arrow-up-down")
        self.columns_button = Button("Columns", "columns-3")
        self.import_button = Button("Import", "file-plus", kind="primary")
        self.more_button = IconButton("ellipsis", "More to do with the texts", kind="plain")
        self.sort_menu, self.columns_menu = self.sort_button.add_menu(), self.columns_button.add_menu()
        self.import_menu, self.more_menu = self.import_button.add_menu(), self.more_button.add_menu()
        tools = self.search, self.sort_button, self.columns_button, self.import_button, self.more_button
        self.add_tools(*tools, stretch=self.search)

        self.empty = EmptyState(EMPTY, "Import files…", "library", FILES_KEY)
        self.table = TextsTable()
        self.row_menu = QMenu(self)
        self.count = ElidedLabel("muted")
        self.read_button = Button("Read", "book-open", kind="flat", tip="Enter, or a click on the title")
        self.edit_button = Button(
            "Edit fields…", "pencil", kind="flat", tip="For one cell, double-click it or press F2"
        )
        self.reference_button = Button("Reference…", "quote", kind="flat", tip="How this text is cited")
        self.only_button = Button("Only these", "funnel", kind="flat", tip="Let every page work on just these texts")
        self.remove_button = Button("Remove", "trash-2", kind="flat", tip="Undo brings them back")
        self._on_selection = (
            self.read_button,
            self.edit_button,
            self.reference_button,
            self.only_button,
            self.remove_button,
        )
        self._lesser = self.sort_button, self.columns_button, *self._on_selection
        for button in self._lesser:
            button.setAccessibleName(button.title)
            button.setToolTip(button.toolTip() or button.title)
        footer = toolbar(self.count, *self._on_selection, stretch=self.count)
        footer.setSpacing(0)
        self.add(self.empty, self.table, footer, stretch=self.table)
        self.empty.hide()
        self.setFocusProxy(self.table)

        pause = QTimer(self, singleShot=True, interval=TYPING_PAUSE_MS)
        pause.timeout.connect(self.search_changed)
        self.search.textChanged.connect(lambda: pause.start())
        for key in "Down", "Return":
            on_key(self.search, key, self.table.setFocus)
        self.table.selectionModel().selectionChanged.connect(self.show_count)
        for widget, menu in (self.table, self.row_menu), (self.table.horizontalHeader(), self.columns_menu):
            widget.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
            widget.customContextMenuRequested.connect(partial(_pop_up, menu, widget.viewport()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Beside the reader in a small window, the lesser buttons are icons."""
        super().resizeEvent(event)
        is_narrow = self.width() < self.fontMetrics().horizontalAdvance("0" * NARROW)
        for button in self._lesser:
            button.set_title("" if is_narrow else button.accessibleName())

    def show_empty(self, is_empty: bool) -> None:
        had_focus = self.isAncestorOf(self.window().focusWidget() or self.window())
        was_empty = not self.empty.isHidden()
        self.empty.setVisible(is_empty)
        for widget in self.table, self.count, *self._on_selection:
            widget.setHidden(is_empty)
        for tool in self.search, self.sort_button, self.columns_button:
            tool.setEnabled(not is_empty)
        self.setFocusProxy(self.empty if is_empty else self.table)
        if had_focus and is_empty != was_empty:
            self.setFocus()

    def show_importing(self, is_importing: bool) -> None:
        self.empty.sentence.setText(IMPORTING if is_importing else EMPTY)

    def show_count(self) -> None:
        selected, rows = len(self.table.selected), counted(len(self.table.rows), "text")
        self.count.setText(f"{selected:,} of {rows} selected" if selected > 1 else rows)
        for button in self._on_selection:
            button.setEnabled(selected > 0)


def _pop_up(menu: QMenu, over: QWidget, place: QPoint) -> None:
    menu.popup(over.mapToGlobal(place))
