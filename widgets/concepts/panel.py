"""The Concepts workspace's view: which concept, by which method, and the pages that show it."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFormLayout,
    QLineEdit,
    QSpinBox,
    QStackedWidget,
    QVBoxLayout,
    QWidget,
)

from widgets.concepts.concordance import Concordance
from widgets.concepts.distribution_page import DistributionPage
from widgets.concepts.passages_page import PassagesPage
from widgets.concepts.topics_page import TopicsPage
from widgets.parts.notice import Notice
from widgets.parts.style import button, chooser, plain_label, row

SPELLINGS_SHOWN = 4


class ConceptPanel(QWidget):
    search_wanted = Signal()

    def __init__(self, methods: Iterable[tuple[str, str, str]], most_topics: int) -> None:
        super().__init__()
        self.query = QLineEdit(placeholderText="A concept, such as liberty")
        self.saved = chooser("Concept")
        self.saved.setLineEdit(self.query)
        self.saved.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.saved.setCompleter(None)  # type: ignore[arg-type]  # or "free" would turn into a saved "freedom"
        self.saved.setToolTip("Type a word or a phrase and press Enter, or choose a saved concept")
        self.query.returnPressed.connect(self.search_wanted)
        self.saved.activated.connect(self.search_wanted)
        self.find_button = button("Find", "Find the passages where this concept is present (Enter)")
        self.find_button.clicked.connect(self.search_wanted)
        self.define_button = button("Define…", "Save the concept, with more words, a definition or words to exclude")
        self.advanced_button = button("Advanced", "The method and its settings")
        self.advanced_button.setCheckable(True)

        self.method = chooser("Concept method", methods)
        # The lowest value stands for "suited to the corpus".
        self.topics = QSpinBox(minimum=1, maximum=most_topics)
        self.topics.setSpecialValueText("Suited to the corpus")
        self.topics.setToolTip("More topics are narrower, and find fewer passages. A large corpus gets 150.")
        self.seed = QSpinBox(maximum=2**31 - 1)
        self.seed.setToolTip("Topics are learnt partly by chance. The same number gives the same topics.")
        self.word_classes = QCheckBox("Nouns, verbs, adjectives and adverbs only")
        self.word_classes.setToolTip("Learn topics from these words alone. It takes minutes for a shelf of books.")
        self.provenance = plain_label()
        advanced = QWidget()
        form = QFormLayout(advanced)
        form.setContentsMargins(0, 0, 0, 0)
        form.addRow("Method", self.method)
        form.addRow("Topics", self.topics)
        form.addRow("Random seed", self.seed)
        form.addRow(self.word_classes)
        form.addRow(self.provenance)
        advanced.hide()
        self.advanced_button.toggled.connect(advanced.setVisible)

        self.old_spellings = QCheckBox()
        self.old_spellings.hide()
        self.notice = Notice()
        self.passages = PassagesPage()
        self.concordance = Concordance()
        self.distribution = DistributionPage()
        self.topic_list = TopicsPage()
        self.pages = QStackedWidget()
        self._titled = {
            "Find": self.passages,
            "Browse": self.topic_list,
            "Compare": self.distribution,
            "Concordance": self.concordance,
        }
        for page in self._titled.values():
            self.pages.addWidget(page)

        layout = QVBoxLayout(self)
        layout.addLayout(
            row(self.saved, self.find_button, self.define_button, self.advanced_button, stretch=self.saved)
        )
        layout.addWidget(advanced)
        layout.addWidget(self.old_spellings)
        layout.addWidget(self.notice)
        layout.addWidget(self.pages, 1)
        self.setFocusProxy(self.saved)

    def show_page(self, title: str) -> None:
        self.pages.setCurrentWidget(self._titled[title])

    @property
    def topic_count(self) -> int | None:
        return None if self.topics.value() == self.topics.minimum() else self.topics.value()

    def show_old_spellings(self, spellings: Sequence[str]) -> None:
        """The switch is there only when the old texts have some."""
        further = f" and {len(spellings) - SPELLINGS_SHOWN} more" if len(spellings) > SPELLINGS_SHOWN else ""
        self.old_spellings.setText(f"With old spellings: {', '.join(spellings[:SPELLINGS_SHOWN])}{further}")
        self.old_spellings.setToolTip(f"Taken for your words, in old texts only: {', '.join(spellings)}")
        self.old_spellings.setVisible(bool(spellings))

    def show_saved(self, names: Sequence[str]) -> None:
        if list(names) != [self.saved.itemText(index) for index in range(self.saved.count())]:
            typed = self.query.text()
            self.saved.clear()
            self.saved.addItems(list(names))
            self.saved.setCurrentIndex(-1)
            self.query.setText(typed)
