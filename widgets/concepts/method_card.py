"""How passages are found: the method, how many it lists, and the settings of its topics."""

import math
from collections.abc import Iterable

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QFormLayout, QSlider, QSpinBox

from widgets.parts.buttons import Button
from widgets.parts.layout import STRETCH, Card, label, toolbar
from widgets.parts.style import chooser

# At its ends the slider lists a quarter as many, and four times as many, passages as in its middle.
STEPS_TO_DOUBLE, STEPS = 4, 8


class MethodCard(Card):
    changed = Signal()

    def __init__(self, methods: Iterable[tuple[str, str, str]], most_topics: int) -> None:
        form = QFormLayout()
        super().__init__(form)
        self.method = chooser("Method", methods)
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setRange(-STEPS, STEPS)
        self.slider.setPageStep(2)
        self.slider.setAccessibleName("From strict to generous")
        self.slider.setToolTip("Strict calls fewer passages clear, and fewer wrong ones. Generous misses fewer.")
        # The lowest value stands for "suited to the texts".
        self.topics = QSpinBox(minimum=1, maximum=most_topics)
        self.topics.setSpecialValueText("Suited to the texts")
        self.topics.setToolTip("More topics are narrower, and find fewer passages. A large corpus gets 150.")
        self.seed = QSpinBox(maximum=2**31 - 1)
        self.seed.setToolTip("Topics are learnt partly by chance. The same number gives the same topics.")
        for box, name in ((self.topics, "Topics"), (self.seed, "Random seed")):
            box.setAccessibleName(name)
            box.setKeyboardTracking(False)
        self.topics_button = Button("Choose…", tip="Choose which topics count toward this concept")
        self.word_classes = QCheckBox("Make topics of nouns, verbs, adjectives and adverbs only")
        self.word_classes.setToolTip("It takes minutes for a shelf of books.")
        self.provenance = label(tone="muted", wrap=True)

        form.addRow("Method", self.method)
        form.addRow("Clear passages", toolbar(label("Strict", "muted"), self.slider, label("Generous", "muted")))
        form.addRow("Topics", toolbar(self.topics, self.topics_button, STRETCH, label("Seed"), self.seed))
        form.addRow("", self.word_classes)
        form.addRow(self.provenance)
        controls = self.method.activated, self.slider.valueChanged, self.topics.valueChanged, self.seed.valueChanged
        for signal in (*controls, self.word_classes.clicked):
            signal.connect(self.changed)

    @property
    def topic_count(self) -> int | None:
        return None if self.topics.value() == self.topics.minimum() else self.topics.value()

    @property
    def generosity(self) -> float:
        return float(2 ** (self.slider.value() / STEPS_TO_DOUBLE))

    def set_generosity(self, generosity: float) -> None:
        self.slider.setValue(round(math.log2(generosity) * STEPS_TO_DOUBLE))
