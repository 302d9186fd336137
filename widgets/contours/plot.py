"""A text's contours on the screen, to select on and zoom into."""

from dataclasses import replace
from functools import partial

import numpy as np
import pyqtgraph
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QWheelEvent
from PySide6.QtWidgets import QApplication, QToolTip

from widgets.contours.chart import HEAT, STACKED, Chart, Plots
from widgets.figures.figure import Drawing, Figure, Look
from widgets.parts.style import ORANGE, muted, plain_tip, tint

Key = Qt.Key
WINDOW_STEPS = {Key.Key_Left: -1, Key.Key_Right: 1, Key.Key_PageUp: -10, Key.Key_PageDown: 10}
WINDOW_STEPS |= {Key.Key_Home: -(10**9), Key.Key_End: 10**9}
MEASURE_STEPS = {Key.Key_Up: -1, Key.Key_Down: 1}
ZOOM_STEP, FEWEST_IN_VIEW = 1.5, 5
ZOOM_KEYS = {Key.Key_Plus: ZOOM_STEP, Key.Key_Equal: ZOOM_STEP, Key.Key_Minus: 1 / ZOOM_STEP, Key.Key_0: 1e-9}
WHEEL_NOTCH = 120
LINES_A_PLOT, PIXELS_A_ROW, LINES_AROUND = 3, 10, 4


