"""Why a measure has its value over a run of sentences: the totals, and each thing that was counted."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from engines.cache import Cache
from engines.contours.counts import count_sentences
from engines.contours.landmarks import Instance
from engines.contours.measures import contours_of, measure_named
from engines.contours.syntax import AUXILIARIES
from engines.contours.totals import Pooling
from engines.contours.units import Counted, Rules
from engines.contours.windows import Windows
from engines.progress import Progress
from engines.text.document import Span
from engines.text.tree import Node

# Nobody checks more than this by eye, and loading the parse of a whole book takes seconds.
MOST_LISTED_SENTENCES = 300
# Every word adds to these, so marking the words would show nothing.
UNMARKED_UNITS = frozenset({"S", "W", "CHAR", "SYL", "DEP", "DIST", "KNOWN", "ZIPF", "LZIPF"})


@dataclass(frozen=True)
class Explanation:
    value: float
    totals: Mapping[str, float]
    instances: Mapping[str, Sequence[Instance]]  # for those units that can be pointed at
    listed: range  # the sentences that they are from


def explain(rules: Rules, name: str, sentences: range, cache: Cache, progress: Progress) -> Explanation:
    counts = count_sentences(rules, cache, progress)
    window = Windows(np.array([sentences.start]), np.array([sentences.stop]))
    measured = contours_of(counts, window, [name], Pooling(span=rules.counting.span))
    values = measured.values(name)
    assert values is not None
    listed = sentences[:MOST_LISTED_SENTENCES]
    start, end = int(counts.spans[listed[0], 0]), int(counts.spans[listed[-1], 1])
    found = [found for found in rules.sentences(cache, progress, (start, end)) if start <= found.span()[0] < end]
    numbered = list(zip(listed, found, strict=True))
    units = measure_named(name).units
    instances = {
        unit: [instance for number, sentence in numbered for instance in instances_in(unit, number, sentence)]
        for unit in units
        if unit in rules.units
    }
    if "V" in units:
        instances["V"] = _first_uses(numbered)
    return Explanation(float(values[0]), {unit: measured.totals[unit][0].item() for unit in units}, instances, listed)


def instances_in(unit: str, number: int, sentence: Counted) -> Iterator[Instance]:
    if unit in ("S", "W"):
        yield Instance(number, [sentence.span()], sentence.counts()[unit])
    elif unit == "AFL":
        yield from (Instance(number, [span]) for span in sentence.formulas)
    elif unit in sentence.heads:
        for head in sorted(sentence.heads[unit], key=lambda node: node.index):
            own = sentence.span(head.index, head.index)
            yield Instance(number, _runs(sentence, _extent(unit, head, sentence.heads)) or [own], head=own)
    else:
        for word, amount in zip(sentence.words, sentence.by_word[unit], strict=True):
            if amount:
                yield Instance(number, [sentence.span(word.tokens[0], word.tokens[-1])], int(amount))


def _first_uses(numbered: Iterable[tuple[int, Counted]]) -> list[Instance]:
    firsts: dict[str, Instance] = {}
    for number, sentence in numbered:
        for word in sentence.words:
            firsts.setdefault(word.lemma, Instance(number, [sentence.span(word.tokens[0], word.tokens[-1])]))
    return list(firsts.values())


def _extent(unit: str, head: Node, heads: Mapping[str, Sequence[Node]]) -> list[Node]:
    if unit == "VP":
        return [head, *head.with_dep(AUXILIARIES | {"neg", "prt"})]
    if unit == "CP":
        last = max(word.index for conjunct in head.with_dep(("conj",)) for word in conjunct.subtree())
        return [word for word in head.subtree() if (head.index if head.is_verb else 0) <= word.index <= last]
    # A clause is shown without the clauses inside it, and a T-unit without its sisters.
    others = heads[{"C": "C", "T": "T", "CT": "T"}[unit]] if unit in ("C", "T", "CT") else []
    inside = [other for other in others if head in other.ancestors()]
    taken = {word for other in inside for word in other.subtree()}
    taken |= {word for other in inside if other.dep == "conj" and other.head for word in other.head.with_dep(("cc",))}
    return [word for word in head.subtree() if word not in taken]


def _runs(sentence: Counted, nodes: Iterable[Node]) -> list[Span]:
    """The spans of consecutive words, including the punctuation between them."""
    indices = {node.index for node in nodes}
    runs = groupby(sentence.words, lambda word: not indices.isdisjoint(word.tokens))
    chosen = (list(words) for is_inside, words in runs if is_inside)
    return [sentence.span(words[0].tokens[0], words[-1].tokens[-1]) for words in chosen]
