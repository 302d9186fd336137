"""The page of many texts: how they are grouped, their mean contours, and the tables behind those."""

import math
from collections.abc import Mapping, Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QFormLayout,
    QFrame,
    QMenu,
    QScrollArea,
    QSpinBox,
    QSplitter,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from engines.contours.groups import POINTS, Comparison
from engines.contours.windows import Windowing
from widgets.contours.group_plot import GroupPlot
from widgets.contours.text_list import TextList
from widgets.parts.notice import Notice
from widgets.parts.style import button, choose, chooser, counted, on_key, plain_label, plain_tip, row
from widgets.parts.tables import Column, Table

ALL_MEASURES = EACH_TEXT = ""
LINING_UP = [
    ("sliding", "Sliding", f"Each text's sliding contour is stretched to {POINTS} points, so short texts take part"),
    (
        "scaled",
        "Scaled, as in the paper",
        "Each text is cut into this many parts, and needs as many sentences",
    ),
]
EFFECT_TIP = "g: how many standard deviations a group's mean lies above or below that of all other texts (Hedges' g)."
EXPLAINED_TIP = "Explained: the share of the variation between texts that their groups account for (omega squared)."
GROUPS_AS_COLUMNS = 12
OF_GROUPS_ONLY = ("Explained", "Texts", "95% interval", "SD", "g")


def figure_of(value: float) -> str:
    """Formats a number with three significant digits and no exponent."""
    if math.isnan(value):
        return "–"
    return f"{value:.{min(4, max(0, 2 - math.floor(math.log10(abs(value) or 1))))}f}"


