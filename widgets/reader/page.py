"""The text in the reader: its marks, its selection and the place in view."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from string import ascii_lowercase

from PySide6.QtCore import QEvent, QMimeData, QPoint, QRect, Qt, Signal
from PySide6.QtGui import (
    QFontMetricsF,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTextCharFormat,
    QWheelEvent,
)
from PySide6.QtWidgets import QFrame, QTextEdit

from engines.text.document import Document, Span
from widgets.parts.theme import THEME, colour, serif_font
from widgets.parts.tokens import READING_TYPE
from widgets.reader.marks import BACKGROUNDS, Mark, background
from widgets.reader.typesetting import Typeset

# Two and a half alphabets are as wide as about 70 characters of prose.
MEASURE = ascii_lowercase * 2 + ascii_lowercase[::2]
SIDE_MARGIN, TOP_MARGIN = 40, 20
CONTEXT = 5  # in ems, above what is scrolled to
PAGE_OVERLAP = 3  # in ems, which stay in view when a page is turned
WHEEL_NOTCH = 120
FINDING = (Mark.FOUND, Mark.FOUND_CURRENT)

# Each move of the caret has a key, and another that selects on the way.
Keys = QKeySequence.StandardKey
TO_START = Keys.MoveToStartOfDocument, Keys.SelectStartOfDocument
TO_END = Keys.MoveToEndOfDocument, Keys.SelectEndOfDocument
PAGE_UP = Keys.MoveToPreviousPage, Keys.SelectPreviousPage
PAGE_DOWN = Keys.MoveToNextPage, Keys.SelectNextPage
SHORT_MOVES = (
    "NextChar",
    "PreviousChar",
    "NextWord",
    "PreviousWord",
    "NextLine",
    "PreviousLine",
    "StartOfLine",
    "EndOfLine",
)
CARET_MOVES = [
    TO_START,
    TO_END,
    PAGE_UP,
    PAGE_DOWN,
    *((getattr(Keys, f"MoveTo{to}"), getattr(Keys, f"Select{to}")) for to in SHORT_MOVES),
]


class Page(QTextEdit):
    """Takes and gives offsets in code points."""

    selected = Signal(int, int)  # the user's selection; its start and end are equal when only the caret moved
    moved = Signal()  # other words are in view, or they stand elsewhere
    marks_changed = Signal()
    jumped = Signal(int)  # from this place, by `reveal`
    painted = Signal()  # for what is drawn over the text
    size_wanted = Signal(int)  # a step up or down

    def __init__(self) -> None:
        super().__init__()
        self.setReadOnly(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setProperty("bare", True)
        self.setStyleSheet("QTextEdit { padding: 0; }")
        self.setAccessibleName("Text")
        self.setTextInteractionFlags(
            Qt.TextInteractionFlag.TextSelectableByMouse | Qt.TextInteractionFlag.TextSelectableByKeyboard
        )
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.marks: dict[Mark, Sequence[Span]] = {}
        self.column = (0, 0)  # the left and right edge of the text
        self._document: Document | None = None
        self._type = serif_font()
        self._wheel_turned = 0
        self._drawn: dict[Mark, list[Span]] = {}
        self._label_width = 0
        self._is_moving_itself = False
        self._reported: Span = (0, 0)
        # Where the page was sent. It holds until the user scrolls, so that resizing never makes the text creep.
        self._anchor: tuple[int, int] | None = (0, 0)
        self.typeset = self._new_typeset()
        self.setDocument(self.typeset.qt_document)
        self.verticalScrollBar().valueChanged.connect(self._follow_scrolling)
        THEME.changed.connect(self._restyle)
        self.selectionChanged.connect(self._report_selection)
        self.cursorPositionChanged.connect(self._report_selection)

    @property
    def selection(self) -> Span:
        cursor, in_code_points = self.textCursor(), self.typeset.in_code_points
        return in_code_points(cursor.selectionStart()), in_code_points(cursor.selectionEnd())

    @property
    def place(self) -> int:
        """The offset of the first line in view."""
        return self.in_view[0]

    @property
    def in_view(self) -> Span:
        bar, (start, end), area = self.verticalScrollBar(), self.typeset.stretch, self.viewport().rect()
        if bar.value():
            start = self._line_at(0)[0]
        if bar.value() < bar.maximum():
            end = self._line_at(area.bottom())[1]
        return start, end

    @property
    def line_being_read(self) -> int:
        """The offset that the page was sent to or, once the user has scrolled, that of a line near the top."""
        return self._anchor[0] if self._anchor else self._line_at(round(2 * self.typeset.em))[0]

    def offset_at(self, point: QPoint) -> int:
        """The offset of the text at a point of the viewport."""
        return self.typeset.in_code_points(self.cursorForPosition(self._on_a_line(point)).position())

    def rect_at(self, offset: int) -> QRect:
        """Where in the viewport the caret would stand. The offset must be in view, or near it."""
        return self.cursorRect(self.typeset.cursor((offset, offset)))

    def set_document(self, document: Document | None, place: int = 0, label_width: int = 0) -> None:
        """`label_width` is the room that speakers' names need in the margin."""
        self._document, self._label_width, self.marks = document, label_width, {}
        self._set_anew(place)
        self._reported = (0, 0)
        self.marks_changed.emit()

    def set_text_size(self, factor: float) -> None:
        self._type = serif_font(READING_TYPE * factor)
        self._restyle()

    def _restyle(self) -> None:
        place, selection = self._anchor[0] if self._anchor else self.place, self.selection
        self._set_anew(place)
        self.select(selection)

    def select(self, span: Span) -> None:
        """Selects the span without emitting `selected`, and without scrolling."""
        bar = self.verticalScrollBar()
        with self._moving_itself():
            value = bar.value()
            self.setTextCursor(self.typeset.cursor(span))
            bar.setValue(value)
        self.moved.emit()

    def mark(self, marks: Mapping[Mark, Sequence[Span]]) -> None:
        """Replaces all of a workspace's marks."""
        self._set_marks({mark: spans for mark, spans in self.marks.items() if mark in FINDING} | dict(marks))

    def mark_found(self, found: Sequence[Span], current: Span | None) -> None:
        self._set_marks(self.marks | {Mark.FOUND: found, Mark.FOUND_CURRENT: [current] if current else []})

    def marked(self, mark: Mark) -> list[str]:
        """The words in view, or near it, that carry this mark."""
        return [self.typeset.words(span) for span in self._drawn.get(mark, ())]

    def reveal(self, span: Span) -> None:
        """Scrolls a span into view, as a jump that Back undoes if it was out of view."""
        first, last = self.in_view
        if self.scroll_into_view(span):
            self.select((span[0], span[0]))
            if not first <= span[0] <= last:
                self.jumped.emit(first)

    def scroll_into_view(self, span: Span) -> bool:
        """Scrolls so that the span starts near the top. False if all of it is in view as it is."""
        first, last = self.in_view
        if first <= span[0] and span[1] <= last and self._is_clear(span):
            return False
        self._scroll_to(span[0], round(CONTEXT * self.typeset.em))
        return True

    def return_to(self, place: int) -> None:
        """Scrolls so that the line with this offset is the first in view."""
        self._scroll_to(min(place, len(self.typeset.text)), 0)

    def createMimeDataFromSelection(self) -> QMimeData:
        """Qt's own would turn no-break spaces into spaces, and carry the reader's fonts into the user's paper."""
        data = QMimeData()
        data.setText(self.typeset.words(self.selection))
        return data

    def event(self, event: QEvent) -> bool:
        # With words selected, Ctrl+C copies them, whatever else the window has bound to it.
        is_copy = isinstance(event, QKeyEvent) and event.matches(Keys.Copy)
        if is_copy and event.type() == QEvent.Type.ShortcutOverride and self.textCursor().hasSelection():
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Moves by a page or to an end are made here, since Qt's own fail where the text is not laid out."""
        move = next((move for move in CARET_MOVES if any(map(event.matches, move))), None)
        if move is None:
            super().keyPressEvent(event)
            return
        cursor, (first, last), is_selecting = self.textCursor(), self.in_view, event.matches(move[1])
        anchor, caret = map(self.typeset.in_code_points, (cursor.anchor(), cursor.position()))
        if not first <= caret <= last:
            if is_selecting and anchor != caret:
                self.return_to(caret)
            else:  # the keys go on from what the user has scrolled to
                anchor = caret = first
                self.select((first, first))
        if move in (TO_START, TO_END):
            caret = 0 if move == TO_START else len(self.typeset.text)
            self.return_to(caret)
        elif move in (PAGE_UP, PAGE_DOWN):
            caret = self._turn_page(-1 if move == PAGE_UP else 1, caret)
        else:
            super().keyPressEvent(event)
            return
        self.select((anchor if is_selecting else caret, caret))
        self.selected.emit(*self.selection)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(self._moved_onto_line(event))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(self._moved_onto_line(event))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        super().mouseDoubleClickEvent(self._moved_onto_line(event))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(self._moved_onto_line(event))
        self.moved.emit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self._wheel_turned += event.angleDelta().y()
            if steps := int(self._wheel_turned / WHEEL_NOTCH):
                self._wheel_turned = 0
                self.size_wanted.emit(steps)
        else:
            super().wheelEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._document is None:
            with QPainter(self.viewport()) as painter:
                painter.setPen(colour("muted"))
                painter.drawText(self.viewport().rect(), Qt.AlignmentFlag.AlignCenter, "No text is open.")
        self.painted.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        anchor = self._anchor or (self.place, self.rect_at(self.place).top())
        with self._moving_itself():
            super().resizeEvent(event)
            self._fit_column()
        self._scroll_to(*anchor)

    def _new_typeset(self) -> Typeset:
        return Typeset(self._document, self._type, colour("muted"))

    def _set_anew(self, place: int) -> None:
        with self._moving_itself():
            self.setExtraSelections([])
            earlier, self.typeset = self.typeset, self._new_typeset()
            self._fit_column()
            self.setDocument(self.typeset.qt_document)
            self.verticalScrollBar().setSingleStep(round(1.5 * self.typeset.em))
            earlier.qt_document.deleteLater()
        self.return_to(place)

    def _fit_column(self) -> None:
        qt_document, width = self.typeset.qt_document, self.viewport().width()
        measure = round(QFontMetricsF(self._type).horizontalAdvance(MEASURE))
        # The column is centred, but in a narrow reader its right margin gives way, since that holds nothing.
        right = max((width - measure - self._label_width) // 2, SIDE_MARGIN // 2)
        left = max(right, SIDE_MARGIN) + self._label_width
        self.column = left, width - right
        frame = qt_document.rootFrame().frameFormat()
        if (frame.leftMargin(), frame.rightMargin()) != (left, right):
            frame.setLeftMargin(left)
            frame.setRightMargin(right)
            frame.setTopMargin(TOP_MARGIN)
            frame.setBottomMargin(3 * TOP_MARGIN)
            qt_document.rootFrame().setFrameFormat(frame)

    def _scroll_to(self, offset: int, room_above: int) -> None:
        bar = self.verticalScrollBar()
        with self._moving_itself():
            self._lay_out_around(offset)
            top = bar.value() + self.rect_at(self.typeset.nearest_shown(offset)).top()
            bar.setValue(top - room_above if offset else 0)
        self._anchor = offset, room_above
        self._show_move()

    def _lay_out_around(self, offset: int) -> None:
        self.typeset.lay_out_around(offset)
        # Asking for the size makes Qt finish, where it would otherwise go on in the background.
        height = round(self.typeset.qt_document.documentLayout().documentSize().height())
        self.verticalScrollBar().setRange(0, max(0, height - self.viewport().height()))

    def _follow_scrolling(self, value: int) -> None:
        """Near an end of what is laid out, lays out more, and keeps the text where it stands."""
        if self._is_moving_itself:
            return
        self._anchor = None
        bar, (start, end), screen = self.verticalScrollBar(), self.typeset.stretch, self.viewport().height()
        if (start and value < screen) or (end < len(self.typeset.text) and value > bar.maximum() - screen):
            place = self.place
            self._scroll_to(place, self.rect_at(place).top())
            self._anchor = None
        self._show_move()

    def _turn_page(self, direction: int, caret: int) -> int:
        """Returns the offset that has taken the caret's place on the screen."""
        bar, point, before = self.verticalScrollBar(), self.rect_at(caret).center(), self.place
        bar.setValue(bar.value() + direction * round(self.viewport().height() - PAGE_OVERLAP * self.typeset.em))
        if self.place == before:
            return 0 if direction < 0 else len(self.typeset.text)
        return self.offset_at(point)

    def _on_a_line(self, point: QPoint) -> QPoint:
        """The point, or one just below. Qt takes a point in the gap between two paragraphs for the end of the text."""
        for drop in range(0, round(self.typeset.em), 2):
            if not self.cursorForPosition(lower := point + QPoint(0, drop)).atEnd():
                return lower
        return point

    def _moved_onto_line(self, event: QMouseEvent) -> QMouseEvent:
        point = self._on_a_line(event.position().toPoint())
        return QMouseEvent(
            event.type(), point, event.globalPosition(), event.button(), event.buttons(), event.modifiers()
        )

    def _line_at(self, height: int) -> Span:
        """The line at this height of the viewport, or the nearest."""
        cursor = self.cursorForPosition(self._on_a_line(QPoint(sum(self.column) // 2, height)))
        block = cursor.block()
        line = block.layout().lineForTextPosition(cursor.positionInBlock())
        start = block.position() + (line.textStart() if line.isValid() else 0)
        end = start + (line.textLength() if line.isValid() else 0)
        return self.typeset.in_code_points(start), self.typeset.in_code_points(end)

    def _is_clear(self, span: Span) -> bool:
        """Whether no line of a span in view is cut by an edge."""
        return self.rect_at(span[0]).top() >= 0 and self.rect_at(span[1]).bottom() <= self.viewport().height()

    def _set_marks(self, marks: dict[Mark, Sequence[Span]]) -> None:
        self.marks = {mark: marks[mark] for mark in Mark if marks.get(mark)}
        self._draw_marks()
        self.marks_changed.emit()

    def _show_move(self) -> None:
        self._draw_marks()
        self.moved.emit()

    def _draw_marks(self) -> None:
        """Draws only the marks in view and near it, since a book can have thousands."""
        first, last = self.in_view
        first, last = 2 * first - last, 2 * last - first
        self._drawn = {
            mark: [span for span in spans if span[1] >= first and span[0] <= last]
            for mark, spans in self.marks.items()
            if mark in BACKGROUNDS
        }
        selections = []
        for mark, spans in self._drawn.items():
            look = QTextCharFormat()
            look.setBackground(background(mark))
            for span in spans:
                selection = QTextEdit.ExtraSelection()
                selection.cursor, selection.format = self.typeset.cursor(span), look
                selections.append(selection)
        self.setExtraSelections(selections)

    @contextmanager
    def _moving_itself(self) -> Iterator[None]:
        was_moving, self._is_moving_itself = self._is_moving_itself, True
        try:
            yield
        finally:
            self._is_moving_itself = was_moving

    def _report_selection(self) -> None:
        is_new, self._reported = self.selection != self._reported, self.selection
        if is_new and not self._is_moving_itself:
            self.selected.emit(*self._reported)
