"""The check of one paper's keywords."""

from collections.abc import Sequence
from functools import partial

from engines.keywords.outline.elements import Part
from engines.keywords.verdicts import Verdict
from engines.structure.results import MissingKeyword, PaperCheck, UsualCoverage
from engines.text.document import Document, Span
from widgets.parts.switch import OrEmpty
from widgets.reader.view import Mark
from widgets.structure.paper import PaperPanel
from workbench.operations.keywords import verdicts
from workbench.operations.keywords.verdicts import Decided
from workbench.operations.structure import papers
from workbench.operations.work import Work
from workbench.project import tags
from workbench.project.changes import Changes
from workbench.project.kinds import KEYWORD
from workbench.ui.parts.failures import report_in
from workbench.ui.parts.open_project import OpenProject, ReaderPlace
from workbench.ui.parts.page import Page
from workbench.ui.parts.text_chooser import TextChooser

WHEN_EMPTY = "See where a paper's keywords stand, and which ones may be missing."
NO_KEYWORDS = (
    "This paper has no keywords. Accept some of the phrases below, or import it with a “keywords” column or line."
)


class PaperPage(Page):
    name = "structure.paper"
    reader_place = ReaderPlace.BESIDE
    topics = (KEYWORD, *tags.KINDS)
    keys_help = """In the check of one paper
Tab\tgo from the keywords to the list below
A or Enter\taccept a missing keyword
R\treject a phrase or a keyword
U\tundo
F\tshow the next place in the text
N, P\tnext or previous paper"""

    def __init__(self, opened: OpenProject) -> None:
        self._decided = Decided()
        self.panel = panel = PaperPanel(lambda phrase: self._decided.verdict_on(phrase))
        self.shown = OrEmpty(panel, "list-tree")
        super().__init__(opened, self.shown, panel.notice)
        panel.add_tools(TextChooser(opened))
        self._document: Document | None = None
        self._has_missing = False
        self._usual: UsualCoverage | None = None
        self._occurrence = 0
        opened.document_changed.connect(self._follow_document)
        opened.corpus_changed.connect(self._follow_corpus)
        for table in (panel.grid, panel.missing, panel.outline):
            table.chosen.connect(self._show_occurrence)
        panel.find_wanted.connect(lambda: self._show_occurrence(self._occurrence + 1))
        panel.decided.connect(self._decide)
        panel.undo_wanted.connect(self.undo)
        panel.step_wanted.connect(self._step)

    def refresh(self) -> None:
        self._document, self._has_missing = self.opened.document, False
        self.panel.missing.set_placeholder("")
        self.panel.show_check(None)
        self.panel.show_comparison(None, [])
        self.panel.show_missing([])
        self.mark_reader()
        self.notice.tell("")
        if self.opened.total:
            self.shown.show_content()
        else:
            self.shown.show_empty(WHEN_EMPTY, "Import papers…", self.opened.import_wanted.emit)
        self._check()

    def mark_reader(self, reveal: Span | None = None) -> None:
        if self._document is not self.opened.document:
            self.mark({})
            return
        keywords = [span for found in self.panel.grid.rows for spans in found.places.values() for span in spans]
        is_heading = self.panel.outline.current is not None
        self.mark({Mark.ACCEPTED: keywords, Mark.PASSAGE if is_heading else Mark.CURRENT: self._spans()}, reveal)

    def show_busy(self, is_busy: bool) -> None:
        is_first_look = is_busy and not self.panel.summary.text()
        self.panel.grid.set_placeholder("Looking for the keywords…" if is_first_look else "")
        if not self._has_missing:
            self.panel.missing.set_placeholder("Reading the title and headings…" if is_busy else "")

    def follow(self, changes: Changes) -> None:
        """While it is in view, the page does not start over, so that its rows keep their places."""
        if self.is_active:
            self._check()
        else:
            self.invalidate()

    def _follow_document(self) -> None:
        if self.opened.document is not self._document:
            self.invalidate()

    def _follow_corpus(self) -> None:
        self._usual = None
        if not self.is_active:
            self.invalidate()
        elif not self.opened.jobs.is_running(self.name):
            self._go_on()

    def _step(self, by: int) -> None:
        if not self.opened.step(by) and self.opened.listed:
            self.opened.announced.emit(f"This is the {'last' if by > 0 else 'first'} paper.")

    def _check(self) -> None:
        project, document = self.opened.project, self._document
        if document is None:
            return

        def check(work: Work) -> tuple[Decided, PaperCheck]:
            return verdicts.decided_on(project, document.id), papers.check_paper(project, document, work)

        def show(result: tuple[Decided, PaperCheck]) -> None:
            self._decided, checked = result
            self.panel.show_check(checked)
            self.panel.missing.viewport().update()
            self.notice.tell(_what_is_lacking(checked))
            self.mark_reader()
            self._go_on()

        self.compute("Looking for the keywords", check, show)

    def _go_on(self) -> None:
        """After the grid, loads the slower results: the missing keywords, and then the other papers' figures."""
        project, document = self.opened.project, self._document
        if document is None or not self.panel.summary.text():
            return
        rejected = [keyword for keyword in document.keywords if self._decided.verdict_on(keyword) == Verdict.REJECTED]
        self.panel.show_comparison(self._usual, rejected)
        if not self._has_missing:
            find = partial(papers.missing_keywords, project, document)
            self.compute("Looking for missing keywords", find, self._show_missing)
        elif self._usual is None:
            self.compute("Surveying the other papers", partial(papers.usual_coverage, project), self._show_usual)

    def _show_usual(self, usual: UsualCoverage) -> None:
        self._usual = usual
        self._go_on()

    def _show_missing(self, missing: Sequence[MissingKeyword]) -> None:
        self._has_missing = True
        self.panel.show_missing(missing)
        self.panel.missing.set_placeholder("The title and headings suggest no further keyword.")
        self._go_on()

    def _decide(self, phrase: str, verdict: str) -> None:
        project, document = self.opened.project, self._document
        # For an instant after "next paper", the lists are out of date and must take no decision.
        if document is None or document.id != self.opened.document_id:
            return
        suggested_by = papers.METHOD if self.panel.missing.current else None
        decide = partial(verdicts.decide, project, document.id, phrase, Verdict(verdict), suggested_by)
        news = f"“{phrase}” is {verdict}. U takes that back."
        self.opened.write(decide, lambda _: self.opened.announced.emit(news), report_in(self.notice))

    def _spans(self) -> Sequence[Span]:
        """The spans of what is selected. For a keyword that does not occur whole, the spans of its words."""
        panel = self.panel
        if found := panel.grid.current:
            parts = [panel.part] if panel.part else list(Part)
            whole, words = (sorted(s for part in parts for s in by[part]) for by in (found.places, found.word_places))
            return whole or words
        if missing := panel.missing.current:
            return missing.spans
        return [entry.span] if (entry := panel.outline.current) else []

    def _show_occurrence(self, occurrence: int = 0) -> None:
        spans, self._occurrence = self._spans(), occurrence
        self.mark_reader(spans[occurrence % len(spans)] if spans else None)


def _what_is_lacking(checked: PaperCheck) -> str:
    if not checked.keywords:
        return NO_KEYWORDS
    if Part.HEADINGS not in checked.parts:
        return f"This paper has no headings. {papers.HOW_TO_SUPPLY[Part.HEADINGS]}"
    return ""
