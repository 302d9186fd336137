"""Why the selected keyword was suggested, and which articles share tags with the open one."""

from collections.abc import Mapping, Sequence
from functools import partial

from PySide6.QtCore import QObject, QTimer

from engines.keywords.methods import METHODS
from engines.keywords.tagsets.related import Related, related_documents
from engines.text.document import Document, Kind
from widgets.keywords.review import Article, KeywordRow
from widgets.parts.style import counted
from workbench.operations.keywords import suggesting
from workbench.ui.keywords.review import KeywordReview
from workbench.ui.keywords.suggestion_list import NEW_TAG

PROPOSERS_JOB, RELATED_JOB = "keyword proposers", "related articles"
PAUSE_MS = 400
MOST_RELATED, SUGGESTIONS_COMPARED = 20, 3


class ReasonsPresenter(QObject):
    def __init__(self, review: KeywordReview) -> None:
        super().__init__(review)
        self._review, self._page, self._opened = review, review.page, review.opened
        self._proposers: Mapping[str, Sequence[str]] = {}
        self._asked: object = None
        self._left: str | None = None  # the article that was open before a related one
        # Wait before asking every method, so that someone who is leafing through gets suggestions quickly.
        self._pause = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._pause.timeout.connect(self._ask_methods)
        self._opened.document_changed.connect(self._follow_document)
        review.suggested.connect(self._follow_suggestions)
        review.row_shown.connect(self._explain)
        review.row_shown.connect(self._find_related)
        self._page.related.wanted.connect(self.visit)
        self._page.back_wanted.connect(self._go_back)

    def visit(self, document_id: str) -> None:
        self._left = self._left or self._opened.document_id
        self._opened.open_document(document_id)
        self._opened.announced.emit("Esc goes back to the article that you were tagging.")

    def forget_visit(self) -> None:
        self._left = None

    def _go_back(self) -> None:
        if self._left:
            self._opened.open_document(self._left)
        self._left = None

    def _follow_document(self) -> None:
        if not (self._review.suggestions and self._review.suggestions.is_suggested):
            self._opened.jobs.drop(PROPOSERS_JOB)

    def _follow_suggestions(self) -> None:
        self._opened.jobs.drop(PROPOSERS_JOB)
        self._proposers = {}
        self._explain()
        self._pause.start()

    def _ask_methods(self) -> None:
        def show(proposers: Mapping[str, Sequence[str]]) -> None:
            self._proposers = proposers
            self._explain()

        review = self._review
        if review.is_active and not review.is_drafting and (suggestions := review.suggestions) and suggestions.offered:
            phrases = [suggestion.phrase for suggestion, _ in suggestions.offered]
            ask = partial(suggesting.proposers, self._opened.project, suggestions.document, phrases)
            # The method that answered is named in any case, so another one's failure costs only its mention.
            self._opened.jobs.start(PROPOSERS_JOB, "Comparing methods", ask, show, lambda _: None)

    def _explain(self) -> None:
        row, suggestions = self._page.table.current, self._review.suggestions
        if row is None or suggestions is None:
            self._page.why.clear()
            return
        uses = self._review.loader.overview.uses_elsewhere(row.phrase, suggestions.document.id)
        usage = f"On {counted(uses, 'other article')}." if uses else "In the tagset, but not used yet."
        usage = "New to the house." if row.use == NEW_TAG else usage if row.use else ""
        parts = _origin(row, self._proposers.get(row.phrase, ())), _places(row, suggestions.document), usage
        self._page.why.setText(" ".join(filter(None, parts)))

    def _find_related(self) -> None:
        """Finds related articles by this one's keywords or, if it has none yet, by its best suggestions."""
        overview, suggestions = self._review.loader.overview, self._review.suggestions
        best = [row.phrase for row in self._page.table.rows if not row.verdict][:SUGGESTIONS_COMPARED]
        phrases = (self._review.decided.applied_to(suggestions.document.keywords) or best) if suggestions else []
        own = suggestions.document.id if suggestions else ""

        def show(related: list[Related]) -> None:
            articles = [Article(r.id, overview.titles[r.id], ", ".join(r.shared)) for r in related]
            self._page.show_related(articles, any(id_ != own for id_ in overview.tagset.keywords))

        if (asked := (id(overview), own, phrases)) != self._asked:
            self._asked = asked
            find = partial(related_documents, overview.tagset, phrases, own, MOST_RELATED)
            self._opened.jobs.start(RELATED_JOB, "Searching", lambda _: find(), show, self._opened.report)


def _origin(row: KeywordRow, others: Sequence[str]) -> str:
    if row.suggested_by is None or row.score is None:
        return "Decided by you; not among these suggestions."
    score = f"Score {row.score:.2f}, by “{METHODS[row.suggested_by].title}”"
    if METHODS[row.suggested_by].gives_chances:
        score = f"{row.score:.0%} likely, going by your keywords"
    agreeing = ", ".join(f"“{METHODS[name].title}”" for name in others if name != row.suggested_by)
    return score + (f"; also proposed by {agreeing}." if agreeing else ".")


def _places(row: KeywordRow, document: Document) -> str:
    if not row.spans:
        return "" if row.spans is None else "Not in the text."
    first = next((block.kind for block in document.blocks if block.end > row.spans[0][0]), None)
    where = f", first in the {first}" if first in (Kind.TITLE, Kind.ABSTRACT) else ""
    if len(row.spans) == 1:
        return f"Once in the {first if where else 'text'}."
    return f"{len(row.spans):,} times in the text{where} (F shows each)."
