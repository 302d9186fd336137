"""The Collocations page."""

from collections.abc import Mapping
from typing import Any

from engines.words.collocations import LONGEST_SPAN, USUAL_SPAN, Cooccurrence
from engines.words.concordance import Collocate
from engines.words.frequencies import Counting
from engines.words.grammar import RELATIONS
from engines.words.query import query_for
from engines.words.results import WordTable
from widgets.parts.style import choose, counted
from widgets.words import list_views
from widgets.words.list_views import CollocationsView
from workbench.operations.words import lists
from workbench.operations.words.asking import Texts
from workbench.operations.work import Work
from workbench.ui.parts.open_project import OpenProject
from workbench.ui.parts.page import TWO_PANES
from workbench.ui.words.lists import ListPage, RowSearch


class CollocationsPage(ListPage):
    least_height = TWO_PANES
    name = "words.collocations"

    def __init__(self, opened: OpenProject) -> None:
        self.panel = panel = CollocationsView(LONGEST_SPAN)
        super().__init__(opened, panel, Counting(by_lemma=True, stop_words=False, fewest=2))
        self.query = self.recall("query", "")
        self._relation = self.recall("relation", "")
        self._tables: dict[Cooccurrence, WordTable] = {}
        self._cooccurrence = Cooccurrence()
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
        cooccurrences = [Cooccurrence(before, after, relation, counting.by_lemma) for relation in relations]

        def count(work: Work) -> dict[Cooccurrence, WordTable]:
            texts = Texts.of(project, listed)
            return {
                cooccurrence: lists.collocates(texts, query, cooccurrence, counting, work)
                for cooccurrence in cooccurrences
            }

        self.compute("Counting", count, self._show)

    def search_for(self, word: str) -> RowSearch:
        return RowSearch(self.query, Collocate(word, self._cooccurrence))

    def _ask(self) -> None:
        typed = self.panel.query.field.text()
        if not typed.strip() or self.can_read(self.panel.query):
            self.query = typed.strip()
            self.invalidate()

    def _show(self, tables: dict[Cooccurrence, WordTable]) -> None:
        first = next(iter(tables))
        self._tables = {cooccurrence: table for cooccurrence, table in tables.items() if table.words} or {
            first: tables[first]
        }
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
        self._cooccurrence = next((c for c in self._tables if c.relation == self._relation), next(iter(self._tables)))
        table = self._tables[self._cooccurrence]
        titles = {
            cooccurrence.relation: RELATIONS[cooccurrence.relation].title
            for cooccurrence in self._tables
            if cooccurrence.relation
        }
        panel.show_relations(titles, self._cooccurrence.relation)
        panel.show_result(f"{counted(len(table.words), 'collocate')} of {counted(table.totals['hits'], 'hit')}")
        figures = list_views.FREQUENCY, list_views.BY_CHANCE, list_views.OVERALL, list_views.SCORES[score]
        panel.table.show_words(table, figures, score)
