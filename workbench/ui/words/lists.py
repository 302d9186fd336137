"""What the pages that list words share: the counting controls, and the lines of the chosen word."""

from typing import NamedTuple

from engines.text.conditions import Where
from engines.words.concordance import Collocate
from engines.words.frequencies import Counting
from engines.words.results import Line
from widgets.words.list_views import ListView
from workbench.operations.library.filters import matching
from workbench.operations.words import searching
from workbench.operations.words.asking import Texts
from workbench.operations.words.searching import Concordance, Search
from workbench.operations.work import Work
from workbench.ui.parts.failures import report_in
from workbench.ui.parts.open_project import OpenProject
from workbench.ui.words.page import PAGE_OF_LINES, WordsPage


class RowSearch(NamedTuple):
    """What finds the lines behind a row."""

    query: str
    collocate: Collocate | None = None
    part: Where = ()


class ListPage(WordsPage):
    def __init__(self, opened: OpenProject, view: ListView, usual: Counting) -> None:
        super().__init__(opened, view, view.narrowing)
        self._list = view
        self.counted = usual  # how the rows in view were counted
        view.units.choose("lemmas" if self.recall("lemmas", usual.by_lemma) else "forms")
        view.stop_words.setChecked(self.recall("stop_words", usual.stop_words))
        view.fewest.setValue(self.recall("fewest", usual.fewest))
        view.table.chosen.connect(self._find_lines)
        view.table.lines_wanted.connect(self.open_in_search)
        view.search_button.clicked.connect(self.open_in_search)

    def search_for(self, word: str) -> RowSearch:
        raise NotImplementedError

    def counting(self, length: int = 1) -> Counting:
        """As the controls stand, which is remembered."""
        view = self._list
        counting = Counting(length, view.units.value == "lemmas", view.stop_words.isChecked(), view.fewest.value())
        self.remember(lemmas=counting.by_lemma, stop_words=counting.stop_words, fewest=counting.fewest)
        return counting

    def show_nothing(self, sentence: str = "") -> None:
        self.opened.jobs.drop(f"{self.name} lines")
        super().show_nothing(sentence)

    def export(self) -> None:
        if self._list.result.isHidden():
            self.opened.announced.emit("There is nothing to export yet.")
        else:
            table = self._list.table.shown
            self.save_table(self.name.partition(".")[2], ("word", *table.columns), lambda _: table.rows())

    def open_in_search(self) -> None:
        if (word := self._list.table.word) is not None:
            self.opened.go("Words", "Search", **self.search_for(word)._asdict(), old_spellings=False)

    def _find_lines(self) -> None:
        word, job = self._list.table.word, f"{self.name} lines"
        self._list.search_button.setEnabled(word is not None)
        if word is None:
            self.opened.jobs.drop(job)
            self.show_lines(None)
            return
        wanted, project, listed = self.search_for(word), self.opened.project, self.opened.listed

        def find(work: Work) -> tuple[Concordance, list[Line]]:
            texts = Texts.of(project, matching(project, listed, wanted.part))
            found = searching.search(texts, Search(wanted.query, collocate=wanted.collocate), work)
            return found, found.lines(0, PAGE_OF_LINES)

        self.opened.jobs.start(job, "Searching", find, lambda found: self.show_lines(*found), report_in(self.notice))
