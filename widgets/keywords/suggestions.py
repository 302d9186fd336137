"""An article's suggestions in their groups, each with its strength, a few words on why, and its two answers."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QEvent, QPoint, QRect, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QEnterEvent, QFont, QFontMetrics, QHelpEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QAbstractItemView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QToolTip, QWidget

from engines.keywords.verdicts import Verdict
from engines.text.document import Span
from widgets.keywords.articles import paint_row_ground
from widgets.parts.buttons import paint_box
from widgets.parts.icons import paint_icon
from widgets.parts.keys import paint_cap
from widgets.parts.layout import heading_font
from widgets.parts.strength import STRENGTH_SIZE, paint_strength
from widgets.parts.style import plain_tip
from widgets.parts.tables import Column, Index, Table
from widgets.parts.theme import colour
from widgets.parts.tokens import GAP, ICON_SIZE, TIGHT

ANSWERS = {None: "", Verdict.ACCEPTED: "Added", Verdict.REJECTED: "Rejected"}
PADDING, HEADING_HEIGHT, CONTROL_WIDTH, MENU_WIDTH = 10, 28, 50, 26


@dataclass(frozen=True)
class SuggestionRow:
    phrase: str
    group: str
    detail: str = ""
    strength: float | None = None  # None for what was decided without being among these suggestions
    chance: float | None = None
    spans: Sequence[Span] = ()
    similar: Sequence[str] = ()  # the ids of the most similar articles that have it
    verdict: Verdict | None = None
    suggested_by: str | None = None


@dataclass(frozen=True)
class _Control:
    icon: str
    key: str
    tip: str
    verdict: Verdict | None = None
    tone: str = ""


CONTROLS = (
    _Control("check", "A", "Add it to the article", Verdict.ACCEPTED, "good"),
    _Control("x", "R", "Reject it for this article", Verdict.REJECTED, "bad"),
    _Control("ellipsis", "", "Correct, block and more"),
)


def percent(chance: float) -> str:
    """No chance is shown as a certainty."""
    return f"{min(max(chance, 0.01), 0.99):.0%}"


def fitting_reasons(detail: str, metrics: QFontMetrics, width: int) -> str:
    """Each is shown whole or not at all, as "on 10…" says nothing."""
    while detail and metrics.horizontalAdvance(detail) >= width:
        detail = detail.rpartition(" · ")[0]
    return detail


def _spoken(row: SuggestionRow) -> str:
    chance = "" if row.chance is None else f"{percent(row.chance)} likely"
    return ", ".join(filter(None, (ANSWERS[row.verdict], chance, row.detail, row.group)))


class SuggestionTable(Table[SuggestionRow]):
    """A group's heading is painted above its first row, so that every row is a suggestion."""

    answered = Signal(object)  # a Verdict on the current row, or None to take its answer back
    menu_wanted = Signal(QPoint)
    pointed_at = Signal(bool)
    _footer: QWidget | None = None  # Qt lays the table out before it has one

    def __init__(self, footer: QWidget) -> None:
        """The footer follows the last suggestion, and scrolls with it."""
        super().__init__("Suggested tags", padding=14)
        self.setProperty("bare", True)
        self.setProperty("ruled", False)
        self.setMouseTracking(True)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.horizontalHeader().hide()
        self.setItemDelegate(_Delegate(self))
        self._footer = footer
        footer.setParent(self.viewport())
        footer.hide()
        self.contents.roles[Qt.ItemDataRole.AccessibleDescriptionRole] = _spoken
        self.contents.roles[Qt.ItemDataRole.ToolTipRole] = lambda row: plain_tip(f"{row.phrase}\n{_spoken(row)}")

    def show_rows(self, rows: Sequence[SuggestionRow], current: int | None) -> None:
        scrolled, has_moved = self.verticalScrollBar().value(), current != self.currentIndex().row()
        self.fill(rows, [Column("Tag", lambda row: row.phrase)])
        height = self.verticalHeader().defaultSectionSize()
        for place in range(len(rows)):
            self.setRowHeight(place, height + sum(self._margins(place)))
        self.updateGeometries()
        self.move_to(current)
        self.verticalScrollBar().setValue(scrolled)
        if has_moved:
            self.scrollTo(self.currentIndex())

    def begins_group(self, place: int) -> bool:
        return place == 0 or self.rows[place].group != self.rows[place - 1].group

    def row_rect(self, place: int) -> QRect:
        """Without the heading and the footer."""
        above, below = self._margins(place)
        return self.visualRect(self.contents.index(place, 0)).adjusted(0, above, 0, -below)

    def _margins(self, place: int) -> tuple[int, int]:
        below = self._footer.sizeHint().height() + TIGHT if self._footer and place == len(self.rows) - 1 else 0
        return HEADING_HEIGHT if self.begins_group(place) else 0, below

    def updateGeometries(self) -> None:
        super().updateGeometries()
        if footer := self._footer:
            footer.setVisible(bool(self.rows))
            if self.rows:
                last = self.row_rect(len(self.rows) - 1)
                footer.setGeometry(0, last.bottom() + TIGHT, self.viewport().width(), footer.sizeHint().height())

    def control_rects(self, place: int) -> list[QRect]:
        """Of `CONTROLS`. They are in the same place on every row."""
        row = self.row_rect(place).adjusted(0, 3, -4, -3)
        left = row.right() - MENU_WIDTH - 2 * CONTROL_WIDTH
        widths = (CONTROL_WIDTH, CONTROL_WIDTH, MENU_WIDTH)
        return [QRect(left + n * CONTROL_WIDTH, row.top(), width - 2, row.height()) for n, width in enumerate(widths)]

    def _control_at(self, point: QPoint) -> _Control | None:
        if (place := self.rowAt(point.y())) < 0:
            return None
        return next(
            (c for c, rect in zip(CONTROLS, self.control_rects(place), strict=True) if rect.contains(point)), None
        )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        control = self._control_at(event.position().toPoint())
        super().mousePressEvent(event)
        if control and self.current and event.button() == Qt.MouseButton.LeftButton:
            if control.verdict is None:
                self.menu_wanted.emit(event.globalPosition().toPoint())
            else:
                self.answered.emit(None if self.current.verdict == control.verdict else control.verdict)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if self.rowAt(point.y()) == self.currentIndex().row() >= 0 and not self._control_at(point):
            self.answered.emit(Verdict.ACCEPTED)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self.current:
            self.menu_wanted.emit(event.globalPos())

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (control := self._control_at(event.pos())):
            QToolTip.showText(event.globalPos(), control.tip, self)
            return True
        return super().viewportEvent(event)

    def enterEvent(self, event: QEnterEvent) -> None:
        super().enterEvent(event)
        self.pointed_at.emit(True)

    def leaveEvent(self, event: QEvent) -> None:
        super().leaveEvent(event)
        self.pointed_at.emit(False)


