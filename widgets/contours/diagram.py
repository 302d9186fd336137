"""A sentence's parse: its words in a row, with an arc from each head to its dependent."""

from collections.abc import Sequence
from itertools import accumulate

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from engines.contours.sentence_detail import ParsedWord
from widgets.parts.style import scaled_font
from widgets.parts.theme import colour, serif_font

RELATIONS = {
    "nsubj": "subject", "csubj": "subject clause", "obj": "object", "iobj": "indirect object", "obl": "oblique",
    "ccomp": "object clause", "xcomp": "complement", "advcl": "adverbial clause", "acl": "clause", "advmod": "adverb",
    "acl:relcl": "relative clause", "amod": "adjective", "nmod": "modifier", "nmod:poss": "possessor",
    "nummod": "number", "appos": "apposition", "case": "case", "mark": "marker", "cop": "copula", "aux": "auxiliary",
    "conj": "conjunct", "cc": "conjunction", "compound:prt": "particle", "flat": "name", "expl": "expletive",
    "parataxis": "side by side", "dep": "unclear", "punct": "punctuation", "det": "determiner",
}  # fmt: skip
CLASSES = {
    "NOUN": "noun", "PROPN": "name", "PRON": "pron.", "VERB": "verb", "AUX": "aux.", "ADJ": "adj.", "ADV": "adv.",
    "ADP": "prep.", "DET": "det.", "CCONJ": "conj.", "SCONJ": "conj.", "NUM": "num.", "PART": "part.",
    "INTJ": "interj.",
}  # fmt: skip
CLAUSAL = frozenset({"csubj", "ccomp", "advcl", "acl", "parataxis"})
GAP, CORNER, ARROW = 14, 6, 3


def relation_name(relation: str) -> str:
    general = relation.partition(":")[0]
    return RELATIONS.get(relation) or RELATIONS.get(general, general)


class ParseDiagram(QWidget):
    """It is as large as the sentence needs, so it belongs in a scroll area. The arcs of clauses stand out."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("The sentence's parse")
        self.words: Sequence[ParsedWord] = []
        self._middles: list[float] = []
        self._levels: dict[int, int] = {}  # by dependent, how many arcs its own has to clear
        self._large, self._small = serif_font(1.1), scaled_font(self.font(), 0.8)
        self._step = QFontMetricsF(self._small).height() + 1

    def show_words(self, words: Sequence[ParsedWord]) -> None:
        self.words, self._levels = words, {}
        large, small = QFontMetricsF(self._large), QFontMetricsF(self._small)
        widths = [max(large.horizontalAdvance(w.form), small.horizontalAdvance(CLASSES.get(w.pos, ""))) for w in words]
        steps = [(before + own) / 2 + GAP for before, own in zip([0, *widths], widths, strict=False)]
        spans = {place: sorted((place, word.head)) for place, word in enumerate(words) if word.head != place}
        for place, (first, last) in sorted(spans.items(), key=lambda arc: arc[1][1] - arc[1][0]):
            crossed = [
                level for other, level in self._levels.items() if spans[other][0] < last and first < spans[other][1]
            ]
            self._levels[place] = max(crossed, default=0) + 1
            needed = small.horizontalAdvance(relation_name(words[place].relation)) + 2 * GAP
            steps[last] += max(0, needed - sum(steps[first + 1 : last + 1]))
        self._middles = list(accumulate(steps))
        height = (max(self._levels.values(), default=0) + 1) * self._step + large.height() + small.height() + 2
        self.setMinimumSize(QSize(int(self._middles[-1] + widths[-1] / 2 + GAP), int(height)) if words else QSize(0, 0))
        described = (
            f"{w.form}: {relation_name(w.relation)} of {words[w.head].form}" for w in map(words.__getitem__, spans)
        )
        self.setAccessibleDescription("; ".join(described))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        line, small_line = QFontMetricsF(self._large).height(), self._step
        base = (self.height() + self.minimumHeight()) / 2 - line - small_line
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for place, (word, middle) in enumerate(zip(self.words, self._middles, strict=True)):
                painter.setFont(self._large)
                painter.setPen(colour("accent" if word.head == place else "text"))
                _write(painter, QRectF(middle, base, 0, line), word.form)
                painter.setFont(self._small)
                painter.setPen(colour("muted"))
                _write(painter, QRectF(middle, base + line - 2, 0, small_line), CLASSES.get(word.pos, ""))
            for place in self._levels:
                self._paint_arc(painter, place, base)
            for place in self._levels:
                self._paint_name(painter, place, base)

    def _ends(self, place: int, base: float) -> tuple[float, float, float]:
        """Where the arc leaves the head, where it meets the dependent, and its top."""
        head, end = self._middles[self.words[place].head], self._middles[place]
        return head + (4 if end > head else -4), end, base - (self._levels[place] + 0.3) * self._step

    def _ink(self, place: int, otherwise: str) -> str:
        return "accent" if self.words[place].relation.partition(":")[0] in CLAUSAL else otherwise

    def _paint_arc(self, painter: QPainter, place: int, base: float) -> None:
        start, end, top = self._ends(place, base)
        turn, ink = CORNER if end > start else -CORNER, colour(self._ink(place, "outline"))
        arc = QPainterPath(QPointF(start, base))
        arc.lineTo(start, top + CORNER)
        arc.quadTo(start, top, start + turn, top)
        arc.lineTo(end - turn, top)
        arc.quadTo(end, top, end, top + CORNER)
        arc.lineTo(end, base - 1)
        painter.strokePath(arc, QPen(ink, 1.1))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(ink)
        painter.drawPolygon([QPointF(end, base + 1), QPointF(end - ARROW, base - 5), QPointF(end + ARROW, base - 5)])

    def _paint_name(self, painter: QPainter, place: int, base: float) -> None:
        start, end, top = self._ends(place, base)
        name = relation_name(self.words[place].relation)
        width = QFontMetricsF(self._small).horizontalAdvance(name) + 4
        room = QRectF((start + end - width) / 2, top - self._step / 2 + 1, width, self._step - 2)
        painter.fillRect(room, colour("surface"))
        painter.setPen(colour(self._ink(place, "muted")))
        _write(painter, room, name)


def _write(painter: QPainter, room: QRectF, text: str) -> None:
    painter.drawText(room, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, text)
