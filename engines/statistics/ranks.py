"""Ranks, without scipy.stats, which takes a second to import."""

import numpy as np

from engines.arrays import Integers, Reals


def ranks_of(values: Reals | Integers) -> Reals:
    """From 1. Equal values share the mean of their ranks."""
    _, places, counts = np.unique(values, return_inverse=True, return_counts=True)
    return np.asarray((np.cumsum(counts) - (counts - 1) / 2)[places])


def rank_correlation(one: Reals | Integers, other: Reals | Integers) -> float:
    """Spearman's rho, or 0 if either is constant."""
    first, second = (ranks_of(values) - (len(values) + 1) / 2 for values in (one, other))
    return float(first @ second / (np.sqrt((first @ first) * (second @ second)) or 1))
