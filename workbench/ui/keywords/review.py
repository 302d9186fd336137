"""The review of one document: its suggestions, and the decisions on them."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QGuiApplication

from engines.keywords.methods import METHODS
from engines.keywords.verdicts import Verdict
from engines.text.document import Document, Span, one_line
from engines.text.models import Model
from widgets.keywords.panel import KeywordPanel
from widgets.keywords.review import KeywordRow
from widgets.parts.style import counted
from widgets.reader.view import Mark
from workbench.operations.descriptions import Described
from workbench.operations.keywords import review_queue, suggesting, tagset, verdicts
from workbench.operations.keywords.review_queue import Review
from workbench.operations.keywords.suggesting import SUGGESTION_COUNT, Suggested
from workbench.operations.keywords.verdicts import Decided
from workbench.operations.work import Work
from workbench.project import tags
from workbench.project.changes import MODELS, Changes
from workbench.project.kinds import KEYWORD, REVIEW_STATE, TAG_BLOCK, TAG_LIST, TAG_RENAME, TAG_RESTRICTION
from workbench.ui.keywords.overview import OverviewLoader
from workbench.ui.keywords.suggestion_list import SuggestionList
from workbench.ui.parts.failures import report_in
from workbench.ui.parts.open_project import OpenProject, ReaderPlace
from workbench.ui.parts.page import Page

METHOD_SETTING = "keywords.method"
AUTOMATIC = "", "Automatic", "Learned from your keywords once there are enough of them. Until then, key phrases."
EMPTY = "Import some texts or paste an article,\nand ten keywords appear here."
BEGINNING = "Begin with your archive, if you have one: a table of articles, with a column of their keywords."
STILL_LEARNING = "Lectern is learning from your keywords. You can tag meanwhile, but it will soon suggest better."


class KeywordReview(Page):
    name = "keywords.review"
    reader_place, reader_share = ReaderPlace.BESIDE, 0.3
    topics = (KEYWORD, REVIEW_STATE, MODELS, *tags.KINDS)

    activated = Signal(bool)
    suggested = Signal()
    row_shown = Signal()
    about_to_decide = Signal()

    def __init__(self, opened: OpenProject) -> None:
        self.panel = KeywordPanel()
        super().__init__(opened, self.panel, self.panel.notice)
        self.page = page = self.panel.review
        self.loader = OverviewLoader(opened, report_in(self.notice))
        self.suggestions: SuggestionList | None = None
        self.draft: Document | None = None  # while there is one, it takes the open document's place
        self.is_drafting = self._is_learning = False
        self.decided = Decided()
        self._answering: tuple[str, str] | None = None  # the method of the last suggestions, and its provenance
        self._occurrence = 0
        self._to_select: tuple[str, str] | None = None  # a document, and the keyword to select in it
        self._is_reverting = False

        opened.document_changed.connect(self._follow_document)
        opened.corpus_changed.connect(lambda: self.loader.reload() if self.is_active else None)
        opened.model_fetched.connect(self.suggest_again)
        self.loader.loaded.connect(self._follow_overview)
        page.method.activated.connect(self._change_method)
        page.table.chosen.connect(self._show_occurrence)
        page.find_wanted.connect(lambda: self._show_occurrence(self._occurrence + 1))
        page.accepted.connect(partial(self._decide, Verdict.ACCEPTED))
        page.rejected.connect(partial(self._decide, Verdict.REJECTED))
        page.added.connect(self.add)
        page.corrected.connect(self._correct)
        page.block_wanted.connect(self._block)
        page.undo_wanted.connect(self.undo)
        page.more_wanted.connect(self._suggest_more)
        page.again_wanted.connect(self.suggest_again)
        page.copy_wanted.connect(self._copy)
        self._show_methods()

    @property
    def document(self) -> Document | None:
        return self.draft if self.is_drafting else self.opened.document

    def set_active(self, is_active: bool) -> None:
        super().set_active(is_active)
        if is_active:
            self.loader.reload()
        self.activated.emit(is_active)

    def refresh(self) -> None:
        """The decisions are read again. The suggestions stay as they are for as long as the document does."""
        document = self.document
        if not (self.suggestions and self.suggestions.is_of(document)):
            if not (self.suggestions and document and self.suggestions.document.id == document.id):
                self.page.start_adding("")
            self.suggestions = SuggestionList(document) if document else None
            self.decided = self.loader.overview.review(document.id).decided if document else Decided()
            self.page.show_rows([], None)
            self.page.show_given(document.keywords if document else [])
            self._show_rows()
        if not (document or self.is_drafting or self.opened.total):
            self.offer_import(BEGINNING)
        elif self.notice.text == BEGINNING:
            self.notice.tell("")
        if self.suggestions:
            self._read_review(self.suggestions.document.id)
            if not self.suggestions.is_suggested:
                self._suggest(self.suggestions)

    def follow(self, changes: Changes) -> None:
        if changes.touch(TAG_LIST, TAG_RENAME, TAG_RESTRICTION):
            self.suggest_again()
        decided_on = changes.documents(KEYWORD, REVIEW_STATE)
        if not self.is_active:
            self.invalidate()
        elif len(decided_on) == 1:
            self._read_review(min(decided_on))
        elif decided_on and self.suggestions:
            self._read_review(self.suggestions.document.id)
        if self.is_active and (len(decided_on) != 1 or changes.touch(MODELS, *tags.KINDS)):
            self.loader.reload()

    def suggest_again(self) -> None:
        self.suggestions = SuggestionList(self.suggestions.document) if self.suggestions else None
        self.page.show_rows([], None)
        self.invalidate()

    def mark_reader(self, reveal: Span | None = None) -> None:
        marks: dict[Mark, list[Span]] = {mark: [] for mark in Mark}
        is_shown = self.suggestions and self.suggestions.is_of(self.opened.document)
        for row in self.page.table.rows if is_shown else []:
            if row is self.page.table.current:
                marks[Mark.CURRENT] += row.spans or []
            elif row.verdict != Verdict.REJECTED:
                marks[Mark.ACCEPTED if row.verdict else Mark.SUGGESTED] += row.spans or []
        self.mark(marks, reveal if is_shown else None)

    def show_busy(self, is_busy: bool) -> None:
        idle = "Keywords appear here as you write." if self.is_drafting else "" if self.opened.document_id else EMPTY
        self.page.table.set_placeholder("Looking for keywords…" if is_busy else idle)

    def show_learning(self, is_learning: bool) -> None:
        """Says that the first model is being trained, unless another message is showing."""
        self._is_learning = is_learning
        if self.notice.text in ("", STILL_LEARNING):
            self.notice.tell(STILL_LEARNING if is_learning else "")

    def undo(self) -> None:
        self._revert(super().undo)

    def redo(self) -> None:
        self._revert(super().redo)

    def show_reverted(self, now: Described) -> None:
        decision = now.decision
        if decision.kind in (KEYWORD, REVIEW_STATE) and now.document:
            self._to_select = now.document, decision.item
            self.opened.open_document(now.document)
        # What was rejected or blocked when the suggestions were made may now be among them.
        key = decision.item or decision.subject
        unseen = self.suggestions and all(self.decided.key(s.phrase) != key for s, _ in self.suggestions.offered)
        was_rejected = (
            now.document == self.opened.document_id and self.decided.verdict_on(decision.item) == Verdict.REJECTED
        )
        if unseen and (was_rejected or decision.kind is TAG_BLOCK):
            self.suggest_again()

    def add(self, typed: str) -> None:
        """Accepts a typed keyword, in the tagset's spelling if it has one."""
        if not (id_ := self.draft.id if self.draft else None if self.is_drafting else self.opened.document_id):
            self.page.start_adding(typed)
            self.notice.tell("There is no article to add it to. Import, paste or type one first.")
        else:
            self.about_to_decide.emit()
            phrase = self.loader.overview.tagset.spelling(one_line(typed))
            method = next((row.suggested_by for row in self.page.table.rows if row.phrase == phrase), None)
            accept = partial(verdicts.decide, self.opened.project, id_, phrase, Verdict.ACCEPTED, method)
            self.write(accept, partial(self.page.start_adding, typed))
            self._to_select = id_, phrase
            self._read_review(id_)  # a keyword that was accepted already is selected all the same

    def write(self, change: Callable[[], object], on_failure: Callable[[], None] = lambda: None) -> None:
        """The list shows a decision only once it is on disk, by following the project's changes."""

        def fail(error: Exception) -> None:
            on_failure()
            report_in(self.notice)(error)

        self.opened.write(change, lambda _: None, fail)

    def _read_review(self, id_: str) -> None:
        """In turn with the writes, so that an older answer never lands after a newer one."""
        read = partial(review_queue.review_of, self.opened.project, id_)
        self.opened.write(read, partial(self._show_review, id_), report_in(self.notice))

    def _follow_document(self) -> None:
        if not (self.suggestions and self.suggestions.is_of(self.document)):
            self.invalidate()
        self.mark_reader()

    def _follow_overview(self) -> None:
        self.page.entry.complete = self.loader.overview.complete
        self._show_methods()
        self._show_rows()

    def _show_methods(self) -> None:
        chosen = self._method()
        names = [name for name in METHODS if name in self.loader.overview.methods or name == chosen]
        entries = [(name, METHODS[name].title, METHODS[name].description) for name in names]
        self.page.show_methods([AUTOMATIC, *entries], chosen or "")
        if self._answering:
            self.page.show_answering(*self._answering)

    def _method(self) -> str | None:
        return next((name for name in METHODS if name == self.opened.settings.get(METHOD_SETTING)), None)

    def _change_method(self) -> None:
        self.opened.remember({METHOD_SETTING: self.page.method.currentData()})
        self.suggest_again()

    def _suggest(self, suggestions: SuggestionList) -> None:
        project, document, method = self.opened.project, suggestions.document, self._method()
        count = SUGGESTION_COUNT + (
            max(len(suggestions.offered), len(self.page.table.rows)) if suggestions.offered else 0
        )

        def suggest(work: Work) -> tuple[Suggested, list[Model]]:
            suggested = suggesting.suggest_for(project, [document], method, work, count)
            return suggested, suggesting.helpful_pipelines(project, method, [document.language])

        self.notice.tell(STILL_LEARNING if self._is_learning else "")
        self.compute("Suggesting keywords", suggest, lambda outcome: self._show_suggestions(suggestions, *outcome))

    def _suggest_more(self) -> None:
        if self.suggestions and not self.opened.jobs.is_running(self.name):
            self._suggest(self.suggestions)

    def _show_suggestions(self, suggestions: SuggestionList, suggested: Suggested, helpful: list[Model]) -> None:
        before = len(suggestions.offered)
        added = suggestions.extend(
            suggested.by_document[suggestions.document.id], suggested.method, SUGGESTION_COUNT, self.decided
        )
        if before and added:
            self._to_select = suggestions.document.id, suggestions.offered[before][0].phrase
        elif not added:
            what = "Nothing more" if before else "Nothing"
            why = " Only tags of the tagset are suggested." if self.loader.overview.tagset.is_restricted else ""
            self.notice.tell(f"{what} to suggest for this document.{why} You can add your own keywords below.")
        self._answering = METHODS[suggested.method].title, str(suggested.provenance)
        self._show_methods()
        self._show_rows(is_news=True)
        for pipeline in helpful:
            self.offer_download(f"Suggestions read better with {pipeline}.", pipeline)
        self.suggested.emit()

    def _show_review(self, document_id: str, review: Review) -> None:
        decided = review.decided
        self.loader.note(document_id, review)
        if self.suggestions and self.suggestions.document.id == document_id:
            self.decided = decided
            self._show_rows(is_news=True)

    def _show_rows(self, is_news: bool = False) -> None:
        table, suggestions = self.page.table, self.suggestions
        # Until the suggestions are in, there are no rows, so that a key pressed early decides nothing.
        is_waiting = (
            suggestions and not suggestions.is_suggested and (self.opened.jobs.is_running(self.name) or not is_news)
        )
        rows = (
            suggestions.rows(self.decided, self.loader.overview)
            if suggestions and (table.rows or not is_waiting)
            else []
        )
        keys, index = [self.decided.key(row.phrase) for row in rows], table.currentIndex().row()
        id_, wanted = self._to_select or ("", "")
        if is_news and suggestions and id_ == suggestions.document.id and self.decided.key(wanted) in keys:
            index, self._to_select = keys.index(self.decided.key(wanted)), None
        if index < 0:
            index = next((place for place, row in enumerate(rows) if not row.verdict), 0)
        self.page.show_rows(rows, min(index, len(rows) - 1) if rows else None)
        self.mark_reader()
        self.row_shown.emit()
        if suggestions and (unplaced := [row.phrase for row in rows if row.spans is None]):
            self._locate(suggestions, unplaced)

    def _locate(self, suggestions: SuggestionList, phrases: list[str]) -> None:
        def show(found: dict[str, list[Span]]) -> None:
            suggestions.places |= {phrase: found.get(phrase, []) for phrase in phrases}
            self._show_rows()

        locate = partial(suggesting.locate_keywords, suggestions.document, phrases)
        self.opened.jobs.start("keyword places", "Finding keywords", locate, show, report_in(self.notice))

    def _show_occurrence(self, occurrence: int = 0) -> None:
        spans = (row.spans if (row := self.page.table.current) else None) or []
        self._occurrence = occurrence
        self.mark_reader(spans[occurrence % len(spans)] if spans else None)
        self.row_shown.emit()

    def open_suggestions(self) -> SuggestionList | None:
        """The list, or None just after "next document" or "undo", when it is out of date and must take no decision."""
        suggestions = self.suggestions
        if (
            not suggestions
            or self._is_reverting
            or not (self.is_drafting or suggestions.document.id == self.opened.document_id)
        ):
            return None
        self.about_to_decide.emit()
        return suggestions

    def _decide(self, verdict: Verdict) -> None:
        if (row := self.page.table.current) and (suggestions := self.open_suggestions()):
            id_, project = suggestions.document.id, self.opened.project
            self.write(partial(verdicts.decide, project, id_, row.phrase, verdict, row.suggested_by))
            self._move_down()

    def _correct(self, row: KeywordRow, typed: str) -> None:
        if suggestions := self.open_suggestions():
            id_, project = suggestions.document.id, self.opened.project
            correct = partial(verdicts.correct, project, id_, row.phrase, typed, row.suggested_by)
            self.write(correct, partial(self.page.start_adding, typed))
            self._move_down()

    def _move_down(self) -> None:
        table, self._to_select = self.page.table, None
        table.move_to(min(table.currentIndex().row() + 1, len(table.rows) - 1) if table.rows else None)
        self._show_occurrence()

    def _block(self) -> None:
        def show(_: None) -> None:
            self.opened.announced.emit(f"“{phrase}” is blocked, and will never be suggested. U takes that back.")

        if (row := self.page.table.current) and self.open_suggestions():
            phrase = row.phrase
            self.opened.write(partial(tagset.block, self.opened.project, phrase), show, report_in(self.notice))

    def _copy(self) -> None:
        def copy(accepted: list[str]) -> None:
            if accepted:
                separator = "; " if any("," in keyword for keyword in accepted) else ", "
                QGuiApplication.clipboard().setText(separator.join(accepted))
            news = f"Copied {counted(len(accepted), 'keyword')}." if accepted else "Accept some keywords first."
            self.opened.announced.emit(news)

        if self.suggestions:
            project, id_ = self.opened.project, self.suggestions.document.id
            # As a write, it comes after every decision that is still on its way.
            self.opened.write(lambda: verdicts.decided_on(project, id_).accepted, copy, self.opened.report)

    def _revert(self, step: Callable[[], None]) -> None:
        def finish(_: object) -> None:
            self._is_reverting = False

        self._is_reverting = True
        step()
        self.opened.write(lambda: None, finish, finish)
