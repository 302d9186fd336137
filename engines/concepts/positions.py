"""Where each word form stands in a corpus, so that a query reads only the places of its own words."""

import numpy as np

from engines.arrays import Flags, Integers


class Positions:
    def __init__(self, forms: Integers, count: int) -> None:
        """`forms` has each running word's form, as a number below `count`."""
        from scipy import sparse

        # Transposing a sparse row is a counting sort, and many times faster than a stable argsort.
        rows = np.arange(len(forms) + 1, dtype=np.int32)
        by_form = sparse.csr_array((np.ones(len(forms), bool), forms, rows), (len(forms), count)).tocsc()
        self._starts, self._positions = by_form.indptr, by_form.indices
        self.frequencies: Integers = np.diff(self._starts)

    def of(self, is_form: Flags) -> Integers:
        """In order."""
        found = [self._positions[self._starts[form] : self._starts[form + 1]] for form in np.flatnonzero(is_form)]
        return found[0] if len(found) == 1 else np.sort(np.concatenate([self._positions[:0], *found]))


def stretch_of(positions: Integers, starts: Integers) -> Integers:
    """For each position, the stretch that it lies in. `starts` has their first positions, and then the end."""
    return np.searchsorted(starts, positions, side="right") - 1


def tally(positions: Integers, starts: Integers) -> Integers:
    """How many of the positions, which are in order, lie in each stretch."""
    if len(positions) > len(starts):  # a stop word
        return np.diff(np.searchsorted(positions, starts))
    return np.bincount(stretch_of(positions, starts), minlength=len(starts) - 1)
