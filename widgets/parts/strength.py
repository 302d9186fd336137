"""How strong a suggestion or a passage is, as a bar."""

from PySide6.QtCore import QRect, QRectF, QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QProgressBar, QSizePolicy

from widgets.parts.buttons import paint_box
from widgets.parts.theme import colour

STRENGTH_SIZE = QSize(56, 6)


def paint_strength(painter: QPainter, rect: QRect, strength: float, token: str = "accent") -> None:
    """Paints a bar as wide as `rect` and halfway down it. `strength` is from 0 to 1."""
    height = STRENGTH_SIZE.height()
    bar = QRectF(rect.left(), rect.top() + (rect.height() - height) // 2, rect.width(), height)
    paint_box(painter, bar, colour("track"), radius=height / 2)
    if strength > 0:
        bar.setWidth(max(height, bar.width() * min(strength, 1)))
        paint_box(painter, bar, colour(token), radius=height / 2)


class StrengthBar(QProgressBar):
    """A progress bar underneath, so that a screen reader says its value."""

    def __init__(self, strength: float = 0, name: str = "Strength") -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.setFixedSize(STRENGTH_SIZE)
        self.set_strength(strength)

    def set_strength(self, strength: float) -> None:
        self.setValue(round(100 * min(max(strength, 0), 1)))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_strength(painter, self.rect(), self.value() / 100)
