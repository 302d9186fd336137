"""The Compare page: a concept's rate in each group, and the ticked groups side by side."""

import html
from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QPainter, QResizeEvent
from PySide6.QtWidgets import QStackedWidget, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from engines.concepts.rates import INTERVAL, PER_WORDS, Rate
from widgets.concepts.bars import Drawn, paint_interval
from widgets.concepts.passage_list import PassageList
from widgets.parts.buttons import Button, IconButton
from widgets.parts.elided_label import ElidedLabel
from widgets.parts.layout import STRETCH, PageView, column, label, search_field, strong_label, toolbar
from widgets.parts.style import chooser, counted, on_key, plain_tip
from widgets.parts.switch import OrEmpty
from widgets.parts.tables import Column, Index, Table
from widgets.parts.tokens import GAP, MARGIN, TIGHT, TITLE_TYPE

MOST_COLUMNS = 3
# In pixels. On a narrower page the rates and the columns take turns.
WIDE, RATES_WIDTH = 1000, 340
EXPLANATION = f"Clear passages in {PER_WORDS:,} words, with {INTERVAL:.0%} intervals."
SECOND = "warning"


class Rates(NamedTuple):
    name: str
    rate: Rate
    other_rate: Rate | None


class GroupColumn(QWidget):
    passages_wanted = Signal(str)  # those with this companion, or all

    def __init__(self) -> None:
        super().__init__()
        self._companions: Sequence[str] = ()
        self.name = ElidedLabel()
        self.name.setFont(strong_label(factor=TITLE_TYPE).font())
        self.company = label(tone="muted", wrap=True)
        self.company.setTextFormat(Qt.TextFormat.RichText)
        self.company.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.company.setContentsMargins(0, 0, MARGIN, 0)
        flags = Qt.TextInteractionFlag
        self.company.setTextInteractionFlags(flags.LinksAccessibleByMouse | flags.LinksAccessibleByKeyboard)
        self.company.setToolTip(
            "These words keep the concept company here more than elsewhere. Click for the passages."
        )
        self.company.linkActivated.connect(lambda link: self.passages_wanted.emit(["", *self._companions][int(link)]))
        self.list = PassageList(most_lines=7)
        self.list.set_placeholder("No clear passage here.")
        layout = column(self.name, self.company, self.list, stretch=self.list)
        layout.setSpacing(TIGHT + 2)
        self.setLayout(layout)

    def show_group(self, name: str, passages: int, companions: Sequence[str]) -> None:
        self._companions = companions
        self.name.setText(name)
        self.name.setToolTip(plain_tip(name))
        self.list.setAccessibleName(f"Definitions and typical passages: {name}")
        count, *words = (
            f'<a href="{number}" style="text-decoration: none">{html.escape(text)}</a>'
            for number, text in enumerate([counted(passages, "passage"), *companions])
        )
        self.company.setText(f"{count}, often with {', '.join(words)}" if words else count if passages else "")


class CompareView(PageView):
    compare_wanted = Signal()
    toggled = Signal(str)  # a group is to join the columns, or to leave them

    def __init__(self) -> None:
        super().__init__()
        self._ticked: Collection[str] = ()
        self._scale = 1.0
        self.query = search_field("A concept")
        self.other = search_field("A second concept")
        self.field = chooser("Compare by")
        self.field.setMinimumContentsLength(11)
        self.rates_button = Button("Rates", "chart-column", tip="Show the rates, and choose who stands side by side")
        self.rates_button.setCheckable(True)
        self.export_button = IconButton("download", "Export the comparison as a table", kind="plain")
        self.rates: Table[Rates] = Table("The concept's rate in each group. Space puts one side by side.", padding=11)
        self.rates.setItemDelegateForColumn(1, Drawn(self.rates, self._paint_rates))
        self.rates.contents.roles[Qt.ItemDataRole.ToolTipRole] = lambda row: plain_tip(f"{row.name}\n{_spoken(row)}")
        self.rates.setItemDelegateForColumn(0, _Ticks(self.rates, lambda name: name in self._ticked))
        self.legend = label(tone="muted", wrap=True)
        self.both_button = Button("", tip="List them in Find")
        self.columns = [GroupColumn() for _ in range(MOST_COLUMNS)]

        self._rates_side = QWidget()
        rates_layout = column(self.rates, self.legend, self.both_button, STRETCH)
        rates_layout.setStretch(0, 100)
        self._rates_side.setLayout(rates_layout)
        self._columns_side = QWidget()
        side_by_side = toolbar()
        for group in self.columns:
            side_by_side.addWidget(group, 1)
        self._columns_side.setLayout(side_by_side)
        self.groups = QWidget()
        sides = toolbar(self._rates_side, self._columns_side, stretch=self._columns_side)
        sides.setSpacing(MARGIN)
        self.groups.setLayout(sides)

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

        self.add_tools(self.query, self.other, label("by", "muted"), self.field, self.rates_button, self.export_button)
        self.add(self.content, stretch=self.content)
        for field in (self.query, self.other):
            field.returnPressed.connect(self.compare_wanted)
        self.other.textChanged.connect(lambda text: None if text else self.compare_wanted.emit())
        self.rates_button.toggled.connect(self._share_out)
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
        is_wide = self.width() >= WIDE
        self.rates_button.setVisible(not is_wide)
        self._rates_side.setVisible(is_wide or self.rates_button.isChecked())
        self._columns_side.setVisible(is_wide or not self.rates_button.isChecked())
        self._rates_side.setMinimumWidth(RATES_WIDTH if is_wide else 0)
        self._rates_side.setMaximumWidth(RATES_WIDTH if is_wide else self.maximumWidth())
        header = self.rates.horizontalHeader()
        self.rates.setMaximumHeight(header.sizeHint().height() + self.rates.verticalHeader().length() + MARGIN)
        header.resizeSection(1, RATES_WIDTH * 3 // 10 if is_wide else self.width() // 2)
        self._level_columns()

    def _level_columns(self) -> None:
        """So that the first cards stand in one row."""
        shown = self.columns[: max(1, len(self._ticked))]
        room = self.width() - 2 * MARGIN - (RATES_WIDTH + MARGIN if self.width() >= WIDE else 0)
        for group in shown:
            group.company.setMinimumHeight(0)
        height = max(group.company.heightForWidth(room // len(shown) - GAP) for group in shown)
        for group in shown:
            group.company.setMinimumHeight(max(height, 0))

    def _toggle(self, _: Index | None = None) -> None:
        if row := self.rates.current:
            self.toggled.emit(row.name)

    def _paint_rates(self, painter: QPainter, rect: QRect, row: Rates) -> None:
        lanes = [(rate, token) for rate, token in ((row.rate, "accent"), (row.other_rate, SECOND)) if rate]
        height = (rect.height() - GAP) // len(lanes)
        for number, (rate, token) in enumerate(lanes):
            lane = QRect(rect.left(), rect.top() + GAP // 2 + number * height, rect.width(), height)
            paint_interval(
                painter, lane, rate.low / self._scale, rate.rate / self._scale, rate.high / self._scale, token
            )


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
