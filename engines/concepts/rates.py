"""How often a group of passages has a concept."""

from typing import NamedTuple

import numpy as np

from engines.arrays import Flags, Integers

PER_WORDS = 10_000
INTERVAL = 0.95
# Passages on one concept come in clusters. Their spread among stretches of this many words widens the interval.
STRETCH = 2_000


class Rate(NamedTuple):
    """Clear passages in PER_WORDS words."""

    passages: int
    words: int
    rate: float
    low: float
    high: float


def rate_of(is_present: Flags, lengths: Integers) -> Rate:
    """With Garwood's interval for a Poisson count, which is first divided by the dispersion (quasi-Poisson)."""
    from scipy.special import gammaincinv

    count, words = int(is_present.sum()), max(1, int(lengths.sum()))
    stretch = (np.cumsum(lengths) - lengths) // STRETCH
    expected, observed = np.bincount(stretch, lengths) * count / words, np.bincount(stretch, is_present)
    residuals = (observed - expected)[expected > 0] ** 2 / expected[expected > 0]
    dispersion = max(1.0, float(residuals.sum()) / max(1, len(residuals) - 1))
    tail, effective, scale = (1 - INTERVAL) / 2, count / dispersion, dispersion * PER_WORDS / words
    low = float(gammaincinv(effective, tail)) if count else 0.0
    return Rate(
        count, words, count * PER_WORDS / words, low * scale, float(gammaincinv(effective + 1, 1 - tail)) * scale
    )
