"""A row of plots in cards, in which a text is picked by mouse or by keys."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import pyqtgraph
from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPen, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from widgets.figures.figure import Drawing, Figure
from widgets.parts.elided_label import ElidedLabel
from widgets.parts.layout import Card, strong_label, toolbar
from widgets.parts.style import plain_tip
from widgets.parts.theme import colour

Key = Qt.Key
STEPS = {Key.Key_Left: (-1, 0), Key.Key_Right: (1, 0), Key.Key_Up: (0, -1), Key.Key_Down: (0, 1)}
MOST_CARDS, CARD_DIGITS, PLOT_LINES = 4, 34, 12


class Plot(NamedTuple):
    title: str
    verdict: str
    drawing: Drawing


class PickablePlot(Figure):
    focused = Signal()
    clicked = Signal(float, float, float, float)  # the place, and how much of each axis a pixel is
    stepped = Signal(int, int)  # to the right, and down the ranking of texts
    activated = Signal()

    def __init__(self) -> None:
        self.ring: QPointF | None = None
        super().__init__("Plot")
        self.setAccessibleDescription("The arrow keys go from text to text, and Enter opens one.")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setProperty("bare", True)
        self.setViewportUpdateMode(self.ViewportUpdateMode.FullViewportUpdate)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setMinimumHeight(PLOT_LINES * self.fontMetrics().height())

    @property
    def _view(self) -> pyqtgraph.ViewBox | None:
        return next((item.vb for item in self.ci.items if isinstance(item, pyqtgraph.PlotItem)), None)

    def place_of(self, x: float, y: float) -> QPointF:
        assert self._view
        return QPointF(self._view.mapViewToScene(QPointF(x, y)))

    def show_ring(self, place: tuple[float, float] | None) -> None:
        self.ring = QPointF(*place) if place else None
        self.viewport().update()

    def drawForeground(self, painter: QPainter, _: object) -> None:
        if self.ring is not None and self._view:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setBrush(Qt.BrushStyle.NoBrush)
            for token, width in (("surface", 5), ("text", 2)):
                painter.setPen(QPen(colour(token), width))
                painter.drawEllipse(self.place_of(self.ring.x(), self.ring.y()), 6, 6)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.focused.emit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.focused.emit()
        if (view := self._view) and event.button() == Qt.MouseButton.LeftButton:
            place = view.mapSceneToView(event.position())
            self.clicked.emit(place.x(), place.y(), *view.viewPixelSize())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        event.accept()  # the first click may have opened the reader, which moves the plot under the pointer

    def wheelEvent(self, event: QMouseEvent) -> None:
        event.ignore()  # so that the page scrolls

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Key(event.key())
        if key in STEPS and not event.modifiers() & Qt.KeyboardModifier.AltModifier:
            self.stepped.emit(*STEPS[key])
        elif key in (Key.Key_Return, Key.Key_Enter):
            self.activated.emit()
        else:
            event.ignore()


class PlotCard(Card):
    def __init__(self) -> None:
        self.heading, self.verdict, self.plot = ElidedLabel(), ElidedLabel(), PickablePlot()
        self.heading.setFont(strong_label().font())
        self.verdict.setProperty("tone", "muted")
        super().__init__(self.heading, self.verdict, self.plot, stretch=self.plot)
        self.body.setSpacing(2)

    def show_plot(self, plot: Plot) -> None:
        self.heading.setText(plot.title)
        self.heading.setToolTip(plain_tip(plot.title))
        self.verdict.setText(plot.verdict)
        self.plot.setAccessibleName(f"{plot.title}: {plot.verdict}")
        if plot.drawing is not self.plot.drawing:
            self.plot.show_drawing(plot.drawing)


class PlotCards(QWidget):
    """It shows as many of its plots as fit, the current one among them."""

    chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.cards = [PlotCard() for _ in range(MOST_CARDS)]
        self.plots: Sequence[Plot] = []
        self.current = self._first = 0
        self._ring: tuple[float, float] | None = None
        self.setLayout(row := toolbar(*self.cards))
        for place, card in enumerate(self.cards):
            row.setStretch(place, 1)
            card.plot.focused.connect(partial(self._choose, place))
        self._lay_out()

    @property
    def current_plot(self) -> PickablePlot:
        return self.cards[self.current - self._first].plot

    def show_plots(self, plots: Sequence[Plot], current: int) -> None:
        self.plots, self.current = plots, current
        self._lay_out()

    def show_ring(self, place: tuple[float, float] | None) -> None:
        self._ring = place
        for card in self.cards:
            card.plot.show_ring(place if card.plot is self.current_plot else None)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._lay_out()

    def _choose(self, place: int) -> None:
        if self._first + place != self.current and self._first + place < len(self.plots):
            self.chosen.emit(self._first + place)

    def _lay_out(self) -> None:
        room = self.width() // self.fontMetrics().horizontalAdvance("0" * CARD_DIGITS)
        count = min(max(room, 1), MOST_CARDS, len(self.plots))
        self._first = max(min(self._first, self.current, len(self.plots) - count), self.current - max(count, 1) + 1, 0)
        had_focus = any(card.plot.hasFocus() for card in self.cards)
        if had_focus and count:
            self.cards[self.current - self._first].show()
            self.current_plot.setFocus()
        for place, card in enumerate(self.cards):
            card.setVisible(place < count)
            if place < count:
                card.show_plot(self.plots[self._first + place])
                card.set_current(count > 1 and self._first + place == self.current)
        self.show_ring(self._ring)
