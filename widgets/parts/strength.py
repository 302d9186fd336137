"""How strong a suggestion or a passage is, as a bar."""

from PySide6.QtCore import QRect, QRectF, QSize
from PySide6.QtGui import QPainter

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
