"""How the list of notes draws a heading, and the card of a quotation."""

import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRect, QSize, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QPen, QTextCharFormat, QTextLayout, QTextOption
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from engines.text.document import Span
from widgets.parts.buttons import paint_box
from widgets.parts.icons import paint_icon
from widgets.parts.offsets import format_range
from widgets.parts.style import scaled_font, strong_font
from widgets.parts.tables import Index
from widgets.parts.theme import colour, serif_font
from widgets.parts.tokens import CARD_RADIUS, GAP, ICON_SIZE, SMALL_TYPE, TITLE_TYPE

ACROSS, DOWN, BETWEEN = 14, 12, 7  # a card's padding, and the room between its parts
# In characters. The reader has all the words, and the dialog the whole note.
LONGEST_WORDS, LONGEST_NOTE = 480, 400
WIDEST_LINE = 96  # in digits
HEIGHTS_KEPT = 20_000
ONE_LINE = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine


class HeadingRow(NamedTuple):
    key: str
    title: str
    remark: str

    def __str__(self) -> str:
        return f"{self.title}, {self.remark}"


class CardRow(NamedTuple):
    key: str
    source: str  # "Hobbes, Leviathan"
    place: str
    words: str
    italics: tuple[Span, ...]
    note: str
    concepts: tuple[str, ...]
    who: str  # empty if one person kept them all

    def __str__(self) -> str:
        return ". ".join(filter(None, (self.source, self.place, self.words, self.note, ", ".join(self.concepts))))


Row = HeadingRow | CardRow


