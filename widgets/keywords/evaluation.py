"""How good the suggestions are on the house's own articles."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox

from widgets.parts.buttons import Button
from widgets.parts.layout import STRETCH, Card, label, toolbar
from widgets.parts.notice import Notice
from widgets.parts.style import chooser, plain_tip
from widgets.parts.tables import Column, Table
from widgets.parts.tokens import GAP

Scores = Mapping[str, Any]
HELD_OUT = [
    ("some", "on a fifth of the archive", "Of the articles that have tags, and at most 500"),
    ("listed", "on the articles in the filter", "Lectern learns from the others"),
]
MEASURE_TITLES = {"P": "Right", "R": "Found", "F1": "F1"}
INVITATION = "Lectern hides the tags of some articles, learns from the others, and counts how many it then finds."
LEGEND = (
    "Among the first 5 or 10 suggestions. Right (precision): how many of them are the article's tags. "
    "Found (recall): how many of its tags they hold. F1 weighs both."
)


class EvaluationCard(Card):
    def __init__(self) -> None:
        self.notice, self.headline = Notice(), label(INVITATION, wrap=True)
        self.evaluate_button = Button("Test", "play", kind="primary")
        self.held_out = chooser("Which articles to test on", HELD_OUT)
        self.held_out.setMinimumContentsLength(22)
        self.in_text = QCheckBox("Count only tags that the text holds")
        self.export_button = Button("Export table…", "download", tip="Save the scores as a spreadsheet")
        self.table: Table[Scores] = Table("Scores of the methods")
        self.table.setProperty("bare", True)
        self.table.contents.roles[Qt.ItemDataRole.ToolTipRole] = lambda scores: plain_tip(scores["method"])
        self.notes = label(tone="muted", wrap=True)
        tools = toolbar(self.evaluate_button, self.held_out, self.in_text, STRETCH, self.export_button)
        items = (self.headline, tools, self.notice, self.table, self.notes)
        super().__init__(*items, title="How good are the suggestions?")
        self.show_scores([], ())

    @property
    def is_of_listed(self) -> bool:
        return bool(self.held_out.currentData() == "listed")

    def show_running(self, is_running: bool) -> None:
        self.evaluate_button.set_title("Stop" if is_running else "Test")
        self.evaluate_button.set_icon("x" if is_running else "play")
        if not self.table.rows:
            self.headline.setText("Testing. You can go on tagging." if is_running else INVITATION)

    def show_scores(self, rows: Sequence[Scores], measures: Sequence[str], notes: Sequence[str] = ()) -> None:
        columns: list[Column[Scores]] = [Column(_title(m), partial(_percent, m), 12, is_number=True) for m in measures]
        self.table.fill(rows, [Column("Method", lambda scores: scores["method"]), *columns])
        fit_height(self.table)
        self.notes.setText(" ".join([*notes, LEGEND]))
        for widget in (self.table, self.notes, self.export_button):
            widget.setVisible(bool(rows))


def fit_height(table: Table[Any]) -> None:
    rows, header = table.verticalHeader().length(), table.horizontalHeader().sizeHint().height()
    table.setFixedHeight(rows + header + 3 * GAP)


def _title(measure: str) -> str:
    name, _, cut = measure.partition("@")
    return f"{MEASURE_TITLES[name]} in {cut}"


def _percent(measure: str, scores: Scores) -> str:
    return f"{scores[measure]:.1%}"
