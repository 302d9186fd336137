"""What the four pages share: lines that open in the reader, and the export of a table."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QLineEdit

from engines.text.document import Span
from engines.words.query import QueryError, read_query
from engines.words.results import Line
from widgets.reader.view import Mark
from widgets.words.controls import QueryField
from widgets.words.list_views import ListView
from widgets.words.search_view import SearchView
from workbench.operations.exporting import Row, save_rows
from workbench.operations.library.corpus import unanalysable_warnings
from workbench.operations.words.searching import Concordance
from workbench.operations.work import Work
from workbench.ui.parts.exporting import export_file
from workbench.ui.parts.failures import report_in
from workbench.ui.parts.open_project import OpenProject
from workbench.ui.parts.page import Page

PAGE_OF_LINES = 1_000
BUSY_AFTER_MS = 600
MOST_MARKS = 20_000
NO_TEXTS, NONE_LISTED = "Import some texts first.", "No text matches the filter. Remove one of its chips, above."


class WordsPage(Page):
    def __init__(self, opened: OpenProject, view: SearchView | ListView, search_field: QLineEdit) -> None:
        super().__init__(opened, view, view.notice, search_field)
        self.lines = lines = view.lines
        self._panel = view
        self.concordance: Concordance | None = None
        self._first = 0
        self._wanted: tuple[str, Span] | None = None  # the hit that the user chose
        self._waiting = QTimer(self, singleShot=True, interval=BUSY_AFTER_MS)
        self._waiting.timeout.connect(self._say_busy)
        opened.corpus_changed.connect(self._forget_and_refresh)
        opened.listing_changed.connect(self.invalidate)
        opened.document_changed.connect(self.mark_reader)
        lines.read_wanted.connect(lambda: self._open_line(opened.read))
        lines.table.chosen.connect(lambda: self._open_line(opened.open_document))
        lines.page_wanted.connect(self._turn_lines)

    def show_busy(self, is_busy: bool) -> None:
        """A result stays in view while a quick one is on its way, so that the page does not flicker."""
        if is_busy:
            self._waiting.start()
        else:
            self._waiting.stop()

    def show_nothing(self, sentence: str = "") -> None:
        """With no sentence, the page says what it is for."""
        self._panel.show_empty(sentence)
        self.show_lines(None)

    def has_texts(self) -> bool:
        """Says why not, if there are none."""
        self.notice.tell(" ".join(unanalysable_warnings(self.opened.listed)))
        if not self.opened.total:
            self.offer_import(NO_TEXTS)
        elif not self.opened.listed:
            self.notice.tell(NONE_LISTED)
        return bool(self.opened.listed)

    def can_read(self, query: QueryField) -> bool:
        """Points at the place, if the query can't be read."""
        try:
            read_query(query.field.text())
        except QueryError as error:
            self.notice.tell(str(error), is_error=True)
            query.point_at(error.place)
            return False
        return True

    def show_lines(self, concordance: Concordance | None, lines: Sequence[Line] = (), first: int = 0) -> None:
        self.concordance, self._first = concordance, first
        total = 0 if concordance is None else len(concordance)
        hits = 0 if concordance is None else len(concordance.hits.documents)
        self.lines.show_lines(lines, first, total, f", drawn at random from {hits:,}" if total < hits else "")
        self.mark_reader()

    def open_hit(self, document_id: str, span: Span, open_document: Callable[[str], None]) -> None:
        self._wanted = document_id, span
        open_document(document_id)

    def mark_reader(self) -> None:
        if not self.is_active:
            return
        if self.concordance is None or (document := self.opened.document) is None:
            self.mark({})
            return
        spans = self.concordance.spans_in(document.id, MOST_MARKS)
        current = self._wanted[1] if self._wanted and self._wanted[0] == document.id else None
        if current:
            self._wanted = None  # so that the reader is not pulled back to it later
        self.mark({Mark.SUGGESTED: spans, Mark.CURRENT: [current] if current else []}, current)

    def save_table(self, name: str, columns: Sequence[str], rows: Callable[[Work], Iterable[Row]]) -> None:
        def save(path: Path, work: Work) -> str:
            save_rows(path, columns, rows(work))
            return f"Exported the table to {path.name}."

        export_file(self, name, {"csv": "CSV, for a spreadsheet"}, save)

    def _say_busy(self) -> None:
        self.show_nothing("Reading your texts… What is read is kept, so the next time will be quick.")

    def _fail(self, error: Exception) -> None:
        self.show_nothing()
        super()._fail(error)

    def _stopped(self) -> None:
        self.show_nothing()
        super()._stopped()

    def _forget_and_refresh(self) -> None:
        """The offsets of the old lines may not fit the new texts."""
        self.show_lines(None)
        self.invalidate()

    def _open_line(self, open_document: Callable[[str], None]) -> None:
        if line := self.lines.table.current:
            self.open_hit(line.document, line.span, open_document)

    def _turn_lines(self, step: int) -> None:
        if (concordance := self.concordance) is not None:
            first = self._first + step * PAGE_OF_LINES
            show = partial(self._show_page, concordance, first)
            read = partial(concordance.lines, first, PAGE_OF_LINES)
            self.opened.jobs.start(f"{self.name} page", "", lambda _: read(), show, report_in(self.notice))

    def _show_page(self, concordance: Concordance, first: int, lines: Sequence[Line]) -> None:
        if concordance is self.concordance:
            self.show_lines(concordance, lines, first)
