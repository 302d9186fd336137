"""A query's lines, its spread over each text, and its rate by any field."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from engines.arrays import Integers
from engines.text.conditions import TAG
from engines.text.document import Span, Summary, field_name
from engines.text.ordering import natural_key, quantity
from engines.words import concordance
from engines.words.concordance import Arrangement, Collocate, context
from engines.words.matching import SearchQuery
from engines.words.query import needs_parse, read_query
from engines.words.results import Hits, Line, Rate, Spread
from workbench.operations.exporting import Row, column_for
from workbench.operations.library.fields import known_field, members_by_value
from workbench.operations.library.filters import Fields
from workbench.operations.library.table import LIKELY_GROUPS
from workbench.operations.words.asking import Texts
from workbench.operations.work import Work
from workbench.project import texts as stored

LINE_COLUMNS = ("document", "left", "match", "right", "start", "end")
RATE_COLUMNS = ("value", "frequency", "words", "per_million", "texts")
SPREAD_COLUMNS = ("document", "title", "frequency", "words", "per_million", "places")
YEAR, DATE = "year", "date"
LINES_AT_ONCE = 20_000


class Search(NamedTuple):
    query: str
    arrangement: Arrangement = Arrangement()
    by_field: str = ""  # sorts the lines by this field, and within each value as `arrangement` says
    old_spellings: bool = False
    collocate: Collocate | None = None


@dataclass(frozen=True, eq=False)
class Concordance:
    texts: Texts
    hits: Hits
    by_field: str = ""

    def __len__(self) -> int:
        return len(self.hits.shown)

    @cached_property
    def counts(self) -> Integers:
        """Of the hits in each document of the corpus."""
        return np.bincount(self.hits.documents, minlength=len(self.hits.sizes))

    @property
    def total(self) -> Rate:
        return self._rate("", list(self.texts.places))

    @cached_property
    def fields(self) -> dict[str, str]:
        """The texts' own fields, each with its column in a table of lines."""
        names = dict.fromkeys(name for summary in self.texts.summaries for name in summary.metadata)
        return {name: column_for(name, LINE_COLUMNS) for name in names}

    def lines(self, first: int, count: int) -> list[Line]:
        """Reads the texts that these lines stand in."""
        hits, summaries = self.hits, self.texts.analysable.summaries
        shown = hits.shown[first : first + count]
        documents = [summaries[place] for place in hits.documents[shown].tolist()]
        with self.texts.project.reading() as db:
            texts = stored.bare_texts(db, {summary.id for summary in documents})
        field = self.by_field or next((name for name in LIKELY_GROUPS if name in self.fields), "")
        spans, beside = hits.spans[shown].tolist(), hits.beside[shown].tolist()
        return [
            Line(
                summary.id,
                summary.title,
                summary.language,
                *context(texts[summary.id], span),
                tuple(span),
                tuple(its_beside),
                ", ".join(summary.values(field)),
            )
            for summary, span, its_beside in zip(documents, spans, beside, strict=True)
        ]

    def rows(self, work: Work) -> Iterator[Row]:
        for first in range(0, len(self), LINES_AT_ONCE):
            work.progress("Writing the lines", first, len(self))
            for line in self.lines(first, LINES_AT_ONCE):
                cells = line.document, line.left, line.match, line.right, *line.span
                yield dict(zip(LINE_COLUMNS, cells, strict=True))

    def rows_with_fields(self, work: Work) -> Iterator[Row]:
        """So that a spreadsheet can count the lines by level, or by author."""
        metadata = {summary.id: summary.metadata for summary in self.texts.summaries}
        for row in self.rows(work):
            yield {**row, **{column: metadata[row["document"]].get(name) for name, column in self.fields.items()}}

    def spans_in(self, document_id: str, most: int | None = None) -> list[Span]:
        """None at all if there are more than `most`."""
        summaries = self.texts.analysable.summaries
        places = [place for place in self.texts.places if summaries[place].id == document_id]
        spans = self.hits.spans[np.isin(self.hits.documents, places)]
        return [] if most and len(spans) > most else [(start, end) for start, end in spans.tolist()]

    def spreads(self) -> list[Spread]:
        """Of each text that has a hit."""
        summaries, ends = self.texts.analysable.summaries, np.cumsum(self.counts)
        return [
            Spread(
                summaries[place].id,
                summaries[place].title,
                summaries[place].characters,
                int(self.hits.sizes[place]),
                self.hits.spans[ends[place] - self.counts[place] : ends[place], 0],
            )
            for place in np.flatnonzero(self.counts).tolist()
        ]

    def rates(self, field: str) -> list[Rate]:
        """For each value of the field, in order. A text with several values counts for each."""
        places, field = np.array(self.texts.places), field_name(field)
        members = members_by_value(self._summaries_with(field), field)
        return [self._rate(value, places[its].tolist()) for value, its in members.items()]

    def _summaries_with(self, field: str) -> list[Summary]:
        """Besides their own fields, texts have their present tags, and the year of their date."""
        summaries, fields = self.texts.summaries, Fields.of(self.texts.project)
        if field == TAG:
            return [summary._replace(metadata={TAG: fields.reader(TAG)(summary)}) for summary in summaries]
        if field == YEAR and YEAR not in fields.own and DATE in fields.own:
            dates = ([quantity(date) for date in summary.values(DATE)] for summary in summaries)
            years = ([int(date[0]) for date in its if date] for its in dates)
            return [summary._replace(metadata={YEAR: its}) for summary, its in zip(summaries, years, strict=True)]
        known_field(self.texts.analysable.summaries, field)
        return summaries

    def _rate(self, value: str, places: list[int]) -> Rate:
        counts = self.counts[places]
        return Rate(value, int(counts.sum()), int(self.hits.sizes[places].sum()), int(np.count_nonzero(counts)))


def search(texts: Texts, wanted: Search, work: Work) -> Concordance:
    query = SearchQuery(read_query(wanted.query), wanted.old_spellings)
    field = known_field(texts.analysable.summaries, wanted.by_field) if wanted.by_field else ""
    with_parses = needs_parse(query.phrases) or bool(wanted.collocate and wanted.collocate.cooccurrence.relation)
    hits = texts.ask(work, concordance.search, query, wanted.arrangement, wanted.collocate, with_parses=with_parses)
    return Concordance(texts, _sorted_by(field, hits, texts) if field else hits, field)


def rate_rows(rates: list[Rate]) -> list[Row]:
    return [{column: getattr(rate, column) for column in RATE_COLUMNS} for rate in rates]


def spread_rows(spreads: list[Spread]) -> Iterator[Row]:
    """A hit's place is the share of the text that comes before it."""
    for document, title, characters, words, starts in spreads:
        cells = document, title, len(starts), words, 1e6 * len(starts) / words, (starts / characters).round(4).tolist()
        yield dict(zip(SPREAD_COLUMNS, cells, strict=True))


def _sorted_by(field: str, hits: Hits, texts: Texts) -> Hits:
    values = [", ".join(summary.values(field)) for summary in texts.analysable.summaries]
    ranks = {value: rank for rank, value in enumerate(sorted(set(values), key=lambda v: (not v, natural_key(v), v)))}
    of_document = np.array([ranks[value] for value in values])
    return replace(hits, shown=hits.shown[np.argsort(of_document[hits.documents[hits.shown]], kind="stable")])
