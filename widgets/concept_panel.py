"""The Concepts workspace's view: a query, and the passages found for it."""

from collections.abc import Iterable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QFormLayout, QLineEdit, QSpinBox, QVBoxLayout, QWidget

from widgets.notice import Notice
from widgets.passage_list import PassageList
from widgets.style import button, chooser, plain_label, row

SHOWN = [
    ("all", "All passages", ""),
    ("explicit", "Explicit only", "Passages that hold the word"),
    ("implicit", "Implicit only", "Passages that don't hold the word, but have its topics"),
]


class ConceptPanel(QWidget):
    search_wanted = Signal()

    def __init__(self, methods: Iterable[tuple[str, str, str]], most_topics: int) -> None:
        super().__init__()
        self.query = QLineEdit(placeholderText="A concept, such as liberty", clearButtonEnabled=True)
        self.query.setAccessibleName("Concept")
        self.find_button = button("Find", "Find the passages where this concept is present (Enter)")
        self.query.returnPressed.connect(self.search_wanted)
        self.find_button.clicked.connect(self.search_wanted)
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
        advanced = QWidget()
        form = QFormLayout(advanced)
        form.setContentsMargins(0, 0, 0, 0)
        form.addRow("Method", self.method)
        form.addRow("Topics", self.topics)
        form.addRow("Random seed", self.seed)
        form.addRow(self.word_classes)
        advanced.hide()
        self.advanced_button.toggled.connect(advanced.setVisible)

        self.notice = Notice()
        self.summary = plain_label()
        self.shown = chooser("Passages to show", SHOWN)
        self.shown.setMinimumContentsLength(12)
        self.passages = PassageList()
        self.provenance = plain_label()
        self.advanced_button.toggled.connect(self.provenance.setVisible)
        self.provenance.hide()

        layout = QVBoxLayout(self)
        layout.addLayout(row(self.query, self.find_button, self.advanced_button, stretch=self.query))
        layout.addWidget(advanced)
        layout.addWidget(self.notice)
        layout.addLayout(row(self.summary, self.shown, stretch=self.summary))
        layout.addWidget(self.passages, 1)
        layout.addWidget(self.provenance)
        self.setFocusProxy(self.query)

    @property
    def topic_count(self) -> int | None:
        return None if self.topics.value() == self.topics.minimum() else self.topics.value()
