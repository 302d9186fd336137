"""The Compare page: a concept's rate in each group, and the ticked groups side by side."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QPainter, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QStackedWidget, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from engines.concepts.comparison import INTERVAL, PER_WORDS, Rate
from widgets.concepts.bars import Drawn, paint_interval
from widgets.concepts.passage_list import PassageList
from widgets.parts.buttons import Button
from widgets.parts.chips import Chip, Flow
from widgets.parts.elided_label import ElidedLabel
from widgets.parts.layout import STRETCH, PageView, column, label, search_field, strong_label, toolbar
from widgets.parts.style import chooser, counted, on_key, plain_tip
from widgets.parts.switch import OrEmpty
from widgets.parts.tables import Column, Index, Table
from widgets.parts.tokens import GAP, MARGIN, TITLE_TYPE

MOST_COLUMNS = 3
# In pixels. On a narrower page the rates stand above the columns.
WIDE, RATES_WIDTH = 1000, 330
RATES_IN_VIEW = 4.5
EXPLANATION = f"Clear passages in {PER_WORDS:,} words, with {INTERVAL:.0%} intervals."
SECOND = "warning"


class Rates(NamedTuple):
    name: str
    rate: Rate
    other_rate: Rate | None


class GroupColumn(QWidget):
    companion_chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.name = ElidedLabel()
        self.name.setFont(strong_label(factor=TITLE_TYPE).font())
        self.all_button = Button("", kind="flat", tip="List them in Find")
        self.companions = Flow(spacing=4)
        self.list = PassageList(most_lines=7)
        heading = toolbar(self.name, self.all_button, stretch=self.name)
        self.setLayout(column(heading, self.companions, self.list, stretch=self.list))

    def show_group(self, name: str, passages: int, companions: Sequence[str]) -> None:
        self.name.setText(name)
        self.name.setToolTip(plain_tip(name))
        self.list.setAccessibleName(f"Definitions and typical passages: {name}")
        self.list.set_placeholder("No clear passage here.")
        self.all_button.set_title(counted(passages, "passage"))
        self.all_button.setEnabled(passages > 0)
        chips = [Chip(word, "plain") for word in companions]
        for chip in chips:
            chip.setToolTip(plain_tip(f"“{chip.title}” keeps the concept company here more than elsewhere"))
            chip.clicked.connect(lambda _=False, word=chip.title: self.companion_chosen.emit(word))
        self.companions.fill([label("With", "muted"), *chips] if chips else [])
        for previous, chip in zip([self.all_button, *chips], chips, strict=False):
            QWidget.setTabOrder(previous, chip)


class CompareView(PageView):
    compare_wanted = Signal()
    toggled = Signal(str)  # a group is to join the columns, or to leave them

    def __init__(self) -> None:
        super().__init__()
        self._ticked: Collection[str] = ()
        self._scale = 1.0
        self.query = search_field("A concept")
        self.other = search_field("A second concept, if you like")
        self.field = chooser("Compare by")
        self.field.setMinimumContentsLength(11)
        self.export_button = Button("Export", "download", tip="Save the comparison as a table")
        self.rates: Table[Rates] = Table("The concept's rate in each group. Space puts one side by side.", padding=11)
        self.rates.setItemDelegateForColumn(1, Drawn(self.rates, self._paint_rates))
        self.rates.contents.roles[Qt.ItemDataRole.ToolTipRole] = lambda row: plain_tip(f"{row.name}\n{_spoken(row)}")
        self.rates.setItemDelegateForColumn(0, _Ticks(self.rates, lambda name: name in self._ticked))
        self.legend = label(tone="muted", wrap=True)
        self.both_button = Button("", tip="List them in Find")
        self.columns = [GroupColumn() for _ in range(MOST_COLUMNS)]

        self._rates_side = QWidget()
        self._rates_side.setLayout(column(self.rates, self.legend, self.both_button, stretch=self.rates))
        side_by_side = toolbar()
        side_by_side.setSpacing(GAP)
        for group in self.columns:
            side_by_side.addWidget(group, 1)
        self.groups = QWidget()
        self._sides = QBoxLayout(QBoxLayout.Direction.LeftToRight, self.groups)
        self._sides.setContentsMargins(0, 0, 0, 0)
        self._sides.setSpacing(MARGIN)
        self._sides.addWidget(self._rates_side)
        self._sides.addLayout(side_by_side, 1)
        self.groups.setFocusProxy(self.rates)

        self.back_button = Button("Back", "arrow-left", kind="flat")
        self.nearest_title = strong_label()
        self.nearest_list = PassageList("The passage, and the nearest to it elsewhere", most_lines=5)
        self.nearest = QWidget()
        heading = toolbar(self.back_button, self.nearest_title, STRETCH)
        self.nearest.setLayout(column(heading, self.nearest_list, stretch=self.nearest_list))
        self.nearest.setFocusProxy(self.nearest_list)
        self._views = QStackedWidget()
        self._views.addWidget(self.groups)
        self._views.addWidget(self.nearest)
        self.content = OrEmpty(self._views, "columns-3")

        self.add_tools(self.query, self.other, label("by", "muted"), self.field, self.export_button)
        self.add(self.content, stretch=self.content)
        for field in (self.query, self.other):
            field.returnPressed.connect(self.compare_wanted)
        self.other.textChanged.connect(lambda text: None if text else self.compare_wanted.emit())
        self.rates.clicked.connect(self._toggle)
        for key in ("Space", "Return"):
            on_key(self.rates, key, self._toggle)
        self.setFocusProxy(self.query)

    def turn_to(self, view: QWidget) -> None:
        self._views.setCurrentWidget(view)
        self._views.setFocusProxy(view)
        self.content.show_content()

    def show_rates(self, title: str, rows: Sequence[Rates], legend: str, both: int | None) -> None:
        rates = [rate for row in rows for rate in (row.rate, row.other_rate) if rate]
        # The interval of a very short text would squeeze all the others.
        self._scale = min(max(rate.high for rate in rates), 2 * max(rate.rate for rate in rates)) or 1.0
        columns: list[Column[Rates]] = [
            Column(title, lambda row: row.name),
            Column("", _spoken, 10),
            Column("Rate", lambda row: f"{row.rate.rate:.1f}", 5, is_number=True),
        ]
        self.rates.fill(rows, columns)
        self.legend.setText(f"{EXPLANATION} {legend}")
        self.both_button.set_title(f"{counted(both or 0, 'passage')} with both")
        self.both_button.setVisible(both is not None)
        self.both_button.setEnabled(bool(both))
        self._share_out()

    def show_ticked(self, names: Collection[str]) -> None:
        self._ticked = names
        self.rates.viewport().update()
        for number, group in enumerate(self.columns):
            group.setVisible(number < len(names))
        self._level_columns()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_out()

    def _share_out(self) -> None:
        is_wide, directions = self.width() >= WIDE, QBoxLayout.Direction
        self._sides.setDirection(directions.LeftToRight if is_wide else directions.TopToBottom)
        self._rates_side.setMaximumWidth(RATES_WIDTH if is_wide else self.maximumWidth())
        self._rates_side.setMinimumWidth(RATES_WIDTH if is_wide else 0)
        rows = len(self.rates.rows) if is_wide else min(len(self.rates.rows), RATES_IN_VIEW)
        height = round((rows + 1) * self.rates.verticalHeader().defaultSectionSize()) + 18
        self.rates.setMaximumHeight(height)
        self._sides.setAlignment(self._rates_side, Qt.AlignmentFlag.AlignTop)
        self.rates.horizontalHeader().resizeSection(1, RATES_WIDTH // 4 if is_wide else self.width() // 2)
        self._level_columns()

    def _level_columns(self) -> None:
        """So that the first cards stand in one row."""
        room = self.width() - 2 * MARGIN - (RATES_WIDTH + MARGIN if self.width() >= WIDE else 0)
        width = room // max(1, len(self._ticked)) - GAP
        height = max(group.companions.heightForWidth(width) for group in self.columns[: max(1, len(self._ticked))])
        for group in self.columns:
            group.companions.setFixedHeight(max(height, 0))

    def _toggle(self, _: Index | None = None) -> None:
        if row := self.rates.current:
            self.toggled.emit(row.name)

    def _paint_rates(self, painter: QPainter, rect: QRect, row: Rates) -> None:
        lanes = [(rate, token) for rate, token in ((row.rate, "accent"), (row.other_rate, SECOND)) if rate]
        height = (rect.height() - GAP) // len(lanes)
        for number, (rate, token) in enumerate(lanes):
            lane = QRect(rect.left(), rect.top() + GAP // 2 + number * height, rect.width(), height)
            paint_interval(painter, lane, *(value / self._scale for value in (rate.low, rate.rate, rate.high)), token)


class _Ticks(QStyledItemDelegate):
    def __init__(self, parent: QWidget, is_ticked: Callable[[str], bool]) -> None:
        super().__init__(parent)
        self._is_ticked = is_ticked

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        option.features |= QStyleOptionViewItem.ViewItemFeature.HasCheckIndicator
        option.checkState = Qt.CheckState.Checked if self._is_ticked(index.data()) else Qt.CheckState.Unchecked


def _spoken(row: Rates) -> str:
    return "\n".join(
        f"{rate.rate:.1f} ({rate.low:.1f} to {rate.high:.1f}): "
        f"{counted(rate.passages, 'passage')} in {rate.words:,} words"
        for rate in (row.rate, row.other_rate)
        if rate
    )
