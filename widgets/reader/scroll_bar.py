"""A scroll bar that shows where the marks are. It counts characters, since most of a book is never laid out."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QScrollBar

from engines.text.document import Span
from widgets.reader.marks import Mark, tick_colour

WIDTH, TICK_HEIGHT, TICK_INSET = 14, 3, 3
CHARACTERS_A_STEP = 200
Ticks = Sequence[tuple[Mark, Sequence[Span]]]


class MarkedScrollBar(QScrollBar):
    def __init__(self) -> None:
        super().__init__(Qt.Orientation.Vertical)
        self.setAccessibleName("Place in the text")
        self.setFixedWidth(WIDTH)
        self.setSingleStep(CHARACTERS_A_STEP)
        self.setRange(0, 0)
        self._length = 0
        self.ticks: Ticks = ()

    def follow(self, in_view: Span, length: int) -> None:
        """Shows the stretch in view. While it is dragged, it keeps its size and stays under the pointer."""
        self._length = length
        if not self.isSliderDown():
            self.blockSignals(True)
            self.setRange(0, length - (in_view[1] - in_view[0]))
            self.setPageStep(in_view[1] - in_view[0])
            self.setValue(in_view[0])
            self.blockSignals(False)

    def show_ticks(self, ticks: Ticks) -> None:
        self.ticks = ticks
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.maximum():
            return  # all of the text is in view
        super().paintEvent(event)
        scale = (self.height() - TICK_HEIGHT) / self._length
        with QPainter(self) as painter:
            for mark, spans in self.ticks:
                for top in {round(start * scale) for start, _ in spans}:
                    tick = QRectF(TICK_INSET, top, self.width() - 2 * TICK_INSET, TICK_HEIGHT)
                    painter.fillRect(tick, tick_colour(mark))
