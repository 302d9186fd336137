"""The Keywords workspace."""

from collections.abc import Callable
from functools import partial

from engines.keywords.methods import DEFAULT_METHOD, METHODS
from engines.keywords.verdicts import Verdict
from engines.text.document import Document, Span
from widgets.keyword_panel import KeywordPanel, KeywordRow
from widgets.reader import Mark
from widgets.saving import ask_where_to_save
from widgets.style import choose, counted, plain_tip
from workbench.operations import keyword_decisions, keywords
from workbench.operations.exporting import save_rows
from workbench.operations.keyword_decisions import Decided
from workbench.operations.models import missing_pipelines
from workbench.project.decisions import Decision
from workbench.ui.desk import Desk
from workbench.ui.failures import report_in
from workbench.ui.workspace import MenuEntry, Workspace

EXPORT_FORMATS = {"csv": "Spreadsheet", "jsonl": "JSON Lines"}


class KeywordsWorkspace(Workspace):
    title = "Keywords"
    menu_entries = (MenuEntry("File", "&Export keywords…", "Ctrl+E", lambda workspace: workspace.export()),)
    keys_help = """In the list of keywords
A or Enter\taccept
R or Delete\treject
U\tundo
K\tadd your own (Escape goes back)
F\tshow the next place in the text
N, P\tnext or previous document"""

    def __init__(self, desk: Desk) -> None:
        self.panel = KeywordPanel((name, method.title, method.description) for name, method in METHODS.items())
        super().__init__(desk, self.panel, self.panel.notice)
        self._document: Document | None = None
        self._rows: list[KeywordRow] = []
        self._decided = Decided()
        self._occurrence = 0
        self._item_to_select: str | None = None
        self._is_reverting = False
        choose(self.panel.method, desk.settings.get("keywords.method", DEFAULT_METHOD))

        desk.document_changed.connect(self._follow_document)
        self.panel.method.activated.connect(self._change_method)
        self.panel.table.chosen.connect(self._show_occurrence)
        self.panel.find_wanted.connect(lambda: self._show_occurrence(self._occurrence + 1))
        self.panel.accepted.connect(partial(self._decide_current, Verdict.ACCEPTED))
        self.panel.rejected.connect(partial(self._decide_current, Verdict.REJECTED))
        self.panel.added.connect(self._add)
        self.panel.undo_wanted.connect(self.undo)
        self.panel.step_wanted.connect(self._step)

    def refresh(self) -> None:
        document = self._document = self.desk.document
        self._rows, self._decided = [], Decided()
        self._show_rows()
        self.panel.show_given(document.keywords if document else [])
        if document is None:
            self.notice.tell("Import some texts, and each will get ten suggested keywords here.")
            return
        self.notice.tell("")
        project, method = self.desk.project, self.panel.method.currentData()
        self._write(document.id, lambda: None)
        self.compute(
            "Suggesting keywords",
            lambda work: keywords.suggest(project, [document.id], method, work),
            partial(self._show_suggestions, document, method),
        )

    def mark_reader(self, reveal: Span | None = None) -> None:
        marks: dict[Mark, list[Span]] = {mark: [] for mark in Mark}
        for row in self._rows if self._document is self.desk.document else []:
            if row is self.panel.table.current:
                marks[Mark.CURRENT] += row.spans or []
            elif row.verdict != Verdict.REJECTED:
                marks[Mark.ACCEPTED if row.verdict else Mark.SUGGESTED] += row.spans or []
        self.mark(marks, reveal)

    def show_busy(self, is_busy: bool) -> None:
        self.panel.table.set_placeholder("Looking for keywords…" if is_busy else "")

    def undo(self) -> None:
        self._revert(lambda: keyword_decisions.undo(self.desk.project), "There is nothing to undo.")

    def redo(self) -> None:
        self._revert(lambda: keyword_decisions.redo(self.desk.project), "There is nothing to redo.")

    def export(self) -> None:
        project = self.desk.project
        if path := ask_where_to_save(self.panel, "Export keywords", project.path.with_name("Keywords"), EXPORT_FORMATS):

            def save() -> str:
                rows = keyword_decisions.export_rows(project)
                save_rows(path, keyword_decisions.EXPORT_COLUMNS, rows)
                return f"Exported the keywords of {counted(len(rows), 'document')} to {path.name}."

            # As a write, it comes after every decision that is still on its way.
            self.desk.jobs.write(save, self.desk.announced.emit, report_in(self.notice))

    def _follow_document(self) -> None:
        if self.desk.document is not self._document:
            self.invalidate()

    def _change_method(self) -> None:
        self.desk.remember({"keywords.method": self.panel.method.currentData()})
        self.invalidate()

    def _step(self, by: int) -> None:
        if not self.desk.step(by) and self.desk.listed:
            self.notice.tell(f"This is the {'last' if by > 0 else 'first'} document in the list.")

    def _show_suggestions(self, document: Document, method: str, suggested: keywords.Suggested) -> None:
        best = suggested.by_document[document.id]
        self._rows = [KeywordRow(suggestion.phrase, suggestion.spans, suggested_by=method) for suggestion in best]
        self.panel.method.setToolTip(plain_tip(str(suggested.provenance)))
        self.panel.show_rows([], None)
        self._show_rows()
        self._item_to_select = None
        self.notice.tell("" if best else "Nothing to suggest for this document. You can add your own keywords below.")
        for pipeline in [] if METHODS[method].uses_tagset else missing_pipelines([document.language]):
            self.offer_download(f"Suggestions read better with {pipeline}.", pipeline)

    def _show_rows(self) -> None:
        """The suggestions in their order, then what else was decided. The selected keyword stays selected."""
        selected = self._item_to_select or ((current := self.panel.table.current) and current.phrase.casefold())
        verdicts = self._decided.verdicts
        rows = {
            row.phrase.casefold(): row for row in self._rows if row.suggested_by or row.phrase.casefold() in verdicts
        }
        rows |= {item: KeywordRow(phrase) for item, (phrase, _) in verdicts.items() if item not in rows}
        for row in rows.values():
            row.verdict = self._decided.verdict_on(row.phrase)
        self._rows = list(rows.values())
        first_open = next((index for index, row in enumerate(self._rows) if not row.verdict), 0 if rows else None)
        # Until the suggestions are in, nothing is selected, so that a key pressed early decides nothing.
        is_waiting = self.desk.jobs.is_running(self.title)
        index = list(rows).index(selected) if selected in rows else first_open
        self.panel.show_rows(self._rows, None if is_waiting else index)
        self.mark_reader()
        self._locate([row for row in self._rows if row.spans is None])

    def _locate(self, rows: list[KeywordRow]) -> None:
        if not rows or self._document is None:
            return

        def show(found: dict[str, list[Span]]) -> None:
            for row in rows:
                row.spans = found.get(row.phrase, [])
            self.panel.table.viewport().update()
            self.mark_reader()

        locate = partial(keywords.locate_keywords, self._document, [row.phrase for row in rows])
        self.desk.jobs.start("keyword places", "Finding keywords", locate, show, report_in(self.notice))

    def _show_occurrence(self, occurrence: int = 0) -> None:
        spans = (row.spans if (row := self.panel.table.current) else None) or []
        self._occurrence = occurrence
        self.mark_reader(spans[occurrence % len(spans)] if spans else None)

    def _decide_current(self, verdict: Verdict) -> None:
        row, table = self.panel.table.current, self.panel.table
        # For an instant after "next document" or "undo", the list is out of date and must take no decision.
        if row is None or self._document is None or self._document.id != self.desk.document_id or self._is_reverting:
            return
        project, id_ = self.desk.project, self._document.id
        self._write(id_, lambda: keyword_decisions.decide(project, id_, row.phrase, verdict, row.suggested_by))
        table.move_to(min(table.currentIndex().row() + 1, len(self._rows) - 1))
        self._show_occurrence()

    def _add(self, phrase: str) -> None:
        if id_ := self.desk.document_id:
            project = self.desk.project
            self.panel.entry.clear()
            self._write(
                id_,
                lambda: keyword_decisions.decide(project, id_, phrase, Verdict.ACCEPTED),
                on_failure=partial(self.panel.entry.setText, phrase),
            )

    def _write(self, id_: str, change: Callable[[], object], on_failure: Callable[[], None] = lambda: None) -> None:
        """The list shows a decision only once it is on disk, by reading it back."""
        project = self.desk.project

        def write_and_read() -> Decided:
            change()
            return keyword_decisions.decided_on(project, id_)

        def fail(error: Exception) -> None:
            on_failure()
            report_in(self.notice)(error)

        self.desk.jobs.write(write_and_read, partial(self._show_decided, id_), fail)

    def _show_decided(self, document_id: str, decided: Decided) -> None:
        self.desk.keywords_decided.emit(document_id, len(decided.accepted) if decided.verdicts else -1)
        if self._document and self._document.id == document_id:
            self._decided = decided
            self._show_rows()
            if not self.desk.jobs.is_running(self.title):
                self._item_to_select = None

    def _revert(self, operation: Callable[[], Decision | None], otherwise: str) -> None:
        """Undo or redo, and then show the keyword concerned, in whichever document it is."""
        project = self.desk.project

        def revert_and_read() -> tuple[Decision | None, Decided]:
            entry = operation()
            return entry, keyword_decisions.decided_on(project, entry.subject) if entry else Decided()

        def show(outcome: tuple[Decision | None, Decided]) -> None:
            entry, decided = outcome
            self._is_reverting = False
            if entry is None:
                self.notice.tell(otherwise)
                return
            self._item_to_select = entry.item
            was_rejected = [row for row in self._rows if row.verdict == Verdict.REJECTED and not row.suggested_by]
            if entry.subject == self.desk.document_id and any(r.phrase.casefold() == entry.item for r in was_rejected):
                self.invalidate()  # the suggestions were made without it, and may now include it
            self._show_decided(entry.subject, decided)
            self.desk.open_document(entry.subject)

        def fail(error: Exception) -> None:
            self._is_reverting = False
            report_in(self.notice)(error)

        self._is_reverting = True
        self.desk.jobs.write(revert_and_read, show, fail)
