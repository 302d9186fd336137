"""The Frequencies page."""

from engines.words.frequencies import Counting
from engines.words.query import query_for_row
from engines.words.results import WordTable
from widgets.parts.style import choose, counted
from widgets.words import list_views
from widgets.words.list_views import FrequenciesView
from workbench.operations.words import lists
from workbench.operations.words.asking import Texts
from workbench.ui.parts.open_project import OpenProject
from workbench.ui.parts.page import TWO_PANES
from workbench.ui.words.lists import ListPage, RowSearch


class FrequenciesPage(ListPage):
    least_height = TWO_PANES
    name = "words.frequencies"

    def __init__(self, opened: OpenProject) -> None:
        self.panel = panel = FrequenciesView()
        super().__init__(opened, panel, Counting(stop_words=False, fewest=2))
        choose(panel.length, self.recall("length", "1"))
        panel.length.activated.connect(self.invalidate)
        panel.changed.connect(self.invalidate)
        panel.export_button.clicked.connect(self.export)

    def refresh(self) -> None:
        if not self.has_texts():
            self.show_nothing()
            return
        project, listed = self.opened.project, self.opened.listed
        self.remember(length=self.panel.length.currentData())
        counting = self.counting(int(self.panel.length.currentData()))

        def show(table: WordTable) -> None:
            self.counted = counting
            words, texts = counted(table.totals["words"], "word"), counted(table.totals["texts"], "text")
            self.panel.show_result(f"{len(table.words):,} listed, from {words} in {texts}")
            self.panel.table.show_words(table, list_views.FREQUENCIES, "frequency")

        self.compute("Counting", lambda work: lists.word_list(Texts.of(project, listed), counting, work), show)

    def search_for(self, word: str) -> RowSearch:
        return RowSearch(query_for_row(word, self.counted.by_lemma))
