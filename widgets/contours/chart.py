"""One text's contours as a figure: stacked, overlaid as z-scores, or as a heat map."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyqtgraph
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter

from engines.arrays import Reals
from engines.contours.landmarks import Section
from widgets.contours.heat import HeatMap
from widgets.figures.figure import Look, add_legend, add_plot, marked_places, space_ticks
from widgets.parts.style import scaled_font, tint

STACKED, OVERLAID, HEAT = "stacked", "overlaid", "heat"
X_LABEL = "Sentence at the middle of the window"
# Up to this many windows, each gets a dot. A single window would otherwise be invisible.
DOTTED_UP_TO = 40
# A longer curve is cut into this many runs, and only each run's lowest and highest values are drawn.
RUNS_ON_SCREEN = 400
MOST_BOUNDARIES, SHORTEST_NAME = 60, 8
LINES_OF_AXIS = 2.8


@dataclass(frozen=True)
class Series:
    name: str
    title: str
    positions: Reals  # sentences count from 1
    values: Reals  # a NaN leaves a gap

    @cached_property
    def z_scores(self) -> Reals:
        defined = self.values[np.isfinite(self.values)]
        if not len(defined) or np.isclose(defined.min(), defined.max()):
            return self.values * 0
        return np.asarray((self.values - defined.mean()) / defined.std())

    def nearest(self, position: float) -> int:
        return int(np.abs(self.positions - position).argmin())


@dataclass(frozen=True)
class Chart:
    form: str = STACKED
    series: Sequence[Series] = ()
    sections: Sequence[Section] = ()
    sentences: int = 0
    zoom: tuple[float, float] | None = None

    @property
    def in_view(self) -> tuple[float, float]:
        return self.zoom or (0.5, self.sentences + 0.5)

    @property
    def frame(self) -> object:
        """What the plots' layout depends on. Charts with equal frames can reuse the same plots."""
        return self.form, [series.title for series in self.series], bool(self.sections)

    def heights(self, series: Series) -> Reals:
        return series.values if self.form == STACKED else series.z_scores

    def sections_in_view(self) -> list[Section]:
        """The sections in view, including the one that the view starts in. If crowded, lower levels are dropped."""
        left, right = self.in_view
        for level in sorted({section.level for section in self.sections}, reverse=True):
            kept = [section for section in self.sections if section.level <= level and section.first + 0.5 < right]
            if len(kept := kept[max(0, sum(s.first + 0.5 <= left for s in kept) - 1) :]) <= MOST_BOUNDARIES:
                return kept
        return []


class SectionNames(pyqtgraph.GraphicsWidget):
    """A strip above the plots. A name shows where its section is wide enough."""

    def __init__(self, look: Look) -> None:
        super().__init__()
        self._look, self._font = look, scaled_font(look.font, 0.85)
        self._metrics = QFontMetricsF(self._font)
        self.names: list[Section] = []
        self.view: pyqtgraph.ViewBox | None = None
        self.setFixedHeight(self._metrics.height())

    def paint(self, painter: QPainter, *_: object) -> None:
        if not (view := self.view):
            return
        left, right = view.viewRange()[0]
        bounds = [*(max(left, section.first + 0.5) for section in self.names), right]
        edges = [self.mapFromScene(view.mapViewToScene(QPointF(bound, 0))).x() for bound in bounds]
        painter.setFont(self._font)
        painter.setPen(self._look.muted)
        for section, start, end in zip(self.names, edges, edges[1:], strict=False):
            name = self._metrics.elidedText(section.title, Qt.TextElideMode.ElideRight, end - start - 6)
            if name == section.title or len(name) > SHORTEST_NAME:
                painter.drawText(QPointF(start + 2, self._metrics.ascent()), name)