class ContourPlot(Figure):
    clicked = Signal(str, float)  # a measure, and a position in sentences
    dragged = Signal(str, int, int)  # a measure, the first sentence's index and the one after the last
    stepped = Signal(int)  # by so many windows
    measure_picked = Signal(str)
    zoomed = Signal()

    def __init__(self) -> None:
        self.chart = Chart()
        self._plots: Plots | None = None
        self._selection: range | None = None
        self._measure = ""
        self._placeholder = ""
        self._press: QPointF | None = None
        self._is_dragging = False
        super().__init__("Contours. The arrow keys move along them, and from one measure to the next.")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setViewportUpdateMode(self.ViewportUpdateMode.FullViewportUpdate)

    @property
    def for_export(self) -> Drawing | None:
        """The chart as it is in view, without the selection."""
        return partial(_draw, self.chart) if self.chart.series else None

    def show_chart(self, chart: Chart) -> None:
        is_alike, self.chart = chart.frame == self.chart.frame, chart
        if is_alike and self._plots:
            self._plots.show(chart)
        else:
            self._plots, line = None, self.fontMetrics().height()
            each = {STACKED: LINES_A_PLOT * line, HEAT: PIXELS_A_ROW}.get(chart.form, line)
            self.setMinimumHeight(each * len(chart.series) + LINES_AROUND * line)
            self.show_drawing(self._draw if chart.series else None)
        self.viewport().update()
        self.zoomed.emit()

    def show_selection(self, measure: str, sentences: range | None) -> None:
        """Marks the selection and brings it into view."""
        self._measure, self._selection = measure, sentences
        left, right = self.chart.in_view
        if sentences and not self._is_dragging and not left <= (middle := _middle(sentences)) <= right:
            self.show_stretch(middle - (right - left) / 2, right - left)
        self.viewport().update()

    def set_placeholder(self, text: str) -> None:
        """Sets the text that is shown while there is no chart."""
        self._placeholder = text
        self.viewport().update()

    def show_stretch(self, left: float, width: float) -> None:
        whole, width = self.chart.sentences, max(width, FEWEST_IN_VIEW)
        left = min(max(left, 0.5), whole + 0.5 - width)
        self.show_chart(replace(self.chart, zoom=(left, left + width) if width < whole else None))

    def zoom(self, factor: float, around: float | None = None) -> None:
        """Zooms towards the selection, unless another place is given."""
        left, right = self.chart.in_view
        width = max((right - left) / factor, FEWEST_IN_VIEW)
        if around is None:
            self.show_stretch((_middle(self._selection) if self._selection else (left + right) / 2) - width / 2, width)
        else:
            self.show_stretch(around - (around - left) * width / (right - left), width)

    def place_of(self, measure: str, position: float) -> QPointF:
        """Where on the screen a measure's contour passes a position."""
        assert self._plots
        index = self._names.index(measure)
        series = self.chart.series[index]
        height = index + 0.5 if self.chart.form == HEAT else self.chart.heights(series)[series.nearest(position)]
        return QPointF(self._plots.plot_of(index).vb.mapViewToScene(QPointF(position, height)))

    def drawForeground(self, painter: QPainter, _: object) -> None:
        if not self._plots:
            painter.setPen(muted(self.palette()))
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, self._placeholder)
        elif (selection := self._selection) and len(selection) < self.chart.sentences:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            outline = self.palette().text().color() if self.chart.form == HEAT else tint(ORANGE, 0.8)
            for plot in self._plots.plots:
                box = plot.vb.sceneBoundingRect()
                left, right = (plot.vb.mapViewToScene(QPointF(x + 0.5, 0)).x() for x in (selection[0], selection.stop))
                painter.setPen(outline)
                painter.setBrush(tint(ORANGE, 0 if self.chart.form == HEAT else 0.18))
                painter.drawRect(QRectF(left, box.top(), right - left, box.height()) & box)
            self._draw_marker(painter, selection)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._plots and event.button() == Qt.MouseButton.LeftButton:
            self._press = event.position()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._press is None or not self._plots:
            return
        self._is_dragging |= abs(event.position().x() - self._press.x()) >= QApplication.startDragDistance()
        if self._is_dragging:
            first, last = sorted(round(self._position_at(place)) for place in (self._press, event.position()))
            whole = self.chart.sentences
            self.dragged.emit(self._measure_at(self._press), min(max(first, 1), whole) - 1, min(max(last, 1), whole))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._press is not None and self._plots and not self._is_dragging:
            self.clicked.emit(self._measure_at(self._press), self._position_at(self._press))
        self._press, self._is_dragging = None, False

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Where the plots are too many to fit, the wheel scrolls them, and zooms only with Ctrl."""
        turn, (left, right) = event.angleDelta(), self.chart.in_view
        is_cut_off = self.visibleRegion().boundingRect().height() < self.height()
        if not self._plots or (is_cut_off and not event.modifiers() and abs(turn.y()) > abs(turn.x())):
            event.ignore()
        elif abs(turn.x()) > abs(turn.y()):
            self.show_stretch(left - turn.x() / WHEEL_NOTCH * (right - left) / 10, right - left)
        else:
            self.zoom(ZOOM_STEP ** (turn.y() / WHEEL_NOTCH), self._position_at(event.position()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, names = Key(event.key()), self._names
        if not names or event.modifiers() & Qt.KeyboardModifier.AltModifier:
            event.ignore()
        elif key in WINDOW_STEPS:
            self.stepped.emit(WINDOW_STEPS[key])
        elif key in MEASURE_STEPS:
            index = names.index(self._measure) + MEASURE_STEPS[key] if self._measure in names else 0
            self.measure_picked.emit(names[index % len(names)])
        elif key in ZOOM_KEYS:
            self.zoom(ZOOM_KEYS[key])
        else:
            event.ignore()

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and self._plots:
            place = QPointF(event.pos())
            series = self.chart.series[self._names.index(self._measure_at(place))]
            value = series.values[series.nearest(self._position_at(place))]
            QToolTip.showText(event.globalPos(), plain_tip(f"{series.title}: {number_text(value)}"), self)
            return True
        return bool(super().viewportEvent(event))

    @property
    def _names(self) -> list[str]:
        return [series.name for series in self.chart.series]

    def _draw(self, layout: pyqtgraph.GraphicsLayout, look: Look) -> None:
        self._plots = Plots(self.chart, layout, look)

    def _draw_marker(self, painter: QPainter, selection: range) -> None:
        middle, (left, right) = _middle(selection), self.chart.in_view
        if self._measure in self._names and left <= middle <= right:
            place = self.place_of(self._measure, middle)
            if np.isfinite(place.y()):
                painter.setPen(self.palette().text().color())
                painter.setBrush(tint(ORANGE, 1))
                painter.drawEllipse(place, 4.5, 4.5)

    def _position_at(self, place: QPointF) -> float:
        assert self._plots
        return float(np.clip(self._plots.plots[0].vb.mapSceneToView(place).x(), *self.chart.in_view))

    def _measure_at(self, place: QPointF) -> str:
        assert self._plots
        if self.chart.form == STACKED:
            heights = [plot.sceneBoundingRect().center().y() for plot in self._plots.plots]
        else:
            heights = [self.place_of(name, self._position_at(place)).y() for name in self._names]
        return self._names[int(np.nan_to_num(np.abs(np.array(heights) - place.y()), nan=np.inf).argmin())]


def number_text(value: float) -> str:
    if np.isnan(value):
        return "undefined"
    return f"{value:,.{0 if value == round(value) else 3 if abs(value) < 1 else 2}f}".replace("-", "−")


def _middle(sentences: range) -> float:
    return (sentences.start + 1 + sentences.stop) / 2


def _draw(chart: Chart, layout: pyqtgraph.GraphicsLayout, look: Look) -> None:
    Plots(chart, layout, look)
