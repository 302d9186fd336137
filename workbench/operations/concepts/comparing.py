"""A concept side by side: along each work, and by author, work, period or any field."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from engines.arrays import Integers, best_among
from engines.citations.quotation import Cited
from engines.citations.references import year_in
from engines.concepts import comparison
from engines.concepts.comparison import Neighbour, Origin
from engines.concepts.concept import Passage
from engines.concepts.key_sentences import key_of, key_sentence
from engines.concepts.rates import Rate
from engines.errors import LecternError
from engines.text.document import Span, Summary
from engines.text.models import locate
from workbench.operations.batch import Table
from workbench.operations.concepts.finding import Found
from workbench.operations.concepts.passages import CorpusPassages, passages_of
from workbench.operations.library.fields import NO_VALUE, in_order
from workbench.operations.library.indexing import build_index
from workbench.operations.work import Work, from_cache
from workbench.project.file import Project

AUTHOR, WORK, PERIOD = "author", "title", "period"
MOST_DEFINITIONS = 3
DEFINING_WEIGHT = 3
# An editor's short preface can have a high rate, with too few passages to read beside an author's.
ENOUGH_FOR_A_COLUMN = 3
OPENING = 40  # characters
COLUMNS = ("group", "passages", "words", "rate", "low", "high", "companions", "definitions", "typical")
# A corpus with more groups than this is compared in those that have most of the concept.
MOST_GROUPS = 40


class Group(NamedTuple):
    name: str
    rate: Rate
    other_rate: Rate | None  # of the second concept
    definitions: list[int]  # passages, by their places
    typical: list[int]
    with_companion: dict[str, list[int]]
    members: Integers  # all its passages

    @property
    def companions(self) -> list[str]:
        return list(self.with_companion)

    @property
    def shown(self) -> list[int]:
        return [*self.definitions, *self.typical]


class Comparison(NamedTuple):
    groups: list[Group]
    left_out: int  # groups
    both: Integers  # the passages that have both concepts, the best first


class Sought(NamedTuple):
    passage: Passage
    span: Span  # the words that matter most, in the document
    concept: Sequence[str] = ()  # the words of the concept for which it was being read


class Nearest(NamedTuple):
    corpus: CorpusPassages
    field: str
    neighbours: list[Neighbour]  # the passage itself comes first


def compare(found: Found, other: Found | None, within: Collection[str], field: str, work: Work) -> Comparison:
    corpus, scores = found.corpus, found.scores
    members = members_by(corpus, within, field)
    names = sorted(members, key=lambda name: -int(scores.present[members[name]].sum()))[:MOST_GROUPS]
    places = [members[name] for name in names]

    def profiles(of: Found) -> tuple[list[Rate], list[comparison.Profile]]:
        arguments = places, of.scores.present, of.scores.score, of.scores.forms
        return work.run(comparison.profiles, corpus.analysable.corpus, locate(corpus.analysable.encoder), *arguments)

    rates, described = profiles(found)
    other_rates = profiles(other)[0] if other else [None] * len(names)
    groups = {}
    for name, its, rate, other_rate, profile in zip(names, places, rates, other_rates, described, strict=True):
        defining = definitions_among(found, its)[:MOST_DEFINITIONS]
        typical = [place for place in profile.typical if place not in defining]
        groups[name] = Group(name, rate, other_rate, defining, typical, profile.companions, its)
    listed = found.places(within)
    both = listed[other.scores.present[listed]] if other else listed[:0]
    return Comparison([groups[name] for name in members if name in groups], len(members) - len(names), both)


def definitions_among(found: Found, places: Integers) -> list[int]:
    """The best first. A sentence that opens with the word usually defines it more fully than one that ends on it."""
    defining = best_among(places[found.defines[places] & found.scores.present[places]], found.scores.score).tolist()
    return sorted(defining, key=lambda place: found.definitions[place] - found.key_sentence(place).span[0] > OPENING)


def leading(groups: Sequence[Group], count: int) -> list[Group]:
    """Those that surely dwell on the concept most, as far as possible among those that define it."""
    having = [group for group in groups if group.rate.passages]
    having.sort(key=lambda group: -group.rate.low * (DEFINING_WEIGHT if group.definitions else 1))
    return sorted(having, key=lambda group: group.rate.passages < ENOUGH_FOR_A_COLUMN)[:count]


def table(found: Found, compared: Comparison) -> Table:
    def quoted(places: Sequence[int]) -> list[str]:
        cited = (_cited_sentence(found, place) for place in places)
        return [f"“{one.words.text}” ({one.source})" for one in cited]

    rows = (
        (group.name, *group.rate, group.companions, quoted(group.definitions), quoted(group.typical))
        for group in compared.groups
    )
    return Table(COLUMNS, (dict(zip(COLUMNS, row, strict=True)) for row in rows))


def _cited_sentence(found: Found, place: int) -> Cited:
    passage, (start, end) = found.corpus.passages[place], found.key_sentence(place).span
    return found.corpus.sources[passage.document].quote((passage.span[0] + start, passage.span[0] + end))


def nearest_elsewhere(project: Project, sought: Sought, within: Collection[str], work: Work) -> Nearest:
    """The passage most like it in each other author or, if there is none, in each other work."""
    corpus = passages_of(project)
    if (place := corpus.places.get(sought.passage.id)) is None:
        raise LecternError("That passage is no longer among your texts.")
    text, offset = sought.passage.text, sought.passage.span[0]
    start, end = (min(max(point - offset, 0), len(text)) for point in sought.span)
    origin = Origin(place, text[start:end], (start + end) / 2 / len(text), sought.concept)
    everywhere = {*within, corpus.passages[place].document}
    for field in (AUTHOR, WORK):
        if others := [members for members in members_by(corpus, everywhere, field).values() if place not in members]:
            break
    arguments = corpus.analysable.corpus, locate(corpus.analysable.encoder), origin, others
    found = from_cache(
        lambda: work.run(comparison.nearest, *arguments), lambda: build_index(project, corpus.analysable, work)
    )
    return Nearest(corpus, field, [Neighbour(place, 1.0, []), *found])


def sentence_with(corpus: CorpusPassages, place: int, words: Sequence[str]) -> Span:
    """The passage's sentence that has most of the words. The first words count most."""
    passage = corpus.passages[place]
    weights = {key_of(word): 1 - rank / (2 * len(words)) for rank, word in reversed(list(enumerate(words)))}
    return key_sentence(passage.text, corpus.sources[passage.document].document.language, weights, 0, None).span


