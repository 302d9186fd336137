"""The page that compares groups: what is compared, the plots, the tests, and the paragraph for a paper."""

from collections.abc import Mapping, Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QComboBox, QLabel, QMenu, QSpinBox, QWidget

from engines.contours.windows import Windowing
from widgets.contours.measures import MeasurePicker
from widgets.contours.plot_cards import PlotCards
from widgets.parts.buttons import Button, IconButton
from widgets.parts.chips import Chip, Flow
from widgets.parts.elided_label import ElidedLabel
from widgets.parts.layout import STRETCH, Card, PageView, column, label, scrolling, strong_label, toolbar
from widgets.parts.segmented import Segmented
from widgets.parts.style import choose, chooser, field_title, literal, plain_tip
from widgets.parts.switch import OrEmpty
from widgets.parts.tables import Column, Table
from widgets.parts.theme import serif_font

WHOLE, ALONG, OVER_TIME = "whole", "along", "time"
VIEWS = {WHOLE: "Whole texts", ALONG: "Along the text", OVER_TIME: "Over time"}
TESTS = [
    ("welch", "Test the means", "Welch's ANOVA, with Games-Howell tests of pairs"),
    ("kruskal", "Test the ranks", "Kruskal-Wallis, with Dunn's tests of pairs. For skewed values, or many equal ones"),
]
WINDOW_KINDS = [
    ("sliding", "Sliding window", "A fixed number of sentences, moving along the text"),
    ("scaled", "Equal parts", "Each text is cut into a fixed number of nearly equal parts"),
]
ROWS_IN_VIEW, WIDEST_DIGITS, ALWAYS_SHOWN = 8, 44, 3
LOWEST_PLOT = 17  # in lines, with its heading
COPY_KEY = "Ctrl+Shift+C"


