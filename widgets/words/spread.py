"""Where the hits lie along each text, and how their rate differs between groups of texts."""

from collections.abc import Callable, Sequence

import numpy as np
from PySide6.QtCore import QModelIndex, QRect, QRectF, Signal
from PySide6.QtGui import QMouseEvent, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from engines.words.results import Rate, Spread
from widgets.parts.buttons import paint_box
from widgets.parts.strength import paint_strength
from widgets.parts.style import on_key
from widgets.parts.tables import Column, Index, Table
from widgets.parts.theme import colour
from widgets.parts.tokens import GAP

STRIP_HEIGHT, TICK_WIDTH, FAINTEST = 14, 2, 0.45
DRAWN = 1  # the column


def _strip(cell: QRect) -> QRect:
    return QRect(cell.left() + GAP, cell.center().y() - STRIP_HEIGHT // 2, cell.width() - 2 * GAP, STRIP_HEIGHT)


class _Drawn(QStyledItemDelegate):
    """Lets its table draw in the cell. The cell's text is then only for screen readers."""

    def __init__(self, table: "SpreadTable | RatesTable") -> None:
        super().__init__(table)
        self._table = table

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        self._table.style().drawControl(QStyle.ControlElement.CE_ItemViewItem, option, painter, self._table)
        self._table.draw(painter, _strip(option.rect), index.row())


class SpreadTable(Table[Spread]):
    place_wanted = Signal(str, int)  # a document, and the start of a hit in it

    def __init__(self) -> None:
        super().__init__("Spread over each text")
        self.setItemDelegateForColumn(DRAWN, _Drawn(self))
        self._share_clicked = 0.0
        self.clicked.connect(self._open)
        on_key(self, "Return", lambda: self._open(self.currentIndex().siblingAtColumn(0)))

    def show_spreads(self, spreads: Sequence[Spread]) -> None:
        columns: list[Column[Spread]] = [
            Column("Text", lambda spread: spread.title, 28),
            Column("From its beginning to its end", _in_words),
            Column("Hits", lambda spread: f"{len(spread.starts):,}", 8, is_number=True),
            Column("Per million", lambda spread: f"{1e6 * len(spread.starts) / spread.words:,.0f}", 11, True, True),
        ]
        self.fill(spreads, columns)

    def draw(self, painter: QPainter, strip: QRect, row: int) -> None:
        """The more hits share a tick, the darker it is."""
        spread, ink = self.rows[row], colour("accent")
        paint_box(painter, strip, colour("track"), radius=3)
        ticks = max(1, strip.width() // TICK_WIDTH)
        counts = np.bincount(spread.starts.astype(np.int64) * ticks // spread.characters)
        for tick in np.flatnonzero(counts).tolist():
            ink.setAlphaF(FAINTEST + (1 - FAINTEST) * counts[tick] / counts.max())
            painter.fillRect(QRectF(strip.left() + tick * TICK_WIDTH, strip.top(), TICK_WIDTH, strip.height()), ink)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        strip = _strip(QRect(self.columnViewportPosition(DRAWN), 0, self.columnWidth(DRAWN), 0))
        self._share_clicked = (event.position().x() - strip.left()) / strip.width()
        super().mousePressEvent(event)

    def _open(self, index: QModelIndex) -> None:
        """The hit nearest to the click, or else the first."""
        if index.isValid():
            spread = self.rows[index.row()]
            offset = self._share_clicked * spread.characters if index.column() == DRAWN else 0
            self.place_wanted.emit(spread.document, int(spread.starts[np.abs(spread.starts - offset).argmin()]))


class RatesTable(Table[Rate]):
    lines_wanted = Signal()

    def __init__(self) -> None:
        super().__init__("Rates")
        self.setItemDelegateForColumn(DRAWN, _Drawn(self))
        self._highest = 0.0
        self.clicked.connect(self.lines_wanted)
        on_key(self, "Return", self.lines_wanted.emit)

    def show_rates(self, field_title: str, rates: Sequence[Rate], shown: Callable[[str], str]) -> None:
        self._highest = max((rate.per_million for rate in rates), default=0)
        columns: list[Column[Rate]] = [
            Column(field_title, lambda rate: shown(rate.value), 24),
            Column("", lambda rate: ""),
            Column("Per million", lambda rate: f"{rate.per_million:,.1f}", 11, is_number=True),
            Column("Hits", lambda rate: f"{rate.frequency:,}", 8, is_number=True),
            Column("In texts", lambda rate: f"{rate.texts:,}", 8, True, True),
            Column("Words", lambda rate: f"{rate.words:,}", 11, True, True),
        ]
        self.fill(rates, columns)

    def draw(self, painter: QPainter, strip: QRect, row: int) -> None:
        paint_strength(painter, strip, self.rows[row].per_million / (self._highest or 1))


def _in_words(spread: Spread) -> str:
    first, last = (start / spread.characters for start in spread.starts[[0, -1]])
    return f"From {first:.0%} to {last:.0%} of the text"
