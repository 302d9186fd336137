"""The pages that list words, and show the lines of the one that is chosen."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from engines.text.conditions import Where, stored_filter
from engines.words.collocations import LONGEST_SPAN, USUAL_SPAN, Company
from engines.words.concordance import Collocate
from engines.words.frequencies import Counting
from engines.words.grammar import RELATIONS
from engines.words.query import query_for, query_for_row
from engines.words.results import Line, WordTable
from widgets.parts.style import choose, counted
from widgets.words import list_views
from widgets.words.keyness_plot import keyness_drawing
from widgets.words.list_views import CollocationsView, FrequenciesView, KeynessView, ListView
from workbench.operations.library.corpus import list_documents
from workbench.operations.library.filters import matching
from workbench.operations.words import lists, searching
from workbench.operations.words.asking import Texts
from workbench.operations.words.searching import Concordance, Search
from workbench.operations.work import Work
from workbench.ui.library.filtering import FilterPresenter
from workbench.ui.parts.failures import report_in
from workbench.ui.parts.figures import export_figure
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


class FrequenciesPage(ListPage):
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


class CollocationsPage(ListPage):
    name = "words.collocations"

    def __init__(self, opened: OpenProject) -> None:
        self.panel = panel = CollocationsView(LONGEST_SPAN)
        super().__init__(opened, panel, Counting(by_lemma=True, stop_words=False, fewest=2))
        self.query = self.recall("query", "")
        self._relation = self.recall("relation", "")
        self._tables: dict[Company, WordTable] = {}
        self._company = Company()
        panel.query.field.setText(self.query)
        panel.kinds.choose(self.recall("kind", list_views.NEARBY))
        panel.before.setValue(self.recall("before", USUAL_SPAN))
        panel.after.setValue(self.recall("after", USUAL_SPAN))
        choose(panel.score, self.recall("score", "log_dice"))
        panel.query.asked.connect(self._ask)
        panel.changed.connect(self.invalidate)
        panel.score.activated.connect(self._show_table)
        panel.relation_chosen.connect(self._choose_relation)
        panel.export_button.clicked.connect(self.export)

    def receive(self, request: Mapping[str, Any]) -> None:
        self.panel.query.field.setText(request.get("query") or query_for([request.get("word", "")]))
        self._ask()

    def set_active(self, is_active: bool) -> None:
        """With no query of its own, it takes that of Search."""
        if is_active and not self.query and isinstance(last := self.opened.settings.get("words.search.query"), str):
            self.query = last
            self.panel.query.field.setText(last)
            self.invalidate()
        super().set_active(is_active)

    def refresh(self) -> None:
        panel, project, listed, query = self.panel, self.opened.project, self.opened.listed, self.query
        before, after, counting = panel.before.value(), panel.after.value(), self.counting()
        panel.span.setVisible(panel.kinds.value == list_views.NEARBY)
        self.remember(query=query, kind=panel.kinds.value, before=before, after=after)
        self._tables = {}
        if not (self.has_texts() and query):
            self.show_nothing()
            return
        relations = RELATIONS if panel.kinds.value == list_views.GRAMMAR else [""]
        companies = [Company(before, after, relation, counting.by_lemma) for relation in relations]

        def count(work: Work) -> dict[Company, WordTable]:
            texts = Texts.of(project, listed)
            return {company: lists.collocates(texts, query, company, counting, work) for company in companies}

        self.compute("Counting", count, self._show)

    def search_for(self, word: str) -> RowSearch:
        return RowSearch(self.query, Collocate(word, self._company))

    def _ask(self) -> None:
        typed = self.panel.query.field.text()
        if not typed.strip() or self.can_read(self.panel.query):
            self.query = typed.strip()
            self.invalidate()

    def _show(self, tables: dict[Company, WordTable]) -> None:
        first = next(iter(tables))
        self._tables = {company: table for company, table in tables.items() if table.words} or {first: tables[first]}
        if tables[first].totals["hits"]:
            self._show_table()
        else:
            self._tables = {}
            self.show_nothing(f"Nothing was found for {self.query} in these texts.")

    def _choose_relation(self, relation: str) -> None:
        self._relation = relation
        self.remember(relation=relation)
        self._show_table()

    def _show_table(self) -> None:
        panel, score = self.panel, self.panel.score.currentData()
        self.remember(score=score)
        if not self._tables:
            return
        self._company = next((c for c in self._tables if c.relation == self._relation), next(iter(self._tables)))
        table = self._tables[self._company]
        titles = {company.relation: RELATIONS[company.relation].title for company in self._tables if company.relation}
        panel.show_relations(titles, self._company.relation)
        panel.show_result(f"{counted(len(table.words), 'collocate')} of {counted(table.totals['hits'], 'hit')}")
        figures = list_views.FREQUENCY, list_views.BY_CHANCE, list_views.OVERALL, list_views.SCORES[score]
        panel.table.show_words(table, figures, score)


class Compared(NamedTuple):
    table: WordTable
    texts: int
    counting: Counting
    is_general: bool


class KeynessPage(ListPage):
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
