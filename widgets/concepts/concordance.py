"""Each occurrence of a concept's words, lined up in its context."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from engines.concepts.overview import Line
from widgets.parts.style import plain_tip, scaled_font
from widgets.parts.tables import Column, Index, Table

# The share of the width that is left of the word.
LEFT_SHARE = 0.42


class Concordance(Table[Line]):
    def __init__(self) -> None:
        super().__init__("Concordance")
        self.horizontalHeader().hide()
        self.contents.roles[Qt.ItemDataRole.ToolTipRole] = lambda line: plain_tip(line.hit.passage.citation)
        self.setItemDelegate(LineDelegate(self))

    def show_lines(self, lines: Sequence[Line]) -> None:
        self.fill(lines, [Column("In context", lambda line: line.before + line.word + line.after)])


class LineDelegate(QStyledItemDelegate):
    def __init__(self, concordance: Concordance) -> None:
        super().__init__(concordance)
        self._concordance = concordance

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        line, palette = self._concordance.rows[index.row()], option.palette
        is_selected = bool(option.state & QStyle.StateFlag.State_Selected)
        left = option.rect.adjusted(4, 0, -round(option.rect.width() * (1 - LEFT_SHARE)), 0)
        right = option.rect.adjusted(left.width() + 4, 0, -4, 0)
        middle = Qt.AlignmentFlag.AlignVCenter
        painter.save()
        painter.fillRect(option.rect, palette.highlight() if is_selected else palette.base())
        painter.setPen((palette.highlightedText() if is_selected else palette.text()).color())
        before = option.fontMetrics.elidedText(line.before, Qt.TextElideMode.ElideLeft, left.width())
        painter.drawText(left, middle | Qt.AlignmentFlag.AlignRight | Qt.TextFlag.TextIncludeTrailingSpaces, before)
        painter.setFont(scaled_font(option.font, 1, bold=True))
        painter.drawText(right, middle, line.word)
        right.adjust(painter.fontMetrics().horizontalAdvance(line.word), 0, 0, 0)
        painter.setFont(option.font)
        painter.drawText(
            right, middle, option.fontMetrics.elidedText(line.after, Qt.TextElideMode.ElideRight, right.width())
        )
        painter.restore()
