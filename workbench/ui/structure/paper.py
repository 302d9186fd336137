"""The check of one paper's keywords."""

from collections.abc import Callable, Sequence
from functools import partial

from engines.keywords.outline.elements import Paper, Part
from engines.keywords.verdicts import Verdict
from engines.structure.report import author_report
from engines.structure.results import PaperCheck, UsualCoverage
from engines.structure.rules import FROM_VOCABULARY, Rules
from engines.text.document import Document, Span, one_line
from widgets.parts.switch import OrEmpty
from widgets.reader.view import Mark
from widgets.structure.paper import PaperPanel
from workbench.operations.keywords import verdicts
from workbench.operations.keywords.verdicts import Decided
from workbench.operations.structure import journal, papers
from workbench.operations.work import Work
from workbench.project import tags
from workbench.project.changes import Changes
from workbench.project.kinds import JOURNAL_RULES, KEYWORD
from workbench.ui.library.arrivals import open_arrivals
from workbench.ui.parts.failures import report_in
from workbench.ui.parts.open_project import OpenProject, ReaderPlace
from workbench.ui.parts.page import TWO_PANES, Page
from workbench.ui.parts.text_chooser import TextChooser
from workbench.ui.structure.journal import edit_rules, show_report

WHEN_EMPTY = "Check a submitted paper's keywords against your journal's rules, and send its author a report."
NO_KEYWORDS = "This paper has no keywords yet. Type or paste them above."
NO_VOCABULARY = "The rules ask for the journal's vocabulary, but none is loaded, so that is not checked."


