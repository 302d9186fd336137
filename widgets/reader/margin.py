"""What stands beside and beneath the text without being part of it: speakers' names, and the user's annotations."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

from PySide6.QtCore import QObject, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QFont, QFontMetrics, QPainter

from engines.text.document import Span
from widgets.parts.buttons import IconButton
from widgets.parts.style import scaled_font
from widgets.parts.theme import colour
from widgets.parts.tokens import SMALL_TYPE, TIGHT
from widgets.reader.marks import Annotation
from widgets.reader.page import Page

PADDING = 12
WIDEST_NAME = 14  # in digits
ICON_BUTTON, UNDERLINE = 24, 2


class Margin(QObject):
    clicked = Signal(str)  # an annotation's key

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self._page = page
        self.turns: Sequence[tuple[int, str]] = ()
        self.annotations: Sequence[Annotation] = ()
        self.buttons: dict[Annotation, IconButton] = {}  # of those in view
        self._name_width = 0
        page.moved.connect(self._place_buttons)
        page.painted.connect(self._paint)

    def name_speakers(self, turns: Sequence[tuple[int, str]]) -> int:
        """Takes where each turn begins, and who speaks. Returns the width that the names need."""
        self.turns = turns
        measure = QFontMetrics(self._name_font()).horizontalAdvance
        widest = max((measure(name) for name in {name for _, name in turns}), default=0)
        self._name_width = min(widest + 2, measure("0" * WIDEST_NAME)) if turns else 0
        return self._name_width

    def annotate(self, annotations: Sequence[Annotation]) -> None:
        self.annotations = sorted(annotations, key=lambda annotation: annotation.span)
        self._place_buttons()
        self._page.viewport().update()

    def _name_font(self) -> QFont:
        return scaled_font(self._page.font(), SMALL_TYPE, bold=True)

    def _in_view(self) -> list[Annotation]:
        first, last = self._page.in_view
        return [each for each in self.annotations if each.span[0] <= last and each.span[1] >= first]

    def _place_buttons(self) -> None:
        first = self._page.place if self.annotations else 0
        wanted = [each for each in self._in_view() if each.icon and each.span[0] >= first]
        for gone in self.buttons.keys() - wanted:
            self.buttons[gone].hide()
            self.buttons.pop(gone).deleteLater()
        left = self._page.column[0] - self._name_width - ICON_BUTTON - (PADDING if self.turns else TIGHT * 2)
        free = -ICON_BUTTON  # those of one line go beneath each other
        for annotation in wanted:
            if annotation not in self.buttons:
                self.buttons[annotation] = self._button(annotation)
            top = max(free, self._page.rect_at(annotation.span[0]).center().y() - ICON_BUTTON // 2)
            self.buttons[annotation].setGeometry(left, top, ICON_BUTTON, ICON_BUTTON)
            free = top + ICON_BUTTON

    def _button(self, annotation: Annotation) -> IconButton:
        button = IconButton(annotation.icon, annotation.tip)
        button.setParent(self._page.viewport())
        button.setCursor(Qt.CursorShape.PointingHandCursor)
        button.clicked.connect(lambda: self.clicked.emit(annotation.key))
        button.show()
        return button

    def _paint(self) -> None:
        if not (self.turns or self.annotations):
            return
        first, last = self._page.in_view
        with QPainter(self._page.viewport()) as painter:
            painter.setFont(self._name_font())
            painter.setPen(colour("muted"))
            for start, name in self.turns[bisect_left(self.turns, (first, "")) : bisect_left(self.turns, (last, ""))]:
                line = self._page.rect_at(start)
                room = QRect(
                    self._page.column[0] - PADDING - self._name_width, line.top(), self._name_width, line.height()
                )
                shown = painter.fontMetrics().elidedText(name, Qt.TextElideMode.ElideMiddle, room.width())
                painter.drawText(room, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, shown)
            for annotation in self._in_view():
                if annotation.is_underlined:
                    for stroke in self._underlines((max(annotation.span[0], first), min(annotation.span[1], last))):
                        painter.fillRect(stroke, colour("good"))

    def _underlines(self, span: Span) -> Iterator[QRectF]:
        """One for each run of glyphs, since a span that mixes directions is not one stretch of its line."""
        typeset = self._page.typeset
        start, end = map(typeset.in_utf16, span)
        scrolled = QPointF(0, self._page.verticalScrollBar().value())
        block = typeset.qt_document.findBlock(start)
        while block.isValid() and block.position() < end:
            layout, skipped = block.layout(), max(0, start - block.position())
            for number in range(layout.lineCount() if block.isVisible() else 0):
                line = layout.lineAt(number)
                first = max(skipped, line.textStart())
                last = min(end - block.position(), line.textStart() + line.textLength())
                for run in line.glyphRuns(first, last - first) if first < last else ():
                    box = run.boundingRect()
                    stroke = QRectF(
                        box.left(), round(line.y() + line.ascent() + typeset.em / 4), box.width(), UNDERLINE
                    )
                    yield stroke.translated(layout.position() - scrolled)
            block = block.next()
