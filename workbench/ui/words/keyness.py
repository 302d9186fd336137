"""The Keyness page."""

from typing import NamedTuple

from engines.text.conditions import stored_filter
from engines.words.frequencies import Counting
from engines.words.query import query_for_row
from engines.words.results import WordTable
from widgets.parts.style import choose, counted
from widgets.words import list_views
from widgets.words.keyness_plot import keyness_drawing
from widgets.words.list_views import KeynessView
from workbench.operations.library.corpus import list_documents
from workbench.operations.library.filters import matching
from workbench.operations.words import lists
from workbench.operations.words.asking import Texts
from workbench.operations.work import Work
from workbench.ui.library.filtering import FilterPresenter
from workbench.ui.parts.figures import export_figure
from workbench.ui.parts.open_project import OpenProject
from workbench.ui.parts.page import TWO_PANES
from workbench.ui.words.lists import ListPage, RowSearch


class Compared(NamedTuple):
    table: WordTable
    texts: int
    counting: Counting
    is_general: bool


class KeynessPage(ListPage):
    least_height = TWO_PANES
    name = "words.keyness"

    def __init__(self, opened: OpenProject) -> None:
        self.panel = panel = KeynessView()
        super().__init__(opened, panel, Counting(fewest=5))
        self.these = FilterPresenter(opened, panel.these, stored_filter(self.recall("these", [])), is_inner=True)
        self.those = FilterPresenter(opened, panel.those, stored_filter(self.recall("those", [])), is_inner=True)
        self._compared: Compared | None = None
        choose(panel.reference, self.recall("reference", list_views.GENERAL))
        panel.direction.choose(self.recall("direction", list_views.COMMONER))
        self.these.changed.connect(self._follow_choice)
        for signal in self.those.changed, panel.reference.activated, panel.changed:
            signal.connect(self.invalidate)
        panel.direction.chosen.connect(self._show_table)
        panel.export_menu.addAction("The table…", self.export)
        panel.export_menu.addAction("The plot…", self.export_plot)

    def refresh(self) -> None:
        panel, project, listed = self.panel, self.opened.project, self.opened.listed
        against, these, those = panel.reference.currentData(), self.these.where, self.those.where
        panel.those.setVisible(against == list_views.CHOSEN)
        panel.everything.setVisible(not these)
        panel.units.setEnabled(against != list_views.GENERAL)
        if against == list_views.GENERAL:
            panel.units.choose("forms")
        self.remember(reference=against, these=list(map(list, these)), those=list(map(list, those)))
        counting, self._compared = self.counting(), None
        if not self.has_texts():
            self.show_nothing()
        elif against == list_views.REST and not these and len(listed) == self.opened.total:
            self.show_nothing("Choose some texts, to see which words set them apart from the others.")
        elif against == list_views.CHOSEN and not those:
            self.show_nothing("Choose the texts to compare with.")
        else:

            def compare(work: Work) -> Compared:
                chosen = Texts.of(project, matching(project, listed, these))
                # With no choice of its own, the page compares the filtered texts with those that the filter leaves out.
                pool = listed if these else list_documents(project)
                others = matching(project, pool, those if against == list_views.CHOSEN else ())
                reference = None if against == list_views.GENERAL else Texts.of(project, others)
                table = lists.key_words(chosen, reference, counting, work)
                return Compared(table, len(chosen.places), counting, reference is None)

            self.compute("Comparing", compare, self._show)

    def search_for(self, word: str) -> RowSearch:
        """A word that the chosen texts lack is shown in the others."""
        table = self.panel.table
        is_here = table.current is not None and table.words.columns["frequency"][table.current] > 0
        is_chosen = self.panel.reference.currentData() == list_views.CHOSEN
        part = self.these.where if is_here else self.those.where if is_chosen else ()
        return RowSearch(query_for_row(word, self.counted.by_lemma), part=part)

    def export_plot(self) -> None:
        export_figure(self.opened, self.view, self.notice, self.panel.plot.drawing, "Keyness")

    def _follow_choice(self) -> None:
        """Whoever chooses some texts mostly wants to see them against the others."""
        if (
            self.these.where
            and not self.recall("these", [])
            and self.panel.reference.currentData() == list_views.GENERAL
        ):
            choose(self.panel.reference, list_views.REST)
        self.invalidate()

    def _show(self, compared: Compared) -> None:
        self._compared, self.counted, totals = compared, compared.counting, compared.table.totals
        others = "general usage" if compared.is_general else f"{totals['reference_words']:,}"
        words, texts = counted(totals["words"], "word"), counted(compared.texts, "text")
        self.panel.show_result(f"{words} in {texts}, against {others}")
        self.panel.plot.show_drawing(keyness_drawing(compared.table, self._choose_word))
        self._show_table()

    def _show_table(self) -> None:
        self.remember(direction=self.panel.direction.value)
        if self._compared:
            table = self._compared.table
            is_commoner = table.columns["per_million"] > table.columns["reference_per_million"]
            rows = is_commoner if self.panel.direction.value == list_views.COMMONER else ~is_commoner
            self.panel.table.show_words(table.taken(rows), list_views.KEYNESS, "log_likelihood")

    def _choose_word(self, word: str) -> None:
        panel = self.panel
        panel.narrowing.clear()
        if not panel.table.select_word(word):
            is_commoner = panel.direction.value == list_views.COMMONER
            panel.direction.choose(list_views.RARER if is_commoner else list_views.COMMONER)
            self._show_table()
            panel.table.select_word(word)
        self._find_lines()
