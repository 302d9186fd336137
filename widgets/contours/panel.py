"""The view of one text: measures and a window, the contours, and why a number is what it is."""

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox, QScrollBar, QSlider, QSpinBox, QSplitter, QStackedWidget, QWidget

from engines.contours.windows import Windowing
from widgets.contours.chart import HEAT, OVERLAID, STACKED
from widgets.contours.measures import MeasurePicker
from widgets.contours.plot import ZOOM_STEP, ContourPlot
from widgets.contours.sentence_view import SentenceView
from widgets.contours.why import WhyPanel
from widgets.parts.buttons import Button, IconButton
from widgets.parts.chips import Chip
from widgets.parts.elided_label import ElidedLabel
from widgets.parts.layout import STRETCH, Card, PageView, column, scrolling, strong_label, toolbar
from widgets.parts.style import choose, chooser, on_key
from widgets.parts.switch import OrEmpty
from widgets.parts.tokens import GAP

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
LINES_FOR_BOTH = 48  # on a lower page, a sentence's parse takes the plot's room too


class ContourPanel(PageView):
    changed = Signal()
    extreme_wanted = Signal(int, int)  # 1 for a peak or -1 for a trough; 1 for the next or -1 for the one before

    def __init__(self, heading: QWidget) -> None:
        super().__init__()
        self.measures = MeasurePicker()
        self.form, self.kind = chooser("Kind of plot", FORMS), chooser("Kind of window", WINDOW_KINDS)
        self.form.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.kind.setMinimumContentsLength(10)
        self.counting = IconButton("sliders-horizontal", "What is counted", kind="plain")
        self.export = IconButton("download", "Export the figure or a table", kind="plain")
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.size_box = QSpinBox(minimum=1, maximum=LARGEST_SIZE)
        self.size_box.setKeyboardTracking(False)
        for widget in (self.slider, self.size_box):
            widget.setAccessibleName("Sentences in a window, or number of scaled windows")
        self.plot = ContourPlot()
        self.scroll_bar = QScrollBar(Qt.Orientation.Horizontal)
        self.scroll_bar.setAccessibleName("The part of the text in view")
        self.peak = Button("Peak", key="P", kind="flat", tip="Go to the highest peak, and then to the next highest")
        self.trough = Button("Trough", key="T", kind="flat", tip="Go to the lowest trough, and then to the next lowest")
        self.all_button = Button("Whole text", key="A", kind="flat", tip="The value that All texts has")
        self.place = ElidedLabel()
        self.place.setProperty("tone", "muted")
        self.zoom_in, self.zoom_out = IconButton("plus", "Zoom in", "+"), IconButton("minus", "Zoom out", "-")
        self.whole = IconButton("maximize-2", "Zoom out to the whole text", "0")
        self.why, self.sentence = WhyPanel(), SentenceView()
        self.details = QStackedWidget()
        self.check_button = Button("Check a sentence", "pencil", "C", "primary", "See its parse, and correct a count")
        self.back_button = IconButton("x", "Back to what was counted", "C")
        self.language = Chip("Language", "plain")
        self.sentence_place = ElidedLabel()
        self.sentence_place.setFont(strong_label().font())
        self.previous_button = IconButton("chevron-left", "Previous sentence", "Ctrl+Up")
        self.next_button = IconButton("chevron-right", "Next sentence", "Ctrl+Down")
        self.leave_button = Button("Leave out", "eye-off", tip="Count this sentence nowhere")
        self.edit_button = Button("Edit", "pencil", tip="Edit the text, or split or join sentences")
        self._sizes = [1]
        self._lay_out(heading)
        self._connect()
        self.show_windowing(Windowing())
        self.setFocusProxy(self.results)

    @property
    def shows_sentence(self) -> bool:
        return self.details.currentWidget() is self.sentence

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

    def _lay_out(self, heading: QWidget) -> None:
        self.plot.setProperty("bare", True)
        steps = self.peak, self.trough, self.all_button, self.place, self.zoom_in, self.zoom_out, self.whole
        (under_plot := toolbar(*steps, stretch=self.place)).setSpacing(0)
        scroller = scrolling(self.plot)
        upper = self._upper = Card(scroller, self.scroll_bar, under_plot, stretch=scroller)
        upper.body.setSpacing(0)
        upper.body.setContentsMargins(GAP, GAP // 2, GAP, GAP // 2)
        self._sentence_tools, self._why_tools = QWidget(), QWidget()
        self._why_tools.setLayout(toolbar(strong_label("Why this number"), STRETCH, self.language, self.check_button))
        tools = self.sentence_place, self.previous_button, self.next_button, self.leave_button, self.edit_button
        self._sentence_tools.setLayout(row := toolbar(*tools, self.back_button, stretch=self.sentence_place))
        row.setSpacing(GAP // 2)
        for view in (self.why, self.sentence):
            self.details.addWidget(view)
        lower = Card(self._why_tools, self._sentence_tools, self.details, stretch=self.details)
        lower.body.setContentsMargins(GAP + 4, GAP, GAP + 4, GAP // 2)
        self._splitter = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=GAP)
        for card in (upper, lower):
            card.setMinimumHeight(9 * self.fontMetrics().height())
            self._splitter.addWidget(card)
        content = QWidget()
        choices = toolbar(self.measures, self.form, self.kind, self.slider, self.size_box, stretch=self.slider)
        content.setLayout(column(choices, self._splitter, stretch=self._splitter))
        content.setFocusProxy(self.plot)
        self.results = OrEmpty(content, "chart-line")
        self.add_tools(heading, self.counting, self.export, stretch=heading)
        self.add(self.results, stretch=self.results)

    def share_room(self) -> None:
        """The heat map's rows need more than curves do, and a sentence's parse more than a list."""
        lower = 6_200 if self.shows_sentence else 1 if self.form.currentData() == HEAT else 4_800
        self._splitter.setSizes([10_000 - lower, lower])
        is_low = self.height() < LINES_FOR_BOTH * self.fontMetrics().height()
        self._upper.setVisible(not (self.shows_sentence and is_low))
        self.results.content.setFocusProxy(self.sentence.scroller if self.shows_sentence else self.plot)
        self._sentence_tools.setVisible(self.shows_sentence)
        self._why_tools.setVisible(not self.shows_sentence)

    def _connect(self) -> None:
        for signal in (self.measures.changed, self.form.activated, self.kind.activated, self.size_box.valueChanged):
            signal.connect(self.changed)
        self.form.activated.connect(self.share_room)
        self.details.currentChanged.connect(self.share_room)
        on_key(self.plot, "A", self.all_button.click)
        for widget in (self.plot, self.sentence.scroller):
            on_key(widget, "C", self._turn_lower)
        for button in (self.check_button, self.back_button):
            button.clicked.connect(self._turn_lower)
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

    def _turn_lower(self) -> None:
        self.details.setCurrentWidget(self.why if self.shows_sentence else self.sentence)
        self.results.content.setFocus()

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
        for button in (self.peak, self.trough, self.all_button, self.zoom_in):
            button.setEnabled(bool(chart.series))
        self.measures.show_as_all(self.form.currentData() == HEAT)
