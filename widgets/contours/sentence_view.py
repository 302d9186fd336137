"""One sentence: its parse, and its counts in boxes in which they are corrected."""

from collections.abc import Mapping

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtWidgets import QGridLayout, QScrollArea, QSpinBox, QWidget

from engines.contours.sentence_detail import SentenceDetail
from engines.contours.unit_names import LU_NOTES, SYNTACTIC_UNITS, unit_name
from widgets.contours.diagram import ParseDiagram
from widgets.parts.layout import column, label
from widgets.parts.style import choose, chooser, plain_tip, restyle

GREATEST_COUNT, ACROSS = 999_999, 4
HINT = "If a count is wrong, change it. Choose one to see what was counted."


class SentenceView(QWidget):
    """The seven counts of clauses and phrases each have a box. The last box is for any other count."""

    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.detail: SentenceDetail | None = None
        self.counts: dict[str, int] = {}  # as they stand in the boxes
        self.diagram = ParseDiagram()
        self.scroller = QScrollArea(widgetResizable=True)
        self.scroller.setAccessibleName("The sentence's parse. The arrow keys scroll it.")
        self.scroller.setProperty("bare", True)
        self.scroller.setWidget(self.diagram)
        self.diagram.setAutoFillBackground(False)
        self.scroller.setMinimumHeight(4 * self.fontMetrics().height())
        bar = self.scroller.verticalScrollBar()
        bar.rangeChanged.connect(lambda _, highest: bar.setValue(highest))  # the words are at the foot
        self.other = chooser("Another count")
        self.other.activated.connect(self._show_counts)
        self.boxes = {unit: self._box() for unit in SYNTACTIC_UNITS}
        self.other_box = self._box()
        self._names = {unit: label(wrap=True) for unit in SYNTACTIC_UNITS}
        self.counted = label(HINT, "muted", wrap=True)
        self.counted.setFixedHeight(2 * self.fontMetrics().lineSpacing() + 2)
        self.counted.setAlignment(Qt.AlignmentFlag.AlignTop)
        grid = QGridLayout()
        grid.setSpacing(4)
        pairs = [*((self._names[unit], box) for unit, box in self.boxes.items()), (self.other, self.other_box)]
        for place, (name, box) in enumerate(pairs):
            grid.addWidget(box, place // ACROSS, 2 * (place % ACROSS))
            grid.addWidget(name, place // ACROSS, 2 * (place % ACROSS) + 1)
            grid.setColumnStretch(2 * (place % ACROSS) + 1, 1)
        self.setLayout(column(self.scroller, grid, self.counted, stretch=self.scroller))

    @property
    def corrections(self) -> dict[str, int]:
        found = self.detail.found if self.detail else {}
        return {unit: count for unit, count in self.counts.items() if count != found[unit]}

    def show_sentence(self, detail: SentenceDetail | None) -> None:
        is_same = bool(detail and self.detail and detail.text == self.detail.text)
        self.detail, self.counts = detail, {**detail.found, **detail.corrected} if detail else {}
        self.diagram.show_words(detail.words if detail else [])
        chosen = self.other.currentData()
        self.other.clear()
        for unit in sorted(self.counts.keys() - self.boxes.keys(), key=lambda unit: (unit != "W", unit_name(unit))):
            self.other.addItem(unit_name(unit), unit)
        choose(self.other, chosen)
        if not is_same:
            self.scroller.horizontalScrollBar().setValue(0)
            self.counted.setText(HINT if detail else "")
        self._show_counts()

    def finish_typing(self) -> None:
        for box in self._all_boxes().values():
            box.interpretText()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusIn:
            self._explain(next((unit for unit, box in self._all_boxes().items() if box is watched), ""))
        # The wheel is for the diagram, and would change a count unnoticed.
        return event.type() == QEvent.Type.Wheel

    def _box(self) -> QSpinBox:
        box = QSpinBox(maximum=GREATEST_COUNT)
        box.setKeyboardTracking(False)
        box.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        box.setFixedWidth(self.fontMetrics().horizontalAdvance("0000") + 24)
        box.setStyleSheet("padding: 3px 0 3px 6px")
        box.installEventFilter(self)
        box.valueChanged.connect(lambda count: self._edit(box, count))
        return box

    def _all_boxes(self) -> Mapping[str, QSpinBox]:
        return {**self.boxes, self.other.currentData() or "W": self.other_box}

    def _edit(self, edited: QSpinBox, count: int) -> None:
        unit = next(unit for unit, box in self._all_boxes().items() if box is edited)
        self.counts[unit] = count
        self._show_counts()
        self._explain(unit)
        self.edited.emit()

    def _show_counts(self) -> None:
        for unit, box in self._all_boxes().items():
            box.blockSignals(True)
            if box.value() != self.counts.get(unit, 0):
                box.setValue(self.counts.get(unit, 0))
            box.blockSignals(False)
            box.setEnabled(unit in self.counts and not (self.detail and self.detail.is_left_out))
            box.setAccessibleName(f"Number of {unit_name(unit)}")
            box.setToolTip(plain_tip(f"{self._explanation(unit)}\n{LU_NOTES.get(unit, '')}".strip()))
        for unit, name in self._names.items():
            name.setText(unit_name(unit) + (" *" if unit in self.corrections else ""))
            restyle(name, "tone", "accent" if unit in self.corrections else "")

    def _explain(self, unit: str) -> None:
        self.counted.setText(f"{self._explanation(unit)} {LU_NOTES.get(unit, '')}".strip())

    def _explanation(self, unit: str) -> str:
        if not self.detail or unit not in self.detail.found:
            return ""
        words = " · ".join(f"“{_shortened(each)}”" for each in self.detail.counted.get(unit, ()))
        corrected = "* Corrected by you. " if unit in self.corrections else ""
        return f"{corrected}Lectern counts {self.detail.found[unit] or 'none'}{': ' + words if words else ''}."


def _shortened(words: str) -> str:
    each = words.split()
    return " ".join(each if len(each) <= 6 else [*each[:3], "…", *each[-2:]])
