"""Why a tag is suggested: a sentence, and the places and articles behind it."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QWidget

from engines.text.document import Span
from widgets.parts.buttons import Button
from widgets.parts.elided_label import ElidedLabel
from widgets.parts.icons import icon
from widgets.parts.layout import Card, column, heading_font, label, toolbar
from widgets.parts.style import on_key, plain_tip
from widgets.parts.tables import Column, Table
from widgets.parts.theme import colour
from widgets.parts.tokens import TIGHT


class Evidence(NamedTuple):
    """A place in this article, or another article."""

    text: str
    span: Span | None = None
    article: str | None = None


class ReasonsView(QWidget):
    """Its height doesn't depend on what it shows, so that the list above it keeps its size."""

    wanted = Signal(object)  # an Evidence

    def __init__(self) -> None:
        super().__init__()
        self.heading = ElidedLabel()
        self.heading.setProperty("tone", "muted")
        self.heading.setFont(heading_font(self.font()))
        self.back_button = Button("Back to the article", "arrow-left", "Escape", "flat")
        self.related_button = Button("Related articles", key="L", kind="flat", tip="Those that share this one's tags")
        self.related_button.setCheckable(True)
        self.sentence = label(wrap=True)
        self.sentence.setAccessibleName("Why this tag")
        self.sentence.setMinimumWidth(1)
        self.sentence.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.evidence: Table[Evidence] = Table("Places and articles", padding=5)
        self.evidence.setProperty("bare", True)
        self.evidence.setProperty("ruled", False)
        self.evidence.horizontalHeader().hide()
        self.evidence.setMinimumHeight(1)
        self.evidence.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.evidence.contents.roles = {
            Qt.ItemDataRole.ToolTipRole: lambda entry: plain_tip(entry.text),
            Qt.ItemDataRole.DecorationRole: lambda entry: icon("quote" if entry.span else "file-text", "muted"),
            Qt.ItemDataRole.ForegroundRole: _ink,
        }
        self.evidence.clicked.connect(self._open)
        on_key(self.evidence, "Return", self._open)
        self._card = Card(self.sentence, self.evidence, stretch=self.evidence)
        self._card.body.setSpacing(0)
        self._card.body.setContentsMargins(12, 9, 6, 2)
        heading = toolbar(self.heading, self.back_button, self.related_button, stretch=self.heading)
        layout = column(heading, self._card)
        layout.setSpacing(TIGHT // 2)
        self.setLayout(layout)
        self.back_button.hide()
        self.set_lines(3)

    def set_lines(self, lines: int) -> None:
        """Of evidence, beneath a sentence of one line."""
        row = self.evidence.verticalHeader().defaultSectionSize()
        self._card.setFixedHeight(self.fontMetrics().height() + lines * row + 22)

    def show_reason(self, heading: str, sentence: str, evidence: Sequence[Evidence]) -> None:
        self.heading.setText(heading)
        self.sentence.setText(sentence)
        if evidence != self.evidence.rows:
            self.evidence.fill(evidence, [Column("Place or article", lambda entry: entry.text)])

    def _open(self) -> None:
        if self.evidence.current:
            self.wanted.emit(self.evidence.current)


def _ink(entry: Evidence) -> QColor:
    return colour("accent" if entry.article else "muted")