def fields(corpus: CorpusPassages) -> list[str]:
    """What passages can be grouped by."""
    named = dict.fromkeys(name for summary in corpus.analysable.summaries for name in summary.metadata)
    has_authors = AUTHOR in named or any(passage.author for passage in corpus.passages)
    first = [*([AUTHOR] if has_authors else []), WORK, *([PERIOD] if named.keys() & {"year", "date"} else [])]
    return list(dict.fromkeys([*first, *named, "language"]))


def first_field(corpus: CorpusPassages) -> str:
    """The author, unless most works have none and would be lumped together."""
    summaries = corpus.analysable.summaries
    return AUTHOR if 2 * sum(bool(summary.values(AUTHOR)) for summary in summaries) > len(summaries) else WORK


def members_by(corpus: CorpusPassages, within: Collection[str], field: str) -> dict[str, Integers]:
    """Each value's passages. Authors, works and periods come in the order of time, and other values by name.

    A section that is credited to someone else counts for that author, and in no period.
    """
    summaries = {summary.id: summary for summary in corpus.analysable.summaries if summary.id in within}
    years = [year for summary in summaries.values() if (year := _year(summary)) is not None]
    step = 100 if years and max(years) - min(years) > 150 else 10
    members, known = defaultdict(list), {}
    first_years: dict[str, int] = {}
    for place, passage in enumerate(corpus.passages):
        if summary := summaries.get(passage.document):
            if (key := (passage.document, passage.author)) not in known:
                known[key] = _values(passage, summary, field, step)
                if (passage.year or field == WORK) and (year := _year(summary)) is not None:
                    first_years |= {value: min(year, first_years.get(value, year)) for value in known[key]}
            for value in known[key]:
                members[value].append(place)
    ordered: Sequence[str] = in_order(members)
    if field in (AUTHOR, WORK, PERIOD):
        ordered = sorted(ordered, key=lambda value: first_years.get(value, float("inf")))
    return {value: np.array(members[value]) for value in ordered}


def _year(summary: Summary) -> int | None:
    return year_in(" ".join(summary.values("year") or summary.values("date")))


def _values(passage: Passage, summary: Summary, field: str, step: int) -> list[str]:
    if field == PERIOD:
        year = _year(summary) if passage.year else None
        return [NO_VALUE if year is None else _period(year, step)]
    values = summary.values(field)
    if field == AUTHOR and passage.author != ", ".join(values):
        values = [passage.author]
    return values or [NO_VALUE]


def _period(year: int, step: int) -> str:
    first = abs(year) // step * step
    return f"{first + step - 1}–{first} BCE" if year < 0 else f"{first}–{first + step - 1}"
