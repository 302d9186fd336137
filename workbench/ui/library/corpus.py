"""Wires the corpus list to the project."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QObject

from engines.text.document import Summary
from engines.text.languages import language_name
from widgets.library.corpus_panel import CorpusPanel
from widgets.parts.style import counted
from workbench.operations.keywords.verdicts import all_decided
from workbench.operations.library.corpus import field_values, list_documents
from workbench.operations.library.list_search import make_word_table
from workbench.operations.work import Work
from workbench.project import documents, tags
from workbench.project.kinds import KEYWORD
from workbench.ui.parts.failures import report_in
from workbench.ui.parts.open_project import OpenProject

EMPTY = "No documents yet. Drop files or a folder onto this window."
LANGUAGES_NAMED = 3


class Overview(NamedTuple):
    total: int
    values: dict[str, Counter[str]]


class CorpusPresenter(QObject):
    def __init__(self, opened: OpenProject, panel: CorpusPanel, import_folder: Callable[[], None]) -> None:
        super().__init__(opened)
        self._opened, self._panel, self._import_folder = opened, panel, import_folder
        self._overview = Overview(0, {})
        self._is_reloading = False
        panel.filter_changed.connect(self._list)
        panel.table.chosen.connect(self._open_chosen)
        panel.table.selectionModel().selectionChanged.connect(self._report_selection)
        opened.document_changed.connect(lambda: panel.select(opened.document_id))
        opened.subscribe(documents.CORPUS, lambda _: self.reload())
        opened.subscribe((KEYWORD, *tags.KINDS), lambda _: self._count_accepted())
        self.reload()
        self._count_accepted()

    @property
    def summary(self) -> str:
        """Such as "14 documents · English"."""
        total, listed = self._overview.total, len(self._opened.listed)
        languages = [language_name(code) for code, _ in self._overview.values.get("language", Counter()).most_common()]
        named = ", ".join(languages) if len(languages) <= LANGUAGES_NAMED else counted(len(languages), "language")
        share = f"{listed:,} of " if listed != total else ""
        return " · ".join(filter(None, (share + counted(total, "document"), named)))

    def reload(self) -> None:
        project = self._opened.project

        def survey(_: Work) -> Overview:
            everything = list_documents(project)
            return Overview(len(everything), field_values(everything))

        self._opened.jobs.start("overview", "Listing", survey, self._show_overview, report_in(self._panel.notice))

    def _show_overview(self, overview: Overview) -> None:
        self._overview, self._is_reloading = overview, True
        self._panel.show_fields(overview.values)
        self._list()

    def _list(self) -> None:
        project, where, search = self._opened.project, list(self._panel.filters.items()), self._panel.search.text()
        self._opened.jobs.start(
            "listing",
            "Searching",
            lambda _: list_documents(project, where, search),
            self._show_listing,
            report_in(self._panel.notice),
        )

    def _show_listing(self, listed: list[Summary]) -> None:
        opened, panel = self._opened, self._panel
        is_reloading, self._is_reloading = self._is_reloading, False
        opened.listed, opened.total = listed, self._overview.total
        panel.show_documents(listed)
        if not opened.total:
            panel.notice.tell(EMPTY, ("Import a folder…", self._import_folder))
        else:
            panel.notice.tell("" if listed else "No document matches. Change the search, or remove a filter.")
        wanted = opened.document_id or opened.settings.get("document")
        if listed:
            is_listed = any(summary.id == wanted for summary in listed)
            opened.open_document(wanted if wanted and is_listed else listed[0].id, reload=is_reloading)
        elif opened.document_id and not opened.total:
            opened.close_document()
        (opened.corpus_changed if is_reloading else opened.listing_changed).emit()
        self._prepare_searches()

    def _prepare_searches(self) -> None:
        opened = self._opened
        if self._panel.search.text() and not opened.jobs.is_running("word table"):
            opened.jobs.start(
                "word table",
                "",
                lambda work: make_word_table(opened.project, work.progress),
                lambda _: None,
                opened.report,
            )

    def _open_chosen(self) -> None:
        if summary := self._panel.table.current:
            self._opened.open_document(summary.id)

    def _report_selection(self) -> None:
        if len(selected := self._panel.table.selected) > 1:
            self._opened.several_selected.emit(selected)

    def _count_accepted(self) -> None:
        def count(_: Work) -> dict[str, int]:
            return {id_: len(decided.accepted) for id_, decided in all_decided(self._opened.project).items()}

        self._opened.jobs.start("accepted", "", count, self._panel.show_accepted, report_in(self._panel.notice))
