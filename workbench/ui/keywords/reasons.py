"""Why the selected tag was suggested, and which articles share tags with the open one."""

from collections.abc import Mapping, Sequence
from functools import partial

from PySide6.QtCore import QObject

from engines.keywords.methods import METHODS
from engines.keywords.tagsets.related import Related, related_documents
from engines.text.document import Document, Kind, Span, one_line
from widgets.keywords.reasons import Evidence
from widgets.keywords.suggestions import SuggestionRow, percent
from widgets.parts.style import counted, on_key
from workbench.operations.keywords import suggesting
from workbench.ui.keywords.review import ArticleReview
from workbench.ui.parts.failures import report_in

PROPOSERS_JOB, RELATED_JOB = "keyword proposers", "related articles"
MOST_RELATED, SUGGESTIONS_COMPARED = 20, 3
FIRST_PLACES, MOST_PLACES = 1, 50
BEFORE, AFTER = 24, 90  # the characters that are shown around a place


class ReasonsPresenter(QObject):
    def __init__(self, review: ArticleReview) -> None:
        super().__init__(review)
        self._review, self._opened, self._view = review, review.opened, review.panel.reasons
        self._asked: object = None
        review.row_shown.connect(self._show)
        review.table.chosen.connect(self._leave_related)
        self._view.wanted.connect(self._open)
        self._view.related_button.clicked.connect(self._show)
        self._view.back_button.clicked.connect(self.go_back)
        for widget in (review.table, self._view.evidence):
            on_key(widget, "Escape", self.go_back)

    def show_related(self) -> None:
        self._view.related_button.setChecked(True)
        self._view.evidence.setFocus()
        self._show()

    def go_back(self) -> None:
        self._review.come_back()
        self._review.panel.setFocus()
        self._leave_related()

    def compare_methods(self) -> None:
        def show(proposers: Mapping[str, Sequence[str]]) -> None:
            titles = ", ".join(f"“{METHODS[name].title}”" for name in proposers.get(phrase, ()))
            self._review.notice.tell(f"“{phrase}” is among the first ten of {titles or 'no single method'}.")

        if (row := self._review.table.current) and (document := self._review.document):
            phrase = row.phrase
            ask = partial(suggesting.proposers, self._opened.project, document, [phrase])
            self._opened.jobs.start(PROPOSERS_JOB, "Comparing methods", ask, show, report_in(self._review.notice))

    def _leave_related(self) -> None:
        self._view.related_button.setChecked(False)
        self._show()

    def _open(self, evidence: Evidence) -> None:
        if evidence.article:
            self._review.visit(evidence.article)
        elif (row := self._review.table.current) and evidence.span in row.spans:
            self._opened.reading_wanted.emit()
            self._review.show_occurrence(row.spans.index(evidence.span))

    def _show(self) -> None:
        review, view = self._review, self._view
        row, suggestions = review.table.current, review.suggestions
        view.back_button.setVisible(review.is_visiting)
        view.related_button.setVisible(not review.is_visiting)
        if suggestions and view.related_button.isChecked():
            self._find_related(suggestions.document.id)
            return
        self._asked = None
        self._opened.jobs.drop(RELATED_JOB)
        if row and suggestions:
            document = suggestions.document
            view.show_reason(f"Why “{row.phrase}”", self._sentence(row, document), self._evidence(row, document))
        else:
            view.show_reason("Why", "", [])

    def _sentence(self, row: SuggestionRow, document: Document) -> str:
        if row.strength is None:
            return "It is not suggested for this article again, unless you add it."
        uses = self._review.tagging.state.uses_elsewhere(row.phrase, document.id)
        if row.similar:
            usage = f"It is on {counted(len(row.similar), 'similar article')}."
        else:
            usage = f"It is on {counted(uses, 'other article')}." if uses else "No other article has it."
        chance = "" if row.chance is None else f"{percent(row.chance)} likely."
        return " ".join(filter(None, (chance, _places(row, document), usage)))

    def _evidence(self, row: SuggestionRow, document: Document) -> list[Evidence]:
        """The first place and the nearest articles come first, so that both kinds are in view."""
        summaries = self._review.tagging.state.summaries
        places = [Evidence(_around(span, document.text), span) for span in row.spans[:MOST_PLACES]]
        articles = [Evidence(summaries[id_].title, article=id_) for id_ in row.similar if id_ in summaries]
        return [*places[:FIRST_PLACES], *articles, *places[FIRST_PLACES:]]

    def _find_related(self, own: str) -> None:
        """By this article's tags or, if it has none yet, by its best suggestions."""

        def show(related: list[Related]) -> None:
            articles = [
                Evidence(f"{state.summaries[r.id].title} · {', '.join(r.shared)}", article=r.id) for r in related
            ]
            sentence = "They share its tags. Rare tags count most." if related else "No other article shares its tags."
            self._view.show_reason("Related articles", sentence, articles)
            if articles and self._view.evidence.hasFocus() and not self._view.evidence.current:
                self._view.evidence.move_to(0)

        state = self._review.tagging.state
        best = [row.phrase for row in self._review.table.rows if not row.verdict][:SUGGESTIONS_COMPARED]
        phrases = list(self._review.review.tags or best)
        if (asked := (id(state), own, phrases)) != self._asked:
            self._asked = asked
            find = partial(related_documents, state.tagset, phrases, own, MOST_RELATED)
            self._opened.jobs.start(RELATED_JOB, "Searching", lambda _: find(), show, self._opened.report)


def _places(row: SuggestionRow, document: Document) -> str:
    if not row.spans:
        return "Not in the text."
    first = next((block.kind for block in document.blocks if block.end > row.spans[0][0]), None)
    where = f", first in the {first}" if first in (Kind.TITLE, Kind.ABSTRACT) else ""
    if len(row.spans) == 1:
        return f"Once in the {first if where else 'text'}."
    return f"{len(row.spans):,} times in the text{where}."


def _around(span: Span, text: str) -> str:
    """Within its paragraph, from the start of a word."""
    before = text[max(0, span[0] - BEFORE) : span[0]]
    is_near_start = "\n" in before or span[0] <= BEFORE
    before = before.rpartition("\n")[2] if is_near_start else "…" + before.partition(" ")[2]
    after = text[span[0] : span[1] + AFTER].partition("\n")
    return one_line(before + after[0]) + ("" if after[1] or span[1] + AFTER >= len(text) else "…")
