"""Why this number: a window's fraction, and the things that were counted for it."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QSizePolicy, QWidget

from engines.contours.landmarks import Instance
from widgets.parts.elided_label import ElidedLabel
from widgets.parts.layout import STRETCH, column, label, strong_label, toolbar
from widgets.parts.segmented import Segmented
from widgets.parts.style import plain_tip
from widgets.parts.tables import Column, Table

HINT = "Click a contour, or the text, to see what was counted there. Drag to select a longer stretch."


class Found(NamedTuple):
    instance: Instance
    words: str


COLUMNS: list[Column[Found]] = [
    Column("Sentence", lambda found: f"{found.instance.sentence + 1:,}", 9),
    Column("What was counted", lambda found: found.words),
    Column("Adds", lambda found: str(found.instance.amount), 6, is_number=True),
]


class WhyPanel(QWidget):
    unit_picked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.headline, self.detail, self.note = ElidedLabel(), ElidedLabel(), label(tone="muted", wrap=True)
        self.headline.setFont(strong_label().font())
        self.detail.setProperty("tone", "muted")
        self.units = Segmented("The numerator or the denominator, to list and mark in the text")
        self.units.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self.units.chosen.connect(self.unit_picked)
        self.table: Table[Found] = Table("What was counted", padding=7)
        self.table.setProperty("bare", True)
        self.table.contents.roles[Qt.ItemDataRole.ToolTipRole] = lambda found: plain_tip(found.words)
        self.table.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        words = column(self.headline, self.detail)
        words.setSpacing(1)
        layout = column(toolbar(words, self.units, stretch=words), self.table, self.note, STRETCH)
        layout.setStretchFactor(self.table, 1_000)
        layout.setSpacing(4)
        self.setLayout(layout)
        self.tell("", "")

    def tell(self, headline: str, detail: str, units: Sequence[str] = ()) -> None:
        """`units` name the numerator and the denominator. Whichever the user picked stays picked."""
        for line, text in ((self.headline, headline), (self.detail, detail)):
            line.setText(text)
            line.setToolTip(plain_tip(text) if text else "")
        picked = self.units.value
        self.units.fill({str(place): title for place, title in enumerate(units)})
        self.units.choose(picked)
        for widget in (self.units, self.table):
            widget.setVisible(bool(units))
        if not units:
            self.show_note("")

    def show_found(self, rows: Sequence[Found], otherwise: str) -> None:
        self.table.fill(rows, COLUMNS)
        self.table.set_placeholder(otherwise)

    def show_note(self, note: str) -> None:
        self.note.setText(note)
        self.note.setVisible(bool(note))
