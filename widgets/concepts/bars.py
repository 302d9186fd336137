"""Table cells that are drawn: a bar, a bar with its interval, and a small bar for each work."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from widgets.parts.buttons import paint_box
from widgets.parts.tables import Index, Table
from widgets.parts.theme import colour
from widgets.parts.tokens import GAP

T = TypeVar("T")

# In pixels.
BAR_HEIGHT, WIDEST_COLUMN, DOT = 18, 14, 8


class Drawn(QStyledItemDelegate, Generic[T]):
    """Paints a row's picture in place of its text, which stays for screen readers."""

    def __init__(self, table: Table[T], draw: Callable[[QPainter, QRect, T], None]) -> None:
        super().__init__(table)
        self._table, self._draw = table, draw

    def displayText(self, value: object, locale: object) -> str:
        return ""

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        self._draw(painter, option.rect.adjusted(GAP, 0, -GAP, 0), self._table.rows[index.row()])


def paint_columns(painter: QPainter, rect: QRect, heights: Sequence[float]) -> None:
    """The heights are from 0 to 1."""
    pitch = min(WIDEST_COLUMN, rect.width() / max(1, len(heights)))
    bottom = rect.center().y() + BAR_HEIGHT / 2 + 1
    for index, share in enumerate(heights):
        height = max(2, round(share * BAR_HEIGHT))
        bar = QRectF(round(rect.left() + index * pitch), bottom - height, max(1, int(pitch) - 2), height)
        painter.fillRect(bar, colour("accent" if share else "track"))


def paint_interval(painter: QPainter, rect: QRect, low: float, value: float, high: float, token: str) -> None:
    """A dot on its interval. All three are from 0 to 1."""
    left, width, middle = rect.left() + DOT / 2, rect.width() - DOT, rect.top() + rect.height() / 2
    band = colour(token)
    band.setAlphaF(0.35)
    painter.fillRect(QRectF(left, middle - 0.5, width, 1), colour("line"))
    paint_box(painter, QRectF(left + low * width, middle - 2, max(2, (min(high, 1) - low) * width), 4), band, radius=2)
    dot = QRectF(left + value * width - DOT / 2, middle - DOT / 2, DOT, DOT)
    paint_box(painter, dot, colour(token), radius=DOT / 2 if token == "accent" else 0)
