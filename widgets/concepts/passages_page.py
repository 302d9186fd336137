"""The passages of a concept, and all that a reader does with one, by mouse or by key."""

import math
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QMenu, QPushButton, QSlider, QVBoxLayout, QWidget

from engines.concepts.concept import RATINGS, Answer, Judgement
from widgets.concepts.passage_list import PassageList
from widgets.parts.style import button, chooser, on_key, plain_label, row

SHOWN = [
    ("all", "All found", "Every passage where the concept seems to be present"),
    ("explicit", "Explicit", "Passages that hold the word"),
    ("implicit", "Implicit", "Passages that were found without the word"),
    ("unjudged", "Not yet judged", "Found passages that you have not judged"),
    ("judged", "Judged", "All that you have judged, present or not"),
    ("questions", "Teach Lectern", "Ten passages, likely and unlikely, from whose judging Lectern learns most"),
    ("both", "With both concepts", "Passages that also have the concept chosen under “Where it lives”"),
]
# At its ends the slider lists a quarter as many, and four times as many, passages as in its middle.
STEPS_TO_DOUBLE, STEPS = 4, 8


class PassagesPage(QWidget):
    judged = Signal(object)  # a Judgement, or None to take it back
    note_wanted = Signal()
    similar_wanted = Signal()
    example_wanted = Signal()
    undo_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.shown = chooser("Passages to show", SHOWN)
        self.shown.setMinimumContentsLength(14)
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setRange(-STEPS, STEPS)
        self.slider.setPageStep(2)
        self.slider.setAccessibleName("From strict to generous")
        self.slider.setToolTip("Strict lists fewer passages, and fewer wrong ones. Generous misses fewer.")
        self.summary = plain_label()
        self.list = PassageList()
        self.setFocusProxy(self.list)
        self.why = plain_label()
        self.why.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        self.why.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.buttons = [*self._judging_buttons(), self._more_button()]
        on_key(self.list, "U", self.undo_wanted.emit)

        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 6, 0, 0)
        strict, generous = plain_label("Strict", wrap=False), plain_label("Generous", wrap=False)
        layout.addLayout(row(self.shown, strict, self.slider, generous, stretch=self.slider))
        layout.addWidget(self.summary)
        layout.addWidget(self.list, 1)
        layout.addWidget(self.why)
        layout.addLayout(row(*self.buttons))
        self.show_why(None)

    @property
    def generosity(self) -> float:
        return float(2 ** (self.slider.value() / STEPS_TO_DOUBLE))

    def set_generosity(self, generosity: float) -> None:
        self.slider.setValue(round(math.log2(generosity) * STEPS_TO_DOUBLE))

    def show_why(self, why: str | None) -> None:
        """Shows why the selected passage was found. None means that no passage is selected."""
        self.why.setText(why or "")
        for made in self.buttons:
            made.setEnabled(why is not None)

    def _judging_buttons(self) -> list[QPushButton]:
        made = []
        for answer, key in ((Answer.PRESENT, "P"), (Answer.ABSENT, "A"), (Answer.UNSURE, "S")):
            judge = partial(self.judged.emit, Judgement(answer))
            made.append(button(f"{answer.capitalize()} ({key})", f"Judge the concept {answer} here, and move on"))
            made[-1].setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the list keeps the focus, so mouse and keys can be mixed
            made[-1].clicked.connect(lambda _=False, judge=judge: judge())
            on_key(self.list, key, judge)
        return made

    def _more_button(self) -> QPushButton:
        more = button("More", "Notes, similar passages, and the scale of 1 to 4")
        menu = QMenu(more)
        more.setMenu(menu)
        entries: list[tuple[str, str, Callable[[], None]]] = [
            ("Write a note…", "T", self.note_wanted.emit),
            ("More like this", "M", self.similar_wanted.emit),
            ("Use as an example of the concept", "E", self.example_wanted.emit),
            *(
                (f"Rate: {name.lower()}", str(n), partial(self.judged.emit, Judgement.rated(n)))
                for n, name in RATINGS.items()
            ),
            ("Take the judgement back", "0", partial(self.judged.emit, None)),
        ]
        for title, key, act in entries:
            menu.addAction(f"{title}\t{key}").triggered.connect(lambda _=False, act=act: act())
            on_key(self.list, key, act)
        return more
