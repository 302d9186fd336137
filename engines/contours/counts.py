"""A document reduced to what its contours are made from: counts for each sentence."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engines.arrays import Integers, number
from engines.cache import Cache, digest, versions
from engines.contours.units import Rules
from engines.errors import NotCached
from engines.progress import Progress
from engines.text.parsing import parse_settings

# Raise this when a change to the units or the measures alters a value.
COUNTING_REVISION = 1


@dataclass(frozen=True)
class SentenceCounts:
    spans: Integers  # a start and an end for each sentence
    counted: Sequence[str]  # the units that the document's language allows
    table: Integers  # a row for each of those, and a column for each sentence
    lemmas: Integers  # each word of the text, as the number of its lower-case lemma
    spelling: str  # each word in lower case, followed by a space
    lacking: Mapping[str, str]  # by unit, why it can't be counted
    caveats: Mapping[str, str]

    def __len__(self) -> int:
        return len(self.spans)

    @cached_property
    def units(self) -> dict[str, Integers]:
        return dict(zip(self.counted, self.table, strict=True))


def counts_key(rules: Rules) -> str:
    settings = parse_settings(rules.document, rules.pipeline), versions("wordfreq"), COUNTING_REVISION
    return digest(rules.document.fingerprint(), settings, vars(rules.counting))


def count_sentences(rules: Rules, cache: Cache, progress: Progress) -> SentenceCounts:
    key = counts_key(rules)
    try:
        return cache.load(SentenceCounts, key)
    except NotCached:
        cache.save(key, counts := _count(rules, cache, progress))
        return counts


def _count(rules: Rules, cache: Cache, progress: Progress) -> SentenceCounts:
    spans, rows, lemmas, spelling = [], [], [], []
    for sentence in rules.sentences(cache, progress):
        spans.append(sentence.span())
        counts = sentence.counts()
        rows.append([counts[unit] for unit in rules.units])
        lemmas += [word.lemma for word in sentence.words]
        spelling.append("".join(word.form + " " for word in sentence.words))
    table = np.array(rows, np.int32).reshape(len(rows), len(rules.units)).T
    places = np.array(spans, np.int64).reshape(-1, 2)
    return SentenceCounts(
        places, rules.units, table, number(lemmas)[1], "".join(spelling), rules.lacking, rules.caveats
    )
