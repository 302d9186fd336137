"""A passage as a card: whose it is and where, its key sentence, its strength, and why it is listed."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRect, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QPen, QTextCharFormat, QTextLayout

from engines.concepts.concept import Answer, Judgement, Passage
from engines.text.document import Span
from widgets.parts.buttons import paint_box
from widgets.parts.icons import paint_icon
from widgets.parts.strength import STRENGTH_SIZE, paint_strength
from widgets.parts.theme import colour, serif_font
from widgets.parts.tokens import CARD_RADIUS, GAP, TIGHT

# In pixels.
SIDE, TOP, BOTTOM, HEADING, FOOT, BADGE_ICON, NARROWEST_LETTER = 14, 9, 7, 22, 28, 13, 4
# In characters.
AFTER_WORD, LONGEST_WORD = 15, 30
TYPE_SIZE, LINE_PITCH = 1.1, 1.42
# A card that is narrower than this gives the place a line of its own.
NARROW = 420
ANSWERS = {
    Answer.PRESENT: ("Yes", "check", "good"),
    Answer.ABSENT: ("No", "x", "bad"),
    Answer.UNSURE: ("Unsure", "circle-help", "warning"),
}
PAUSE = re.compile(r"[,;:—]\s+")


class PassageCard(NamedTuple):
    passage: Passage
    span: Span  # of the key sentence, in the document
    source: str  # author and work
    place: str
    text: str
    italics: Sequence[Span]  # these two are within `text`
    marked: Sequence[Span]
    why: str
    strength: float | None = None
    is_possible: bool = False
    judgement: Judgement | None = None
    note: str = ""
    is_kept: bool = False

    @property
    def remark(self) -> str:
        note = self.note and f"Your note: {' '.join(self.note.split())}"
        return " · ".join(filter(None, ("Possible" if self.is_possible else "", note or self.why)))

    @property
    def badges(self) -> list[tuple[str, str, str]]:
        """Each one's text, icon and tone."""
        badges = [("Kept", "bookmark", "accent")] if self.is_kept else []
        if self.judgement:
            title, icon, tone = ANSWERS[self.judgement.answer]
            badges.append((f"{title} ({self.judgement.rating})" if self.judgement.rating else title, icon, tone))
        return badges

    @property
    def spoken(self) -> str:
        strength = "" if self.strength is None else f"Strength {self.strength:.0%}"
        parts = (*(text for text, _, _ in self.badges), self.source, self.place, self.text, self.remark, strength)
        return ". ".join(filter(None, parts))


def card_height(lines: int, width: int) -> int:
    """With the gap to the next card."""
    return TOP + _heading_height(width) + TIGHT + lines * _pitch() + TIGHT + 2 + FOOT + BOTTOM + GAP


def lines_needed(card: PassageCard, width: int, most: int) -> int:
    room = max(1, width - 2 * SIDE)
    end = _end_that_fits(card, 0, room, most)
    return most if end < len(card.text) else max(1, _lay_out(card, (0, end), room).lineCount())


def foot_of(rect: QRect) -> QRect:
    return QRect(rect.left() + SIDE, rect.bottom() - GAP - BOTTOM - FOOT, rect.width() - 2 * SIDE, FOOT)


