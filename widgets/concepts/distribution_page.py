"""Where a concept lives: a strip for each work, and its rate by any field, for one concept or two."""

import html
from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QRect, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QLabel, QSplitter, QStyledItemDelegate, QStyleOptionViewItem, QVBoxLayout, QWidget

from engines.concepts.concept import Hit
from engines.concepts.overview import Rate, Strip
from widgets.parts.style import BLUE, VERMILION, button, chooser, plain_label, plain_tip, row, tint
from widgets.parts.tables import Column, Index, Table

COLOURS = (BLUE, VERMILION)
IMPLICIT_OPACITY = 0.35
MARGIN = 3
NEAR_PIXELS = 6


class DistributionPage(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.other = chooser("Concept to compare with")
        self.other.setEditable(True)
        self.other.setToolTip("Type a second concept and press Enter, or choose a saved one")
        self.both_button = button("", "List the passages that have both concepts")
        self.legend = QLabel(wordWrap=True)
        self.strips = Strips()
        self.setFocusProxy(self.strips)
        self.field = chooser("Field to give rates by")
        self.rates: Table[Rate] = Table("Rates")
        self.rates.contents.roles[Qt.ItemDataRole.ToolTipRole] = lambda rate: plain_tip(rate.value)

        lower = QWidget()
        lower_layout = QVBoxLayout(lower)
        lower_layout.setContentsMargins(0, 4, 0, 0)
        lower_layout.addLayout(row(plain_label("Share of passages, by", wrap=False), self.field, stretch=self.field))
        lower_layout.addWidget(self.rates)
        splitter = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        splitter.addWidget(self.strips)
        splitter.addWidget(lower)
        splitter.setSizes([300, 220])
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 6, 0, 0)
        layout.addLayout(row(plain_label("Compare with", wrap=False), self.other, self.both_button, stretch=self.other))
        layout.addWidget(self.legend)
        layout.addWidget(splitter, 1)
        self.show_distribution([], [], [], 0)

    def show_distribution(
        self, names: Sequence[str], strips: Sequence[Strip], rates: Sequence[Rate], both: int
    ) -> None:
        keys = [
            f'<span style="color: {colour}">■</span> {html.escape(name)}'
            for name, colour in zip(names, COLOURS, strict=False)
        ]
        self.legend.setText("<qt>" + " &nbsp; ".join([*keys, "(pale marks are implicit)"] if keys else []) + "</qt>")
        self.both_button.setText(f"{both:,} with both")
        self.both_button.setVisible(len(names) > 1)
        self.strips.fill(strips, [Column("Work", lambda strip: strip.title, 20), Column("Start to end", _tally)])
        shares = [Column(name, partial(_share, index), 15) for index, name in enumerate(names)]
        self.rates.fill(rates, [Column("Group", lambda rate: rate.value), *shares])


class Strips(Table[Strip]):
    """A click on a mark opens its passage, and so do Left and Right."""

    opened = Signal(object)

    def __init__(self) -> None:
        super().__init__("Each work, with the concept marked along it. Left and Right open its passages.", padding=10)
        self.contents.roles[Qt.ItemDataRole.ToolTipRole] = lambda strip: plain_tip(f"{strip.title}\n{_tally(strip)}")
        self.setItemDelegateForColumn(1, StripDelegate(self))
        self.last_opened: Hit | None = None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        point = event.position()
        if (index := self.indexAt(point.toPoint())).column() == 1:
            marks = _marks(self.rows[index.row()], self.visualRect(index))
            reach = [
                (hit, area)
                for hit, _, area in marks
                if area.adjusted(-NEAR_PIXELS, -MARGIN, NEAR_PIXELS, MARGIN).contains(point)
            ]
            if reach:
                self._open(min(reach, key=lambda mark: (mark[1].center() - point).manhattanLength())[0])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}.get(Qt.Key(event.key()))
        if not (step and (strip := self.current)):
            super().keyPressEvent(event)
        elif hits := sorted({h.passage: h for lane in strip.hits for h in lane}.values(), key=lambda h: h.passage.span):
            passages, last = [hit.passage for hit in hits], self.last_opened.passage if self.last_opened else None
            self._open(hits[(passages.index(last) + step) % len(hits) if last in passages else 0])

    def _open(self, hit: Hit) -> None:
        self.last_opened = hit
        self.viewport().update()
        self.opened.emit(hit)


class StripDelegate(QStyledItemDelegate):
    def __init__(self, strips: Strips) -> None:
        super().__init__(strips)
        self._strips = strips

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        ink, opened = option.palette.text().color(), self._strips.last_opened
        painter.fillRect(option.rect, option.palette.base())
        painter.fillRect(option.rect.adjusted(MARGIN, MARGIN, -MARGIN, -MARGIN), tint(ink.name(), 0.06))
        for hit, lane, area in _marks(self._strips.rows[index.row()], option.rect):
            painter.fillRect(area, tint(COLOURS[lane], 1 if hit.explicit else IMPLICIT_OPACITY))
            if opened and hit.passage == opened.passage:
                painter.fillRect(QRectF(area.left() - 1, option.rect.top(), area.width() + 2, MARGIN), ink)


def _marks(strip: Strip, cell: QRect) -> list[tuple[Hit, int, QRectF]]:
    """Each concept has its own lane, so that they can be told apart without colour."""
    area = QRectF(cell.adjusted(MARGIN, MARGIN, -MARGIN, -MARGIN))
    scale, height = area.width() / strip.length, area.height() / len(strip.hits)
    return [
        (
            hit,
            lane,
            QRectF(area.left() + start * scale, area.top() + lane * height, max(1, (end - start) * scale), height),
        )
        for lane, hits in enumerate(strip.hits)
        for hit in hits
        for start, end in [hit.passage.span]
    ]


def _tally(strip: Strip) -> str:
    return "Passages: " + " and ".join(f"{len(hits):,}" for hits in strip.hits)


def _share(concept: int, rate: Rate) -> str:
    return f"{rate.present[concept] / rate.passages:.1%} ({rate.present[concept]:,})"
