"""The pages that list words: Frequencies, Collocations and Keyness. Each shows a word's lines beside its table."""

from collections.abc import Mapping
from itertools import pairwise

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLineEdit, QSizePolicy, QSplitter, QWidget

from widgets.figures.figure import Figure
from widgets.library.filter_bar import FilterBar
from widgets.parts.buttons import Button
from widgets.parts.chips import Chip, Flow
from widgets.parts.elided_label import ElidedLabel
from widgets.parts.layout import Card, EmptyState, PageView, column, toolbar
from widgets.parts.segmented import Segmented
from widgets.parts.tokens import GAP
from widgets.words.controls import QueryField, choice, export_button, number_box, phrase, tick_box
from widgets.words.lines import LinesView
from widgets.words.word_table import Statistic, WordsTable

SIDE_BY_SIDE_FROM = 130  # in digits of width
FREQUENCY = Statistic("frequency", "Count", ",")
FREQUENCIES = (
    FREQUENCY,
    Statistic("per_million", "Per million", ",.1f", "How often it occurs in a million words"),
    Statistic("texts", "Texts", ",", "How many texts have it"),
    Statistic(
        "dispersion", "Unevenness", ".2f", "Gries's DP: 0 if it is spread as the texts' sizes are, near 1 if not"
    ),
)
SCORES = {
    "log_dice": Statistic(
        "log_dice", "logDice", ".2f", "How typical the pair is, up to about 14. Comparable across corpora"
    ),
    "mi": Statistic("mi", "MI", ".2f", "Mutual information. It favours rare words that occur nowhere else"),
    "t": Statistic("t", "t-score", ".2f", "It favours common pairs"),
    "log_likelihood": Statistic("log_likelihood", "Log-likelihood", ",.1f", "The evidence that it is no chance"),
}
BY_CHANCE = Statistic("expected", "Expected", ",.1f", "How often it would stand there by chance")
OVERALL = Statistic("corpus_frequency", "Overall", ",", "How often it occurs in all these texts", gives_way=True)
KEYNESS = (
    FREQUENCY,
    Statistic("per_million", "Per\nmillion", ",.0f", "Per million words, in the chosen texts"),
    Statistic("reference_per_million", "There, per\nmillion", ",.0f", "In the reference that they are compared with"),
    Statistic("log_likelihood", "Log-likelihood", ",.1f", "The evidence for a difference. From 15.1 on, p < .0001"),
    Statistic("log_ratio", "Log ratio", "+.2f", "The size of the difference. Each point doubles it"),
)
NEARBY, GRAMMAR = "nearby", "grammar"
REST, CHOSEN, GENERAL = "rest", "chosen", "general"
COMMONER, RARER = "commoner", "rarer"


class ListView(PageView):
    changed = Signal()  # what is to be counted

    def __init__(self, name: str, purpose: str) -> None:
        super().__init__()
        self._purpose = purpose
        self.units = Segmented("Count", {"forms": "Forms", "lemmas": "Lemmas"})
        self.units.setTabToolTip(1, "Count “is”, “are” and “was” together, as “be”")
        self.stop_words = tick_box("With stop words", "List words such as “the” and “of” too")
        self.fewest = number_box("Least count", 1, 999)
        self.counting = self.units, self.stop_words, phrase("At least", self.fewest, "times")
        self.export_button = export_button()
        self.controls = Flow(spacing=GAP + 4)

        self.table = WordsTable(name)
        self.table.set_placeholder("No word is left. Lower the least count, or let stop words in.")
        self.narrowing = QLineEdit(placeholderText="Find in the list", clearButtonEnabled=True)
        self.narrowing.setAccessibleName("Find in the list")
        self.narrowing.setMaximumWidth(self.fontMetrics().averageCharWidth() * 24)
        self.total = ElidedLabel("muted")
        self.lines = LinesView("Choose a word to see its lines.")
        self.search_button = Button("Open in Search", "search", tip="To sort or sample the lines, or see their spread")
        self.lines.footer.addWidget(self.search_button)
        listing, self._beside = QWidget(), QWidget()
        self.listing = column(self.table, toolbar(self.total, self.narrowing, stretch=self.total))
        self.beside = column(self.lines)
        listing.setLayout(self.listing)
        self._beside.setLayout(self.beside)
        self.result = QSplitter(childrenCollapsible=False, handleWidth=GAP + 2)
        for pane in listing, self._beside:
            pane.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
            self.result.addWidget(pane)
        self.result.setSizes([4_600, 5_400])
        self.empty = EmptyState(purpose, icon="whole-word")

        self.units.chosen.connect(self.changed)
        self.stop_words.clicked.connect(self.changed)
        self.fewest.valueChanged.connect(self.changed)
        self.narrowing.textChanged.connect(self.table.narrow)

    def lay_out(self, *controls: QWidget) -> None:
        self.controls.fill(controls)
        tools = toolbar(self.controls, self.export_button, stretch=self.controls)
        tools.setAlignment(self.export_button, Qt.AlignmentFlag.AlignTop)
        self.add(tools, self.empty, self.result, stretch=self.result)
        self.show_empty()

    def show_empty(self, sentence: str = "") -> None:
        self.empty.tell(sentence or self._purpose)
        self.empty.show()
        self.result.hide()
        self.export_button.setEnabled(False)

    def show_result(self, total: str) -> None:
        self.total.setText(total)
        self.total.setToolTip(total)
        self.empty.hide()
        self.result.show()
        self.export_button.setEnabled(True)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        is_wide = self.width() >= self.fontMetrics().horizontalAdvance("0" * SIDE_BY_SIDE_FROM)
        self.result.setOrientation(Qt.Orientation.Horizontal if is_wide else Qt.Orientation.Vertical)


