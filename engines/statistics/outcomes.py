"""What a test gives, and the correction of several."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from engines.statistics.distributions import Interval

ALPHA = 0.05


class Untestable(Exception):
    """The values allow no such test. The message says why, in a few words."""


class Pair(NamedTuple):
    """The second group against the first."""

    first: int
    second: int
    difference: Interval  # of the means, or of the mean ranks, which has no interval
    statistic: float
    p: float  # corrected for the number of pairs
    effect: Interval
    freedom: float = float("nan")  # which a z has not


class Stretch(NamedTuple):
    """Neighbouring points at which the groups differ."""

    first: int
    end: int
    mass: float
    p: float


@dataclass(frozen=True)
class Outcome:
    statistic: float
    freedoms: tuple[float, ...]
    p: float
    effect: Interval
    units: int  # the texts or learners that were tested
    pairs: Sequence[Pair] = ()
    stretches: Sequence[Stretch] = ()
    slope: Interval | None = None


def holm(ps: Sequence[float]) -> list[float]:
    """Holm's (1979) adjusted p-values, in the order given."""
    order, adjusted = np.argsort(ps), np.empty(len(ps))
    adjusted[order] = np.maximum.accumulate(np.array(ps)[order] * np.arange(len(ps), 0, -1))
    return [min(p, 1.0) for p in adjusted.tolist()]
