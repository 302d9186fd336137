"""The review of one article: its suggestions, and the decisions on them."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal

from engines.keywords.methods import LEARNED_METHOD
from engines.keywords.verdicts import Verdict
from engines.text.document import Document, Span
from engines.text.models import Model
from widgets.keywords.review import ReviewView
from widgets.keywords.suggestions import SuggestionRow
from widgets.reader.view import Mark
from workbench.operations.descriptions import Described
from workbench.operations.keywords import review_queue, suggesting, tagset, verdicts
from workbench.operations.keywords.backlog import MOST_FOR_AN_ARTICLE
from workbench.operations.keywords.review_queue import Review
from workbench.operations.keywords.suggesting import SUGGESTION_COUNT
from workbench.operations.work import Work
from workbench.project.changes import Changes
from workbench.project.kinds import KEYWORD, REVIEW_STATE, TAG_BLOCK, TAG_LIST, TAG_RENAME, TAG_RESTRICTION
from workbench.ui.keywords.suggestion_list import Answer, SuggestionList
from workbench.ui.keywords.tagging import Tagging
from workbench.ui.parts.failures import report_in
from workbench.ui.parts.open_project import OpenProject, ReaderPlace
from workbench.ui.parts.page import TWO_PANES, Page

BEGINNING = (
    "Lectern suggests tags for your articles, and learns from those that you choose. Begin with your archive: "
    "import it, or connect your WordPress site. To try a single article, paste it here."
)
ASKED_AT_ONCE = 2 * SUGGESTION_COUNT


class ArticleReview(Page):
    least_height = TWO_PANES
    name = "keywords.review"
    reader_place, reader_share = ReaderPlace.BESIDE, 0.35
    topics = (TAG_LIST, TAG_RENAME, TAG_RESTRICTION)

    activated = Signal(bool)
    suggested = Signal()
    shown = Signal()  # another article, or other decisions on it
    row_shown = Signal()
    about_to_decide = Signal()
    sought_decided = Signal()

    def __init__(self, opened: OpenProject, tagging: Tagging) -> None:
        self.panel = ReviewView()
        super().__init__(opened, self.panel, self.panel.notice)
        self.tagging, self.table = tagging, self.panel.table
        self.suggestions: SuggestionList | None = None
        self.review = Review()
        self.draft: Document | None = None  # while there is one, it takes the open document's place
        self.is_drafting = False
        self.sought = ""  # a tag that is selected in every article, while the queue has those that lack it
        self._visit: tuple[Document, str] | None = None  # the article being tagged, and another that the reader shows
        self._occurrence = 0
        self._to_select: tuple[str, str] | None = None  # a document, and the keyword to select in it
        self._is_reverting = False

        opened.document_changed.connect(self._follow_document)
        opened.corpus_changed.connect(self._invalidate_if_empty)
        opened.model_fetched.connect(self.suggest_again)
        tagging.method_changed.connect(self.suggest_again)
        tagging.loaded.connect(self._follow_state)
        tagging.reviewed.connect(self._follow_review)
        self.table.chosen.connect(self.show_occurrence)
        self.table.answered.connect(self.decide)

    @property
    def document(self) -> Document | None:
        return self.draft if self.is_drafting else self._visit[0] if self._visit else self.opened.document

    @property
    def document_id(self) -> str | None:
        """Of the article that is being tagged, or is on its way."""
        if self.is_drafting or self._visit:
            return self.document.id if self.document else None
        return self.opened.document_id

    @property
    def is_visiting(self) -> bool:
        return self._visit is not None

    def set_active(self, is_active: bool) -> None:
        self.tagging.set_in_view(is_active)
        self.come_back()
        super().set_active(is_active)
        self.activated.emit(is_active)

    def _invalidate_if_empty(self) -> None:
        if not self.document:
            self.invalidate()

    def refresh(self) -> None:
        """The decisions are read again. The suggestions stay as they are for as long as the document does."""
        document = self.document
        if not (self.suggestions and self.suggestions.is_of(document)):
            self.suggestions = SuggestionList(document) if document else None
            self.review = self.tagging.state.review(document.id) if document else Review()
            self.table.show_rows([], None)
            self._show_rows()
        if document or self.is_drafting or self.opened.document_id:
            self.panel.article.show_content()
        elif self.opened.total:
            self.panel.article.show_empty("Choose an article on the left, and its tags are suggested here.")
        else:
            self.show_beginning()
        if self.suggestions:
            self.tagging.read_review(self.suggestions.document.id)
            if not self.suggestions.is_suggested:
                self._suggest(self.suggestions)

    def show_beginning(self) -> None:
        self.panel.article.show_empty(BEGINNING, "Import files…", self.opened.import_wanted.emit)

    def follow(self, changes: Changes) -> None:
        self.suggest_again()

    def suggest_again(self) -> None:
        self.suggestions = SuggestionList(self.suggestions.document) if self.suggestions else None
        self.table.show_rows([], None)
        self.invalidate()

    def show_more(self) -> None:
        if not (suggestions := self.suggestions) or self.opened.jobs.is_running(self.name):
            return
        if suggestions.held_back:
            self.select(suggestions.document.id, suggestions.held_back[0].row.phrase)
            suggestions.reveal(suggestions.held_back)
            self._show_rows(is_news=True)
        else:
            self._suggest(suggestions)

    def select(self, document_id: str, phrase: str) -> None:
        """As soon as it has a row."""
        self._to_select = document_id, phrase

    def visit(self, document_id: str) -> None:
        """Shows another article in the reader. The one that is being tagged stays on the page."""
        if (suggestions := self.open_suggestions()) and not self.is_drafting:
            self._visit = suggestions.document, document_id
            self.opened.read(document_id)

    def come_back(self) -> None:
        if visit := self._visit:
            self._visit = None
            self.opened.show_document(visit[0])

    def mark_reader(self, reveal: Span | None = None) -> None:
        marks: dict[Mark, list[Span]] = {mark: [] for mark in Mark}
        if (suggestions := self.suggestions) and suggestions.is_of(self.opened.document):
            marks[Mark.ACCEPTED] += [span for tag in self.review.tags for span in suggestions.places.get(tag, ())]
            for row in self.table.rows:
                if row is self.table.current:
                    marks[Mark.CURRENT] += row.spans
                elif row.verdict != Verdict.REJECTED:
                    marks[Mark.ACCEPTED if row.verdict else Mark.SUGGESTED] += row.spans
            self.mark({mark: sorted(set(spans)) for mark, spans in marks.items()}, reveal)
        else:
            self.mark(marks)

    def show_occurrence(self, occurrence: int = 0) -> None:
        spans = row.spans if (row := self.table.current) else ()
        self._occurrence = occurrence
        self.come_back()
        self.mark_reader(spans[occurrence % len(spans)] if spans else None)
        self.row_shown.emit()

    def show_next_occurrence(self) -> None:
        self.show_occurrence(self._occurrence + 1)

    def show_busy(self, is_busy: bool) -> None:
        idle = "Tags appear here as you write." if self.is_drafting else ""
        self.table.set_placeholder("Looking for tags…" if is_busy else idle)

    def undo(self) -> None:
        self._revert(super().undo)

    def redo(self) -> None:
        self._revert(super().redo)

    def show_reverted(self, now: Described) -> None:
        decision, decided = now.decision, self.review.decided
        if decision.kind in (KEYWORD, REVIEW_STATE) and now.document:
            self.select(now.document, decision.item)
            self._visit = None
            self.opened.open_document(now.document)
        # What was rejected or blocked when the suggestions were made may now be among them.
        key = decision.item or decision.subject
        is_unseen = self.suggestions and all(decided.key(row.phrase) != key for row, _ in self.suggestions.shown)
        is_given = self.document and key in map(decided.key, self.document.keywords)
        was_rejected = now.document == self.document_id and decided.verdict_on(decision.item) == Verdict.REJECTED
        if is_unseen and ((was_rejected and not is_given) or decision.kind is TAG_BLOCK):
            self.suggest_again()

    def write(self, change: Callable[[], object], on_failure: Callable[[], None] = lambda: None) -> None:
        """The page shows a decision only once it is on disk, by following the project's changes."""

        def fail(error: Exception) -> None:
            on_failure()
            report_in(self.notice)(error)

        self.opened.write(change, lambda _: None, fail)

    def open_suggestions(self) -> SuggestionList | None:
        """The list, or None just after "next article" or "undo", when it is out of date and must take no decision."""
        suggestions = self.suggestions
        if not suggestions or self._is_reverting or suggestions.document.id != self.document_id:
            return None
        self.about_to_decide.emit()
        return suggestions

    def decide(self, verdict: Verdict | None) -> None:
        if (row := self.table.current) and (suggestions := self.open_suggestions()):
            id_, project = suggestions.document.id, self.opened.project
            self.write(partial(verdicts.decide, project, id_, row.phrase, verdict, row.suggested_by))
            if verdict:
                self.move_on_from(row)

    def move_on_from(self, row: SuggestionRow) -> None:
        table, key, self._to_select = self.table, self.review.decided.key, None
        if self.sought and key(row.phrase) == key(self.sought):
            self.sought_decided.emit()
        elif table.rows:
            table.move_to(min(table.currentIndex().row() + 1, len(table.rows) - 1))
            self.show_occurrence()

    def block(self) -> None:
        def show(_: None) -> None:
            self.opened.announced.emit(f"“{phrase}” is blocked, and will never be suggested. Undo takes that back.")

        if (row := self.table.current) and self.open_suggestions():
            phrase = row.phrase
            self.opened.write(partial(tagset.block, self.opened.project, phrase), show, report_in(self.notice))

    def _follow_document(self) -> None:
        if self._visit and self._visit[1] != self.opened.document_id:
            self._visit = None
        if not (self.suggestions and self.suggestions.is_of(self.document)):
            self.invalidate()
        self.mark_reader()
        self.row_shown.emit()

    def _follow_state(self) -> None:
        if self.suggestions:
            self._follow_review(self.suggestions.document.id)

    def _follow_review(self, document_id: str) -> None:
        if self.suggestions and self.suggestions.document.id == document_id:
            self.review = self.tagging.state.review(document_id)
            self._show_rows(is_news=True)

    def _suggest(self, suggestions: SuggestionList) -> None:
        project, document = self.opened.project, suggestions.document
        method = LEARNED_METHOD if self.sought else self.tagging.method

        def suggest(work: Work) -> tuple[Answer, int, list[Model]]:
            review = review_queue.review_of(project, document.id)
            count = (suggestions.asked_for or len(review.tags)) + (
                MOST_FOR_AN_ARTICLE if self.sought else ASKED_AT_ONCE
            )
            suggested = suggesting.suggest_for(project, [document], method, work, count)
            found = suggested.by_document[document.id]
            kinds = suggesting.name_kinds(project, document, found, work)
            answer = Answer(found, suggested.method, kinds, tagset.load_tagset(project), review)
            return answer, count, suggesting.helpful_pipelines(project, method, [document.language])

        self.notice.tell("")
        self.compute("Suggesting tags", suggest, lambda outcome: self._show_suggestions(suggestions, *outcome))

    def _show_suggestions(self, suggestions: SuggestionList, answer: Answer, count: int, helpful: list[Model]) -> None:
        was_suggested, key = suggestions.is_suggested, answer.review.decided.key
        suggestions.take(answer, count)
        offers = suggestions.held_back
        if was_suggested and offers:
            self.select(suggestions.document.id, offers[0].row.phrase)
        elif self.sought and not was_suggested:
            self.select(suggestions.document.id, self.sought)
        if not offers:
            what = "Nothing more" if was_suggested else "Nothing"
            why = " Only your own tags are suggested." if answer.tagset.is_restricted else ""
            self.notice.tell(f"{what} to suggest for this article.{why} You can type tags at the top.")
        wanted = {key(self.sought), *map(key, answer.review.unconfirmed)}
        suggestions.reveal([o for n, o in enumerate(offers) if n < SUGGESTION_COUNT or key(o.row.phrase) in wanted])
        self._show_rows(is_news=True)
        if self.sought:
            self.show_occurrence()
        for pipeline in helpful:
            self.offer_download(f"Suggestions read better with {pipeline}.", pipeline)
        self.suggested.emit()

    def _show_rows(self, is_news: bool = False) -> None:
        table, suggestions, key = self.table, self.suggestions, self.review.decided.key
        # Until the suggestions are in, there are no rows, so that a key pressed early decides nothing.
        rows = (
            suggestions.rows(self.review, self.tagging.state.tagset) if suggestions and suggestions.is_suggested else []
        )
        keys, index = [key(row.phrase) for row in rows], table.currentIndex().row()
        id_, wanted = self._to_select or ("", "")
        if is_news and suggestions and id_ == suggestions.document.id and key(wanted) in keys:
            index, self._to_select = keys.index(key(wanted)), None
        if index < 0:
            index = next((place for place, row in enumerate(rows) if not row.verdict), 0)
        if rows != table.rows or index != table.currentIndex().row():
            table.show_rows(rows, min(index, len(rows) - 1) if rows else None)
        self.panel.show_held_back(len(suggestions.held_back) if suggestions else 0)
        self.mark_reader()
        self.shown.emit()
        self.row_shown.emit()
        if suggestions and suggestions.is_suggested:
            self._locate(suggestions, [tag for tag in self.review.tags if tag not in suggestions.places])

    def _locate(self, suggestions: SuggestionList, phrases: list[str]) -> None:
        def show(found: dict[str, list[Span]]) -> None:
            suggestions.places |= {phrase: found.get(phrase, []) for phrase in phrases}
            self.mark_reader()

        if phrases:
            locate = partial(suggesting.locate_keywords, suggestions.document, phrases)
            self.opened.jobs.start("keyword places", "Finding the tags", locate, show, report_in(self.notice))

    def _revert(self, step: Callable[[], None]) -> None:
        def finish(_: object) -> None:
            self._is_reverting = False

        self._is_reverting = True
        step()
        self.opened.write(lambda: None, finish, finish)
