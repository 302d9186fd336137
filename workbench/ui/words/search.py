"""The Search page."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from engines.text.conditions import LENGTH, TAG, TO, Where
from engines.words.concordance import Arrangement, Collocate
from engines.words.grammar import RELATIONS
from engines.words.query import query_for, query_for_row
from engines.words.results import Line, Rate, Spread
from widgets.library.conditions import filter_in_words, title_of, value_title
from widgets.parts.style import choose
from widgets.words.search_view import FIELD, LINES, RATES, SearchView
from workbench.operations.library.fields import NO_VALUE
from workbench.operations.library.filters import matching
from workbench.operations.words import searching
from workbench.operations.words.asking import Texts
from workbench.operations.words.searching import (
    DATE,
    LINE_COLUMNS,
    RATE_COLUMNS,
    SPREAD_COLUMNS,
    YEAR,
    Concordance,
    Search,
)
from workbench.operations.work import Work
from workbench.ui.parts.open_project import OpenProject
from workbench.ui.words.page import PAGE_OF_LINES, WordsPage

COLLOCATE, PART = "collocate", "part"


class Found(NamedTuple):
    concordance: Concordance
    lines: list[Line]
    spreads: list[Spread]
    rates: list[Rate]


class SearchPage(WordsPage):
    name = "words.search"

    def __init__(self, opened: OpenProject) -> None:
        self.panel = panel = SearchView()
        super().__init__(opened, panel, panel.query.field)
        self.query = self.recall("query", "")
        self._seed = abs(self.recall("seed", 0))
        self._collocate: Collocate | None = None
        self._part: Where = ()  # of the filtered texts
        panel.query.field.setText(self.query)
        panel.views.choose(self.recall("view", LINES))
        panel.commonest.setChecked(self.recall("commonest", False))
        panel.old_spellings.setChecked(self.recall("old_spellings", False))
        choose(panel.sample, self.recall("sample", "0"))

        panel.query.asked.connect(self._ask)
        for box in panel.order, panel.sample, panel.rate_field:
            box.activated.connect(self._rearrange)
        for button in panel.commonest, panel.old_spellings:
            button.clicked.connect(self._rearrange)
        panel.views.chosen.connect(self._rearrange)
        panel.redraw_button.clicked.connect(self._draw_again)
        panel.form_chosen.connect(lambda form: self._begin(query_for_row(form, False), self._collocate, self._part))
        panel.limit_removed.connect(self._remove_limit)
        panel.spread.place_wanted.connect(self._open_place)
        panel.rates.lines_wanted.connect(self._show_lines_of_rate)
        panel.export_button.clicked.connect(self.export)

    def receive(self, request: Mapping[str, Any]) -> None:
        """A `word` or phrase as a text has it, any of several `words`, or a `query`; perhaps with `old_spellings`."""
        query = request.get("query") or query_for(request.get("words") or [request.get("word", "")])
        if "old_spellings" in request:
            self.panel.old_spellings.setChecked(request["old_spellings"])
        self.panel.views.choose(LINES)
        self.panel.sample.setCurrentIndex(0)
        self._begin(query, request.get(COLLOCATE), request.get(PART, ()))

    def refresh(self) -> None:
        panel, project, listed = self.panel, self.opened.project, self.opened.listed
        names = [*(name for name in self.opened.field_names if name != LENGTH), "title"]
        panel.show_fields([name for name in names if name != TAG], [YEAR, *names] if DATE in names else names)
        choose(panel.order, self.recall("order", ""))
        choose(panel.rate_field, self.recall("rate_field", YEAR))
        if not (self.has_texts() and self.query):
            self.show_nothing()
            return
        order, field = panel.order.currentData(), panel.rate_field.currentData()
        view, part = panel.views.value, self._part
        by_field = order.removeprefix(FIELD) if order.startswith(FIELD) else ""
        position = int(order) if order and not by_field else None
        arrangement = Arrangement(position, panel.commonest.isChecked(), int(panel.sample.currentData()), self._seed)
        wanted = Search(self.query, arrangement, by_field, panel.old_spellings.isChecked(), self._collocate)

        def find(work: Work) -> Found:
            found = searching.search(Texts.of(project, matching(project, listed, part)), wanted, work)
            if view == LINES:
                return Found(found, found.lines(0, PAGE_OF_LINES), [], [])
            return Found(found, [], [], found.rates(field)) if view == RATES else Found(found, [], found.spreads(), [])

        self.compute("Searching", find, self._show)

    def export(self) -> None:
        if (found := self.concordance) is None:
            self.opened.announced.emit("There is nothing to export yet. Search for a word first.")
        elif self.panel.views.value == LINES:
            self.save_table("lines", (*LINE_COLUMNS, *found.fields.values()), found.rows_with_fields)
        elif self.panel.views.value == RATES:
            rates = list(self.panel.rates.rows)
            self.save_table("rates", RATE_COLUMNS, lambda _: searching.rate_rows(rates))
        else:
            self.save_table("spread", SPREAD_COLUMNS, lambda _: searching.spread_rows(found.spreads()))

    def _ask(self) -> None:
        typed = self.panel.query.field.text()
        if not typed.strip() or self.can_read(self.panel.query):
            self._begin(typed.strip(), None, ())

    def _begin(self, query: str, collocate: Collocate | None, part: Where) -> None:
        self.query, self._collocate, self._part = query, collocate, part
        self.panel.query.field.setText(query)
        self.remember(query=query, view=self.panel.views.value, sample=self.panel.sample.currentData())
        self.invalidate()

    def _rearrange(self) -> None:
        panel = self.panel
        self.remember(
            view=panel.views.value,
            order=panel.order.currentData(),
            commonest=panel.commonest.isChecked(),
            sample=panel.sample.currentData(),
            seed=self._seed,
            rate_field=panel.rate_field.currentData(),
            old_spellings=panel.old_spellings.isChecked(),
        )
        self.invalidate()

    def _draw_again(self) -> None:
        self._seed += 1
        self._rearrange()

    def _remove_limit(self, name: str) -> None:
        self._begin(self.query, None if name == COLLOCATE else self._collocate, () if name == PART else self._part)

    def _show(self, found: Found) -> None:
        panel, concordance, field = self.panel, found.concordance, self.panel.rate_field.currentData()
        limits = {COLLOCATE: _in_words(self._collocate), PART: filter_in_words(self._part)}
        panel.show_found(
            concordance.total,
            len(concordance.texts.places),
            concordance.hits.forms,
            {name: title for name, title in limits.items() if title},
            concordance.hits.has_old_texts,
        )
        for table in panel.lines.table, panel.spread:
            table.set_placeholder(f"Nothing was found for {self.query} in these texts.")
        panel.spread.show_spreads(found.spreads)
        panel.rates.show_rates(title_of(field), found.rates, lambda value: value_title(field, _as_condition(value)))
        self.show_lines(concordance, found.lines)

    def _open_place(self, document_id: str, start: int) -> None:
        if self.concordance is not None:
            span = next(span for span in self.concordance.spans_in(document_id) if span[0] == start)
            self.open_hit(document_id, span, self.opened.read)

    def _show_lines_of_rate(self) -> None:
        if rate := self.panel.rates.current:
            field, value = self.panel.rate_field.currentData(), _as_condition(rate.value)
            if field == YEAR and YEAR not in self.opened.field_names:
                field, value = DATE, value and f"{value}{TO}{value}"
            others = [pair for pair in self._part if pair[0] != field]
            self.panel.views.choose(LINES)
            self._begin(self.query, self._collocate, [*others, (field, value)])


def _as_condition(value: str) -> str:
    return "" if value == NO_VALUE else value


def _in_words(collocate: Collocate | None) -> str:
    if collocate is None:
        return ""
    relation = collocate.cooccurrence.relation
    return f"{RELATIONS[relation].title}: {collocate.word}" if relation else f"Near “{collocate.word}”"
