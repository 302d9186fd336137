"""What the reader decides about counting in all texts: word lists, the span, and what is left out."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtWidgets import QFileDialog, QInputDialog, QMenu

from engines.contours.measures import MEASURES
from engines.contours.units import FRAGMENT
from engines.contours.word_lists import WORD_LISTS
from engines.text.document import Kind
from widgets.parts.list_dialog import ListDialog
from widgets.parts.tables import Column
from workbench.operations.contours import counting_rules
from workbench.project.file import Project
from workbench.ui.contours.checking import Check
from workbench.ui.parts.failures import report_in
from workbench.ui.parts.lists import ListPresenter
from workbench.ui.parts.page import Page

LEAVING_OUT = {
    Kind.QUOTATION: "Leave out &quotations",
    Kind.TABLE: "Leave out &tables",
    Kind.NOTE: "Leave out &notes",
    FRAGMENT: "Leave out &fragments without a verb, such as addresses and greetings",
}
LISTS_PURPOSE = (
    "Any list of your own, in any language, becomes a measure: the share of a text's words that are on it. Five other "
    "measures need an English list whose licence keeps it out of Lectern. A list is a text or CSV file with a word on "
    "each line. Load it once, and the project keeps it."
)


class ListState(NamedTuple):
    name: str  # empty in the row that adds a list
    title: str
    measure: str
    state: str


class CountingMenu:
    def __init__(self, page: Page, menu: QMenu) -> None:
        self._page, self._opened = page, page.opened
        menu.addAction("&Check the counts of 50 sentences…", self.check)
        menu.addSeparator()
        menu.addAction("&Word lists…", self.show_lists)
        menu.addAction("&Span of the moving type-token ratio…", self._ask_for_span)
        menu.addSeparator()
        self.leaving_out = {kind: menu.addAction(title) for kind, title in LEAVING_OUT.items()}
        for kind, action in self.leaving_out.items():
            action.setCheckable(True)
            action.triggered.connect(lambda is_left_out, kind=kind: self.leave_out(kind, is_left_out))
        menu.aboutToShow.connect(self._tick_what_is_left_out)

    def check(self) -> None:
        Check(self._opened, self._page.view)

    def show_lists(self) -> None:
        def load(rows: list[ListState]) -> None:
            kinds = "Lists (*.txt *.csv *.tsv);;All files (*)"
            if file := QFileDialog.getOpenFileName(dialog, "Load a word list", "", kinds)[0]:
                listing.change(partial(counting_rules.load_list, project, rows[0].name or Path(file).stem, Path(file)))

        def remove(rows: list[ListState]) -> None:
            if rows[0].name:
                listing.change(partial(counting_rules.load_list, project, rows[0].name, None))

        project = self._opened.project
        columns: list[Column[ListState]] = [
            Column("List", lambda row: row.title),
            Column("For the measure", lambda row: row.measure),
            Column("Loaded", lambda row: row.state),
        ]
        dialog = ListDialog(self._page.view, "Word lists", LISTS_PURPOSE, columns, "")
        dialog.resize(dialog.width(), 24 * dialog.fontMetrics().height())
        dialog.offer("&Load a file…", load)
        dialog.offer("&Remove", remove)
        listing = ListPresenter(self._opened, dialog, lambda _: _list_states(project))

    def leave_out(self, kind: str, is_left_out: bool) -> None:
        news = f"{kind.capitalize()}s are {'left out' if is_left_out else 'counted'} in all texts."
        self._decide(partial(counting_rules.leave_out, self._opened.project, kind, is_left_out), news)

    def _ask_for_span(self) -> None:
        project, spans = self._opened.project, counting_rules.SPANS
        question = "Words in each span. A text that is shorter has no value."
        words, is_given = QInputDialog.getInt(
            self._page.view, "Moving type-token ratio", question, counting_rules.span_of(project), spans[0], spans[-1]
        )
        if is_given:
            self._decide(partial(counting_rules.set_span, project, words), f"The span is {words:,} words.")

    def _tick_what_is_left_out(self) -> None:
        left_out = counting_rules.left_out_kinds(self._opened.project)
        for kind, action in self.leaving_out.items():
            action.setChecked(kind in left_out)

    def _decide(self, write: Callable[[], None], news: str) -> None:
        self._opened.write(write, lambda _: self._opened.announced.emit(news), report_in(self._page.notice))


def _list_states(project: Project) -> list[ListState]:
    loaded = {
        name: f"{file}, {entries:,} entries" for name, (file, entries) in counting_rules.loaded_lists(project).items()
    }
    states = [ListState("", "A new list of your own", "The share of words on it", "")]
    states += [
        ListState(n, n, f"Words on the list “{n}”", loaded[n]) for n in sorted(loaded.keys() - WORD_LISTS.keys())
    ]
    for name, listed in WORD_LISTS.items():
        otherwise = "No: approximated by wordfreq" if listed.stand_in else "No: the measure is unavailable"
        measure = next(m.title for m in MEASURES.values() if m.numerator == listed.unit)
        states.append(ListState(name, listed.title, measure, loaded.get(name, otherwise)))
    return states
