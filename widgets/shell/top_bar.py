"""The bar above every page: where the user is, the filter, the command box, and undo and redo."""

from collections.abc import Iterable

from PySide6.QtCore import QSize
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QSizePolicy, QWidget

from widgets.parts.buttons import Button, IconButton
from widgets.parts.keys import key_text
from widgets.parts.layout import STRETCH, strong_label, toolbar
from widgets.parts.segmented import Segmented
from widgets.parts.theme import colour
from widgets.parts.tokens import GAP, MARGIN, TITLE_TYPE

COMMAND_KEY, UNDO_KEY, REDO_KEY, READER_KEY = "Ctrl+K", "Ctrl+Z", "Ctrl+Shift+Z", "F9"


class _CommandButton(Button):
    """It looks like the field that it opens. Where room is short, its key and then its words give way."""

    def __init__(self) -> None:
        super().__init__("Go to or do…", "search", COMMAND_KEY)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return self._size_for(super()._widths())

    def minimumSizeHint(self) -> QSize:
        return self._size_for(super()._widths()[:1])

    def _widths(self) -> list[int]:
        widths = super()._widths()
        kept = next((count for count in (3, 2) if self._size_for(widths[:count]).width() <= self.width()), 1)
        return [width if place < kept else 0 for place, width in enumerate(widths)]

    def _colours(self) -> tuple[QColor | None, QColor | None, QColor]:
        fill, edge, _ = super()._colours()
        return fill, edge, colour("muted")


class TopBar(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.title = strong_label(factor=TITLE_TYPE)
        self.pages = Segmented("Pages")
        self.command_button = _CommandButton()
        self.undo_button = IconButton("undo-2", "Undo", UNDO_KEY)
        self.redo_button = IconButton("redo-2", "Redo", REDO_KEY)
        self.reader_button = IconButton("panel-right", "Show or hide the text", READER_KEY)
        self._filter_slot = QWidget()
        self._filter_slot.setLayout(toolbar())
        buttons = toolbar(self.undo_button, self.redo_button, self.reader_button)
        buttons.setSpacing(0)
        layout = toolbar(self.title, self.pages, STRETCH, self._filter_slot, self.command_button, buttons)
        layout.insertSpacing(1, GAP)
        layout.setContentsMargins(MARGIN, GAP, GAP, GAP)
        self.setLayout(layout)
        self.setMinimumHeight(self.fontMetrics().height() + 16 + 2 * GAP)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def set_filter(self, chips: QWidget) -> None:
        """The widget should be able to shrink, since it gets only the room that the rest leaves."""
        if layout := self._filter_slot.layout():
            layout.addWidget(chips)

    def show_workspace(self, title: str, pages: Iterable[str]) -> None:
        self.title.setText(title)
        self.pages.fill({page: page for page in pages})
        self.pages.setVisible(self.pages.count() > 1)
        for index in range(self.pages.count()):
            self.pages.setTabToolTip(index, key_text(f"Alt+{index + 1}"))

    def show_filter(self, is_shown: bool) -> None:
        self._filter_slot.setVisible(is_shown)
