"""Plots that look alike, follow the colour scheme, and can be drawn again for print."""

import html
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import pyqtgraph
from pyqtgraph.graphicsItems.ScatterPlotItem import drawSymbol
from PySide6.QtCore import QLineF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen, QResizeEvent

from engines.arrays import Reals
from widgets.parts.style import tint
from widgets.parts.theme import THEME
from widgets.parts.tokens import LIGHT

DASHES = (Qt.PenStyle.SolidLine, Qt.PenStyle.DashLine, Qt.PenStyle.DotLine, Qt.PenStyle.DashDotLine)
LEGEND_SAMPLE = 40  # the room that a legend's line takes beside its name
# Without colour, a series is known by its dashes and its marker. Their numbers differ, so that twenty pairs do.
GREYS, MARKERS = ("#000000", "#555555", "#808080"), ("o", "s", "t1", "d", "t")
MARKERS_A_LINE, MARKER_SIZE = 8, 6


@dataclass(frozen=True)
class Look:
    background: QColor
    text: QColor
    colours: Sequence[str]
    font: QFont
    width: int  # of the whole figure, in pixels
    height: int
    is_print: bool = False
    is_grey: bool = False
    is_panel: bool = False  # one of several plots in a figure, each with its title above it

    @classmethod
    def on_screen(cls, font: QFont, size: QSize) -> "Look":
        tokens = THEME.tokens
        return cls(QColor(tokens.surface), QColor(tokens.text), tokens.series, font, size.width(), size.height())

    @classmethod
    def in_print(cls, font: QFont, size: QSize, is_grey: bool = False) -> "Look":
        colours = GREYS if is_grey else LIGHT.series
        return cls(QColor("white"), QColor("black"), colours, font, size.width(), size.height(), True, is_grey)

    @property
    def muted(self) -> QColor:
        return tint(self.text.name(), 0.65) if self.is_print else QColor(THEME.tokens.muted)

    @property
    def grid(self) -> QColor:
        return QColor("#dddddd" if self.is_print else THEME.tokens.line)

    @property
    def line(self) -> float:
        """The height of a line of text."""
        return QFontMetricsF(self.font).height()

    def colour(self, series: int) -> str:
        return self.colours[series % len(self.colours)]

    def pen(self, series: int, width: float = 1.5) -> QPen:
        """In grey, or once the colours run out, the lines are dashed."""
        dashes = DASHES[(series if self.is_grey else series // len(self.colours)) % len(DASHES)]
        pen: QPen = pyqtgraph.mkPen(self.colour(series), width=width, style=dashes)
        return pen

    def marker(self, series: int) -> str:
        """As pyqtgraph names its symbols."""
        return MARKERS[series % len(MARKERS)] if self.is_grey else MARKERS[0]

    def rich(self, text: str) -> str:
        """Escapes a label, since pyqtgraph reads every label as HTML."""
        style = f"color: {self.text.name()}; font-size: {self.font.pointSizeF()}pt; font-weight: normal"
        return f'<span style="{style}">{html.escape(text)}</span>'


# Fills an empty layout. It is called again when the colour scheme changes, and for an export.
Drawing = Callable[[pyqtgraph.GraphicsLayout, Look], None]


def add_plot(
    layout: pyqtgraph.GraphicsLayout, look: Look, x_label: str = "", y_label: str = "", title: str = "", **where: object
) -> pyqtgraph.PlotItem:
    """`where` goes to pyqtgraph's addPlot: row, col and the like. Labels are plain text."""
    plot = layout.addPlot(enableMenu=False, **where)
    plot.hideButtons()
    plot.setMouseEnabled(x=False, y=False)
    for side, label in (("bottom", x_label), ("left", y_label)):
        axis = plot.getAxis(side)
        axis.enableAutoSIPrefix(False)
        axis.setPen(look.muted if look.is_print else look.grid)
        axis.setTextPen(look.text if look.is_print else look.muted)
        axis.setStyle(tickFont=look.font, maxTickLevel=1, maxTextLevel=1, tickLength=3)
        if label:
            axis.setLabel(look.rich(label))
    if title:
        plot.setTitle(look.rich(title), justify="left")
        # A long title is cut off, and does not widen the figure.
        plot.titleLabel.updateMin = lambda: None
        plot.titleLabel.setMinimumWidth(0)
    return plot


def space_ticks(axis: pyqtgraph.AxisItem, span: float, most: float, least_step: float = 0) -> None:
    """Puts ticks at round numbers, about `most` of them at most."""
    power = 10.0 ** math.floor(math.log10(span / most))
    step = next(digit * power for digit in (1, 2, 5, 10, 20) if digit * power >= span / most)
    axis.setTickSpacing(levels=[(max(step, least_step), 0)])


def add_dots(
    plot: pyqtgraph.PlotItem, look: Look, series: int, x: Reals, y: Reals, size: float = MARKER_SIZE, opacity: float = 1
) -> pyqtgraph.ScatterPlotItem:
    """In print each is a shape, and no picture of one."""
    brush = tint(look.colour(series), opacity)
    dots = pyqtgraph.ScatterPlotItem(
        x, y, symbol=look.marker(series), size=size, pen=None, brush=brush, useCache=not look.is_print, antialias=True
    )
    plot.addItem(dots)
    return dots


def add_line(plot: pyqtgraph.PlotItem, look: Look, series: int, x: Reals, y: Reals, width: float = 1.5) -> None:
    """A NaN leaves a gap. In grey, the line bears a few of its markers."""
    line = pyqtgraph.PlotCurveItem(x, y, pen=look.pen(series, width), antialias=True, connect="finite")
    line.setZValue(1)
    plot.addItem(line)
    if look.is_grey:
        marked = marked_places(y)
        add_dots(plot, look, series, x[marked], y[marked]).setZValue(1)


def marked_places(y: Reals) -> list[int]:
    places = np.unique(((np.arange(MARKERS_A_LINE) + 0.5) * len(y) / MARKERS_A_LINE).astype(int))
    return [place for place in places.tolist() if place < len(y) and np.isfinite(y[place])]


class _Sample(pyqtgraph.GraphicsWidget):
    """A series' line and marker, in a legend."""

    def __init__(self, look: Look, series: int) -> None:
        super().__init__()
        self._look, self._series = look, series
        self.setFixedWidth(LEGEND_SAMPLE * 0.7)
        # Without a clip of its own, it would inherit another item's in an SVG file.
        self.setFlag(self.GraphicsItemFlag.ItemClipsToShape)

    def paint(self, painter: QPainter, *_: object) -> None:
        look, middle = self._look, self.rect().center()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(look.pen(self._series))
        painter.drawLine(QLineF(2, middle.y(), self.width() - 2, middle.y()))
        painter.translate(middle)
        brush = pyqtgraph.mkBrush(look.colour(self._series))
        drawSymbol(painter, look.marker(self._series), MARKER_SIZE, pyqtgraph.mkPen(None), brush)


def add_legend(layout: pyqtgraph.GraphicsLayout, look: Look, names: Sequence[str], **where: object) -> None:
    """Adds the legend in its own cell, so that it hides no data. The nth name has the nth pen."""
    metrics = pyqtgraph.QtGui.QFontMetrics(look.font)
    names = [metrics.elidedText(name, Qt.TextElideMode.ElideRight, look.width - 2 * LEGEND_SAMPLE) for name in names]
    widest = max(map(metrics.horizontalAdvance, names), default=0) + LEGEND_SAMPLE
    columns = max(1, min(len(names), (look.width - LEGEND_SAMPLE) // widest))
    legend = layout.addLayout(**where)
    legend.setContentsMargins(0, 0, 0, 0)
    legend.setSpacing(0)
    for series, name in enumerate(names):
        legend.addItem(_Sample(look, series), row=series // columns, col=2 * (series % columns))
        legend.addLabel(look.rich(name), row=series // columns, col=2 * (series % columns) + 1, justify="left")
    legend.setMaximumHeight(legend.effectiveSizeHint(Qt.SizeHint.MinimumSize).height())


class Figure(pyqtgraph.GraphicsLayoutWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.drawing: Drawing | None = None
        self.show_drawing(None)
        THEME.changed.connect(self._redraw)

    def show_drawing(self, drawing: Drawing | None) -> None:
        self.drawing = drawing
        self._drawn_size = self.size()
        self.paint_with(Look.on_screen(self.font(), self.size()))

    def paint_with(self, look: Look) -> None:
        self.ci.clear()
        self.setBackground(look.background)
        if self.drawing:
            self.drawing(self.ci, look)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        """Redraws, since labels and ticks were chosen for the earlier size, possibly while hidden."""
        super().resizeEvent(event)
        if event and vars(self).get("drawing"):
            drawn, change = self._drawn_size, self.size() - self._drawn_size
            if abs(change.width()) > drawn.width() / 10 or abs(change.height()) > drawn.height() / 10:
                self.show_drawing(self.drawing)

    def _redraw(self) -> None:
        self.show_drawing(self.drawing)
