"""The table of complexity measures, and their values over windows."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from engines.arrays import Integers
from engines.contours.counts import SentenceCounts
from engines.contours.windows import Windowing, Windows

Values = NDArray[np.float64]


@dataclass(frozen=True)
class Measure:
    """A window's value is its sum of the numerator over its sum of the denominator, not a mean of sentence ratios."""

    number: int  # in the paper's table
    title: str
    numerator: str
    denominator: str | None
    scale: Callable[[Integers], Values] = np.asarray  # applied to the denominator

    @property
    def units(self) -> list[str]:
        return [self.numerator, *filter(None, [self.denominator])]


# The units are those of counts.py; S is sentences, and V the different lemmas of the whole window.
MEASURES = {
    "MLS": Measure(1, "Mean length of sentence", "W", "S"),
    "MLT": Measure(2, "Mean length of T-unit", "W", "T"),
    "MLC": Measure(3, "Mean length of clause", "W", "C"),
    "C_S": Measure(4, "Clauses per sentence", "C", "S"),
    "C_T": Measure(5, "Clauses per T-unit", "C", "T"),
    "DC_C": Measure(6, "Dependent clauses per clause", "DC", "C"),
    "DC_T": Measure(7, "Dependent clauses per T-unit", "DC", "T"),
    "CT_T": Measure(8, "Complex T-units per T-unit", "CT", "T"),
    "CP_C": Measure(9, "Coordinate phrases per clause", "CP", "C"),
    "CP_T": Measure(10, "Coordinate phrases per T-unit", "CP", "T"),
    "CN_C": Measure(11, "Complex nominals per clause", "CN", "C"),
    "CN_T": Measure(12, "Complex nominals per T-unit", "CN", "T"),
    "T_S": Measure(13, "T-units per sentence", "T", "S"),
    "VP_T": Measure(14, "Verb phrases per T-unit", "VP", "T"),
    "LD": Measure(17, "Lexical density", "LEX", "W"),
    "NDW": Measure(25, "Number of different words", "V", None),
    "TTR": Measure(27, "Type-token ratio", "V", "W"),
    "RTTR": Measure(28, "Root type-token ratio", "V", "W", np.sqrt),
    "CTTR": Measure(29, "Corrected type-token ratio", "V", "W", lambda words: np.sqrt(2.0 * words)),
}
DEFAULT_MEASURE = "MLS"


@dataclass(frozen=True)
class Contours:
    windows: Windows
    totals: Mapping[str, Integers]  # for each unit that could be counted, its sum in each window

    def values(self, name: str) -> Values | None:
        """NaN where the denominator is zero; None if the measure's units can't be counted in this text."""
        measure = MEASURES[name]
        if not self.totals.keys() >= set(measure.units):
            return None
        numerator = self.totals[measure.numerator].astype(float)
        if measure.denominator is None:
            return numerator
        denominator = measure.scale(self.totals[measure.denominator])
        return np.asarray(numerator / np.where(denominator > 0, denominator, np.nan))


def contours_of(counts: SentenceCounts, windowing: Windowing) -> Contours:
    windows = windowing.over(len(counts))
    sentence_of_word = np.repeat(np.arange(len(counts)), counts.units["W"])
    totals = {unit: windows.sums(per_sentence) for unit, per_sentence in counts.units.items()}
    totals |= {"S": windows.ends - windows.firsts, "V": windows.distinct(counts.lemmas, sentence_of_word)}
    return Contours(windows, totals)
