"""Where groups' curves differ: a cluster permutation test (Maris and Oostenveld 2007).

Whole curves change groups in each permutation, so it does not matter that neighbouring points are correlated.
"""

import numpy as np

from engines.arrays import Integers, Reals
from engines.statistics.differences import welch_f
from engines.statistics.distributions import Interval
from engines.statistics.outcomes import ALPHA, Outcome, Stretch, Untestable

PERMUTATIONS = 1_999
AT_ONCE = 250


def cluster_test(curves: Reals, group_of_curve: Integers, seed: int = 0, permutations: int = PERMUTATIONS) -> Outcome:
    """`curves` is [texts, points], with NaN where undefined. The statistic is the greatest sum of F over a stretch.

    The effect is the greatest share of the variance that the groups explain at any point, as eta squared.
    """
    from scipy.special import fdtri

    has_values = np.isfinite(curves).any(axis=1)
    usable = np.flatnonzero(np.bincount(group_of_curve[has_values], minlength=1) > 1)
    if len(usable) < 2:
        raise Untestable("fewer than two groups have two texts with a value")
    kept = has_values & np.isin(group_of_curve, usable)
    groups, defined = np.searchsorted(usable, group_of_curve[kept]), np.isfinite(curves[kept])
    if not (spread := np.nanstd(curves[kept].astype(float))):
        raise Untestable("all texts have the same value")
    values = np.nan_to_num((curves[kept] - np.nanmean(curves[kept].astype(float))) / spread)
    powers = np.hstack([defined, values, values**2])
    # A point is part of a stretch where it would be significant alone.
    threshold = fdtri(len(usable) - 1, len(groups) - len(usable), 1 - ALPHA)

    def masses(labellings: Integers) -> Reals:
        return _running_masses(_f(_sums(labellings, powers)), threshold)

    random, chance = np.random.default_rng(seed), []
    for done in range(0, permutations, AT_ONCE):
        shuffled = random.permuted(np.tile(groups, (min(AT_ONCE, permutations - done), 1)), axis=1)
        chance += masses(shuffled).max(axis=1).tolist()

    def p(mass: float) -> float:
        return float((1 + (np.array(chance) >= mass * (1 - 1e-9)).sum()) / (1 + permutations))

    (observed,) = masses(groups[None])
    edges = np.flatnonzero(np.diff(observed > 0, prepend=False, append=False)).reshape(-1, 2).tolist()
    stretches = [Stretch(first, end, float(observed[end - 1]), p(observed[end - 1])) for first, end in edges]
    effect = Interval(_greatest_eta_squared(_sums(groups[None], powers)), np.nan, np.nan)
    return Outcome(float(observed.max()), (), p(observed.max()), effect, len(groups), stretches=stretches)


def _sums(labellings: Integers, powers: Reals) -> Reals:
    """[3, groups, labellings, points]: the number of values, their sum, and the sum of their squares."""
    members = labellings == np.arange(labellings.max() + 1)[:, None, None]
    sums = members.reshape(-1, len(powers)).astype(float) @ powers
    return np.asarray(np.moveaxis(sums.reshape(*members.shape[:2], 3, -1), 2, 0))


def _f(sums: Reals) -> Reals:
    """Welch's, or 0 where a group has under two values. A group without variance is given a little."""
    sizes, totals, squares = sums
    with np.errstate(all="ignore"):
        variances = np.maximum((squares - totals**2 / sizes) / (sizes - 1), 1e-3)
        return np.where((sizes > 1).all(axis=0), np.nan_to_num(welch_f(sizes, totals / sizes, variances)[0]), 0)


def _running_masses(f: Reals, threshold: float) -> Reals:
    """At each point, the sum of F since its stretch began; 0 outside any stretch."""
    running = np.cumsum(np.where(f > threshold, f, 0), axis=1)
    return np.asarray(running - np.maximum.accumulate(np.where(f > threshold, 0, running), axis=1))


def _greatest_eta_squared(sums: Reals) -> float:
    sizes, totals, squares = sums
    level = totals.sum(axis=0) ** 2 / np.maximum(sizes.sum(axis=0), 1)
    between = (totals**2 / np.maximum(sizes, 1)).sum(axis=0) - level
    return float((between / np.maximum(squares.sum(axis=0) - level, 1e-9)).max())
