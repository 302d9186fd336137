"""The view of one text: measures and a window, the contours, and why a number is what it is."""

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QFrame,
    QMenu,
    QScrollArea,
    QScrollBar,
    QSlider,
    QSpinBox,
    QSplitter,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from engines.contours.windows import Windowing
from widgets.contours.chart import HEAT, OVERLAID, STACKED
from widgets.contours.measures import Families, MeasurePicker
from widgets.contours.plot import ZOOM_STEP, ContourPlot
from widgets.contours.why import WhyPanel
from widgets.parts.notice import Notice
from widgets.parts.style import button, choose, chooser, on_key, plain_label, row

FORMS = [
    (STACKED, "Stacked", "A plot for each measure, in its own units"),
    (OVERLAID, "Overlaid", "All in one plot, as z-scores within this text"),
    (HEAT, "Heat map", "Every measure that this text allows, as z-scores in colour"),
]
WINDOW_KINDS = [
    ("sliding", "Sliding window", "A fixed number of sentences, moving along the text one sentence at a time"),
    ("scaled", "Scaled windows", "The text is cut into a fixed number of nearly equal parts, whatever its length"),
    ("overlapping", "Scaled, overlapping", "A fixed number of windows, each as long as it can be, one sentence apart"),
]
LARGEST_SIZE, SLIDER_STOPS = 1_000, 120


