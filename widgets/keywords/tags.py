"""The page on which the house's tags are browsed and cleaned up."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any, NamedTuple

from PySide6.QtCore import QItemSelection, QItemSelectionModel, Qt, Signal
from PySide6.QtWidgets import QAbstractItemView, QInputDialog, QStackedWidget, QWidget

from engines.keywords.tagsets.tagset import Duplicate, Tag
from engines.text.document import Summary
from engines.text.keys import search_key
from widgets.keywords.article_pane import ArticlePane, beside_pane, day_of
from widgets.keywords.unsent_button import UnsentButton
from widgets.parts.buttons import Button
from widgets.parts.chips import Flow
from widgets.parts.elided_label import ElidedLabel
from widgets.parts.layout import PageView, search_field, toolbar
from widgets.parts.style import chooser, on_key, plain_tip
from widgets.parts.switch import OrEmpty
from widgets.parts.tables import Column, Table, order_mark
from widgets.parts.tokens import GAP

MORE_USED, SPELLED_OUT, ABBREVIATED = "more used", "spelled out", "abbreviated"
KEPT_FORMS = (
    (MORE_USED, "Keep the more used name", ""),
    (SPELLED_OUT, "Keep full names", "Merge each abbreviation into its full name"),
    (ABBREVIATED, "Keep abbreviations", "Merge each full name into its abbreviation"),
)


class TagRow(NamedTuple):
    tag: Tag
    articles: Sequence[Summary]  # the latest first

    @property
    def last_used(self) -> str:
        return day_of(self.articles[0]) if self.articles else ""

    @property
    def note(self) -> str:
        state = "Blocked" if self.tag.is_blocked else "" if self.tag.is_member else "Not in your lists"
        also = f"also {', '.join(self.tag.alternatives)}" if self.tag.alternatives else ""
        return " · ".join(filter(None, [state, also]))


class Sortable(NamedTuple):
    column: Column[TagRow]
    key: Callable[[TagRow], Any]
    is_descending: bool  # when it is first sorted by


TAG_COLUMNS = {
    sortable.column.title: sortable
    for sortable in (
        Sortable(Column("Tag", lambda row: row.tag.name), lambda row: search_key(row.tag.name), False),
        Sortable(
            Column("Articles", lambda row: f"{len(row.articles):,}", 10, is_number=True),
            lambda row: len(row.articles),
            True,
        ),
        Sortable(
            Column("Last used", lambda row: row.last_used, 12, gives_way=True, is_muted=True),
            lambda row: row.last_used,
            True,
        ),
        Sortable(Column("Note", lambda row: row.note, gives_way=True, is_muted=True), lambda row: row.note, True),
    )
}


class TagsView(QWidget):
    sort_wanted = Signal(str)  # by the column with this title
    selection_changed = Signal()

    def __init__(self, kinds: Sequence[str]) -> None:
        super().__init__()
        page = PageView()
        self.notice, self.search = page.notice, search_field("Search the tags")
        self.shown = chooser("Which tags to show", ((name, name, "") for name in kinds))
        self.shown.setMinimumContentsLength(12)
        self.lists_button = Button("Lists", tip="Import a list of tags, or make one from the archive")
        self.export_button = Button("Export", tip="Save the tags, or the table of old and new names")
        self.lists_menu, self.export_menu = self.lists_button.add_menu(), self.export_button.add_menu()
        self.summary = ElidedLabel()
        self.summary.setProperty("tone", "muted")
        self.duplicates_button = Button("Find duplicates", "merge", "D", "flat")
        self.kept_form = chooser("Which name an abbreviated tag keeps", KEPT_FORMS)
        self.kept_form.setMinimumContentsLength(20)
        self.tags: Table[TagRow] = Table("Tags")
        self.tags.contents.roles[Qt.ItemDataRole.ToolTipRole] = lambda row: plain_tip(f"{row.tag.name}\n{row.note}")
        self.tags.horizontalHeader().setSectionsClickable(True)
        self.tags.horizontalHeader().sectionClicked.connect(lambda n: self.sort_wanted.emit(list(TAG_COLUMNS)[n]))
        self.duplicates: Table[Duplicate] = Table("Likely duplicates")
        self.duplicates.contents.roles[Qt.ItemDataRole.ToolTipRole] = lambda pair: plain_tip("\n".join(pair))
        self._tables = QStackedWidget()
        self.content = OrEmpty(self._tables, "tags")
        self.merge_button = Button("Merge", "merge", "M", "primary", "Make the selected tags one, on every article")
        self.swap_button = Button("Other way", key="O", tip="Merge the two, and keep the name on the left")
        self.apart_button = Button("Not duplicates", key="N", tip="Never offer these as duplicates again")
        self.rename_button = Button("Rename", key="E", tip="Give the tag another name, on every article")
        self.block_button = Button("Block", key="B", tip="Never suggest these tags, or allow them again")
        self.remove_button = Button("Remove", key="R", tip="Take these tags off every article")
        self.lacking_button = Button(
            "Find where it's missing", "sparkles", "F", "flat", "Go through the articles that probably lack it"
        )
        self.unsent_button = UnsentButton("plain")
        self.pane = ArticlePane(self.lacking_button)
        self._for_tags, self._for_pairs = (self.block_button, self.remove_button), (self.swap_button, self.apart_button)
        self._actions = Flow(self.merge_button, *self._for_pairs, self.rename_button, *self._for_tags, spacing=GAP)
        for table in (self.tags, self.duplicates):
            self._tables.addWidget(table)
            table.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
            table.selectionModel().selectionChanged.connect(self.selection_changed)
            on_key(table, "/", self.search.setFocus)
            on_key(table, "L", self.pane.enter)
        for widget, key in ((self.search, "Down"), (self.search, "Return"), (self.pane.articles, "Escape")):
            on_key(widget, key, self.setFocus)

        page.add_tools(self.search, self.shown, self.lists_button, self.export_button, stretch=self.search)
        heading = toolbar(self.summary, self.duplicates_button, self.kept_form, stretch=self.summary)
        foot = toolbar(self._actions, self.unsent_button, stretch=self._actions)
        page.add(heading, self.content, foot, stretch=self.content)
        self.setLayout(beside_pane(page, self.pane))
        self.setFocusProxy(self.content)
        self._turn_to(self.tags, "")

    @property
    def shows_duplicates(self) -> bool:
        return self._tables.currentWidget() is self.duplicates

    def show_tags(self, rows: Sequence[TagRow], order: tuple[str, bool], otherwise: str, wanted: str = "") -> None:
        """Selects the wanted tag, or else those that were selected, or else the row that has taken their place."""
        title, is_descending = order
        rows = sorted(rows, key=TAG_COLUMNS[title].key, reverse=is_descending)
        columns = [
            replace(each.column, title=name + (order_mark(is_descending) if name == title else ""))
            for name, each in TAG_COLUMNS.items()
        ]
        names = {wanted} if wanted else {row.tag.name for row in self.tags.selected}
        _refill(self.tags, rows, columns, [place for place, row in enumerate(rows) if row.tag.name in names])
        self._turn_to(self.tags, otherwise)

    def show_duplicates(self, pairs: Sequence[Duplicate], otherwise: str, uses: Callable[[str], int]) -> None:
        columns: list[Column[Duplicate]] = [
            Column("Merge", lambda pair: f"{pair.tag}  ({uses(pair.tag):,})"),
            Column("Into", lambda pair: f"{pair.of}  ({uses(pair.of):,})"),
            Column("Differs in", lambda pair: pair.reason, 18, gives_way=True, is_muted=True),
        ]
        selected = {frozenset(pair) for pair in self.duplicates.selected}  # whichever way round they are now
        _refill(self.duplicates, pairs, columns, [n for n, pair in enumerate(pairs) if frozenset(pair) in selected])
        self._turn_to(self.duplicates, otherwise)

    def forget_places(self) -> None:
        for table in (self.tags, self.duplicates):
            table.move_to(None)
            table.scrollToTop()

    def show_selection(self, count: int, is_blocked: bool) -> None:
        for button in (self.merge_button, self.apart_button, *self._for_tags):
            button.setEnabled(count > 0)
        for button in (self.rename_button, self.swap_button, self.lacking_button):
            button.setEnabled(count == 1)
        self.block_button.set_title("Unblock" if is_blocked else "Block")

    def ask_least_uses(self) -> int | None:
        question = "Take the tags that are on at least this many articles:"
        number, is_given = QInputDialog.getInt(self, "Make a list from the archive", question, 2, 1, 1_000_000)
        return number if is_given else None

    def ask_language(self, names: Sequence[str]) -> str | None:
        name, is_given = QInputDialog.getItem(
            self, "Import a list of tags", "Take the labels in:", names, editable=False
        )
        return name if is_given else None

    def _turn_to(self, table: Table[TagRow] | Table[Duplicate], otherwise: str) -> None:
        shown = self._tables.currentWidget()
        had_focus = shown is not None and shown.hasFocus()
        table.set_placeholder(otherwise)
        self._tables.setCurrentWidget(table)
        self._tables.setFocusProxy(table)
        if had_focus:
            table.setFocus()
        for button in (*self._for_tags, self.duplicates_button):
            button.setVisible(table is self.tags)
        for control in (*self._for_pairs, self.kept_form):
            control.setVisible(table is self.duplicates)
        self.selection_changed.emit()


def _refill(table: Table[Any], rows: Sequence[Any], columns: Sequence[Column[Any]], chosen: Sequence[int]) -> None:
    scrolled, before = table.verticalScrollBar().value(), table.selectionModel().selection()
    first = min((before.at(number).top() for number in range(before.count())), default=0)
    table.fill(rows, columns)
    table.move_to(min(chosen, default=min(first, len(rows) - 1)) if rows else None)
    selection = QItemSelection()
    # Neighbouring rows go in as one range, as Qt's time grows with the square of the number of ranges.
    for _, run in groupby(enumerate(chosen), lambda numbered: numbered[1] - numbered[0]):
        places = [place for _, place in run]
        selection.select(table.contents.index(places[0], 0), table.contents.index(places[-1], len(columns) - 1))
    table.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.Select)
    table.verticalScrollBar().setValue(scrolled)
    if table.currentIndex().row() != first:
        table.scrollTo(table.currentIndex())
