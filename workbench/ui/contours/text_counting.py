"""What the reader decides about counting: word lists, what is left out, and sentence breaks."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QFileDialog, QMenu

from engines.contours.measures import MEASURES
from engines.contours.word_lists import WORD_LISTS
from engines.text.document import Kind
from widgets.contours.panel import ContourPanel
from widgets.parts.list_dialog import ListDialog
from widgets.parts.tables import Column
from workbench.operations.contours import counting_rules
from workbench.operations.contours.close_reading import CountedText
from workbench.project.file import Project
from workbench.ui.parts.failures import report_in
from workbench.ui.parts.lists import ListPresenter
from workbench.ui.parts.open_project import OpenProject
from workbench.ui.parts.sections import edit_sections

LEAVING_OUT = {
    Kind.QUOTATION: "Leave out &quotations",
    Kind.TABLE: "Leave out &tables",
    Kind.NOTE: "Leave out &notes",
}
SPLIT, JOIN = "&Start a new sentence at the cursor", "&Join the cursor's sentence to the one before"
LISTS_PURPOSE = (
    "Five measures need an English word list whose licence keeps it out of Lectern. Load your copy once, and the "
    "project keeps it: a text or CSV file with a word or formula on each line."
)


class ListState(NamedTuple):
    name: str
    measure: str
    state: str


class CountingMenu(QObject):
    def __init__(
        self, opened: OpenProject, panel: ContourPanel, text_in_view: Callable[[], CountedText | None]
    ) -> None:
        super().__init__(opened)
        self._opened, self._panel, self._text_in_view = opened, panel, text_in_view
        menu = panel.counting.menu()
        menu.addAction("&Word lists…", self.show_lists)
        menu.addSection("In all texts")
        self.leaving_out = {kind: menu.addAction(title) for kind, title in LEAVING_OUT.items()}
        for kind, action in self.leaving_out.items():
            action.setCheckable(True)
            action.triggered.connect(lambda is_left_out, kind=kind: self._leave_out(kind, is_left_out))
        menu.addSection("In this text")
        menu.addAction("Leave out s&ections…", lambda: edit_sections(opened, panel))
        self._add_corrections(menu)
        menu.aboutToShow.connect(self._tick_what_is_left_out)
        self._viewport = opened.reader.page.viewport()
        self._viewport.installEventFilter(self)

    def split(self) -> None:
        self._correct(CountedText.split, "Split the sentence.")

    def join(self) -> None:
        self._correct(CountedText.join, "Joined the sentences.")

    def show_lists(self) -> None:
        def load(rows: list[ListState]) -> None:
            title = f"Load the {WORD_LISTS[rows[0].name].title}"
            if file := QFileDialog.getOpenFileName(dialog, title, "", "Lists (*.txt *.csv *.tsv);;All files (*)")[0]:
                change(rows, Path(file))

        def change(rows: list[ListState], path: Path | None = None) -> None:
            listing.change(partial(counting_rules.load_list, project, rows[0].name, path))

        project = self._opened.project
        columns: list[Column[ListState]] = [
            Column("List", lambda row: WORD_LISTS[row.name].title),
            Column("For the measure", lambda row: row.measure),
            Column("Loaded", lambda row: row.state),
        ]
        dialog = ListDialog(self._panel, "Word lists", LISTS_PURPOSE, columns, "")
        dialog.resize(dialog.width(), 20 * dialog.fontMetrics().height())
        dialog.offer("&Load a file…", load)
        dialog.offer("&Remove", change)
        listing = ListPresenter(self._opened, dialog, lambda _: _list_states(project))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Adds the sentence corrections to the reader's context menu."""
        if not isinstance(event, QContextMenuEvent) or not self._text_in_view():
            return False
        page = self._opened.reader.page
        if event.reason() == QContextMenuEvent.Reason.Mouse and page.selection[0] == page.selection[1]:
            page.select((page.offset_at(event.pos()),) * 2)
        menu = page.createStandardContextMenu()
        menu.addSeparator()
        self._add_corrections(menu)
        menu.aboutToHide.connect(menu.deleteLater)
        menu.popup(event.globalPos())
        return True

    def _add_corrections(self, menu: QMenu) -> None:
        menu.addAction(SPLIT, self.split)
        menu.addAction(JOIN, self.join)

    def _tick_what_is_left_out(self) -> None:
        left_out = counting_rules.left_out_kinds(self._opened.project)
        for kind, action in self.leaving_out.items():
            action.setChecked(kind in left_out)

    def _leave_out(self, kind: Kind, is_left_out: bool) -> None:
        news = f"{kind.capitalize()}s are now {'left out' if is_left_out else 'counted'} in all texts."
        self._decide(partial(counting_rules.leave_out, self._opened.project, kind, is_left_out), news)

    def _correct(self, correction: Callable[[CountedText, int], None], news: str) -> None:
        if text := self._text_in_view():
            self._decide(
                partial(correction, text, self._opened.reader.page.selection[0]), f"{news} Undo takes it back."
            )
        else:
            self._opened.announced.emit("Sentences can be split and joined once the text's contours are in view.")

    def _decide(self, write: Callable[[], None], news: str) -> None:
        self._opened.write(write, lambda _: self._opened.announced.emit(news), report_in(self._panel.notice))


def _list_states(project: Project) -> list[ListState]:
    loaded, states = counting_rules.loaded_lists(project), []
    for name, listed in WORD_LISTS.items():
        state = "No: approximated by wordfreq" if listed.stand_in else "No: the measure is unavailable"
        if name in loaded:
            state = "{}, {:,} entries".format(*loaded[name])
        states.append(ListState(name, next(m.title for m in MEASURES.values() if m.numerator == listed.unit), state))
    return states
