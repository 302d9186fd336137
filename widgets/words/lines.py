"""The lines of a concordance, aligned on the match, a page at a time."""

import re
from collections.abc import Sequence
from functools import cache

from PySide6.QtCore import QLocale, QPointF, QRect, Qt, Signal
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QResizeEvent, QTextCharFormat, QTextLayout, QTextOption
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from engines.text.document import Span
from engines.words.results import Line
from widgets.parts.buttons import IconButton
from widgets.parts.elided_label import ElidedLabel
from widgets.parts.layout import column, toolbar
from widgets.parts.offsets import format_range
from widgets.parts.style import counted, on_key, plain_tip
from widgets.parts.tables import Column, Index, Table
from widgets.parts.theme import colour, serif_font
from widgets.parts.tokens import GAP

LINE_TYPE = 1.05
# The match begins a little before the middle, since it takes room from what follows.
BEFORE_SHARE, SOURCE_SHARE = 0.45, 0.17
# Project Gutenberg's marks of italics.
UNDERSCORE = re.compile(r"(?<![^\W_])_|_(?![^\W_])")

Styles = Sequence[tuple[Span, QTextCharFormat]]


@cache
def _runs_right_to_left(language: str) -> bool:
    return QLocale(language).textDirection() == Qt.LayoutDirection.RightToLeft


def _halves(rect: QRect, language: str) -> tuple[QRect, QRect]:
    """The room for what comes before the match, and for the match with what follows."""
    width = round(rect.width() * BEFORE_SHARE)
    if _runs_right_to_left(language):
        return rect.adjusted(rect.width() - width, 0, 0, 0), rect.adjusted(0, 0, -width, 0)
    return rect.adjusted(0, 0, width - rect.width(), 0), rect.adjusted(width, 0, 0, 0)


class _InContext(QStyledItemDelegate):
    def __init__(self, table: Table[Line]) -> None:
        super().__init__(table)
        self._table, self._font = table, serif_font(LINE_TYPE)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        self._table.style().drawControl(QStyle.ControlElement.CE_ItemViewItem, option, painter, self._table)
        line, metrics = self._table.rows[index.row()], QFontMetrics(self._font)
        before, after = _halves(option.rect.adjusted(GAP, 0, -GAP, 0), line.language)
        found, beside = QTextCharFormat(), QTextCharFormat()
        found.setBackground(colour("warning_soft"))
        beside.setForeground(colour("accent"))
        beside.setFontUnderline(True)
        start, end = (offset - line.span[0] for offset in line.beside)
        is_right_to_left = _runs_right_to_left(line.language)

        left = line.left.rstrip()
        space = metrics.horizontalAdvance(line.left[len(left) :])
        before.adjust(space if is_right_to_left else 0, 0, 0 if is_right_to_left else -space, 0)
        shown = metrics.elidedText(left, Qt.TextElideMode.ElideLeft, before.width())
        shift = len(line.left) - len(left) + len(shown)
        _draw(
            painter, before, shown, self._font, [((start + shift, end + shift), beside)], is_right_to_left, at_end=True
        )
        shown = metrics.elidedText(line.match + line.right, Qt.TextElideMode.ElideRight, after.width())
        styles = [((0, len(line.match)), found), ((start, end), beside)]
        _draw(painter, after, shown, self._font, styles, is_right_to_left, at_end=False)


def _draw(
    painter: QPainter, rect: QRect, text: str, font: QFont, styles: Styles, is_right_to_left: bool, at_end: bool
) -> None:
    """One line, against the edge of `rect` where its script begins, or else where it ends."""
    side = Qt.AlignmentFlag.AlignLeft if at_end == is_right_to_left else Qt.AlignmentFlag.AlignRight
    options = QTextOption(side | Qt.AlignmentFlag.AlignAbsolute)
    options.setTextDirection(Qt.LayoutDirection.RightToLeft if is_right_to_left else Qt.LayoutDirection.LeftToRight)
    options.setWrapMode(QTextOption.WrapMode.NoWrap)
    layout = QTextLayout(UNDERSCORE.sub("\N{ZERO WIDTH SPACE}", text), font)
    layout.setTextOption(options)
    layout.setFormats([format_range(text, span, style) for span, style in styles])
    layout.beginLayout()
    (row := layout.createLine()).setLineWidth(rect.width())
    layout.endLayout()
    metrics = QFontMetrics(font)
    baseline = rect.top() + (rect.height() - metrics.height()) / 2 + metrics.ascent()
    painter.save()
    painter.setClipRect(rect, Qt.ClipOperation.IntersectClip)
    painter.setPen(colour("text"))
    layout.draw(painter, QPointF(rect.left(), baseline - row.ascent()))
    painter.restore()


class _LinesTable(Table[Line]):
    """The columns that say where a line is from take little of the room."""

    def fill(self, rows: Sequence[Line], columns: Sequence[Column[Line]]) -> None:
        super().fill(rows, columns)
        self._share_width()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._share_width()

    def _share_width(self) -> None:
        for place, its in enumerate(self.contents.columns):
            if its.width:
                self.setColumnWidth(place, min(self._room_for(its.width), round(self.width() * SOURCE_SHARE)))


class LinesView(QWidget):
    read_wanted = Signal()
    page_wanted = Signal(int)  # the next, or with -1 the one before

    def __init__(self, placeholder: str = "") -> None:
        super().__init__()
        self.table = _LinesTable("Lines")
        self.table.setItemDelegateForColumn(0, _InContext(self.table))
        self.table.set_placeholder(placeholder)
        self.table.contents.roles[Qt.ItemDataRole.ToolTipRole] = lambda line: plain_tip(line.title)
        self.table.contents.roles[Qt.ItemDataRole.ForegroundRole] = lambda _: colour("muted")
        self.table.horizontalHeader().hide()
        self.count = ElidedLabel("muted")
        self.previous_button = IconButton("chevron-left", "Earlier lines")
        self.next_button = IconButton("chevron-right", "Further lines")
        self.footer = toolbar(self.count, self.previous_button, self.next_button, stretch=self.count)
        self.setLayout(column(self.table, self.footer))
        self.setFocusProxy(self.table)
        self.show_lines([], 0, 0)
        self.table.clicked.connect(self.read_wanted)
        on_key(self.table, "Return", self.read_wanted.emit)
        self.previous_button.clicked.connect(lambda: self.page_wanted.emit(-1))
        self.next_button.clicked.connect(lambda: self.page_wanted.emit(1))

    def show_lines(self, lines: Sequence[Line], first: int, total: int, note: str = "") -> None:
        columns: list[Column[Line]] = [Column("Line", lambda line: line.left + line.match + line.right)]
        if longest := max((len(line.value) for line in lines), default=0):
            columns.append(Column("Group", lambda line: line.value, min(longest + 2, 14)))
        self.table.fill(lines, [*columns, Column("Text", lambda line: line.title, 26)])
        is_paged = len(lines) < total
        count = f"Lines {first + 1:,}–{first + len(lines):,} of {total:,}" if is_paged else counted(total, "line")
        self.count.setText(count + note if total else "")
        if self.previous_button.hasFocus() or self.next_button.hasFocus():
            self.table.setFocus()
        for button, is_possible in (self.previous_button, first > 0), (self.next_button, first + len(lines) < total):
            button.setVisible(is_paged)
            button.setEnabled(is_possible)
