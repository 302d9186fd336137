"""Where a concept lives: along each work, by any field, and word by word."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from engines.concepts.concept import Hit, Passage
from engines.concepts.overview import Line, Rate, Strip
from engines.text.document import Summary
from engines.text.words import spans_of
from workbench.operations.concepts.finding import Found
from workbench.operations.library.fields import NO_VALUE, in_order

CONTEXT_CHARACTERS = 80


class Distribution(NamedTuple):
    strips: list[Strip]
    rates: list[Rate]
    both: set[str]  # the ids of the passages that have both concepts, if there are two


def distribution(compared: Sequence[Found], within: Collection[str], field: str) -> Distribution:
    """Where one concept, or each of two, is present in the corpus."""
    ids = [{hit.passage.id for hit in found.hits if hit.passage.document in within} for found in compared]
    both = ids[0] & ids[1] if len(ids) > 1 else set()
    return Distribution(_strips(compared, within), _rates(compared, within, field), both)


def fields(found: Found) -> list[str]:
    """The metadata fields by which rates can be grouped."""
    analysable = found.corpus.analysable
    is_credited = any(a.author for sections in analysable.attributions.values() for a in sections.values())
    named = (name for summary in analysable.summaries for name in summary.metadata)
    first = ["author"] if is_credited else []
    return list(dict.fromkeys([*first, *named, "title", "language"]))


def _strips(compared: Sequence[Found], within: Collection[str]) -> list[Strip]:
    by_document: dict[str, list[list[Hit]]] = defaultdict(lambda: [[] for _ in compared])
    for index, found in enumerate(compared):
        for hit in found.hits:
            by_document[hit.passage.document][index].append(hit)
    works = [summary for summary in compared[0].corpus.analysable.summaries if summary.id in within]
    return [Strip(work.title, work.characters, by_document[work.id]) for work in works]


def _rates(compared: Sequence[Found], within: Collection[str], field: str) -> list[Rate]:
    """A rate for each value of the field, in order. A section credited to someone else counts for that author."""
    corpus = compared[0].corpus
    summaries = {summary.id: summary for summary in corpus.analysable.summaries if summary.id in within}

    def tally(passages: Sequence[Passage]) -> Counter[str]:
        listed = (passage for passage in passages if passage.document in summaries)
        return Counter(value for passage in listed for value in _values(passage, summaries[passage.document], field))

    totals = tally(corpus.passages)
    present = [tally([hit.passage for hit in found.hits]) for found in compared]
    return [Rate(value, totals[value], [counts[value] for counts in present]) for value in in_order(totals)]


def concordance(found: Found, within: Collection[str]) -> list[Line]:
    """Each occurrence of the concept's words in its explicit passages, in the order of the corpus."""
    hits = [hit for hit in found.hits if hit.explicit and hit.passage.document in within]
    return [
        Line(
            hit, text[max(0, start - CONTEXT_CHARACTERS) : start], text[start:end], text[end : end + CONTEXT_CHARACTERS]
        )
        for hit in sorted(hits, key=lambda hit: found.corpus.places[hit.passage.id])
        for text in [hit.passage.text.replace("\n", " ")]
        for start, end in spans_of(found.scores.forms, text)
    ]


def _values(passage: Passage, summary: Summary, field: str) -> list[str]:
    values = summary.values(field)
    if field == "author" and passage.author != ", ".join(values):
        values = [passage.author]
    return values or [NO_VALUE]