class CardDelegate(QStyledItemDelegate):
    def __init__(self, view: QListView) -> None:
        super().__init__(view)
        self._view = view
        self.rows: Sequence[Row] = []
        # Measuring a thousand cards takes a quarter of a second, which is too long for each move or typed letter.
        self._heights: dict[tuple[CardRow, int], int] = {}

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        row, line, width = self.rows[index.row()], self._view.fontMetrics().height(), self._view.viewport().width()
        if isinstance(row, HeadingRow):
            return QSize(width, 2 * line + (GAP if index.row() else 0) + GAP)
        if (row, width) not in self._heights:
            if len(self._heights) > HEIGHTS_KEPT:
                self._heights.clear()
            parts = [line, *(round(text.boundingRect().height()) for text in self._texts(row, width))]
            parts += [line + 6] if row.concepts else []
            self._heights[row, width] = sum(parts) + BETWEEN * (len(parts) - 1) + 2 * DOWN + GAP
        return QSize(width, self._heights[row, width])

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, rect = self.rows[index.row()], option.rect.adjusted(0, 0, 0, -GAP)
        is_selected = bool(option.state & QStyle.StateFlag.State_Selected)
        painter.save()
        if isinstance(row, HeadingRow):
            self._paint_heading(painter, rect.adjusted(0, GAP if index.row() else 0, 0, 0), row, is_selected)
        else:
            self._paint_card(painter, rect, row, is_selected)
        painter.restore()

    def _paint_heading(self, painter: QPainter, rect: QRect, row: HeadingRow, is_selected: bool) -> None:
        if is_selected:
            paint_box(painter, rect, colour("accent_soft"))
        self._paint_pair(painter, rect.adjusted(GAP, 0, -GAP, 0), row.title, row.remark, TITLE_TYPE)

    def _paint_card(self, painter: QPainter, rect: QRect, row: CardRow, is_selected: bool) -> None:
        edge = QPen(colour("accent"), 2) if is_selected else colour("line")
        paint_box(painter, rect, colour("surface"), edge, CARD_RADIUS)
        line = self._view.fontMetrics().height()
        first = QRect(rect.left() + ACROSS, rect.top() + DOWN, rect.width() - 2 * ACROSS, line)
        self._paint_pair(painter, first, row.source, " · ".join(filter(None, (row.place, row.who))))
        top, (words, *note) = first.bottom() + 1 + BETWEEN, self._texts(row, rect.width())
        painter.setPen(colour("text"))
        words.draw(painter, QPointF(first.left(), top))
        top += round(words.boundingRect().height()) + BETWEEN
        for text in note:
            icon = QRect(first.left(), top + (line - ICON_SIZE) // 2 + 1, ICON_SIZE, ICON_SIZE)
            paint_icon(painter, icon, "message-square", colour("accent"))
            text.draw(painter, QPointF(first.left() + ICON_SIZE + GAP, top))
            top += round(text.boundingRect().height()) + BETWEEN
        self._paint_concepts(painter, QRect(first.left(), top, first.width(), line + 6), row.concepts)

    def _paint_pair(self, painter: QPainter, rect: QRect, strong: str, quiet: str, size: float = 1) -> None:
        """The quiet words keep their room, up to half of the line."""
        plain, font = self._view.fontMetrics(), strong_font(self._view.font(), size)
        room = rect.width() - min(plain.horizontalAdvance(quiet) + GAP + 2, rect.width() // 2)
        shown = QFontMetrics(font).elidedText(strong, Qt.TextElideMode.ElideRight, room)
        painter.setFont(font)
        painter.setPen(colour("text"))
        painter.drawText(rect, ONE_LINE, shown)
        rest = rect.adjusted(QFontMetrics(font).horizontalAdvance(shown) + GAP, 0, 0, 0)
        painter.setFont(self._view.font())
        painter.setPen(colour("muted"))
        painter.drawText(rest, ONE_LINE, plain.elidedText(quiet, Qt.TextElideMode.ElideLeft, rest.width()))

    def _paint_concepts(self, painter: QPainter, rect: QRect, concepts: Sequence[str]) -> None:
        painter.setFont(scaled_font(self._view.font(), (1 + SMALL_TYPE) / 2))
        painter.setPen(colour("accent"))
        left, metrics = rect.left(), painter.fontMetrics()
        for name in concepts:
            if not (shown := metrics.elidedText(name, Qt.TextElideMode.ElideRight, rect.right() - left - 2 * GAP)):
                break
            chip = QRect(left, rect.top(), metrics.horizontalAdvance(shown) + 2 * GAP + 2, rect.height())
            paint_box(painter, chip, colour("accent_soft"), radius=rect.height() / 2)
            painter.drawText(chip, Qt.AlignmentFlag.AlignCenter, shown)
            left = chip.right() + BETWEEN

    def _texts(self, row: CardRow, width: int) -> list[QTextLayout]:
        """The words and, if there is one, the note."""
        room = min(width - 2 * ACROSS, self._view.fontMetrics().horizontalAdvance("0") * WIDEST_LINE)
        texts = [_laid_out(_cut(row.words, LONGEST_WORDS), serif_font(1.08), room, row.italics)]
        if row.note:
            texts.append(_laid_out(_cut(row.note, LONGEST_NOTE), self._view.font(), room - ICON_SIZE - GAP))
        return texts


def _cut(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[:longest].rsplit(" ", 1)[0] + "…"


def _laid_out(text: str, font: QFont, width: int, italics: Sequence[Span] = ()) -> QTextLayout:
    # Each replacement keeps the length, so that the italics stay in place.
    layout = QTextLayout(text.replace("\n\n", "\N{WORD JOINER}\n").replace("\n", "\N{LINE SEPARATOR}"), font)
    directions = (unicodedata.bidirectional(character) for character in text)
    is_right_to_left = next((one for one in directions if one in ("L", "R", "AL")), "L") != "L"
    options = (
        QTextOption(Qt.AlignmentFlag.AlignAbsolute | Qt.AlignmentFlag.AlignRight) if is_right_to_left else QTextOption()
    )
    options.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(options)
    slanted = QTextCharFormat()
    slanted.setFontItalic(True)
    layout.setFormats([format_range(text, span, slanted) for span in italics])
    layout.beginLayout()
    top = 0.0
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        line.setPosition(QPointF(0, top))
        top += line.height()
    layout.endLayout()
    return layout
