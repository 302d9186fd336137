"""How good the suggestions are: on held-out documents, and by the editor's decisions."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QVBoxLayout, QWidget

from widgets.keywords.plot import StepPlot
from widgets.parts.notice import Notice
from widgets.parts.style import button, chooser, plain_label, plain_tip, row
from widgets.parts.tables import Column, Table

Scores = Mapping[str, Any]
HELD_OUT = [
    ("some", "on a fifth of the archive", "Of the articles that have keywords, and at most 500"),
    ("listed", "on the listed articles", "Those that the search and the filters on the left leave"),
]
LEGEND = (
    "In percent, among the first 5 or 10 suggestions. P, precision: how many of them are the article's keywords. "
    "R, recall: how many of its keywords they find. F1 weighs both."
)


class EvaluationPage(QWidget):
    def __init__(self, periods: Iterable[str]) -> None:
        super().__init__()
        self.notice = Notice()
        self.held_out = chooser("Which articles to hold out", HELD_OUT)
        self.evaluate_button = button("Evaluate", "Score each method on tagged articles that it did not learn from")
        self.evaluate_button.setAutoDefault(True)
        self.export_button = button("Export table…", "Save the scores as a spreadsheet")
        self.table: Table[Scores] = Table("Scores of the methods")
        self.table.contents.roles[Qt.ItemDataRole.ToolTipRole] = lambda scores: plain_tip(scores["method"])
        self.notes = plain_label(LEGEND)
        self.share = plain_label()
        self.period = chooser("Period", ((name, f"By {name}", "") for name in periods))
        self.plot = StepPlot("Share of suggestions accepted over time")

        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 6, 0, 0)
        layout.addWidget(self.notice)
        layout.addLayout(row(self.evaluate_button, self.held_out, self.export_button, stretch=self.held_out))
        layout.addWidget(self.table, 3)
        layout.addWidget(self.notes)
        layout.addLayout(row(self.share, self.period, stretch=self.share))
        layout.addWidget(self.plot, 2)
        self.setFocusProxy(self.evaluate_button)

    @property
    def is_of_listed(self) -> bool:
        return bool(self.held_out.currentData() == "listed")

    def show_action(self, title: str, placeholder: str) -> None:
        self.evaluate_button.setText(title)
        self.table.set_placeholder(placeholder)

    def show_shares(self, percents: Mapping[str, float]) -> None:
        self.plot.draw(list(percents), list(percents.values()), "", "Accepted (%)", 100)
        self.plot.setVisible(len(percents) > 1)
        self.period.setVisible(bool(percents))

    def show_scores(self, rows: Sequence[Scores], measures: Sequence[str], notes: Sequence[str] = ()) -> None:
        columns: list[Column[Scores]] = [Column(name, partial(_percent, name), len(name) + 2) for name in measures]
        self.table.fill(rows, [Column("Method", lambda scores: scores["method"]), *columns])
        self.notes.setText(" ".join([*notes, LEGEND]))
        self.notes.setVisible(bool(rows))
        self.export_button.setEnabled(bool(rows))


def _percent(measure: str, scores: Scores) -> str:
    return f"{100 * scores[measure]:.1f}"