def paint_card(painter: QPainter, rect: QRect, card: PassageCard, edge: QPen, room_for_buttons: int) -> None:
    font, width = painter.font(), rect.width()
    painter.save()
    paint_box(painter, rect.adjusted(0, 0, 0, -GAP), colour("surface"), edge, CARD_RADIUS)
    heading = QRect(rect.left() + SIDE, rect.top() + TOP, width - 2 * SIDE, HEADING)
    below = heading.translated(0, HEADING - TIGHT)
    if card.strength is not None:
        bar = heading.adjusted(heading.width() - STRENGTH_SIZE.width(), 0, 0, 0)
        paint_strength(painter, bar, card.strength, "outline" if card.is_possible else "accent")
        heading.setRight(bar.left() - GAP)
    for badge in reversed(card.badges):
        heading.setRight(_paint_badge(painter, heading, *badge) - TIGHT)

    strong = QFont(font)
    strong.setWeight(QFont.Weight.DemiBold)
    if width < NARROW:
        _paint_line(painter, heading, card.source, strong, "text")
        _paint_line(painter, below, card.place, font, "muted")
    else:
        room = min(QFontMetrics(font).horizontalAdvance(card.place) + GAP + 1, heading.width() // 2)
        used = _paint_line(painter, heading.adjusted(0, 0, -room, 0), card.source, strong, "text")
        _paint_line(painter, heading.adjusted(used + GAP, 0, 0, 0), card.place, font, "muted")

    lines, room = max(1, (rect.height() - card_height(0, width)) // _pitch()), max(1, width - 2 * SIDE)
    painter.setPen(colour("muted" if card.judgement and card.judgement.answer == Answer.ABSENT else "text"))
    corner = QPointF(rect.left() + SIDE, rect.top() + TOP + _heading_height(width) + TIGHT)
    _lay_out(card, _shown_part(card, room, lines), room).draw(painter, corner)
    _paint_line(painter, foot_of(rect).adjusted(0, 0, -room_for_buttons, 0), card.remark, font, "muted")
    painter.restore()


def _heading_height(width: int) -> int:
    return 2 * HEADING - TIGHT if width < NARROW else HEADING


def _pitch() -> int:
    return round(QFontMetrics(serif_font(TYPE_SIZE)).horizontalAdvance("—") * LINE_PITCH)


def _paint_line(painter: QPainter, rect: QRect, text: str, font: QFont, token: str) -> int:
    """Returns the width that it took."""
    metrics = QFontMetrics(font)
    shown = metrics.elidedText(text, Qt.TextElideMode.ElideRight, rect.width())
    painter.setFont(font)
    painter.setPen(colour(token))
    painter.drawText(rect, Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine, shown)
    return metrics.horizontalAdvance(shown)


def _paint_badge(painter: QPainter, within: QRect, text: str, icon: str, tone: str) -> int:
    """At the right of `within`. Returns its left edge."""
    width = painter.fontMetrics().horizontalAdvance(text) + BADGE_ICON + TIGHT + 2 * GAP + 2
    badge = within.adjusted(within.width() - width, 0, 0, 0)
    paint_box(painter, badge, colour(f"{tone}_soft"), radius=badge.height() / 2)
    place = QRect(badge.left() + GAP, badge.top() + (badge.height() - BADGE_ICON) // 2, BADGE_ICON, BADGE_ICON)
    paint_icon(painter, place, icon, colour(tone))
    _paint_line(painter, badge.adjusted(GAP + BADGE_ICON + TIGHT, 0, 0, 0), text, painter.font(), tone)
    return badge.left()


def _shown_part(card: PassageCard, width: int, lines: int) -> Span:
    """Of a sentence that is too long, as much as fits around the first marked word."""
    text, end = card.text, _end_that_fits(card, 0, width, lines)
    if end == len(text) or not card.marked or card.marked[0][1] + AFTER_WORD <= end:
        return 0, end
    word = card.marked[0][0]
    earliest = max(0, word - end * 3 // 4, min(word - end // 2, len(text) - end * 9 // 10))
    pause = PAUSE.search(text, earliest, word)
    start = pause.end() if pause else text.find(" ", earliest, word) + 1 or earliest
    return start, _end_that_fits(card, start, width, lines)


def _end_that_fits(card: PassageCard, start: int, width: int, lines: int) -> int:
    end = min(len(card.text), start + lines * width // NARROWEST_LETTER + 1)
    while end > start + 1 and (layout := _lay_out(card, (start, end), width)).lineCount() > lines:
        last = max(start + 1, min(start + layout.lineAt(lines).textStart(), end) - 1)
        space = card.text.rfind(" ", max(start + 1, last - LONGEST_WORD), last + 1)
        end = space if space > 0 else last
    return end


def _lay_out(card: PassageCard, shown: Span, width: int) -> QTextLayout:
    start, end = shown
    opening, words = "…" if start else "", card.text[start:end].replace("\n", " ")
    text = opening + (words.rstrip(" ,;:") + "…" if end < len(card.text) else words)
    slanted, highlighted = QTextCharFormat(), QTextCharFormat()
    slanted.setFontItalic(True)
    highlighted.setBackground(colour("warning_soft"))

    def units(offset: int) -> int:
        """Qt counts in UTF-16."""
        return len(text[: len(opening) + min(max(offset, start), end) - start].encode("utf-16-le", "replace")) // 2

    ranges = []
    for spans, style in ((card.italics, slanted), (card.marked, highlighted)):
        for first, last in (span for span in spans if span[0] < end and span[1] > start):
            ranges.append(part := QTextLayout.FormatRange())
            part.start, part.length, part.format = units(first), units(last) - units(first), style
    layout, pitch = QTextLayout(text, serif_font(TYPE_SIZE)), _pitch()
    layout.setFormats(ranges)
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        line.setPosition(QPointF(0, line.lineNumber() * pitch))
    layout.endLayout()
    return layout
