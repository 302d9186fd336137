"""A table's cell with a phrase: an icon or a bar before it, and a few words after."""

from collections.abc import Callable
from typing import Generic, NamedTuple, TypeVar

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from widgets.parts.icons import paint_icon
from widgets.parts.strength import STRENGTH_SIZE, paint_strength
from widgets.parts.style import plain_tip
from widgets.parts.tables import Index, Table
from widgets.parts.theme import colour
from widgets.parts.tokens import GAP, ICON_SIZE

T = TypeVar("T")


class Phrase(NamedTuple):
    text: str
    lead: str | float  # an icon's name, or a strength
    lead_tone: str
    note: str = ""
    note_tone: str = "muted"

    def __str__(self) -> str:
        return f"{self.text}: {self.note}" if self.note else self.text


class PhraseCell(QStyledItemDelegate, Generic[T]):
    """Takes over the table's first column."""

    def __init__(self, table: Table[T], phrase_of: Callable[[T], Phrase]) -> None:
        super().__init__(table)
        self._table, self._phrase_of = table, phrase_of
        table.setItemDelegateForColumn(0, self)
        table.contents.roles[Qt.ItemDataRole.AccessibleDescriptionRole] = lambda row: phrase_of(row).note
        table.contents.roles[Qt.ItemDataRole.ToolTipRole] = lambda row: plain_tip(str(phrase_of(row)))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        phrase = self._phrase_of(self._table.rows[index.row()])
        self._table.style().drawControl(QStyle.ControlElement.CE_ItemViewItem, option, painter, self._table)
        room = option.rect.adjusted(GAP, 0, -GAP, 0)
        painter.save()
        if isinstance(phrase.lead, str):
            lead = QRect(room.left(), room.center().y() - ICON_SIZE // 2 + 1, ICON_SIZE, ICON_SIZE)
            paint_icon(painter, lead, phrase.lead, colour(phrase.lead_tone))
        else:
            lead = QRect(room.left(), room.top(), STRENGTH_SIZE.width(), room.height())
            paint_strength(painter, lead, phrase.lead, phrase.lead_tone)
        room.setLeft(lead.right() + GAP + 2)
        for text, tone in ((phrase.text, "text"), (phrase.note, phrase.note_tone)):
            shown = option.fontMetrics.elidedText(text, Qt.TextElideMode.ElideRight, room.width())
            painter.setPen(colour(tone))
            painter.drawText(room, Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine, shown)
            room.setLeft(room.left() + option.fontMetrics.horizontalAdvance(shown) + GAP + 2)
        painter.restore()
