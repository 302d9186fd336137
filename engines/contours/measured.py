"""Every measure of a text over its windows, as one cached table."""

from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass

import numpy as np

from engines.arrays import Integers
from engines.cache import Cache, digest
from engines.contours.counts import SentenceCounts, count_sentences, counts_key
from engines.contours.measures import MEASURES, Values, by_measure, contours_of, measure_named, measure_names
from engines.contours.totals import Pooling
from engines.contours.units import Rules
from engines.contours.windows import Windowing
from engines.progress import Progress


@dataclass(frozen=True)
class Measured:
    values: Values  # a row for each window, and a column for each of `names`; NaN where undefined or unavailable
    names: Sequence[str]  # MEASURES, and then the user's own lists
    denominators: Values  # like `values`: how many words, clauses or other units each value rests on
    firsts: Integers  # as in Windows
    ends: Integers
    sentences: int
    words: int
    corrected: int  # counts that a reader changed
    left_out: int  # sentences that a reader left out
    unavailable: Mapping[str, str]  # by measure, the reason
    caveats: Mapping[str, str]


def measured_key(rules: Rules, windowing: Windowing, seed: int) -> str:
    return digest(counts_key(rules), astuple(windowing), seed, list(MEASURES), rules.counting.span)


def measure_text(rules: Rules, windowing: Windowing, seed: int, cache: Cache, progress: Progress) -> Measured:
    def measure() -> Measured:
        counts, pooling = count_sentences(rules, cache, progress), Pooling(seed, span=rules.counting.span)
        return _measure(counts, measure_names(rules.counting.lists), windowing, pooling, progress)

    return cache.load_or_make(Measured, measured_key(rules, windowing, seed), measure)


def measure_texts(
    texts: Sequence[Rules], windowing: Windowing, seed: int, cache: Cache, progress: Progress
) -> list[Measured]:
    return [measure_text(rules, windowing, seed, cache, progress) for rules in texts]


def _measure(
    counts: SentenceCounts, names: Sequence[str], windowing: Windowing, pooling: Pooling, progress: Progress
) -> Measured:
    windows = windowing.over(len(counts))
    contours = contours_of(counts, windows, names, pooling, progress)
    values, denominators = np.full((2, len(windows), len(names)), np.nan)
    for column, name in enumerate(names):
        if (contour := contours.values(name)) is not None:
            values[:, column], denominators[:, column] = contour, contours.totals[measure_named(name).units[-1]]
    reasons = by_measure(counts.lacking)
    return Measured(
        values=values,
        names=names,
        denominators=denominators.astype(np.float32),
        firsts=windows.firsts,
        ends=windows.ends,
        sentences=len(counts),
        words=int(counts.units["W"].sum()),
        corrected=len(counts.overruled),
        left_out=len(counts.left_out),
        unavailable=reasons,
        caveats={name: note for name, note in by_measure(counts.caveats).items() if name not in reasons},
    )
