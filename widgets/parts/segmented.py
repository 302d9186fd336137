"""A choice among a few, all in view: a workspace's pages, or the ways to show a result."""

from collections.abc import Mapping

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QTabBar

from widgets.parts.buttons import paint_box
from widgets.parts.style import literal, strong_font
from widgets.parts.theme import colour
from widgets.parts.tokens import CONTROL_RADIUS

INSET, PADDING = 2, 13


class Segmented(QTabBar):
    """`entries` maps each value to its title. `chosen` gives the value when the user, not the program, changes it."""

    chosen = Signal(str)

    def __init__(self, name: str, entries: Mapping[str, str] | None = None) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setDrawBase(False)
        self.setExpanding(False)
        self.setUsesScrollButtons(False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self._values: list[str] = []
        self._is_moving_itself = False
        self.currentChanged.connect(self._report)
        self.fill(entries or {})

    @property
    def value(self) -> str:
        return self._values[self.currentIndex()] if self._values else ""

    def fill(self, entries: Mapping[str, str]) -> None:
        self._is_moving_itself = True
        while self.count():
            self.removeTab(0)
        self._values = list(entries)
        for title in entries.values():
            self.addTab(literal(title))
        self._is_moving_itself = False

    def choose(self, value: str) -> None:
        """Selects the entry with this value, if there is one."""
        if value in self._values:
            self._is_moving_itself = True
            self.setCurrentIndex(self._values.index(value))
            self._is_moving_itself = False

    def _report(self) -> None:
        if not self._is_moving_itself:
            self.chosen.emit(self.value)

    def tabSizeHint(self, index: int) -> QSize:
        text = QFontMetrics(strong_font(self.font())).size(Qt.TextFlag.TextShowMnemonic, self.tabText(index))
        return QSize(text.width() + 2 * PADDING, self.fontMetrics().height() + 16)

    def minimumTabSizeHint(self, index: int) -> QSize:
        return self.tabSizeHint(index)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_box(painter, self.rect(), colour("track"), radius=CONTROL_RADIUS + 1)
            for index in range(self.count()):
                rect, is_current = self.tabRect(index), index == self.currentIndex()
                if is_current:
                    ring = QPen(colour("accent"), 2) if self.hasFocus() else None
                    inner = rect.adjusted(INSET, INSET, -INSET, -INSET)
                    paint_box(painter, inner, colour("surface"), ring, CONTROL_RADIUS - 1)
                ink = "text" if is_current else "muted"
                painter.setPen(colour(ink if self.isEnabled() and self.isTabEnabled(index) else "disabled"))
                painter.setFont(strong_font(self.font()) if is_current else self.font())
                painter.drawText(rect, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextHideMnemonic, self.tabText(index))
