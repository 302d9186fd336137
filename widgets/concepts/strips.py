"""Where a concept lives: a strip for each work, from its start to its end, with a tick for each passage."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPoint, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from widgets.parts.buttons import paint_box
from widgets.parts.style import counted, plain_tip, scaled_font
from widgets.parts.theme import colour
from widgets.parts.tokens import GAP, MARGIN, SMALL_TYPE

ROWS_IN_ONE_COLUMN = 4
# In pixels.
TICK, NEAR, COUNT_WIDTH = 2, 6, 30
HELP = "Up and Down choose a work, Left and Right go through its passages, and Enter lists that work alone."


class Strip(NamedTuple):
    document: str
    label: str
    title: str
    places: Sequence[int]  # the passages, in the order of the text
    positions: Sequence[float]  # of each, from 0 to 1


class Strips(QWidget):
    passage_chosen = Signal(int)
    work_chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.strips: Sequence[Strip] = ()
        self._only = ""
        self._current: int | None = None
        self._row = 0
        self.setFont(scaled_font(self.font(), (1 + SMALL_TYPE) / 2))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setAccessibleName("Where the passages stand in each work")
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_strips(self, strips: Sequence[Strip], only: str) -> None:
        """`only` is the work that is listed alone, if any."""
        self.strips, self._only = strips, only
        self._choose_row(self._row)
        self.updateGeometry()

    def show_current(self, place: int | None) -> None:
        self._current = place
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(200, self._rows * self._pitch)

    @property
    def _pitch(self) -> int:
        return self.fontMetrics().height() + 1

    @property
    def _rows(self) -> int:
        return len(self.strips) if len(self.strips) <= ROWS_IN_ONE_COLUMN else -(-len(self.strips) // 2)

    def areas(self, index: int) -> tuple[QRect, QRect]:
        """Of a work's label and of its strip."""
        columns = 1 if len(self.strips) <= ROWS_IN_ONE_COLUMN else 2
        width = (self.width() - MARGIN * (columns - 1)) // columns
        widest = max(self.fontMetrics().horizontalAdvance(strip.label) for strip in self.strips) + GAP
        column, row = divmod(index, self._rows)
        label = QRect(column * (width + MARGIN), row * self._pitch, min(widest, width * 2 // 5), self._pitch)
        return label, QRect(label.right() + 1, label.top() + 3, width - label.width() - COUNT_WIDTH, self._pitch - 6)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            for index, strip in enumerate(self.strips):
                label, bar = self.areas(index)
                is_faint = bool(self._only) and strip.document != self._only
                painter.setPen(colour("accent" if strip.document == self._only else "muted"))
                shown = self.fontMetrics().elidedText(strip.label, Qt.TextElideMode.ElideRight, label.width() - GAP + 1)
                painter.drawText(label, Qt.AlignmentFlag.AlignVCenter, shown)
                count = QRect(bar.right(), label.top(), COUNT_WIDTH, label.height())
                painter.drawText(
                    count, Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignRight, str(len(strip.places))
                )
                ring = QPen(colour("accent")) if self.hasFocus() and index == self._row else None
                paint_box(painter, bar, colour("track"), ring, 3)
                for left in {round(_left_of(bar, position)) for position in strip.positions}:
                    painter.fillRect(left, bar.top(), TICK, bar.height(), colour("disabled" if is_faint else "accent"))
                if self._current in strip.places:
                    middle = _left_of(bar, strip.positions[strip.places.index(self._current)]) + TICK / 2
                    tick = QRectF(middle - 2.5, label.top(), 5, label.height())
                    paint_box(painter, tick, colour("highlighter"), colour("text"), 2)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if (index := self._index_at(point)) is None:
            return
        strip, (label, bar) = self.strips[index], self.areas(index)
        self._choose_row(index)
        distance, place = min(
            (abs(_left_of(bar, position) - point.x()), place)
            for position, place in zip(strip.positions, strip.places, strict=True)
        )
        if label.contains(point) or point.x() > bar.right() + NEAR:
            self.work_chosen.emit(strip.document)
        elif distance <= NEAR:
            self.passage_chosen.emit(place)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, keys = event.key(), Qt.Key
        if not self.strips:
            super().keyPressEvent(event)
        elif key in (keys.Key_Up, keys.Key_Down):
            self._choose_row(self._row + (1 if key == keys.Key_Down else -1))
        elif key in (keys.Key_Left, keys.Key_Right):
            places, step = self.strips[self._row].places, 1 if key == keys.Key_Right else -1
            at = places.index(self._current) + step if self._current in places else 0
            self.passage_chosen.emit(places[at % len(places)])
        elif key in (keys.Key_Return, keys.Key_Enter, keys.Key_Space):
            self.work_chosen.emit(self.strips[self._row].document)
        else:
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (index := self._index_at(event.pos())) is not None:
            tip = f"{_described(self.strips[index])}\nClick a tick to read it, or the name to list this work alone."
            QToolTip.showText(event.globalPos(), plain_tip(tip), self)
            return True
        return super().event(event)

    def _choose_row(self, index: int) -> None:
        self._row = max(0, min(index, len(self.strips) - 1))
        self.setAccessibleDescription(f"{_described(self.strips[self._row])}. {HELP}" if self.strips else "")
        self.update()

    def _index_at(self, point: QPoint) -> int | None:
        for index in range(len(self.strips)):
            label, bar = self.areas(index)
            if label.united(bar).adjusted(0, 0, COUNT_WIDTH, 0).contains(point):
                return index
        return None


def _left_of(bar: QRect, position: float) -> float:
    return bar.left() + position * (bar.width() - TICK)


def _described(strip: Strip) -> str:
    return f"{strip.title}: {counted(len(strip.places), 'passage')}"