class _Delegate(QStyledItemDelegate):
    def __init__(self, table: SuggestionTable) -> None:
        super().__init__(table)
        self._table = table

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        table, place = self._table, index.row()
        row, rect = table.rows[place], table.row_rect(place)
        is_current = bool(option.state & QStyle.StateFlag.State_Selected)
        painter.save()
        paint_row_ground(painter, option, rect)
        if table.begins_group(place):
            painter.setFont(heading_font(option.font))
            painter.setPen(colour("muted"))
            above = QRect(rect.left(), option.rect.top(), rect.width(), HEADING_HEIGHT - 5)
            painter.drawText(above, Qt.AlignmentFlag.AlignBottom, row.group)
        painter.setFont(option.font)
        room = rect.adjusted(PADDING, 0, -PADDING, 0)
        if is_current or option.state & QStyle.StateFlag.State_MouseOver:
            controls = table.control_rects(place)
            for control, its in zip(CONTROLS, controls, strict=True):
                self._paint_control(painter, its, control, row, is_current)
            room.setRight(controls[0].left() - GAP)
        elif row.verdict:
            room.setRight(self._paint_answer(painter, room, row.verdict) - GAP)
        self._paint_suggestion(painter, room, row)
        painter.restore()

    def _paint_control(
        self, painter: QPainter, rect: QRect, control: _Control, row: SuggestionRow, has_key: bool
    ) -> None:
        ink = colour("text" if control.verdict else "muted")
        if control.verdict and row.verdict == control.verdict:
            ink = colour(control.tone)
            paint_box(painter, rect, colour(f"{control.tone}_soft"), ink)
        icon = QRect(rect.left() + 4, rect.center().y() - ICON_SIZE // 2 + 1, ICON_SIZE, ICON_SIZE)
        paint_icon(painter, icon, control.icon, ink)
        if control.key and has_key:
            paint_cap(painter, rect.adjusted(ICON_SIZE + 9, 0, 0, 0), control.key, colour("muted"))

    def _paint_answer(self, painter: QPainter, room: QRect, verdict: Verdict) -> int:
        """Returns its left edge."""
        icon, ink = ("check", colour("good")) if verdict == Verdict.ACCEPTED else ("x", colour("muted"))
        painter.setPen(ink)
        painter.drawText(room, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, ANSWERS[verdict])
        left = room.right() - painter.fontMetrics().horizontalAdvance(ANSWERS[verdict]) - ICON_SIZE - 4
        paint_icon(painter, QRect(left, room.center().y() - ICON_SIZE // 2 + 1, ICON_SIZE, ICON_SIZE), icon, ink)
        return left

    def _paint_suggestion(self, painter: QPainter, room: QRect, row: SuggestionRow) -> None:
        def write(text: str, token: str) -> None:
            shown = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, room.width())
            painter.setPen(colour(token))
            painter.drawText(room, Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine, shown)
            room.setLeft(room.left() + painter.fontMetrics().horizontalAdvance(shown) + GAP)

        font = painter.font()
        tones = {None: ("accent", "text"), Verdict.ACCEPTED: ("good", "good"), Verdict.REJECTED: ("disabled", "muted")}
        bar, ink = tones[row.verdict]
        if row.strength is not None:
            place = QRect(room.left(), room.top(), STRENGTH_SIZE.width(), room.height())
            paint_strength(painter, place, row.strength, bar)
            room.setLeft(place.right() + GAP)
        if row.chance is not None:
            place = QRect(room.left(), room.top(), painter.fontMetrics().horizontalAdvance("00%"), room.height())
            painter.setPen(colour("muted"))
            flags = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip
            painter.drawText(place, flags, percent(row.chance))
            room.setLeft(place.right() + GAP + 2)
        strong = QFont(font)
        strong.setWeight(QFont.Weight.Medium)
        strong.setStrikeOut(row.verdict == Verdict.REJECTED)
        painter.setFont(strong)
        write(row.phrase, ink)
        painter.setFont(font)
        write(fitting_reasons(row.detail, painter.fontMetrics(), room.width()), "muted")
