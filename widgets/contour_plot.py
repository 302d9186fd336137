"""A contour, and the window under the pointer."""

import numpy as np
import pyqtgraph
from numpy.typing import NDArray
from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGraphicsItem

from widgets.style import BLUE, ORANGE, SKY, is_dark, muted

# Few enough windows that each gets a dot; a single one would not show at all without.
DOTTED_UP_TO = 60
KEY_STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_PageUp: -10, Qt.Key.Key_PageDown: 10}


class ContourPlot(pyqtgraph.PlotWidget):
    pointed = Signal(int)  # the window's index

    def __init__(self) -> None:
        super().__init__(enableMenu=False)
        self.setAccessibleName("Contour. The arrow keys move along it.")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseEnabled(x=True, y=False)
        self.showGrid(y=True, alpha=0.15)
        self.setLabel("bottom", "Sentence at the middle of the window")
        for side in ("left", "bottom"):
            self.getAxis(side).enableAutoSIPrefix(False)
        self.positions = self.values = np.zeros(0)
        self.current: int | None = None
        self._curve = pyqtgraph.PlotCurveItem(antialias=True, connect="finite")
        # A book's contour has thousands of points, and is not drawn again for each move of the pointer.
        self._curve.setSegmentedLineMode("on")
        self._curve.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)
        self._dots = pyqtgraph.ScatterPlotItem(size=5, pen=None)
        self._line = pyqtgraph.InfiniteLine(pen=pyqtgraph.mkPen(ORANGE, width=1))
        self._marker = pyqtgraph.ScatterPlotItem(size=11, pen=None, brush=ORANGE)
        self.addItem(self._curve)
        self.addItem(self._dots)
        self.addItem(self._line, ignoreBounds=True)
        self.addItem(self._marker, ignoreBounds=True)
        self.scene().sigMouseMoved.connect(self._follow_pointer)
        self._follow_palette()
        self.draw(np.zeros(0), np.zeros(0), "")

    def draw(self, positions: NDArray[np.float64], values: NDArray[np.float64], title: str) -> None:
        """A NaN leaves a gap."""
        self.positions, self.values, self.current = positions, values, None
        self._curve.setData(positions, values)
        dotted = np.isfinite(values) & (len(values) <= DOTTED_UP_TO)
        self._dots.setData(positions[dotted], values[dotted])
        self._marker.clear()
        self._line.hide()
        self.setLabel("left", title)
        self.getPlotItem().setVisible(bool(len(values)))
        self.enableAutoRange()

    def point_at(self, index: int) -> None:
        if len(self.values) and (index := min(max(index, 0), len(self.values) - 1)) != self.current:
            self.current = index
            self._line.setPos(self.positions[index])
            self._line.show()
            defined = [index] if np.isfinite(self.values[index]) else []
            self._marker.setData(self.positions[defined], self.values[defined])
            self.pointed.emit(index)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if key in KEY_STEPS:
            self.point_at(0 if self.current is None else self.current + KEY_STEPS[key])
        elif key in (Qt.Key.Key_Home, Qt.Key.Key_End):
            self.point_at(0 if key == Qt.Key.Key_Home else len(self.values))
        else:
            event.ignore()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and "_curve" in vars(self):
            self._follow_palette()

    def _follow_pointer(self, place: QPointF) -> None:
        view = self.getViewBox()
        if len(self.values) and view.sceneBoundingRect().contains(place):
            self.point_at(int(np.abs(self.positions - view.mapSceneToView(place).x()).argmin()))

    def _follow_palette(self) -> None:
        palette = self.palette()
        colour = SKY if is_dark(palette) else BLUE
        self.setBackground(palette.base().color())
        self._curve.setPen(pyqtgraph.mkPen(colour, width=1.5))
        self._dots.setBrush(colour)
        for side in ("left", "bottom"):
            self.getAxis(side).setPen(muted(palette))
            self.getAxis(side).setTextPen(palette.text().color())
