"""Every text by every measure, each taken over the whole text."""

import math
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engines.arrays import Flags, Integers, Reals
from engines.contours.measures import measure_named
from engines.contours.windows import WHOLE_TEXT
from engines.text.document import Summary
from workbench.operations.batch import Table
from workbench.operations.contours.text_sets import LeftOut, measure_set
from workbench.operations.work import Work
from workbench.project.file import Project

# Tukey's outer fences, in interquartile ranges. The inner ones would flag most texts on one measure or another.
FENCE = 3
FEWEST_WORDS, FEWEST_UNITS = 50, 5
# These are unstable under 100 words.
NEEDING_100_WORDS = ("MTLD", "KD", "KD_MORPH", "KD_SYN")
# With fewer T-units than this for each sentence, at least a tenth of the sentences have no clause.
FRAGMENTARY = 0.9


@dataclass(frozen=True)
class TextTable:
    texts: list[Summary]
    names: list[str]
    values: Reals  # [texts, measures]; NaN where undefined or unavailable
    denominators: Reals
    words: Integers
    sentences: Integers
    corrected: Integers  # counts that a reader changed
    sentences_left_out: Integers
    left_out: list[LeftOut]
    unavailable: Mapping[str, str]
    caveats: Mapping[str, str]

    @property
    def available(self) -> list[str]:
        """The measures for which some text has a value."""
        return [name for name, column in zip(self.names, self.values.T, strict=True) if np.isfinite(column).any()]

    @property
    def brief(self) -> int:
        """How many texts have too few words for any measure to be steady."""
        return int((self.words < FEWEST_WORDS).sum())

    @property
    def fragmentary(self) -> int:
        """How many texts have many sentences without a clause."""
        return int((self.column("T_S") < FRAGMENTARY).sum())

    def column(self, name: str) -> Reals:
        return self.values[:, self.names.index(name)]

    @cached_property
    def outliers(self) -> Flags:
        """Like `values`. A measure on which half of the texts are equal has none."""
        if not self.texts:
            return np.zeros(self.values.shape, bool)
        with warnings.catch_warnings(action="ignore", category=RuntimeWarning):  # of a column without values
            low, high = np.nanquantile(self.values, [0.25, 0.75], axis=0)
        reach = np.where(high > low, FENCE * (high - low), np.inf)
        return np.asarray((self.values < low - reach) | (self.values > high + reach))

    @cached_property
    def thin(self) -> Flags:
        """Like `values`: those that rest on too few words, or on too few sentences, clauses or phrases."""
        fewest = np.array([100 if name in NEEDING_100_WORDS else FEWEST_WORDS for name in self.names])
        is_ratio = np.array([measure_named(name).is_additive for name in self.names])
        is_thin = (self.words[:, None] < fewest) | (is_ratio & (self.denominators < FEWEST_UNITS))
        return np.asarray(is_thin & np.isfinite(self.values))

    def rows(self) -> Table:
        names = np.array(self.names)
        rows = (
            {"document": text.id, "words": int(self.words[row]), "sentences": int(self.sentences[row])}
            | dict(zip(self.names, map(defined, self.values[row].tolist()), strict=True))
            | {"outliers": names[self.outliers[row]].tolist(), "thin": names[self.thin[row]].tolist()}
            for row, text in enumerate(self.texts)
        )
        return Table(("document", "words", "sentences", *self.names, "outliers", "thin"), rows)


def text_table(project: Project, wanted: Sequence[Summary], work: Work) -> TextTable:
    found = measure_set(project, wanted, WHOLE_TEXT, work)
    shape = len(found.texts), len(found.names)
    return TextTable(
        texts=found.texts,
        names=found.names,
        values=np.array([each.values for each in found.measured]).reshape(shape),
        denominators=np.array([each.denominators for each in found.measured]).reshape(shape),
        words=np.array([each.words for each in found.measured], int),
        sentences=np.array([each.sentences for each in found.measured], int),
        corrected=np.array([each.corrected for each in found.measured], int),
        sentences_left_out=np.array([each.left_out for each in found.measured], int),
        left_out=found.left_out,
        unavailable=found.unavailable,
        caveats=found.caveats,
    )


def defined(value: float) -> float | None:
    return None if math.isnan(value) else float(value)