class ContourPanel(QWidget):
    changed = Signal()
    extreme_wanted = Signal(int, int)  # 1 for a peak or -1 for a trough; 1 for the next or -1 for the one before

    def __init__(self, families: Families) -> None:
        super().__init__()
        self.measures = MeasurePicker(families)
        self.form = chooser("Kind of plot", FORMS)
        self.counting = button("Counting", "Word lists, what is left out, and sentence breaks")
        self.export = button("Export", "The figure, or a table for R or a spreadsheet")
        for holder in (self.counting, self.export):
            holder.setMenu(QMenu(holder))
        self.kind = chooser("Kind of window", WINDOW_KINDS)
        self.kind.setMinimumContentsLength(11)
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.size_box = QSpinBox(minimum=1, maximum=LARGEST_SIZE)
        self.size_box.setKeyboardTracking(False)
        for widget in (self.slider, self.size_box):
            widget.setAccessibleName("Sentences in a window, or number of scaled windows")
        self.notice = Notice()
        self.plot = ContourPlot()
        self.scroll_bar = QScrollBar(Qt.Orientation.Horizontal)
        self.scroll_bar.setAccessibleName("The part of the text in view")
        self.peak = _tool("Peak", "Go to the highest peak, and then to the next highest (P)")
        self.trough = _tool("Trough", "Go to the lowest trough, and then to the next lowest (T)")
        self.place = plain_label(wrap=False)
        self.place.setMinimumWidth(1)
        self.zoom_in, self.zoom_out = _tool("+", "Zoom in, as the wheel does"), _tool("−", "Zoom out")
        self.whole = _tool("Whole text", "Zoom out to the whole text (0)")
        self.why = WhyPanel()
        self._sizes = [1]
        self._lay_out()
        self._connect()
        self.show_windowing(Windowing())
        self.setFocusProxy(self.plot)

    @property
    def windowing(self) -> Windowing:
        kind = self.kind.currentData()
        return Windowing(self.size_box.value(), kind != "sliding", kind == "overlapping")

    def show_windowing(self, windowing: Windowing) -> None:
        choose(self.kind, "overlapping" if windowing.overlapping else "scaled" if windowing.scaled else "sliding")
        self.size_box.setValue(windowing.size)
        self._follow_size()

    def fit_slider(self, sentences: int) -> None:
        """The slider's stops are closer together at small sizes, where each sentence matters."""
        self._sizes = np.unique(np.geomspace(1, np.clip(sentences, 2, LARGEST_SIZE), SLIDER_STOPS).round()).tolist()
        self._follow_size()

    def _lay_out(self) -> None:
        self._scroller = QScrollArea(widgetResizable=True)
        self._scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scroller.setFrameShape(QFrame.Shape.NoFrame)
        self._scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._scroller.setWidget(self.plot)
        upper = QWidget()
        column = QVBoxLayout(upper)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(2)
        column.addWidget(self._scroller, 1)
        column.addWidget(self.scroll_bar)
        tools = self.peak, self.trough, self.place, self.zoom_in, self.zoom_out, self.whole
        column.addLayout(row(*tools, stretch=self.place))
        self._splitter = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        for index, (widget, share) in enumerate(((upper, 3), (self.why, 1))):
            self._splitter.addWidget(widget)
            self._splitter.setStretchFactor(index, share)
        layout = self._layout = QVBoxLayout(self)
        layout.addLayout(row(self.measures, self.form, self.counting, self.export, stretch=self.measures))
        layout.addLayout(row(self.kind, self.slider, self.size_box, stretch=self.slider))
        layout.addWidget(self.notice)
        layout.addWidget(self._splitter, 1)

    def add_heading(self, heading: QWidget) -> None:
        self._layout.insertWidget(0, heading)

    def share_room(self) -> None:
        """The heat map's rows need more than curves do."""
        self._splitter.setSizes([10_000, 1] if self.form.currentData() == HEAT else [6_600, 3_400])

    def _connect(self) -> None:
        for signal in (self.measures.changed, self.form.activated, self.kind.activated, self.size_box.valueChanged):
            signal.connect(self.changed)
        self.form.activated.connect(self.share_room)
        self.kind.currentIndexChanged.connect(self._follow_size)
        self.size_box.valueChanged.connect(self._follow_size)
        self.slider.valueChanged.connect(lambda stop: self.size_box.setValue(int(self._sizes[stop])))
        self.plot.zoomed.connect(self._follow_zoom)
        self.scroll_bar.valueChanged.connect(lambda first: self.plot.show_stretch(first + 0.5, self._width_in_view))
        self.zoom_in.clicked.connect(lambda: self.plot.zoom(ZOOM_STEP**2))
        self.zoom_out.clicked.connect(lambda: self.plot.zoom(ZOOM_STEP**-2))
        self.whole.clicked.connect(lambda: self.plot.show_stretch(0, self.plot.chart.sentences))
        for tool, key, sign in ((self.peak, "P", 1), (self.trough, "T", -1)):
            tool.clicked.connect(lambda _=False, sign=sign: self.extreme_wanted.emit(sign, 1))
            on_key(self.plot, key, tool.click)
            on_key(self.plot, f"Shift+{key}", lambda sign=sign: self.extreme_wanted.emit(sign, -1))  # type: ignore[misc]
        self._follow_zoom()

    @property
    def _width_in_view(self) -> float:
        return float(np.ptp(self.plot.chart.in_view))

    def _follow_size(self) -> None:
        size = self.size_box.value()
        unit = "window" if self.windowing.scaled else "sentence"
        self.size_box.setSuffix(f" {unit}s" if size > 1 else f" {unit}")
        self.slider.blockSignals(True)
        self.slider.setMaximum(len(self._sizes) - 1)
        self.slider.setValue(int(np.searchsorted(self._sizes, size)))
        self.slider.blockSignals(False)

    def _follow_zoom(self) -> None:
        chart, width = self.plot.chart, self._width_in_view
        self.scroll_bar.blockSignals(True)
        self.scroll_bar.setRange(0, int(np.ceil(chart.sentences - width)))
        self.scroll_bar.setPageStep(round(width))
        self.scroll_bar.setSingleStep(max(1, round(width / 10)))
        self.scroll_bar.setValue(round(chart.in_view[0] - 0.5))
        self.scroll_bar.blockSignals(False)
        is_zoomed = bool(chart.series and chart.zoom)
        self.scroll_bar.setVisible(is_zoomed)
        for tool in (self.zoom_out, self.whole):
            tool.setEnabled(is_zoomed)
        for tool in (self.peak, self.trough, self.zoom_in):
            tool.setEnabled(bool(chart.series))
        self.measures.show_as_all(self.form.currentData() == HEAT)


def _tool(text: str, tip: str) -> QToolButton:
    tool = QToolButton()
    tool.setText(text)
    tool.setToolTip(tip)
    tool.setAccessibleName(text if text[0].isalpha() else tip)
    return tool
