"""The Browse page: the index of concepts or the list of topics, and beside it the entry that is selected."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFont, QResizeEvent
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem, QWidget

from widgets.concepts.bars import Drawn, paint_columns
from widgets.concepts.passage_list import PassageList
from widgets.parts.buttons import Button
from widgets.parts.chips import Chip, Flow
from widgets.parts.layout import PageView, column, label, search_field, toolbar
from widgets.parts.segmented import Segmented
from widgets.parts.strength import paint_strength
from widgets.parts.style import chooser, on_key, plain_tip
from widgets.parts.switch import OrEmpty
from widgets.parts.tables import Column, Index, Table
from widgets.parts.theme import serif_font
from widgets.parts.tokens import MARGIN

CONCEPTS, TOPICS = "concepts", "topics"
WORKS_IN_VIEW = 4
# In pixels: a narrower page shows only the names in the index.
WIDE = 940


class Weight(NamedTuple):
    """Of a concept or a topic in one work."""

    document: str
    label: str
    share: float  # of its greatest weight in any work
    passages: int


class Entry(NamedTuple):
    name: str
    passages: int
    heights: Sequence[float]  # its weight in each of the larger works, from 0 to 1
    chiefly: str  # whose it is
    related: Sequence[str]  # concepts, or a topic's words
    number: int  # its place in the index, or the topic's


class BrowseView(PageView):
    related_chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.kind = Segmented("What to browse", {CONCEPTS: "Concepts", TOPICS: "Topics"})
        self.query = search_field("Look up a word")
        orders = [("weight", "Weightiest first", "What these texts dwell on most"), ("name", "A to Z", "")]
        self.order = chooser("Order", orders)
        self.order.setMinimumContentsLength(13)
        self.table: Table[Entry] = Table("Index", padding=15)
        self.table.setItemDelegateForColumn(
            1, Drawn(self.table, lambda painter, rect, entry: paint_columns(painter, rect, entry.heights))
        )
        self.table.contents.roles[Qt.ItemDataRole.ToolTipRole] = lambda entry: plain_tip(
            f"{entry.name}\nChiefly in {entry.chiefly}\n{', '.join(entry.related)}"
        )
        self.table.setItemDelegateForColumn(0, _InFont(self.table, serif_font(1.1)))

        self.title = label(wrap=True)
        self.find_button = Button("Find", key="Return", kind="primary", tip="List all its passages")
        self.compare_button = Button("Compare", "columns-3", tip="Put it side by side, by author, work or period")
        self.related_label = label("See also", "muted")
        self.related = Flow(self.related_label)
        self.works: Table[Weight] = Table("Its weight in each work. Enter finds its passages there.", padding=6)
        self.works.setProperty("bare", True)
        self.works.setProperty("ruled", False)
        self.works.horizontalHeader().hide()
        self.works.setCursor(Qt.CursorShape.PointingHandCursor)
        self.works.setItemDelegateForColumn(
            1, Drawn(self.works, lambda painter, rect, weight: paint_strength(painter, rect, weight.share))
        )
        self.list = PassageList()

        self.detail = QWidget()
        heading = toolbar(self.title, self.compare_button, self.find_button, stretch=self.title)
        self.detail.setLayout(column(heading, self.related, self.works, self.list, stretch=self.list))
        both = QWidget()
        self._sides = toolbar(self.table, self.detail)
        self._sides.setSpacing(MARGIN)
        both.setLayout(self._sides)
        both.setFocusProxy(self.table)
        self.content = OrEmpty(both, "book-open")
        self.add_tools(self.kind, self.query, self.order, stretch=self.query)
        self.add(self.content, stretch=self.content)
        on_key(self.query, "Down", self.content.setFocus)
        self.setFocusProxy(self.query)

    def show_entries(self, entries: Sequence[Entry], row: int | None) -> None:
        is_index = self.kind.value == CONCEPTS
        columns: list[Column[Entry]] = [
            Column("Concept" if is_index else "Topic", lambda entry: entry.name, None),
            Column("In each work", lambda entry: f"Chiefly in {entry.chiefly}", 16, gives_way=True),
            Column("Chiefly in", lambda entry: entry.chiefly, 18, gives_way=True, is_muted=True),
            Column("With the word", lambda entry: f"{entry.passages:,}", 12, True, is_number=True, is_muted=True),
        ]
        self.table.fill(entries, columns if is_index else columns[:2])
        self.table.move_to(row)
        self.table.scrollTo(self.table.currentIndex(), Table.ScrollHint.PositionAtCenter)

    def show_entry(self, entry: Entry, weights: Sequence[Weight]) -> None:
        self.title.setFont(serif_font(1.6 if self.kind.value == CONCEPTS else 1.2))
        self.title.setText(entry.name)
        self.related_label.setText("See also" if self.kind.value == CONCEPTS else "Its words")
        chips = [Chip(name, "plain") for name in entry.related]
        for chip in chips:
            chip.clicked.connect(lambda _=False, name=chip.title: self.related_chosen.emit(name))
        self.related.fill([self.related_label, *chips])
        for previous, chip in zip([self.find_button, *chips], chips, strict=False):
            QWidget.setTabOrder(previous, chip)
        self.related.setVisible(bool(chips))
        columns: list[Column[Weight]] = [
            Column("Work", lambda weight: weight.label),
            Column("Weight", lambda weight: f"{weight.share:.0%}", 14),
            Column("Passages", lambda weight: f"{weight.passages:,}", 5, is_number=True, is_muted=True),
        ]
        self.works.fill(weights, columns)
        rows = min(len(weights), WORKS_IN_VIEW + 0.5)
        self.works.setFixedHeight(round(rows * self.works.verticalHeader().defaultSectionSize()) + 10)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._sides.setStretch(0, 11 if self.width() >= WIDE else 4)
        self._sides.setStretch(1, 10)


class _InFont(QStyledItemDelegate):
    def __init__(self, parent: QWidget, font: QFont) -> None:
        super().__init__(parent)
        self._font = font

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        option.font = self._font
