"""The figure of groups on screen, where a click leads from the grid to a measure, and from a curve to its texts."""

import html
import math
from functools import partial

import numpy as np
import pyqtgraph
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QLabel

from engines.contours.groups import positions
from widgets.contours.group_figures import MARGIN, Curves, Grid, draw_grid, draw_measure, most_across
from widgets.figures.figure import Figure, Look
from widgets.parts.style import ORANGE

KEY_STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_PageUp: -10, Qt.Key.Key_PageDown: 10}
LEAST_HEIGHT, CELL_HEIGHT = 8, 8  # in lines of text
LONGEST_NAME = 40


def _key(look: Look, series: int, name: str) -> str:
    line = "━━" if series < len(look.colours) else "╍╍"
    name = name if len(name) <= LONGEST_NAME else f"{name[: LONGEST_NAME - 10]}…{name[-9:]}"
    return f'<nobr><span style="color: {look.colour(series)}">{line}</span> {html.escape(name)}</nobr>'


class GroupPlot(Figure):
    measure_chosen = Signal(int)  # its column
    pointed = Signal(int, int)  # a point, and the nearest curve; -1 for no curve in particular

    def __init__(self) -> None:
        self._curves: Curves | None = None
        self._column: int | None = None
        self._point: int | None = None
        self.legend = QLabel(wordWrap=True, textFormat=Qt.TextFormat.RichText)
        super().__init__("Mean contours. Left and Right list the texts at each position.")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def show_curves(self, curves: Curves | None, column: int | None = None) -> None:
        """Shows one measure's curves or, if no column is given, the grid of all measures."""
        is_drawable = curves and (curves.measured if column is None else column in curves.measured)
        self._curves, self._column, self._point = curves if is_drawable else None, column, None
        if self._curves is None:
            self.show_drawing(None)
        else:
            self.show_drawing(
                partial(draw_grid, self._curves) if column is None else partial(draw_measure, self._curves, column)
            )
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor if is_drawable else Qt.CursorShape.ArrowCursor)
        self._make_room()

    def paint_with(self, look: Look) -> None:
        super().paint_with(look)
        names = self._curves.names if self._curves else ()
        self.legend.setText(" &nbsp; ".join(_key(look, series, name) for series, name in enumerate(names)))
        self.legend.setVisible(bool(names))
        self._cursor = pyqtgraph.InfiniteLine(pen=pyqtgraph.mkPen(ORANGE, width=1.5))
        if self._curves and self._column is not None:
            self.content.addItem(self._cursor, ignoreBounds=True)
            self.point_at(self._point)

    @property
    def content(self) -> pyqtgraph.PlotItem | Grid:
        return self.ci.getItem(1, 0)

    def point_at(self, point: int | None) -> None:
        self._point = point
        self._cursor.setVisible(point is not None)
        if point is not None:
            self._cursor.setPos(positions(self._points)[point])

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._curves is None or event.button() != Qt.MouseButton.LeftButton:
            return
        place = self.mapToScene(event.position().toPoint())
        if self._column is None:
            inside = self.content.mapFromScene(place)
            for column in [column for column, cell in self.content.cells().items() if cell.contains(inside)]:
                self.measure_chosen.emit(column)
        elif (view := self.content.getViewBox()).sceneBoundingRect().contains(place):
            x, y = view.mapSceneToView(place).toTuple()
            point = min(max(int(x / 100 * self._points), 0), self._points - 1)
            distances = np.array([abs(contour.mean[point, self._column] - y) for contour in self._curves.contours])
            self.pointed.emit(point, int(np.nan_to_num(distances, nan=np.inf).argmin()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = KEY_STEPS.get(Qt.Key(event.key()))
        if step and self._curves and self._column is not None:
            self.pointed.emit(0 if self._point is None else min(max(self._point + step, 0), self._points - 1), -1)
        else:
            event.ignore()

    def wheelEvent(self, event: QWheelEvent) -> None:
        """The wheel scrolls the grid."""
        event.ignore()

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if event and event.size().width() != event.oldSize().width():
            self._make_room()

    @property
    def _points(self) -> int:
        return len(self._curves.contours[0].mean) if self._curves else 0

    def _make_room(self) -> None:
        """The grid grows downwards, to be scrolled, so that its plots stay legible."""
        line = self.fontMetrics().height()
        height = LEAST_HEIGHT * line
        if self._curves and self._column is None:
            rows = math.ceil(len(self._curves.measured) / most_across(self.width() - 2 * MARGIN, line))
            height = (rows * CELL_HEIGHT + 2) * line
        self.setMinimumHeight(height)