class Plots:
    """A chart drawn into a layout."""

    def __init__(self, chart: Chart, layout: pyqtgraph.GraphicsLayout, look: Look) -> None:
        self._look = look
        layout.setSpacing(2)
        self._names = SectionNames(look)
        self.heat: HeatMap | None = None
        if chart.form == STACKED:
            self.plots = [self._add_stacked(layout, chart, index) for index in range(len(chart.series))]
        else:
            y_label = "z-score within this text" if chart.form == OVERLAID else ""
            self.plots = [add_plot(layout, look, X_LABEL, y_label, row=1, col=0)]
        if chart.form == OVERLAID:
            add_legend(layout, look, [series.title for series in chart.series], row=2, col=0)
        if chart.form == HEAT:
            self.heat = HeatMap(layout, self.plots[0], look, [(series.name, series.title) for series in chart.series])
        if chart.sections:
            layout.addItem(self._names, row=0, col=0)  # not first: alone, its fixed height would shrink the layout
        self._curves = [] if self.heat else [self._add_curve(index) for index in range(len(chart.series))]
        pen = pyqtgraph.mkPen(tint(look.text.name(), 0.6 if self.heat else 0.3), width=1)
        self._boundaries = [pyqtgraph.PlotCurveItem(pen=pen, connect="pairs") for _ in self.plots]
        for plot, boundaries in zip(self.plots, self._boundaries, strict=True):
            plot.addItem(boundaries)
            plot.disableAutoRange()
        self._names.view = self.plots[0].vb
        self.show(chart)

    def plot_of(self, series: int) -> pyqtgraph.PlotItem:
        return self.plots[min(series, len(self.plots) - 1)]

    def show(self, chart: Chart) -> None:
        ranges = self._show_heat(self.heat, chart) if self.heat else self._show_curves(chart)
        self._names.names = sections = chart.sections_in_view()
        self._names.update()
        starts = np.array([section.first + 0.5 for section in sections if section.first + 0.5 > chart.in_view[0]])
        ticks = max(4, min(10, self._look.width / 70))
        y_ticks = max(4, min(10, _curve_height(self._look, len(self.plots)) / self._look.line / 1.5))
        for plot, boundaries, heights in zip(self.plots, self._boundaries, ranges, strict=True):
            plot.setRange(xRange=chart.in_view, yRange=heights, padding=0)
            space_ticks(plot.getAxis("bottom"), np.ptp(chart.in_view), ticks, least_step=1)
            if not self.heat:
                space_ticks(plot.getAxis("left"), np.ptp(heights), y_ticks)
            boundaries.setData(np.repeat(starts, 2), np.tile(heights, len(starts)))

    def _add_stacked(self, layout: pyqtgraph.GraphicsLayout, chart: Chart, index: int) -> pyqtgraph.PlotItem:
        series, is_last, metrics = chart.series[index], index == len(chart.series) - 1, QFontMetricsF(self._look.font)
        x_label = X_LABEL if is_last else ""
        plot = add_plot(layout, self._look, x_label, "", series.title, row=index + 1, col=0)
        plot.titleLabel.setMaximumHeight(metrics.height() + 4)
        plot.layout.setRowFixedHeight(0, metrics.height() + 4)
        plot.getAxis("left").setWidth(metrics.horizontalAdvance("−0.000") + metrics.height() * self._look.is_print + 6)
        below = LINES_OF_AXIS * metrics.height() if is_last else 4
        plot.getAxis("bottom").setStyle(showValues=is_last)
        plot.getAxis("bottom").setHeight(below)
        # By default the plots get equal heights, which leaves less room for the last curve, as it shares with the axis.
        plot.setPreferredHeight(_curve_height(self._look, len(chart.series)) + metrics.height() + 4 + below)
        return plot

    def _add_curve(self, index: int) -> tuple[pyqtgraph.PlotCurveItem, pyqtgraph.ScatterPlotItem]:
        curve = pyqtgraph.PlotCurveItem(pen=self._look.pen(index), antialias=True, connect="finite")
        curve.setSegmentedLineMode("off" if self._look.is_print else "on")
        curve.setZValue(1)
        dots = pyqtgraph.ScatterPlotItem(
            size=6 if self._look.is_grey else 4,
            pen=None,
            brush=self._look.colour(index),
            useCache=False,
            symbol=self._look.marker(index),
        )
        self.plot_of(index).addItem(curve)
        self.plot_of(index).addItem(dots)
        return curve, dots

    def _show_curves(self, chart: Chart) -> list[tuple[float, float]]:
        for series, (curve, dots) in zip(chart.series, self._curves, strict=True):
            first, last = np.searchsorted(series.positions, chart.in_view)
            shown = slice(max(0, first - 1), last + 1)
            positions, heights = series.positions[shown], chart.heights(series)[shown]
            curve.setData(*((positions, heights) if self._look.is_print else _thinned(positions, heights)))
            is_defined = np.pad(np.isfinite(heights), 1)
            is_alone = ~is_defined[:-2] & ~is_defined[2:]
            dotted = is_defined[1:-1] & (is_alone | (len(heights) <= DOTTED_UP_TO))
            if self._look.is_grey and chart.form == OVERLAID:
                dotted[marked_places(heights)] = True
            dots.setData(positions[dotted], heights[dotted])
        each = [chart.heights(series) for series in chart.series]
        return [_padded_range(heights) for heights in (each if chart.form == STACKED else [np.concatenate(each)])]

    def _show_heat(self, heat: HeatMap, chart: Chart) -> list[tuple[float, float]]:
        heat.show([(series.positions, series.z_scores) for series in chart.series], QRectF(*_box(chart)))
        return [(0, len(chart.series))]


def _curve_height(look: Look, plots: int) -> float:
    """The height that is left for each curve after its title, the axis and the margins."""
    return max(look.line, (look.height - (LINES_OF_AXIS + 1) * look.line) / plots - look.line - 10)


def _box(chart: Chart) -> tuple[float, float, float, float]:
    left, right = chart.in_view
    return left, 0, right - left, len(chart.series)


def _thinned(positions: Reals, heights: Reals) -> tuple[Reals, Reals]:
    if len(positions) <= 2 * RUNS_ON_SCREEN:
        return positions, heights
    starts = np.linspace(0, len(positions), RUNS_ON_SCREEN, endpoint=False).astype(int)
    extremes = np.stack([np.fmin.reduceat(heights, starts), np.fmax.reduceat(heights, starts)], axis=1)
    return np.repeat(positions[starts], 2), extremes.ravel()


def _padded_range(heights: Reals) -> tuple[float, float]:
    defined = heights[np.isfinite(heights)]
    low, high = (float(defined.min()), float(defined.max())) if len(defined) else (0.0, 1.0)
    margin = 0.1 * abs(high) or 1.0 if np.isclose(low, high) else 0.08 * (high - low)
    return low - margin, high + margin
