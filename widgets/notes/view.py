"""The page of Notes: the search, the list, and what can be done with the selection."""

from collections.abc import Mapping

from PySide6.QtWidgets import QMenu, QWidget

from widgets.notes.card_list import CardList
from widgets.parts.buttons import Button, IconButton
from widgets.parts.elided_label import ElidedLabel
from widgets.parts.layout import STRETCH, PageView, column, search_field, toolbar
from widgets.parts.segmented import Segmented
from widgets.parts.style import on_key
from widgets.parts.switch import OrEmpty

GROUPINGS = {"heading": "By heading", "concept": "By concept", "work": "By work"}
KEYS = {
    "edit": "Return",
    "copy": "C",
    "move": "M",
    "remove": "Del",
    "heading": "H",
    "up": "Ctrl+Up",
    "down": "Ctrl+Down",
}
EXPORT_KEY = "Ctrl+Shift+N"


class NotesView(PageView):
    def __init__(self, styles: Mapping[str, str]) -> None:
        super().__init__()
        self.search = search_field("Search the quotations and notes")
        self.style_choice = Segmented("Citation style", styles)
        self.style_choice.setToolTip("The style in which citations are copied and exported")
        self.export_button = Button("Export", "download", kind="primary", tip="To Word, Markdown or CSV")
        self.grouping = Segmented("Arrangement", GROUPINGS)
        self.count = ElidedLabel("muted")
        self.heading_button = Button("Heading", "plus", KEYS["heading"], tip="Add a heading")
        self.list = CardList()
        self.row_menu = QMenu(self)

        self.edit_button = Button("Edit", "pencil", KEYS["edit"], "flat")
        self.copy_button = Button("Copy with citation", "quote", KEYS["copy"], "flat")
        self.move_button = Button("Move to", "list-tree", KEYS["move"], "flat")
        self.move_menu = self.move_button.add_menu()
        self.up_button = IconButton("chevron-up", "Move up", KEYS["up"])
        self.down_button = IconButton("chevron-down", "Move down", KEYS["down"])
        self.reference_button = IconButton("book-open", "Edit the work's reference")
        self.remove_button = IconButton("trash-2", "Remove", KEYS["remove"])
        titled = self.edit_button, self.copy_button, self.move_button
        for button in titled:
            button.setAccessibleName(button.title)
        lesser = self.up_button, self.down_button, self.reference_button, self.remove_button
        footer = toolbar(*titled, STRETCH, *lesser)
        footer.setSpacing(0)

        filled = QWidget()
        tools = toolbar(self.search, self.style_choice, self.export_button, stretch=self.search)
        arranging = toolbar(self.grouping, self.count, self.heading_button, stretch=self.count)
        filled.setLayout(column(tools, arranging, self.list, footer, stretch=self.list))
        filled.setFocusProxy(self.list)
        self.content = OrEmpty(filled, "notebook-pen")
        self.add(self.content)
        self.setFocusProxy(self.content)

        for key in "Down", "Return":
            on_key(self.search, key, self.list.setFocus)
        buttons = (*titled, self.remove_button, self.heading_button, self.up_button, self.down_button)
        for key, button in zip(KEYS.values(), buttons, strict=True):
            on_key(self.list, key, button.click)
        self.list.doubleClicked.connect(self.edit_button.click)
        self.list.customContextMenuRequested.connect(lambda at: self.row_menu.popup(self.list.mapToGlobal(at)))
        for button in (*titled, *lesser):
            action = self.row_menu.addAction(button.accessibleName(), button.click)
            action.setMenu(button.menu())
            self.row_menu.aboutToShow.connect(lambda action=action, it=button: action.setEnabled(it.isEnabled()))
