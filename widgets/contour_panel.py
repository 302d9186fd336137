"""The Contours workspace's view: a measure, a kind of window, and the curve."""

from collections.abc import Iterable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QSpinBox, QVBoxLayout, QWidget

from engines.contours.windows import Windowing
from widgets.contour_plot import ContourPlot
from widgets.notice import Notice
from widgets.style import choose, chooser, plain_label, row

WINDOW_KINDS = [
    ("sliding", "Sliding", "A window of a fixed number of sentences moves along the text, one sentence at a time"),
    ("scaled", "Scaled", "The text is cut into a fixed number of nearly equal parts, whatever its length"),
]


class ContourPanel(QWidget):
    changed = Signal()

    def __init__(self, measures: Iterable[tuple[str, str, str]]) -> None:
        super().__init__()
        self.measure = chooser("Measure", measures)
        self.kind = chooser("Kind of window", WINDOW_KINDS)
        self.size_box = QSpinBox(minimum=1, maximum=1_000)
        self.size_box.setKeyboardTracking(False)
        self.size_box.setAccessibleName("Sentences in a window, or number of scaled windows")
        self.notice = Notice()
        self.plot = ContourPlot()
        self.readout = plain_label()
        self.readout.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        self.show_windowing(Windowing())
        self.measure.activated.connect(self.changed)
        self.kind.activated.connect(self.changed)
        self.kind.currentIndexChanged.connect(self._name_the_size)
        self.size_box.valueChanged.connect(self.changed)

        layout = QVBoxLayout(self)
        layout.addLayout(row(plain_label("Measure", wrap=False), self.measure, stretch=self.measure))
        layout.addLayout(row(plain_label("Window", wrap=False), self.kind, self.size_box, stretch=self.kind))
        layout.addWidget(self.notice)
        layout.addWidget(self.plot, 1)
        layout.addWidget(self.readout)
        self.setFocusProxy(self.plot)

    @property
    def windowing(self) -> Windowing:
        return Windowing(self.size_box.value(), self.kind.currentData() == "scaled")

    def show_windowing(self, windowing: Windowing) -> None:
        choose(self.kind, "scaled" if windowing.scaled else "sliding")
        self.size_box.setValue(windowing.size)
        self._name_the_size()

    def _name_the_size(self) -> None:
        self.size_box.setSuffix(" windows" if self.windowing.scaled else " sentences")
