"""The margin that names who speaks. The names are not part of the text, so they are never found, counted or quoted."""

from collections.abc import Mapping

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from widgets.parts.style import muted, scaled_font

PADDING = 12
WIDEST_NAME = 14  # in digits


class SpeakerMargin(QWidget):
    def __init__(self, page: QPlainTextEdit) -> None:
        super().__init__(page)
        self._page = page
        self.turns: Mapping[int, str] = {}
        self.setFont(scaled_font(page.font(), 0.85, bold=True))
        page.updateRequest.connect(lambda *_: self.update())
        self.hide()

    def show_turns(self, turns: Mapping[int, str]) -> None:
        """From the position at which a turn begins, in Qt's units, to its speaker. Without any there is no margin."""
        self.turns = turns
        measure = self.fontMetrics().horizontalAdvance
        widest = min(max(map(measure, set(turns.values())), default=0), measure("0" * WIDEST_NAME))
        width = widest + PADDING + 2 if turns else 0
        self._page.setViewportMargins(width, 0, 0, 0)
        self.setFixedWidth(width)
        self.setVisible(bool(turns))
        self.fit()

    def fit(self) -> None:
        self.setGeometry(self._page.contentsRect())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), self._page.palette().base())
            painter.setPen(muted(self.palette()))
            line = self._page.firstVisibleBlock()
            while line.isValid() and (first := self._page.cursorRect(QTextCursor(line))).top() < self.height():
                if name := self.turns.get(line.position()):
                    place = QRect(PADDING, first.top(), self.width() - PADDING, first.height())
                    shown = self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideMiddle, place.width())
                    painter.drawText(place, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, shown)
                line = line.next()
