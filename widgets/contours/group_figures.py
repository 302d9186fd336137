"""The mean contours of groups: one measure with its confidence bands, or a grid of every measure."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
import pyqtgraph
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QPainterPath
from PySide6.QtWidgets import QGraphicsItem, QGraphicsPathItem, QSizePolicy, QStyleOptionGraphicsItem, QWidget

from engines.arrays import Reals
from engines.contours.groups import Estimate, positions
from widgets.figures.figure import Look, add_legend, add_line, add_plot, space_ticks
from widgets.parts.style import scaled_font, tint

BAND_OPACITY = 0.17
CELL_SHAPE = 1.25  # a small plot's width to its height
LINES_BESIDE_AXIS = 4  # what the legend and the other axis take of the height
GAP = MARGIN = 6
Align = Qt.AlignmentFlag


@dataclass(frozen=True)
class Curves:
    names: Sequence[str]  # of the groups, as the legend has them
    contours: Sequence[Estimate]  # of each group, [points, measures]
    measures: Sequence[tuple[str, str]]  # each column's field name, with * if it is approximate, and title
    note: str  # what a line and a band stand for
    # By column, the stretches in which the groups differ, in percent of the text.
    stretches: Mapping[int, Sequence[tuple[float, float]]] = field(default_factory=dict)

    @property
    def x_label(self) -> str:
        return ". ".join(filter(None, ["Position in the text (%)", self.note]))

    @property
    def measured(self) -> list[int]:
        """The columns that have anything to draw."""
        return np.flatnonzero(np.any([np.isfinite(c.mean).any(axis=0) for c in self.contours], axis=0)).tolist()

    def limits(self, column: int) -> tuple[float, float]:
        """Limits that contain every line and all of every band."""
        means = np.array([contour.mean[:, column] for contour in self.contours])
        margins = np.nan_to_num([contour.margin[:, column] for contour in self.contours])
        low, high = np.nanmin(means - margins), np.nanmax(means + margins)
        room = (high - low) / 30 or abs(high) / 10 or 1
        return float(low - room), float(high + room)


def draw_measure(curves: Curves, column: int, layout: pyqtgraph.GraphicsLayout, look: Look) -> None:
    add_legend(layout, look, curves.names, row=0, col=0)
    name, title = curves.measures[column]
    title_fits = QFontMetricsF(look.font).horizontalAdvance(title) < look.height - LINES_BESIDE_AXIS * look.line
    labels = ("", title) if look.is_panel else (title if title_fits else name, "") if look.is_print else ("", "")
    plot = add_plot(layout, look, curves.x_label, *labels, row=1, col=0)
    for series, contour in enumerate(curves.contours):
        x, mean, margin = positions(len(contour.mean)), contour.mean[:, column], contour.margin[:, column]
        band = QGraphicsPathItem(_band(x, mean - margin, mean + margin))
        band.setPen(Qt.PenStyle.NoPen)
        band.setBrush(tint(look.colour(series), BAND_OPACITY))
        plot.addItem(band)
        add_line(plot, look, series, x, mean)
    plot.getAxis("bottom").setTicks([[(percent, str(percent)) for percent in range(0, 101, 25)]])
    plot.getAxis("bottom").setStyle(hideOverlappingLabels=False)
    low, high = curves.limits(column)
    if stretches := curves.stretches.get(column):
        low -= (high - low) / 15
        pen = pyqtgraph.mkPen(look.text, width=3)
        pen.setCapStyle(Qt.PenCapStyle.FlatCap)
        heights = np.full(2 * len(stretches), low + (high - low) / 30)
        plot.addItem(pyqtgraph.PlotCurveItem(np.ravel(stretches), heights, pen=pen, connect="pairs"))
    space_ticks(plot.getAxis("left"), high - low, max(4, min(10, look.height / look.line / 2)))
    plot.setRange(xRange=(0, 100), yRange=(low, high), padding=0)
    layout.setContentsMargins(6, 6, 14, 6)  # the last number of the axis reaches past its end


def draw_grid(curves: Curves, layout: pyqtgraph.GraphicsLayout, look: Look) -> None:
    add_legend(layout, look, curves.names, row=0, col=0)
    layout.addItem(Grid(curves, look), row=1, col=0)
    layout.setContentsMargins(*[MARGIN] * 4)


class Grid(pyqtgraph.GraphicsWidget):
    """One item that paints all the small plots. A PlotItem for each would freeze the window for a second."""

    def __init__(self, curves: Curves, look: Look) -> None:
        super().__init__()
        self._curves, self._look, self._columns = curves, look, curves.measured
        self._font = scaled_font(look.font, 0.85)
        self._metrics = QFontMetricsF(self._font)
        self.setFlag(QGraphicsItem.GraphicsItemFlag.ItemUsesExtendedStyleOption)
        # Without a clip of its own, it would inherit the legend's in an SVG file.
        self.setFlag(QGraphicsItem.GraphicsItemFlag.ItemClipsToShape)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def cells(self) -> dict[int, QRectF]:
        """Each small plot's rectangle, by its measure's column."""
        area, count = self.rect().adjusted(0, 0, 0, -self._metrics.height()), len(self._columns)
        across = max(1, min(count, round(math.sqrt(count * area.width() / max(area.height(), 1) / CELL_SHAPE))))
        width, height = area.width() / across, area.height() / math.ceil(count / across)
        return {
            column: QRectF(place % across * width, place // across * height, width, height)
            for place, column in enumerate(self._columns)
        }

    @property
    def has_titles(self) -> bool:
        """Whether all the measures' full titles fit. If not, every plot shows its measure's short name."""
        return all(self._title_fits(column, cell) for column, cell in self.cells().items())

    def paint(self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None) -> None:
        painter.setFont(self._font)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        cells = self.cells()
        has_titles = self.has_titles
        for column, cell in cells.items():
            if cell.intersects(option.exposedRect):
                self._paint_cell(painter, column, cell.adjusted(0, 0, -GAP, -GAP / 2), has_titles)
        painter.setPen(self._look.text)
        is_marked = not has_titles and any(self._curves.measures[column][0].endswith("*") for column in cells)
        label = f"{self._curves.x_label}. * approximate" if is_marked else self._curves.x_label
        _write(painter, self.rect(), Align.AlignBottom | Align.AlignHCenter, label)

    def _title_fits(self, column: int, cell: QRectF) -> bool:
        room, line = cell.adjusted(0, 0, -GAP, 0), self._metrics.lineSpacing()
        needed = self._metrics.boundingRect(room, Qt.TextFlag.TextWordWrap, self._curves.measures[column][1])
        return needed.height() < 2.5 * line and needed.width() <= room.width() and cell.height() > 6 * line

    def _paint_cell(self, painter: QPainter, column: int, cell: QRectF, has_title: bool) -> None:
        look, line = self._look, self._metrics.lineSpacing()
        heading = QRectF(cell.left(), cell.top(), cell.width(), line * (1 + has_title) + 1)
        painter.setPen(look.text)
        wrapping = Align.AlignBottom | Qt.TextFlag.TextWordWrap if has_title else Align.AlignBottom
        _write(painter, heading, wrapping, self._curves.measures[column][has_title])
        frame = cell.adjusted(self._metrics.horizontalAdvance("-0.00 "), heading.height() + line / 3, 0, -line)
        low, high = self._curves.limits(column)

        def level(values: Reals) -> Reals:
            return np.asarray(frame.bottom() - (values - low) / (high - low) * frame.height())

        painter.setPen(pyqtgraph.mkPen(look.muted, width=0.6, cosmetic=False))
        painter.drawPolyline([frame.topLeft(), frame.bottomLeft(), frame.bottomRight()])
        below = QRectF(frame.left(), frame.bottom(), frame.width(), line)
        _write(painter, below, Align.AlignLeft, "0")
        _write(painter, below, Align.AlignRight, "100")
        ticks = _outer_ticks(low, high)
        for tick, y in zip(ticks, level(ticks).tolist(), strict=True):
            painter.drawLine(QPointF(frame.left() - 2, y), QPointF(frame.left(), y))
            beside = QRectF(cell.left() - GAP, y - line / 2, frame.left() - cell.left() + GAP - 3, line)
            _write(painter, beside, Align.AlignRight | Align.AlignVCenter, f"{tick:g}")
        for start, end in self._curves.stretches.get(column, ()):
            left, width = frame.left() + start / 100 * frame.width(), (end - start) / 100 * frame.width()
            painter.fillRect(QRectF(left, frame.bottom() - 2, width, 2), look.text)
        for series, contour in enumerate(self._curves.contours):
            x = frame.left() + positions(len(contour.mean)) / 100 * frame.width()
            mean, margin = contour.mean[:, column], contour.margin[:, column]
            band = _band(x, level(mean - margin), level(mean + margin))
            painter.fillPath(band, tint(look.colour(series), BAND_OPACITY))
            pen = look.pen(series)
            pen.setWidthF(1)
            painter.strokePath(pyqtgraph.arrayToQPath(x, level(mean), connect="finite"), pen)


def _write(painter: QPainter, room: QRectF, flags: int, text: str) -> None:
    """Draws text without a clip, since in an SVG file one text's clip would hide all that follows."""
    painter.drawText(room, flags | Qt.TextFlag.TextDontClip, text)


def _band(x: Reals, low: Reals, high: Reals) -> QPainterPath:
    """A closed shape for each stretch that has an interval."""
    band, defined = QPainterPath(), np.flatnonzero(np.isfinite(low))
    for run in np.split(defined, np.flatnonzero(np.diff(defined) > 1) + 1):
        if len(run) > 1:
            band.addPath(pyqtgraph.arrayToQPath(np.r_[x[run], x[run[::-1]]], np.r_[low[run], high[run[::-1]]]))
            band.closeSubpath()
    return band


def _outer_ticks(low: float, high: float) -> Reals:
    """Two round numbers within the limits, at least a third of the way apart."""
    size = 10 ** math.floor(math.log10((high - low) / 3))
    step = size * max(factor for factor in (1, 2, 5) if factor * size <= (high - low) / 3 or factor == 1)
    return np.array([math.ceil(low / step) * step, math.floor(high / step) * step], float)
