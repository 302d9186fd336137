"""Which words become keywords: each method's scores and choices, and the features that speak for and against."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QVBoxLayout, QWidget

from engines.keywords.outline.elements import ELEMENTS, SCOPES
from engines.structure.results import METHODS, Example, JudgedPaper, MethodScore, RatedScores, Sign, Trial
from widgets.parts.buttons import Button
from widgets.parts.layout import STRETCH, Card, PageView, label, strong_label, toolbar
from widgets.parts.rating_page import RatersDialog, RatingPage, decimal
from widgets.parts.style import chooser, counted, plain_label, plain_tip
from widgets.parts.switch import Switch
from widgets.parts.tables import Column, Table
from widgets.structure.grid import split, stacked

TIP = Qt.ItemDataRole.ToolTipRole
SCORE_COLUMNS: list[Column[MethodScore]] = [
    Column("Method", lambda score: METHODS[score.method][0]),
    Column("Picks that are right", lambda score: _percent(score.accuracy.precision), 16, is_number=True),
    Column("Words found", lambda score: _percent(score.accuracy.recall), 12, is_number=True),
    Column("Overall", lambda score: _percent(score.accuracy.f1), 9, is_number=True),
]
SCORE_HELP = (
    "Picks that are right (precision): the share of the words that it takes which are words of keywords.\n"
    "Words found (recall): the share of the words of keywords that it takes.\nOverall (F-measure): both in one figure."
)
WEIGHT: Column[Sign] = Column("Weight", lambda sign: f"{sign.weight:+.2f}".replace("-", "−"), 8, is_number=True)
EXAMPLE_COLUMNS: list[Column[Example]] = [
    Column("Examples, with the word in brackets", lambda example: example.context),
    Column("In a keyword", lambda example: "yes" if example.in_keywords else "no", 13),
]
OUTCOMES = {"Right": (True, True), "Wrong": (True, False), "Missed": (False, True)}  # chosen, and in a keyword
YES = 2
ANSWERS = {1: "No", YES: "Yes"}


def _percent(share: float | None) -> str:
    return "–" if share is None else f"{share:.0%}"


def _answer(trial: Trial) -> str:
    question = "Which words do authors take for their keywords?"
    if not trial.scores:
        return question
    best = max(trial.scores, key=lambda score: score.accuracy.f1 or 0).accuracy
    found, right = _percent(best.recall), _percent(best.precision)
    return f"{question} The best method finds {found} of them, and {right} of its picks are right."


def score_table() -> Table[MethodScore]:
    table: Table[MethodScore] = Table("Each method's precision, recall and F-measure")
    table.contents.roles[TIP] = lambda score: plain_tip(f"{METHODS[score.method][1]}.\n\n{SCORE_HELP}")
    return table


class WordsPanel(PageView):
    def __init__(self) -> None:
        super().__init__()
        self.scope = chooser("The part whose words are judged", [(s, ELEMENTS[s].title, "") for s in SCOPES])
        self.test_on = chooser("The papers to test on")
        self.test_on.setToolTip("The methods learn from the other listed papers")
        self.classes = plain_label()
        self.load_button = Button("Load thesaurus…", tip="A table of words and their class codes, or a SKOS file")
        self.remove_button = Button("Remove", tip="Go back to groups of words with similar meanings")
        self.answer = strong_label(wrap=True)
        self.scores = score_table()
        self.summary = label(tone="muted", wrap=True)
        self.papers: Table[JudgedPaper] = Table("The chosen method's words in each tested paper")
        self.papers.contents.roles[TIP] = self._words_tip
        self.speak_for: Table[Sign] = Table("Clues that speak for a word")
        self.speak_against: Table[Sign] = Table("Clues that speak against a word")
        self.examples: Table[Example] = Table("Examples of the chosen clue")
        self.examples.contents.roles[TIP] = lambda example: plain_tip(f"{example.context}\n{example.title}")
        self.export_button = Button("Export", "download", tip="Save the scores on all three parts for a spreadsheet")
        self.raters_button = Button("Check with raters…", tip="Score the methods against people's answers on a sample")
        self.scores.chosen.connect(self._list_papers)
        self._trial = Trial(0)

        methods = split((self.scores, 1), (stacked(self.summary, self.papers, stretch=self.papers), 1))
        signs = stacked(toolbar(self.speak_for, self.speak_against), stretch=self.speak_for)
        self.views = Switch("Methods or clues", {"Methods": methods, "Clues": split((signs, 3), (self.examples, 2))})
        for table in (self.speak_for, self.speak_against):
            table.contents.roles[TIP] = lambda sign: plain_tip(sign.description)
            table.chosen.connect(partial(self._list_examples, table))
        self.scope.setMinimumContentsLength(12)
        self.test_on.setMinimumContentsLength(16)
        self.advanced_button = Button("Advanced", "sliders-horizontal", kind="flat")
        self.advanced_button.setCheckable(True)
        advanced = Card(
            toolbar(label("Test on"), self.test_on, STRETCH, self.raters_button),
            toolbar(self.classes, self.remove_button, self.load_button, stretch=self.classes),
        )
        advanced.hide()
        self.advanced_button.toggled.connect(advanced.setVisible)
        self.add_tools(self.views.control, label("Words of"), self.scope, STRETCH)
        self.add_tools(self.advanced_button, self.export_button)
        self.add(advanced, self.answer, self.views, stretch=self.views)
        self.setFocusProxy(self.scope)
        self.show_splits([], None)
        self.show_classes("", False)
        self.show_trial(self._trial)

    def show_splits(self, splits: Sequence[tuple[str, str]], chosen: Sequence[str] | None) -> None:
        self.test_on.clear()
        self.test_on.addItem("a random half", None)
        for field, value in splits:
            self.test_on.addItem(f"{field}: {value}", [field, value])
            if [field, value] == chosen:
                self.test_on.setCurrentIndex(self.test_on.count() - 1)

    def show_classes(self, source: str, is_thesaurus: bool) -> None:
        self.classes.setText(f"Word classes: {source}" if source else "")
        self.remove_button.setVisible(is_thesaurus)

    def show_trial(self, trial: Trial) -> None:
        self._trial, method = trial, max(0, self.scores.currentIndex().row())
        self.answer.setText(_answer(trial))
        self.scores.fill(trial.scores, SCORE_COLUMNS)
        self.scores.move_to(method if trial.scores else None)
        self._list_papers()
        signs_for, against = [s for s in trial.signs if s.weight > 0], [s for s in trial.signs[::-1] if s.weight < 0]
        self.speak_for.fill(signs_for, [Column("For: the word…", lambda sign: sign.description), WEIGHT])
        self.speak_against.fill(against, [Column("Against: the word…", lambda sign: sign.description), WEIGHT])
        self.examples.fill([], EXAMPLE_COLUMNS)
        self.examples.set_placeholder("Choose a clue, to see examples." if trial.signs else "")
        self.export_button.setEnabled(bool(trial.scores))
        self.raters_button.setEnabled(bool(trial.scores))

    def _list_papers(self) -> None:
        trial, paper = self._trial, self.papers.currentIndex().row()
        counts = [Column(title, partial(self._count, title), 8, is_number=True) for title in OUTCOMES]
        self.papers.fill(trial.tested, [Column("Tested paper", lambda paper: paper.title), *counts])
        self.papers.move_to(paper if paper in range(len(trial.tested)) else None)
        self.summary.setText(
            f"Learnt from {counted(trial.training_papers, 'paper')}, tested on {len(trial.tested):,}. Choose one "
            "to read it: right words are green, wrong ones yellow and missed ones blue."
            if trial.scores
            else ""
        )

    def _forms(self, outcome: str, paper: JudgedPaper) -> list[str]:
        score = self.scores.current
        return [word.form for word in paper.with_outcome(score.method, *OUTCOMES[outcome])] if score else []

    def _count(self, outcome: str, paper: JudgedPaper) -> str:
        return f"{len(self._forms(outcome, paper)):,}"

    def _words_tip(self, paper: JudgedPaper) -> str:
        lines = [f"{outcome}: {', '.join(self._forms(outcome, paper)) or 'none'}" for outcome in OUTCOMES]
        return plain_tip("\n".join([paper.title, *lines]))

    def _list_examples(self, table: Table[Sign]) -> None:
        (self.speak_against if table is self.speak_for else self.speak_for).move_to(None)
        self.examples.fill(table.current.examples if table.current else [], EXAMPLE_COLUMNS)


class WordRatingDialog(RatersDialog):
    def __init__(self, parent: QWidget, scope: str) -> None:
        super().__init__(parent, f"Check with raters: {ELEMENTS[scope].title.lower()}")
        self.rating = RatingPage(ANSWERS)
        self.table = score_table()
        self.summary = plain_label()
        layout = QVBoxLayout(self.results)
        layout.addWidget(self.summary)
        layout.addWidget(self.table, 1)
        self.steps.addTab(self.rating, "1. &Rate")
        self.steps.addTab(self.results, "2. Re&sults")

    def show_scores(self, rated: RatedScores | None) -> None:
        self.table.fill(rated.scores if rated else [], SCORE_COLUMNS)
        self.summary.setText(_rated_summary(rated) if rated else "")


def _rated_summary(rated: RatedScores) -> str:
    agreement = "needs two raters" if rated.agreement is None else decimal(rated.agreement)
    return (
        f"{counted(rated.words, 'word')} rated by {counted(rated.raters, 'rater')}. The majority is the answer; "
        f"{rated.ties:,} tied and left out. Agreement (Gwet's AC1): {agreement}.\n"
        "Half of the sample are words of the authors' keywords, which is not their share of all words. "
        f"To make up for that, each wrong choice counts {rated.weight:.1f} times in the precision."
    )
