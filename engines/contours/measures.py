"""The table of complexity measures, and their values over windows."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from engines.arrays import Integers, Reals
from engines.contours.counts import SentenceCounts
from engines.contours.totals import POOLED_NAMES, Pooling, Totals, totals_of
from engines.contours.unit_names import OWN_LIST
from engines.contours.windows import Windows
from engines.contours.word_lists import LoadedLists
from engines.progress import Progress, silent

Values = NDArray[np.float64]


@dataclass(frozen=True)
class Measure:
    """A window's value is its sum of the numerator over its sum of the denominator, not a mean of sentence ratios."""

    number: int  # in the paper's table, which ends at 32
    title: str
    numerator: str
    denominator: str | None
    scale: Callable[[Integers | Reals], Values] = np.asarray  # applied to the denominator
    sign: int = 1
    form: str = "{} / {}"

    @property
    def units(self) -> list[str]:
        return [self.numerator, *filter(None, [self.denominator])]

    def formula(self, terms: Mapping[str, str]) -> str:
        """Written with these terms for its units."""
        return self.form.format(*(terms[unit] for unit in self.units))

    @property
    def is_additive(self) -> bool:
        return self.numerator not in POOLED_NAMES and self.denominator not in POOLED_NAMES


def _hundredfold(words: Integers | Reals) -> Values:
    return np.asarray(100.0 * words)


PER_HUNDRED = "{} / (100 × {})"
# The units are those of totals.py.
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
    "NP_PRE": Measure(15, "Noun phrase premodification", "PRE", "NP"),
    "NP_POST": Measure(16, "Noun phrase postmodification", "POST", "NP"),
    "LD": Measure(17, "Lexical density", "LEX", "W"),
    "MLW_CHAR": Measure(18, "Mean word length in characters", "CHAR", "W"),
    "MLW_SYL": Measure(19, "Mean word length in syllables", "SYL", "W"),
    "LS_ANC": Measure(20, "Lexical sophistication (ANC)", "ANC", "LEX"),
    "LS_BNC": Measure(21, "Lexical sophistication (BNC)", "BNC", "LEX"),
    "NAWL": Measure(22, "Words on the New Academic Word List", "NAWL", "W"),
    "OFF_NGSL": Measure(23, "Words not on the General Service List", "NGSL", "W"),
    "AFL": Measure(24, "Sequences from the Academic Formulas List", "AFL", "S"),
    "NDW": Measure(25, "Number of different words", "V", None, form="{}"),
    "CNDW": Measure(26, "Different words in 50", "V50", "N50"),
    "TTR": Measure(27, "Type-token ratio", "V", "W"),
    "RTTR": Measure(28, "Root type-token ratio", "V", "W", np.sqrt, form="{} / √{}"),
    "CTTR": Measure(29, "Corrected type-token ratio", "V", "W", lambda w: np.sqrt(2.0 * w), form="{} / √(2 × {})"),
    "KD": Measure(30, "Kolmogorov Deflate", "DEFLATED", "BYTES"),
    "KD_MORPH": Measure(31, "Morphological Kolmogorov Deflate", "DEFLATED_CHAR", "DEFLATED", sign=-1, form="−{} / {}"),
    "KD_SYN": Measure(32, "Syntactic Kolmogorov Deflate", "DEFLATED_W", "DEFLATED"),
    "MTLD": Measure(33, "Measure of textual lexical diversity", "W", "FACTORS"),
    "MDD": Measure(34, "Mean dependency distance", "DIST", "DEP"),
    "MATTR": Measure(35, "Moving-average type-token ratio", "VSPAN", "WSPAN"),
    "HDD": Measure(36, "Hypergeometric diversity (HD-D)", "V42", "W42"),
    "FREQ": Measure(37, "Mean word frequency", "ZIPF", "KNOWN", _hundredfold, form=PER_HUNDRED),
    "FREQ_LEX": Measure(38, "Mean frequency of lexical words", "LZIPF", "LKNOWN", _hundredfold, form=PER_HUNDRED),
    "LS_FREQ": Measure(39, "Share of rare lexical words", "RARE", "LKNOWN"),
    "OFF_FREQ": Measure(40, "Share of unknown or misspelt words", "UNKNOWN", "W"),
}
FAMILIES = {
    "Sentences, clauses and phrases": [*range(1, 17), 34],
    "Words": [*range(17, 25), *range(37, 41)],
    "Variety of words": [*range(25, 30), 33, 35, 36],
    "Compression": [*range(30, 33)],
}
OWN_LISTS = "Your word lists"
# These change with the number of words that they are taken over, whatever the writing.
LENGTH_BOUND = ("NDW", "TTR", "RTTR", "CTTR", "KD", "KD_MORPH", "KD_SYN")
EXACT = Pooling()


def measure_named(name: str) -> Measure:
    """One of MEASURES, or the share of words on one of the user's own lists."""
    return MEASURES.get(name) or Measure(0, f"Words on the list “{name.removeprefix(OWN_LIST)}”", name, "W")


def measure_names(lists: LoadedLists) -> list[str]:
    return [*MEASURES, *lists.own]


def by_family(names: Collection[str]) -> dict[str, list[str]]:
    """Those families that have any of these measures."""
    families = {
        title: [name for name in names if measure_named(name).number in numbers]
        for title, numbers in (FAMILIES | {OWN_LISTS: [0]}).items()
    }
    return {title: members for title, members in families.items() if members}


@dataclass(frozen=True)
class Contours:
    windows: Windows
    totals: Totals  # for each unit that was wanted and could be counted, its amount in each window

    def values(self, name: str) -> Values | None:
        """The measure in each window: NaN where the denominator is zero, None if its units can't be counted."""
        measure = measure_named(name)
        if not self.totals.keys() >= set(measure.units):
            return None
        numerator = measure.sign * self.totals[measure.numerator].astype(float)
        if measure.denominator is None:
            return np.asarray(numerator)
        denominator = measure.scale(self.totals[measure.denominator])
        return np.asarray(numerator / np.where(denominator > 0, denominator, np.nan))


def contours_of(
    counts: SentenceCounts,
    windows: Windows,
    names: Collection[str] = MEASURES.keys(),
    pooling: Pooling = EXACT,
    progress: Progress = silent,
) -> Contours:
    wanted = {unit for name in names for unit in measure_named(name).units}
    return Contours(windows, totals_of(counts, windows, wanted, pooling, progress))


def by_measure(by_unit: Mapping[str, str]) -> dict[str, str]:
    """Applies remarks about units to the measures that are made from those units."""
    return {name: by_unit[unit] for name, m in MEASURES.items() for unit in reversed(m.units) if unit in by_unit}
