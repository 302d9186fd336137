"""Counts by key, kept so that a training document can be answered as if its own fold had never been counted."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from engines.arrays import Integers, Reals
from engines.keywords.ranker.keys import Keys, look_up

FOLDS = 8
UNSEEN = FOLDS  # the fold of a document that was not trained on


class Entries(NamedTuple):
    keys: Keys
    folds: Integers
    amounts: Reals  # a row for each entry, and a column for each thing counted


@dataclass(frozen=True, eq=False)
class Tally:
    keys: Keys
    sums: Reals  # by key, fold left out, and column

    @classmethod
    def of(cls, parts: Sequence[Entries]) -> "Tally":
        keys = np.unique(np.concatenate([np.zeros(1, np.uint64), *(np.unique(part.keys) for part in parts)]))
        by_fold = np.zeros((len(keys), FOLDS + 1, parts[0].amounts.shape[1]), np.float32)
        for part in parts:
            np.add.at(by_fold, (np.searchsorted(keys, part.keys), part.folds), part.amounts.astype(np.float32))
        # Sum anew for each fold. Subtracting a fold from the total would leak it through rounding errors.
        others = [np.delete(by_fold, fold, axis=1).sum(axis=1) for fold in range(FOLDS + 1)]
        return cls(keys, np.stack(others, axis=1))

    def without(self, keys: Keys, folds: Integers) -> Reals:
        """The sums without each key's own fold, as a row for each column. Unknown keys count 0."""
        places, found = look_up(self.keys, keys)
        return self.sums[places, folds].T * found


@dataclass(frozen=True, eq=False)
class Frequencies:
    """In how many documents each word and phrase occurs."""

    keys: Keys
    counts: Integers

    @classmethod
    def of(cls, parts: Sequence[Keys]) -> "Frequencies":
        keys, counts = np.unique(np.concatenate([np.zeros(1, np.uint64), *parts]), return_counts=True)
        return cls(keys, counts.astype(np.int32))

    def among_others(self, keys: Keys, were_counted: Integers) -> Integers:
        places, found = look_up(self.keys, keys)
        counts: Integers = self.counts[places] * found - were_counted
        return counts.clip(0)
