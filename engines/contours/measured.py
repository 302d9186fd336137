"""Every measure of a text over its windows, as one cached table."""

from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass

import numpy as np

from engines.arrays import Integers
from engines.cache import Cache, digest
from engines.contours.counts import SentenceCounts, count_sentences, counts_key
from engines.contours.measures import MEASURES, Values, by_measure, contours_of
from engines.contours.totals import Pooling
from engines.contours.units import Rules
from engines.contours.windows import Windowing
from engines.progress import Progress


@dataclass(frozen=True)
class Measured:
    values: Values  # a row for each window, and a column for each of MEASURES; NaN where undefined or unavailable
    firsts: Integers  # as in Windows
    ends: Integers
    sentences: int
    unavailable: Mapping[str, str]  # by measure, the reason
    caveats: Mapping[str, str]


def measured_key(rules: Rules, windowing: Windowing, seed: int) -> str:
    return digest(counts_key(rules), astuple(windowing), seed, list(MEASURES))


def measure_text(rules: Rules, windowing: Windowing, seed: int, cache: Cache, progress: Progress) -> Measured:
    def measure() -> Measured:
        return _measure(count_sentences(rules, cache, progress), windowing, seed, progress)

    return cache.load_or_make(Measured, measured_key(rules, windowing, seed), measure)


def measure_texts(
    texts: Sequence[Rules], windowing: Windowing, seed: int, cache: Cache, progress: Progress
) -> list[Measured]:
    return [measure_text(rules, windowing, seed, cache, progress) for rules in texts]


def _measure(counts: SentenceCounts, windowing: Windowing, seed: int, progress: Progress) -> Measured:
    windows = windowing.over(len(counts))
    contours = contours_of(counts, windows, MEASURES, Pooling(seed), progress)
    values = np.full((len(windows), len(MEASURES)), np.nan)
    for column, name in enumerate(MEASURES):
        if (contour := contours.values(name)) is not None:
            values[:, column] = contour
    reasons = by_measure(counts.lacking)
    caveats = {name: note for name, note in by_measure(counts.caveats).items() if name not in reasons}
    return Measured(values, windows.firsts, windows.ends, len(counts), reasons, caveats)
