"""The rail of workspaces, down the window's left edge."""

from functools import partial

from PySide6.QtCore import QRect, QSize, Qt, Signal
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QVBoxLayout, QWidget

from widgets.parts.buttons import PaintedButton, paint_box
from widgets.parts.icons import paint_icon
from widgets.parts.keys import with_key
from widgets.parts.style import scaled_font, strong_font
from widgets.parts.theme import colour
from widgets.parts.tokens import SMALL_TYPE

ICON, PADDING = 20, 8


class RailButton(PaintedButton):
    def __init__(self, title: str, icon: str, key: str) -> None:
        super().__init__(title)
        self._icon = icon
        self.setCheckable(True)
        self.setToolTip(with_key(title, key))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)

    def _font(self, is_strong: bool) -> QFont:
        return strong_font(self.font(), SMALL_TYPE) if is_strong else scaled_font(self.font(), SMALL_TYPE)

    def sizeHint(self) -> QSize:
        metrics = QFontMetrics(self._font(is_strong=True))
        return QSize(metrics.horizontalAdvance(self.text()) + 10, ICON + metrics.height() + 2 * PADDING + 3)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint() - QSize(0, 2 * PADDING - 2)

    def nextCheckState(self) -> None:
        """Only the rail says which button is checked."""

    def paintEvent(self, event: QPaintEvent) -> None:
        fill = colour("accent_soft") if self.isChecked() else colour("hover") if self.underMouse() else None
        ink = colour("accent" if self.isChecked() else "muted")
        top = PADDING - (self.sizeHint().height() - self.height()) // 2
        with QPainter(self) as painter:
            paint_box(painter, self.rect(), fill, QPen(colour("accent"), 2) if self.hasFocus() else None, 8)
            paint_icon(painter, QRect((self.width() - ICON) // 2, top, ICON, ICON), self._icon, ink)
            painter.setPen(ink)
            painter.setFont(self._font(self.isChecked()))
            painter.drawText(self.rect().adjusted(0, top + ICON + 3, 0, 0), Qt.AlignmentFlag.AlignHCenter, self.text())


class Rail(QWidget):
    chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Workspaces")
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        self.buttons: dict[str, RailButton] = {}
        self._head, self._foot = QVBoxLayout(), QVBoxLayout()
        layout = QVBoxLayout(self)
        layout.setContentsMargins(6, 8, 6, 8)
        layout.setSpacing(3)
        layout.addLayout(self._head)
        layout.addStretch()
        layout.addLayout(self._foot)

    def add(self, title: str, icon: str, key: str, is_at_foot: bool) -> None:
        button = self.buttons[title] = RailButton(title, icon, key)
        button.clicked.connect(partial(self._choose, title))
        (self._foot if is_at_foot else self._head).addWidget(button)

    def show_current(self, title: str) -> None:
        for name, button in self.buttons.items():
            button.setChecked(name == title)

    def _choose(self, title: str, _checked: bool = False) -> None:
        self.chosen.emit(title)