class PaperPage(Page):
    least_height = TWO_PANES
    name = "structure.paper"
    reader_place = ReaderPlace.BESIDE
    topics = (KEYWORD, JOURNAL_RULES, *tags.KINDS)
    keys_help = """In the check of one paper
K\ttype or paste keywords
Tab\tgo from the keywords to the list below
A or Enter\taccept a missing keyword
R\tremove a keyword, or reject a missing one
V\treplace a keyword by the vocabulary's term
U\tundo
F\tshow the next place in the text
N, P\tnext or previous paper"""

    def __init__(self, opened: OpenProject) -> None:
        self._decided, self._rules = Decided(), Rules()
        self.panel = panel = PaperPanel(lambda phrase: self._decided.verdict_on(phrase))
        self.shown = OrEmpty(panel, "list-tree")
        super().__init__(opened, self.shown, panel.notice)
        panel.add_tools(TextChooser(opened))
        self._document: Document | None = None
        self._paper: Paper | None = None
        self._has_missing = self._awaits_report = False
        self._usual: UsualCoverage | None = None
        self._method: str | None = None  # that offered the missing keywords
        self._occurrence = 0
        opened.document_changed.connect(self._follow_document)
        opened.corpus_changed.connect(self._follow_corpus)
        open_arrivals(self)
        for table in (panel.grid, panel.missing, panel.outline):
            table.chosen.connect(self._show_occurrence)
        panel.find_wanted.connect(lambda: self._show_occurrence(self._occurrence + 1))
        panel.entered.connect(self._enter)
        panel.decided.connect(self._decide)
        panel.removed.connect(self._remove)
        panel.replaced.connect(self._replace)
        panel.rules_wanted.connect(self.edit_rules)
        panel.report_button.clicked.connect(self.show_report)
        panel.undo_wanted.connect(self.undo)
        panel.step_wanted.connect(self._step)
        self.offer_on_selection("Make it a keyword", "tag", self._accept_selection)

    def start_typing(self) -> None:
        self.panel.field.setFocus()

    def edit_rules(self) -> None:
        edit_rules(self.opened)

    def show_report(self) -> None:
        """It waits for the decisions and the lists that are still on their way."""

        def ask(_: None) -> None:
            self._awaits_report = True
            self._check()

        if self._document is None:
            self.opened.announced.emit("Open the paper that you want to report on.")
        else:
            self.opened.write(lambda: None, ask, report_in(self.notice))

    def refresh(self) -> None:
        if self._document is not self.opened.document:
            self.panel.field.clear()
        self._document, self._has_missing, self._awaits_report = self.opened.document, False, False
        self.panel.missing.set_placeholder("")
        self.panel.show_check(None)
        self.panel.show_comparison(None)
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
        waiting = "Looking for the keywords…" if is_busy else ""
        self.panel.grid.set_placeholder(NO_KEYWORDS if self.panel.check else waiting)
        if not self._has_missing:
            self.panel.missing.set_placeholder("Reading the paper…" if is_busy else "")

    def follow(self, changes: Changes) -> None:
        """While it is in view, the page does not start over, so that its rows keep their places."""
        if self.is_active:
            self._has_missing &= not changes.touch(JOURNAL_RULES, *tags.KINDS)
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

        def check(work: Work) -> tuple[Decided, Rules, Paper, PaperCheck]:
            decided, rules = verdicts.decided_on(project, document.id), journal.rules_of(project)
            return decided, rules, *journal.check_paper(project, document, work)

        def show(result: tuple[Decided, Rules, Paper, PaperCheck]) -> None:
            self._decided, self._rules, self._paper, checked = result
            self.panel.show_check(checked)
            self.panel.grid.set_placeholder(NO_KEYWORDS)
            self.panel.missing.viewport().update()
            is_unchecked = self._rules.from_vocabulary and FROM_VOCABULARY not in dict(checked.rulings)
            self.notice.tell(NO_VOCABULARY if is_unchecked else "", ("Load it…", self.edit_rules))
            self.mark_reader()
            self._go_on()

        self.compute("Looking for the keywords", check, show)

    def _go_on(self) -> None:
        """After the grid, loads the slower results: the missing keywords, and then the other papers' figures."""
        project, document, paper, checked = self.opened.project, self._document, self._paper, self.panel.check
        if document is None or paper is None or checked is None:
            return
        self.panel.show_comparison(self._usual)
        if not self._has_missing:
            find = partial(journal.missing_keywords, project, document)
            self.compute("Looking for missing keywords", find, self._show_missing)
            return
        if self._awaits_report:
            self._awaits_report = False
            undecided = [found for found in self.panel.missing.rows if not self._decided.verdict_on(found.phrase)]
            show_report(self.opened, author_report(paper, self._rules.journal, checked, undecided))
        if self._usual is None:
            self.compute("Surveying the other papers", partial(papers.usual_coverage, project), self._show_usual)

    def _show_usual(self, usual: UsualCoverage) -> None:
        self._usual = usual
        self._go_on()

    def _show_missing(self, offered: journal.Offered) -> None:
        self._has_missing, self._method = True, offered.method
        self.panel.show_missing(offered.phrases)
        self.panel.missing.set_placeholder("The paper suggests no further keyword.")
        self._go_on()

    def _enter(self, typed: str) -> None:
        def tell(added: list[str]) -> None:
            if self.panel.field.text() == typed:
                self.panel.field.clear()
            self.opened.announced.emit(f"Added {'; '.join(added)}." if added else "That adds no keyword.")
            self._has_missing = False  # what was entered may be among them
            self._check()

        if typed.strip() and (document := self._open_paper()):
            enter = partial(journal.enter_keywords, self.opened.project, document, typed)
            self.opened.write(enter, tell, report_in(self.notice))

    def _accept_selection(self, span: Span) -> None:
        if document := self._open_paper():
            self._decide(one_line(document.text[slice(*span)]), Verdict.ACCEPTED)

    def _decide(self, phrase: str, verdict: str) -> None:
        if document := self._open_paper():
            method = self._method if any(found.phrase == phrase for found in self.panel.missing.rows) else None
            decide = partial(verdicts.decide, self.opened.project, document.id, phrase, Verdict(verdict), method)
            self._write(decide, f"“{phrase}” is {verdict}.")

    def _remove(self, keyword: str) -> None:
        if document := self._open_paper():
            remove = partial(journal.remove_keyword, self.opened.project, document, keyword)
            self._write(remove, f"Removed “{keyword}”.")

    def _replace(self, keyword: str, term: str) -> None:
        if document := self._open_paper():
            correct = partial(verdicts.correct, self.opened.project, document.id, keyword, term)
            self._write(correct, f"“{keyword}” is now “{term}”.")

    def _open_paper(self) -> Document | None:
        """For an instant after "next paper", the lists are out of date and must take no decision."""
        return self._document if self._document and self._document.id == self.opened.document_id else None

    def _write(self, decide: Callable[[], object], news: str) -> None:
        news += " U takes that back."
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
