"""The page that shows how the house uses its tags. Every mark on it stands for some articles."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QHeaderView, QSizePolicy, QWidget

from engines.keywords.tagsets.patterns import Finding, Patterns
from widgets.keywords.article_pane import ArticlePane, beside_pane
from widgets.keywords.timeline import TimelineTable
from widgets.parts.buttons import Button
from widgets.parts.chips import Chip, Flow
from widgets.parts.elided_label import ElidedLabel
from widgets.parts.layout import Card, PageView, column, label, strong_label, toolbar
from widgets.parts.notice import Notice
from widgets.parts.style import on_key, plain_tip
from widgets.parts.switch import OrEmpty
from widgets.parts.tables import Column, Table
from widgets.parts.tokens import GAP, TIGHT

NAME_DIGITS = 12  # with less room, a tag's figures give way
NO_DATES = "Give the articles a date or a year to see this."


class ListCard(Card):
    def __init__(self, title: str, table: QWidget) -> None:
        self.note = ElidedLabel()
        self.note.setProperty("tone", "muted")
        heading = column(strong_label(title), self.note)
        heading.setSpacing(0)
        heading.setContentsMargins(GAP + 1, 0, 0, 0)
        super().__init__(heading, table, stretch=table)
        self.body.setContentsMargins(TIGHT, GAP + 2, TIGHT, TIGHT)
        self.body.setSpacing(0)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def explain(self, note: str) -> None:
        self.note.setText(note)
        self.note.setToolTip(plain_tip(note))


class OverviewView(QWidget):
    marked = Signal(str, object)  # a title, and the ids of its articles

    def __init__(self) -> None:
        super().__init__()
        self.notice = Notice()
        self.notice.setProperty("banner", True)
        self.timeline = TimelineTable()
        self.timeline.set_placeholder(NO_DATES)
        self.rising, self.fading, self.together = map(self._findings, ("Rising", "Fading", "Often together"))
        self.together.verticalHeader().setDefaultSectionSize(2 * self.fontMetrics().lineSpacing() + GAP)
        self._tables = (self.timeline, self.rising, self.fading, self.together)
        self._cards = {table: ListCard(table.accessibleName(), table) for table in self._tables}
        self._few_title, self.too_few = label("Articles with", "muted"), Flow()
        self.review_button = Button("Review these", "tags", "R", "flat", "Go through these articles and their tags")
        self.pane = ArticlePane(self.review_button)
        self.timeline.cell_chosen.connect(self._mark_cell)
        for table in self._tables:
            on_key(table, "L", self.pane.enter)
            on_key(table, "Return", self.pane.enter)
        on_key(self.pane.articles, "Escape", self.setFocus)

        page = PageView()
        page.add_tools(self._few_title, self.too_few, stretch=self.too_few)
        lists = toolbar(*(self._cards[table] for table in self._tables[1:]))
        for place, share in enumerate((1, 1, 1)):
            lists.setStretch(place, share)
        page.add(self._cards[self.timeline], lists)
        page.body.setStretch(0, 4)
        page.body.setStretch(1, 3)
        filled = QWidget()
        filled.setLayout(beside_pane(page, self.pane))
        filled.setFocusProxy(self.timeline)
        self.content = OrEmpty(filled, "chart-column")
        layout = column(self.notice, self.content, stretch=self.content)
        layout.setSpacing(0)
        self.setLayout(layout)
        self.setFocusProxy(self.content)

    def show_patterns(self, found: Patterns) -> None:
        self.timeline.show_timelines(found.periods, found.timelines)
        self._cards[self.timeline].explain("The most used tags, and how many articles had them")
        for table, findings in ((self.rising, found.rising), (self.fading, found.fading)):
            _fill(table, findings, 11)
            table.set_placeholder("No clear change." if found.since else NO_DATES)
            self._cards[table].explain(f"Share before and since {found.since:%b %Y}" if found.since else "")
        _fill(self.together, found.together, 5)
        self.together.set_placeholder("No two tags share three articles yet.")
        self._cards[self.together].explain("Articles that have both")
        self.too_few.fill(map(self._chip, found.too_few))
        self._few_title.setText("Articles with" if found.too_few else "Every article has three tags or more.")
        self.content.show_content()
        if found.timelines:
            self.timeline.setCurrentIndex(self.timeline.contents.index(0, 0))

    def _findings(self, name: str) -> Table[Finding]:
        def mark() -> None:
            for finding in table.selected:
                self._mark(table, finding.name, finding.ids)

        table: Table[Finding] = Table(name, padding=8)
        table.setProperty("bare", True)
        table.setProperty("ruled", False)
        table.horizontalHeader().hide()
        table.contents.roles[Qt.ItemDataRole.ToolTipRole] = lambda finding: plain_tip(
            f"{finding.name}\n{finding.detail}"
        )
        table.selectionModel().selectionChanged.connect(mark)
        return table

    def _chip(self, finding: Finding) -> Chip:
        chip = Chip(f"{finding.name} · {finding.detail}", "plain")
        chip.clicked.connect(partial(self._mark, None, finding.name, finding.ids))
        return chip

    def _mark_cell(self) -> None:
        cell = self.timeline.selectedIndexes()[0]
        timeline, period = self.timeline.rows[cell.row()], cell.column() - 1
        if period < 0:
            self._mark(self.timeline, timeline.tag, [id_ for ids in timeline.ids for id_ in ids])
        else:
            self._mark(self.timeline, f"{timeline.tag}, {self.timeline.periods[period]}", timeline.ids[period])

    def _mark(self, source: QWidget | None, title: str, ids: Sequence[str], *_: object) -> None:
        """One mark is selected at a time."""
        for table in self._tables:
            if table is not source:
                table.move_to(None)
        self.marked.emit(title, ids)


def _fill(table: Table[Finding], findings: Sequence[Finding], digits: int) -> None:
    detail: Column[Finding] = Column("Share", lambda f: f.detail, digits, gives_way=True, is_number=True, is_muted=True)
    table.fill(findings, [Column("Tag", _name, NAME_DIGITS), detail])
    table.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)


def _name(finding: Finding) -> str:
    """Each tag of a pair has a line, or a long first one would hide the second."""
    return "\n+ ".join(finding.pair) or finding.name
