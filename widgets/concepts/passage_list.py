"""The list of found passages: for each its source, whether the word is in it, and an excerpt."""

import html
from collections.abc import Callable, Sequence

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QAbstractTextDocumentLayout, QPainter, QPalette, QTextDocument
from PySide6.QtWidgets import QAbstractItemView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from engines.concepts.concept import Answer, Hit
from engines.text.document import Span
from widgets.parts.style import GREEN, GREY, ORANGE, SKY, VERMILION, YELLOW, muted, scaled_font, tint
from widgets.parts.tables import Column, Index, Table

EXCERPT_LINES = 3
EXCERPT_CHARACTERS, CHARACTERS_BEFORE_WORD = 420, 50
PADDING = 8
JUDGEMENT_BADGES = {Answer.PRESENT: ("✓", GREEN), Answer.ABSENT: ("✕", VERMILION), Answer.UNSURE: ("?", GREY)}

# Where the words of the query stand in a text.
FindWords = Callable[[str], Sequence[Span]]


class PassageList(Table[Hit]):
    def __init__(self) -> None:
        super().__init__("Passages")
        self.find_words: FindWords = lambda text: []
        self.horizontalHeader().hide()
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().setDefaultSectionSize(
            self.fontMetrics().lineSpacing() * (EXCERPT_LINES + 2) + 3 * PADDING
        )
        self.setItemDelegate(PassageDelegate(self))

    def show_hits(self, hits: Sequence[Hit], find_words: FindWords) -> None:
        self.find_words = find_words
        self.fill(hits, [Column("Passage", _spoken)])


class PassageDelegate(QStyledItemDelegate):
    def __init__(self, passages: PassageList) -> None:
        super().__init__(passages)
        self._passages = passages

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        hit, palette, metrics = self._passages.rows[index.row()], option.palette, option.fontMetrics
        area, line = option.rect.adjusted(PADDING, PADDING, -PADDING, -PADDING), metrics.lineSpacing()
        painter.save()
        painter.fillRect(option.rect, palette.base())  # over the style's selection colour, too dark for this text
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, tint(SKY, 0.22))
        painter.setPen(tint(palette.text().color().name(), 0.15))
        painter.drawLine(option.rect.bottomLeft(), option.rect.bottomRight())

        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        heading = QRect(area)
        for text, colour in _badges(hit):
            badge = QRect(0, area.top(), metrics.horizontalAdvance(text) + 2 * PADDING, line + 2)
            badge.moveRight(heading.right())
            heading.setRight(badge.left() - PADDING // 2)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(tint(colour, 0.45))
            painter.drawRoundedRect(badge, 4, 4)
            painter.setPen(palette.text().color())
            painter.drawText(badge, Qt.AlignmentFlag.AlignCenter, text)

        painter.setFont(scaled_font(option.font, 1, bold=True))
        _draw_line(painter, heading, f"{index.row() + 1}. {_work(hit)}")
        painter.setFont(option.font)
        painter.setPen(muted(palette))
        _draw_line(painter, area.adjusted(0, line, 0, 0), hit.passage.section)

        excerpt = QTextDocument()
        excerpt.setDefaultFont(option.font)
        excerpt.setDocumentMargin(0)
        excerpt.setHtml(_excerpt(hit.passage.text, self._passages.find_words(hit.passage.text)))
        excerpt.setTextWidth(area.width())
        painter.translate(area.left(), area.top() + line * (2 if hit.passage.section else 1) + PADDING / 2)
        layout = excerpt.documentLayout()
        layout.documentSize()  # lays the text out
        lines = excerpt.firstBlock().layout()
        last_line = lines.lineAt(min(lines.lineCount(), EXCERPT_LINES + (not hit.passage.section)) - 1)
        painter.setClipRect(QRectF(0, 0, area.width(), last_line.rect().bottom()), Qt.ClipOperation.IntersectClip)
        context = QAbstractTextDocumentLayout.PaintContext()
        context.palette.setColor(QPalette.ColorRole.Text, palette.text().color())
        layout.draw(painter, context)
        painter.restore()


def _draw_line(painter: QPainter, area: QRect, text: str) -> None:
    elided = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, area.width())
    painter.drawText(area, Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop, elided)


def _kind(hit: Hit) -> str:
    return "Explicit" if hit.explicit else "Implicit" if hit.present else "Not found"


def _badges(hit: Hit) -> list[tuple[str, str]]:
    """The badges' texts and colours, from right to left."""
    badges = [(_kind(hit), ORANGE if hit.explicit else SKY if hit.present else GREY)]
    if hit.judgement:
        sign, colour = JUDGEMENT_BADGES[hit.judgement.answer]
        badges.append((f"{sign} {str(hit.judgement).capitalize()}", colour))
    return [*badges, ("Note", YELLOW)] if hit.note else badges


def _work(hit: Hit) -> str:
    return ", ".join(filter(None, (hit.passage.author, hit.passage.title)))


def _spoken(hit: Hit) -> str:
    """The delegate draws the rows; this is what a screen reader says."""
    return ". ".join([*(text for text, _ in _badges(hit)), _work(hit), hit.passage.text[:EXCERPT_CHARACTERS]])


def _excerpt(text: str, spans: Sequence[Span]) -> str:
    """HTML for the part around the first of the query's words, with those in bold."""
    start = text.rfind(" ", 0, max(0, spans[0][0] - CHARACTERS_BEFORE_WORD)) + 1 if spans else 0
    end = start + EXCERPT_CHARACTERS
    parts, position = ["… " if start else ""], start
    for first, last in (span for span in spans if span[1] <= end):
        parts += [html.escape(text[position:first]), f"<b>{html.escape(text[first:last])}</b>"]
        position = last
    return "".join([*parts, html.escape(text[position:end]), "…" if end < len(text) else ""])
