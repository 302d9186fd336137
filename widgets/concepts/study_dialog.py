"""The paper's study in three steps: tagging, blind rating, and results."""

from collections.abc import Mapping

from PySide6.QtWidgets import QLineEdit, QVBoxLayout, QWidget

from engines.agreement import Accuracy
from engines.concepts.concept import RATINGS
from engines.concepts.study import Figures, MethodFigures
from widgets.parts.rating_page import RatersDialog, RatingPage, decimal, text_box
from widgets.parts.style import button, counted, plain_label, row
from widgets.parts.tables import Column, Table

TAG_HELP = "Name up to five concepts without which this passage can't be understood. Separate them with commas."
SCOPE = (
    "The passages were drawn at random, and the methods knew only each concept's name. Judgements from the Concepts "
    "workspace are left out: they were made on passages that Lectern chose, and would flatter it. The figures hold "
    "for pairs like these, about half of which a tagger proposed, and not for all passages."
)


class StudyDialog(RatersDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "Test the methods on your corpus")
        self.passage = text_box()
        self.tags = QLineEdit(placeholderText="Leave this empty to pass the passage over")
        self.tags.setAccessibleName("The concepts in this passage")
        self.next_button = button("Save and go on", "Enter")
        self.tagged = plain_label()
        tagging = QWidget()
        tagging.setFocusProxy(self.tags)
        tag_layout = QVBoxLayout(tagging)
        tag_layout.addWidget(self.passage, 1)
        tag_layout.addWidget(plain_label(TAG_HELP))
        tag_layout.addLayout(row(self.tags, self.next_button, stretch=self.tags))
        tag_layout.addWidget(self.tagged)

        self.rating = RatingPage(RATINGS)

        self.table: Table[MethodFigures] = Table("Each method's precision, recall and F1", padding=6)
        self.summary = plain_label()
        result_layout = QVBoxLayout(self.results)
        result_layout.addWidget(self.summary)
        result_layout.addWidget(self.table, 1)
        result_layout.addWidget(plain_label(SCOPE))

        self.steps.addTab(tagging, "1. &Tag")
        self.steps.addTab(self.rating, "2. &Rate")
        self.steps.addTab(self.results, "3. Re&sults")
        self.next_button.setAutoDefault(False)

    def show_figures(self, figures: Figures | None, titles: Mapping[str, str]) -> None:
        columns: list[Column[MethodFigures]] = [
            Column("Method", lambda method: titles[method.method]),
            Column("Precision / recall / F1", lambda method: _three(method.overall), 21),
            Column("With the word", lambda method: _three(method.with_word), 19),
            Column("Without the word", lambda method: _three(method.without_word), 19),
        ]
        self.table.fill(figures.methods if figures else [], columns)
        self.summary.setText(_summary(figures) if figures else "")


def _summary(figures: Figures) -> str:
    first = figures.methods[0]
    agreement = "needs two raters" if figures.agreement is None else decimal(figures.agreement)
    return (
        f"{counted(figures.pairs, 'pair')} rated by {counted(figures.raters, 'rater')}: {first.with_word.items:,} with "
        f"the word, {first.without_word.items:,} without, and {figures.ties:,} tied and left out.\n"
        f"Agreement (Gwet's AC1): {agreement}. Reuse of the passage's own words: "
        f"{decimal(figures.reuse_in_tagging)} in tagging, {decimal(figures.reuse_in_rating)} in rating."
    )


def _three(accuracy: Accuracy) -> str:
    return " / ".join(map(decimal, (accuracy.precision, accuracy.recall, accuracy.f1)))
