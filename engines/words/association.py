"""How far a count departs from chance. Each takes a table of two by two: one cell, its row, its column and the total.

The notation and the scores of association are those of Evert (2008), "Corpora and collocations".
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from engines.arrays import Integers, Reals

Counts = Integers | int


class ContingencyTable(NamedTuple):
    observed: Integers
    row: Counts
    column: Counts
    total: int

    @property
    def expected(self) -> Reals:
        return np.asarray(np.multiply(self.row, self.column, dtype=float) / self.total)


def log_likelihood(table: ContingencyTable) -> Reals:
    """Dunning's (1993) G² = 2 Σ O ln(O / E), over all four cells. It has no sign."""
    observed, row, column, total = (np.asarray(count, float) for count in table)
    cells: list[tuple[Any, Any]] = [
        (observed, row * column),
        (row - observed, row * (total - column)),
        (column - observed, (total - row) * column),
        (total - row - column + observed, (total - row) * (total - column)),
    ]
    with np.errstate(divide="ignore", invalid="ignore"):
        terms = [np.where(cell > 0, cell * np.log(cell * total / margins), 0) for cell, margins in cells]
    statistic: Reals = 2 * np.sum(terms, axis=0)
    return statistic.clip(min=0)  # rounding can take it below


def mutual_information(table: ContingencyTable) -> Reals:
    """Church and Hanks's (1990) log2(O / E)."""
    return np.log2(table.observed / table.expected)


def t_score(table: ContingencyTable) -> Reals:
    """Church, Gale, Hanks and Hindle's (1991) (O − E) / √O."""
    return (table.observed - table.expected) / np.sqrt(table.observed)


def log_dice(together: Integers, one: Counts, other: Counts) -> Reals:
    """Rychlý's (2008) 14 + log2(2 f(x, y) / (f(x) + f(y)))."""
    return 14 + np.log2(2 * together / (one + other))


def log_ratio(counts: Integers, size: int, reference: Integers, reference_size: int) -> Reals:
    """Hardie's (2014) log2 of the ratio of the two rates. A count of 0 is taken as 0.5."""
    return np.log2((np.maximum(counts, 0.5) / size) / (np.maximum(reference, 0.5) / reference_size))


# Those that need only the table.
SCORES: dict[str, Callable[[ContingencyTable], Reals]] = {
    "mi": mutual_information,
    "t": t_score,
    "log_likelihood": log_likelihood,
}
