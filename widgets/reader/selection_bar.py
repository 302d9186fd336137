"""The small bar that appears at the words that the user has selected."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QApplication, QFrame, QGraphicsDropShadowEffect

from engines.text.document import Span
from widgets.parts.buttons import Button
from widgets.parts.keys import with_key
from widgets.parts.layout import toolbar
from widgets.parts.tokens import GAP, TIGHT
from widgets.reader.page import Page

SHADOW = QColor(0, 0, 0, 60)


class SelectionAction(NamedTuple):
    title: str
    icon: str
    act: Callable[[Span], object]  # takes the selection
    is_offered: Callable[[], bool] = lambda: True  # asked each time that the bar appears
    key: str = ""  # only shown: its owner binds it


class SelectionBar(QFrame):
    """From the text, Tab reaches it."""

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.setObjectName("card")
        self.setAccessibleName("What to do with the selection")
        self.setCursor(Qt.CursorShape.ArrowCursor)
        self.setGraphicsEffect(QGraphicsDropShadowEffect(self, blurRadius=18, xOffset=0, yOffset=3, color=SHADOW))
        self._page = page
        self._is_wanted = False
        self.buttons: dict[SelectionAction, Button] = {}
        self._row = toolbar()
        self._row.setContentsMargins(TIGHT, TIGHT, TIGHT, TIGHT)
        self._row.setSpacing(0)
        self.setLayout(self._row)
        self.hide()
        page.selected.connect(self._follow_selection)
        page.moved.connect(self._place)

    def offer(self, action: SelectionAction) -> None:
        button = Button(action.title, action.icon, kind="flat", tip=with_key(action.title, action.key))
        button.setAccessibleName(action.title)
        button.clicked.connect(lambda: self._act(action))
        self._row.addWidget(button)
        self.setTabOrder(next(reversed(self.buttons.values()), self._page), button)
        self.buttons[action] = button

    def dismiss(self) -> None:
        self._is_wanted = False
        self._place()

    def _act(self, action: SelectionAction) -> None:
        self.dismiss()
        action.act(self._page.selection)

    def _follow_selection(self) -> None:
        self._is_wanted = True
        self._place()

    def _place(self) -> None:
        start, end = self._page.selection
        self._is_wanted &= start < end
        is_dragging = bool(QApplication.mouseButtons() & Qt.MouseButton.LeftButton) and self._page.hasFocus()
        first, last = self._page.in_view
        if not self._is_wanted or is_dragging or end < first or start > last:
            if any(button.hasFocus() for button in self.buttons.values()):
                self._page.setFocus()
            self.hide()
            return
        self._fit()
        top, bottom = self._page.rect_at(max(start, first)), self._page.rect_at(min(end, last))
        middle = (top.x() + bottom.x()) // 2 if top.y() == bottom.y() else sum(self._page.column) // 2
        left = min(middle - self.width() // 2, self._page.width() - self.width() - TIGHT)
        below = bottom.bottom() + GAP
        fits_below = below + self.height() <= self._page.height()
        self.move(max(left, TIGHT), below if fits_below else max(top.top() - self.height() - GAP, TIGHT))
        self.show()

    def _fit(self) -> None:
        """In a narrow reader the last buttons keep only their icons."""
        for action, button in self.buttons.items():
            button.setVisible(action.is_offered())
            button.set_title(action.title)
        for button in reversed(self.buttons.values()):
            self._row.invalidate()
            if self._row.sizeHint().width() + GAP > self._page.width():
                button.set_title("")
        self.adjustSize()