class ResultTable(Table[Sequence[str]]):
    """As high as its rows, up to a limit, and each column as wide as its cells."""

    def __init__(self) -> None:
        self._of_groups = range(0)  # the columns with each group's mean or median
        super().__init__("Results of the tests", padding=10)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        self.setHorizontalScrollMode(Table.ScrollMode.ScrollPerPixel)
        self.horizontalHeader().setStretchLastSection(True)
        self.horizontalScrollBar().rangeChanged.connect(self._fit_height)
        self.contents.roles[Qt.ItemDataRole.ToolTipRole] = lambda row: plain_tip(f"{row[0]}\n{row[-1]}")

    def show_cells(self, header: Sequence[str], rows: Sequence[Sequence[str]], words_first: int) -> None:
        """The first columns and the last hold words, and the others numbers."""
        metrics = self.fontMetrics()
        self._of_groups = range(words_first, header.index("Texts") if "Texts" in header else 0)

        def column_at(place: int) -> Column[Sequence[str]]:
            widest = max(metrics.horizontalAdvance(row[place]) for row in (header, *rows))
            digits = min(widest // metrics.horizontalAdvance("0") + 2, WIDEST_DIGITS)
            is_number = words_first <= place < len(header) - 1
            indent = "   " if place == len(header) - 1 else ""
            is_detail = is_number and place < len(header) - ALWAYS_SHOWN
            return Column(
                indent + header[place], lambda row: indent + row[place], digits + len(indent), is_detail, is_number
            )

        self.fill(rows, [column_at(place) for place in range(len(header))])
        self._fit_height()

    def _give_way(self) -> None:
        """Where the room is short, the details go before p, the effect and the finding do. The exports have all."""
        widths = [self._room_for(each.width or 0) for each in self.contents.columns]
        excess = sum(widths) - self.viewport().width()
        for place, each in reversed(list(enumerate(self.contents.columns))):
            self.setColumnHidden(place, each.gives_way and excess > 0)
            excess -= widths[place] * each.gives_way
        if any(map(self.isColumnHidden, self._of_groups)):  # some of the groups would pass for all
            for place in self._of_groups:
                self.setColumnHidden(place, True)

    def _fit_height(self) -> None:
        bar = self.horizontalScrollBar()
        rows = min(len(self.rows), ROWS_IN_VIEW) * self.verticalHeader().defaultSectionSize()
        around = self.horizontalHeader().sizeHint().height() + 2 * self.frameWidth() + 2
        self.setFixedHeight(rows + around + (bar.sizeHint().height() if bar.maximum() else 0))


class CompareView(PageView):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.measures = MeasurePicker()
        self.field, self.learner = _field_box("Field that groups the texts"), _field_box("Field that names the learner")
        self.second = Chip("a second field", "add", icon="plus")
        self.second.setMenu(QMenu(self))
        self.within = ""
        self.views = Segmented("What is compared", VIEWS)
        self.test, self.kind = chooser("Test", TESTS), chooser("Kind of window", WINDOW_KINDS)
        for box in (self.test, self.kind):
            box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.size_box = QSpinBox(minimum=1, maximum=1_000)
        self.size_box.setKeyboardTracking(False)
        self.size_box.setAccessibleName("Sentences in a window, or number of parts")
        self.counting = IconButton("sliders-horizontal", "What is counted: word lists, what is left out, your check")
        self.export = Button("Export", "download", tip="The figure, the tables and the paragraph")
        self._by, self._for_each = label("by"), label("for each")
        choices = self.measures, self._by, self.field, self.second, self.views, self._for_each, self.learner
        flow = Flow(label("Compare"), *choices, self.test, self.kind, self.size_box, spacing=8)
        self.add_tools(flow, column(toolbar(self.counting, self.export), STRETCH), stretch=flow)

        self.cards = PlotCards()
        self.picked = ElidedLabel()
        self.higher_button = IconButton("chevron-up", "The next higher text", "Up")
        self.lower_button = IconButton("chevron-down", "The next lower text", "Down")
        self.open_button = Button("See its counts", "chart-line", "Return")
        self.picked_bar = QWidget()
        controls = self.higher_button, self.lower_button, self.open_button
        self.picked_bar.setLayout(toolbar(self.picked, *controls, stretch=self.picked))
        self.table = ResultTable()
        self.note, self.cautions = label(tone="muted", wrap=True), label(tone="warning", wrap=True)
        self.paragraph = QLabel(wordWrap=True, textFormat=Qt.TextFormat.RichText)
        self.paragraph.setFont(serif_font(1.08))
        self.paragraph.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.copy_button = Button("Copy", "copy", COPY_KEY, "primary", "Copy all of this, for your paper")
        self.paper = Card(toolbar(strong_label("For your paper"), STRETCH, self.copy_button), self.paragraph)
        results = QWidget()
        results.setLayout(
            column(self.cards, self.picked_bar, self.cautions, self.table, self.note, self.paper, STRETCH)
        )
        self.results = OrEmpty(scroller := scrolling(results), "chart-column")
        self.add(self.results, stretch=self.results)

        self.views.chosen.connect(self._show_choices)
        self.views.chosen.connect(lambda: scroller.verticalScrollBar().setValue(0))
        self.kind.currentIndexChanged.connect(self._show_choices)
        for signal in (self.measures.changed, self.views.chosen, self.size_box.valueChanged):
            signal.connect(self.changed)
        for box in (self.field, self.learner, self.test, self.kind):
            box.activated.connect(self.changed)
        self.second.removed.connect(lambda: self._split_by(""))
        self._show_choices()
        self.setFocusProxy(self.measures)

    @property
    def windowing(self) -> Windowing:
        return Windowing(self.size_box.value(), self.kind.currentData() == "scaled")

    def show_choices(self, view: str, test: str, windowing: Windowing) -> None:
        self.blockSignals(True)
        self.views.choose(view)
        choose(self.test, test)
        choose(self.kind, "scaled" if windowing.scaled else "sliding")
        self.size_box.setValue(windowing.size)
        self.blockSignals(False)
        self._show_choices()

    def show_fields(self, offered: Mapping[str, Sequence[str]], chosen: Mapping[str, str]) -> None:
        """Each is by role: "by", "learner" and "within"."""
        for role, box in (("by", self.field), ("learner", self.learner)):
            box.clear()
            for name in offered[role]:
                box.addItem(field_title(name), name)
            box.setMinimumContentsLength(max(map(len, offered[role]), default=7) + 1)
            choose(box, chosen[role])
            box.setPlaceholderText("No field")
            box.setEnabled(bool(offered[role]))
        menu = self.second.menu()
        menu.clear()
        for name in offered["within"]:
            menu.addAction(literal(field_title(name)), partial(self._split_by, name))
        self.within = chosen["within"]
        if self.within:
            menu.addAction("None", lambda: self._split_by(""))
        second, is_set = self.second, bool(self.within)
        second.tone, second.is_removable, second.icon_name = ("accent", True, "") if is_set else ("add", False, "plus")
        second.setText(literal(f"within each {self.within.replace('_', ' ')}" if is_set else "a second field"))
        second.setVisible(bool(offered["within"]))

    def resizeEvent(self, event: QResizeEvent) -> None:
        """The plots take about half of the page, so that the tests and the start of the paragraph are in view."""
        super().resizeEvent(event)
        self.cards.setFixedHeight(max(LOWEST_PLOT * self.fontMetrics().height(), int(0.46 * self.height())))

    def _split_by(self, field: str) -> None:
        self.within = field
        self.changed.emit()

    def _show_choices(self) -> None:
        view = self.views.value
        self._by.setText("over" if view == OVER_TIME else "by")
        self.field.setAccessibleName("Field that says when" if view == OVER_TIME else "Field that groups the texts")
        shown = {WHOLE: (self.test,), ALONG: (self.kind, self.size_box), OVER_TIME: (self._for_each, self.learner)}
        for own, widgets in shown.items():
            for widget in widgets:
                widget.setVisible(own == view)
        self.size_box.setSuffix(" parts" if self.windowing.scaled else " sentences")


def _field_box(name: str) -> QComboBox:
    box = chooser(name)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
    box.setMaximumWidth(box.fontMetrics().horizontalAdvance("0" * 22))
    return box