class FrequenciesView(ListView):
    def __init__(self) -> None:
        super().__init__("Frequencies", "See which words and phrases are common, and how evenly they are spread.")
        lengths = [("1", "Single words", ""), *((str(words), f"Runs of {words} words", "") for words in range(2, 6))]
        self.length = choice("How many words", lengths)
        self.lay_out(self.length, *self.counting)
        self.setFocusProxy(self.length)


class CollocationsView(ListView):
    relation_chosen = Signal(str)

    def __init__(self, longest_span: int) -> None:
        super().__init__("Collocates", "See which words keep a word company, and what it does in its sentences.")
        self.query = QueryField("A word or a phrase, such as liberty")
        self.add_tools(self.query, stretch=self.query)
        self.kinds = Segmented("Kind of company", {NEARBY: "Nearby", GRAMMAR: "By grammar"})
        self.before, self.after = (number_box(f"Words {side}", 0, longest_span) for side in ("before", "after"))
        self.span = phrase(self.before, "before,", self.after, "after")
        self.score = choice("Score", ((name, f"By {score.title}", score.meaning) for name, score in SCORES.items()))
        self.relations = Flow()
        self.listing.insertWidget(0, self.relations)
        self.lay_out(self.kinds, self.span, self.score, *self.counting)
        self.setFocusProxy(self.query)
        self.kinds.chosen.connect(self.changed)
        self.before.valueChanged.connect(self.changed)
        self.after.valueChanged.connect(self.changed)

    def show_relations(self, titles: Mapping[str, str], current: str) -> None:
        had_focus, chips = any(chip.hasFocus() for chip in self.relations.widgets), {}
        for name, title in titles.items():
            chip = chips[name] = Chip(title, "accent", icon="check") if name == current else Chip(title, "plain")
            chip.clicked.connect(lambda _=False, name=name: self.relation_chosen.emit(name))
        self.relations.fill(chips.values())
        self.relations.setVisible(bool(titles))
        for earlier, later in pairwise([self.export_button, *chips.values()]):
            QWidget.setTabOrder(earlier, later)
        if had_focus and current in chips:
            chips[current].setFocus()


class KeynessView(ListView):
    def __init__(self) -> None:
        super().__init__("Key words", "See which words set some texts apart from others, or from general usage.")
        self.these, self.those = FilterBar("Choose texts"), FilterBar("Choose texts")
        self.these.button.setAccessibleName("Choose the texts to compare")
        self.those.button.setAccessibleName("Choose the texts to compare them with")
        references = {REST: "the other texts", CHOSEN: "chosen texts", GENERAL: "general usage"}
        self.reference = choice("What to compare with", ((name, title, "") for name, title in references.items()))
        self.everything = phrase("all texts")
        self.add_tools(Flow(phrase("Compare"), self.everything, self.these, phrase("with", self.reference), self.those))
        self.direction = Segmented("Which words", {COMMONER: "Commoner here", RARER: "Rarer here"})
        self.plot = Figure("Log-likelihood against log ratio")
        self._plot_card = Card(self.plot)
        self._plot_card.body.setContentsMargins(GAP, GAP, GAP, 2)
        self.beside.insertWidget(0, self._plot_card, 3)
        self.beside.setStretchFactor(self.lines, 2)
        self.export_menu = self.export_button.add_menu()
        self.lay_out(self.direction, *self.counting)
        self.result.setSizes([5_100, 4_900])
        self.setFocusProxy(self.these)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._plot_card.setVisible(self.result.orientation() == Qt.Orientation.Horizontal)