class GroupPanel(QWidget):
    regrouped = Signal()

    def __init__(self, measures: Mapping[str, str]) -> None:
        """`measures` gives each column's title, by its field name."""
        super().__init__()
        self._titles = list(measures.values())
        self.field = chooser("Group the texts by")
        entries = [(name, title, "") for name, title in measures.items()]
        self.measure = chooser("Measure", [(ALL_MEASURES, "All measures", ""), *entries])
        self.advanced_button = button("Advanced", "How texts of different lengths are lined up")
        self.advanced_button.setCheckable(True)
        self.export_button = button("Export", "Save the figure, or its numbers")
        self.export_menu = QMenu(self)
        self.export_button.setMenu(self.export_menu)
        self.kind = chooser("Kind of window", LINING_UP)
        self.size_box = QSpinBox(minimum=1, maximum=1_000)
        self.size_box.setKeyboardTracking(False)
        self.size_box.setAccessibleName("Sentences in a window, or number of scaled windows")
        self.notice = Notice()
        self.plot = GroupPlot()
        self.caption = plain_label()
        self.means: Table[int] = Table("Means of the groups", padding=4)
        self.means.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        self.means.setHorizontalScrollMode(Table.ScrollMode.ScrollPerPixel)
        self.group = chooser("Group whose texts are listed")
        self.open_button = button("Open its contour", "Show this text's own curve, and the counts behind it (Enter)")
        self.texts = TextList("Texts, highest first")
        self.left_out = TextList("Texts that were left out")
        self.tables = QTabWidget(documentMode=True)
        self.tables.setAccessibleName("Tables")
        self._lay_out()

        self.field.activated.connect(self.regrouped)
        self.kind.activated.connect(self._change_kind)
        self.size_box.valueChanged.connect(self.regrouped)
        self.plot.measure_chosen.connect(self.choose_measure)
        on_key(self.plot, "Escape", lambda: self.choose_measure(None))
        self.setFocusProxy(self.plot)

    def _lay_out(self) -> None:
        form = QFormLayout()
        form.addRow("Group by", row(self.field, self.advanced_button, stretch=self.field))
        form.addRow("Windows", row(self.kind, self.size_box, stretch=self.kind))
        form.addRow("Measure", row(self.measure, self.export_button, stretch=self.measure))
        form.setRowVisible(1, False)
        self.advanced_button.toggled.connect(partial(form.setRowVisible, 1))
        self.scroller = QScrollArea(widgetResizable=True)
        self.scroller.setFrameShape(QFrame.Shape.NoFrame)
        self.scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.scroller.setWidget(self.plot)
        self.texts_tab = QWidget()
        listing = QVBoxLayout(self.texts_tab)
        listing.setContentsMargins(0, 4, 0, 0)
        listing.addLayout(row(self.group, self.open_button, stretch=self.group))
        listing.addWidget(self.texts)
        for page, title in ((self.means, "Means"), (self.texts_tab, "Texts"), (self.left_out, "Left out")):
            self.tables.addTab(page, title)
        splitter = QSplitter(Qt.Orientation.Vertical)
        splitter.addWidget(self.scroller)
        splitter.addWidget(self.tables)
        splitter.setCollapsible(0, False)
        splitter.setSizes([6_600, 3_400])
        self.tables.currentChanged.connect(self._fit_tables)
        self._fit_tables()
        layout = QVBoxLayout(self)
        layout.addLayout(form)
        layout.addWidget(self.notice)
        layout.addWidget(self.plot.legend)
        layout.addWidget(splitter, 1)
        layout.addWidget(self.caption)

    def _fit_tables(self) -> None:
        """Reserves height only for the tab in view, so that a low window has room for the figure."""
        needed = self.tables.currentWidget().minimumSizeHint().height()
        self.tables.setMinimumHeight(self.tables.tabBar().sizeHint().height() + needed)

    @property
    def windowing(self) -> Windowing:
        return Windowing(self.size_box.value(), self.kind.currentData() == "scaled")

    @property
    def column(self) -> int | None:
        """The chosen measure's column, or None if all are shown."""
        return self.measure.currentIndex() - 1 if self.measure.currentIndex() else None

    def choose_measure(self, column: int | None) -> None:
        self.measure.setCurrentIndex(0 if column is None else column + 1)

    def show_windowing(self, windowing: Windowing) -> None:
        choose(self.kind, "scaled" if windowing.scaled else "sliding")
        self.size_box.blockSignals(True)
        self.size_box.setMinimum(2 if windowing.scaled else 1)
        self.size_box.setValue(windowing.size)
        self.size_box.blockSignals(False)
        self.size_box.setSuffix(" parts" if windowing.scaled else " sentences")

    def show_fields(self, sizes: Mapping[str, int], chosen: str | None) -> None:
        self.field.clear()
        for name, size in sizes.items():
            self.field.addItem(f"{name} ({counted(size, 'group')})", name)
        self.field.addItem("Nothing: overlay single texts", EACH_TEXT)
        choose(self.field, chosen)

    def show_groups(self, names: Sequence[str]) -> None:
        self.group.clear()
        self.group.addItems(["All texts", *names])

    def show_means(self, names: Sequence[str], comparison: Comparison, columns: Sequence[int]) -> None:
        """Shows a row for each group or, if all measures are in view, for each measure, the most telling first."""
        groups, explained, column = comparison.groups, comparison.explained, self.column
        has_effects = self.field.currentData() != EACH_TEXT

        def effect(group: int, column: int) -> str:
            return "–" if math.isnan(size := groups[group].effect[column]) else f"{size:+.1f}"

        def mean_and_effect(group: int, column: int) -> str:
            mean = figure_of(groups[group].level.mean[column])
            return f"{mean} ({effect(group, column)})" if has_effects else mean

        def interval(group: int) -> str:
            level = groups[group].level.at(column or 0)
            return "–" if math.isnan(level["low"]) else f"{figure_of(level['low'])} to {figure_of(level['high'])}"

        if column is None:
            rows = sorted(columns, key=lambda column: 0 if math.isnan(explained[column]) else -explained[column])
            shown = [
                Column("Measure", self._titles.__getitem__, 26),
                Column("Explained", lambda c: "–" if math.isnan(explained[c]) else f"{explained[c]:.0%}", 10),
                *(
                    Column(f"{n} (g)" if has_effects else n, partial(mean_and_effect, g), 13)
                    for g, n in enumerate(names[:GROUPS_AS_COLUMNS])
                ),
            ]
            self.means.contents.roles[Qt.ItemDataRole.ToolTipRole] = lambda column: plain_tip(self._titles[column])
        else:
            rows = list(range(len(names)))
            shown = [
                Column("Group" if has_effects else "Text", names.__getitem__),
                Column("Texts", lambda group: f"{groups[group].level.texts[column]:,.0f}", 6),
                Column("Mean", lambda group: figure_of(groups[group].level.mean[column]), 7),
                Column("95% interval", interval, 15),
                Column("SD", lambda group: figure_of(groups[group].level.deviation[column]), 7),
                Column("g", lambda group: effect(group, column), 5),
            ]
            self.means.contents.roles[Qt.ItemDataRole.ToolTipRole] = lambda group: plain_tip(names[group])
        tip = f"{EFFECT_TIP}\n{EXPLAINED_TIP}" if column is None else EFFECT_TIP
        self.means.horizontalHeader().setToolTip(plain_tip(tip))
        self.means.fill(rows, [each for each in shown if has_effects or each.title not in OF_GROUPS_ONLY])

    def name_tabs(self, position: float | None, left_out: int) -> None:
        self.tables.setTabText(1, "Texts" if position is None else f"Texts at {position:.3g}%")
        self.tables.setTabEnabled(1, self.column is not None)
        self.tables.setTabText(2, f"Left out ({left_out:,})")
        self.tables.setTabVisible(2, bool(left_out))

    def _change_kind(self) -> None:
        self.show_windowing(Windowing(POINTS, scaled=True) if self.windowing.scaled else Windowing())
        self.regrouped.emit()
