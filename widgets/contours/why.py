"""Why this number: a window's fraction, and the things that were counted for it."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QTabBar, QVBoxLayout, QWidget

from engines.contours.landmarks import Instance
from widgets.parts.style import plain_label, plain_tip, scaled_font
from widgets.parts.tables import Column, Table

HINT = (
    "Click a contour, or the text, to see what was counted there. Drag to select a longer stretch. "
    "Right-click in the text to split or join sentences."
)


class Found(NamedTuple):
    instance: Instance
    words: str


COLUMNS: list[Column[Found]] = [
    Column("Sentence", lambda found: f"{found.instance.sentence + 1:,}", 10),
    Column("What was counted", lambda found: found.words),
    Column("Adds", lambda found: str(found.instance.amount), 6),
]


class WhyPanel(QWidget):
    unit_picked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.headline, self.detail = plain_label(), plain_label()
        self.headline.setFont(scaled_font(self.font(), 1, bold=True))
        self.units = QTabBar(expanding=False, drawBase=False, elideMode=Qt.TextElideMode.ElideRight)
        self.units.setAccessibleName("The numerator or the denominator, to list and mark in the text")
        self.units.currentChanged.connect(self.unit_picked)
        self.table: Table[Found] = Table("What was counted", padding=4)
        self.table.contents.roles[Qt.ItemDataRole.ToolTipRole] = lambda found: plain_tip(found.words)
        self.table.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(2)
        for widget in (self.headline, self.detail, self.units):
            layout.addWidget(widget)
        layout.addWidget(self.table, 1)
        layout.addStretch()
        self.tell("", "")

    def tell(self, headline: str, detail: str, units: Sequence[str] = ()) -> None:
        """`units` name the numerator and the denominator. Whichever the user picked stays picked."""
        self.headline.setText(headline)
        self.detail.setText(detail)
        self.units.blockSignals(True)
        while self.units.count() != len(units):
            self.units.addTab("") if self.units.count() < len(units) else self.units.removeTab(len(units))
        for index, unit in enumerate(units):
            self.units.setTabText(index, unit)
        self.units.blockSignals(False)
        self.units.setVisible(bool(units))
        self.table.setVisible(bool(units))
        self._keep_lines_whole()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._keep_lines_whole()

    def show_found(self, rows: Sequence[Found], otherwise: str) -> None:
        self.table.fill(rows, COLUMNS)
        self.table.set_placeholder(otherwise)

    def _keep_lines_whole(self) -> None:
        """Sets the label's height, since a splitter doesn't ask a wrapped label how high it must be."""
        for label in (self.headline, self.detail):
            label.setMinimumHeight(0)
            label.setMinimumHeight(max(0, label.heightForWidth(self.width())))
