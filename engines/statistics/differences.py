"""Whether independent groups differ: by their means, or by their ranks.

Each test takes a sample for each group. A group with fewer than two values takes no part. Unless `in_full`, a test
leaves out what is slow: its pairs, and a bootstrap.
"""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from engines.arrays import Reals
from engines.statistics.distributions import TAIL, Interval, critical_range, noncentral_f, noncentral_t, range_p
from engines.statistics.outcomes import Outcome, Pair, Untestable, holm
from engines.statistics.ranks import ranks_of

MOST_PAIRED_GROUPS = 20
RESAMPLES = 1_000


def welch(samples: Sequence[Reals], in_full: bool = True) -> Outcome:
    """Welch's (1951) ANOVA with omega squared, and Games and Howell's (1976) pairs with Hedges' g."""
    from scipy.special import fdtrc

    groups = _usable(samples)
    if any(np.ptp(sample) <= 1e-12 * np.abs(sample).max() for sample in groups.values()):
        raise Untestable("all texts of one group have the same value, which only a test of ranks allows")
    sizes, means, variances = np.array([(len(s), s.mean(), s.var(ddof=1)) for s in groups.values()]).T
    f, freedom = map(float, welch_f(sizes, means, variances))
    paired = _pairs(groups) if in_full else []
    pairs = [_games_howell(one, other, groups) for one, other in paired]
    p = float(fdtrc(len(groups) - 1, freedom, f))
    return Outcome(f, (len(groups) - 1, freedom), p, _omega_squared(sizes, means, variances), int(sizes.sum()), pairs)


def welch_f(sizes: Reals, means: Reals, variances: Reals) -> tuple[Reals, Reals]:
    """F and its second degrees of freedom. The groups are along the first axis."""
    groups, weights = len(sizes), sizes / variances
    shares = weights / weights.sum(axis=0)
    between = (weights * (means - (shares * means).sum(axis=0)) ** 2).sum(axis=0) / (groups - 1)
    inequality = ((1 - shares) ** 2 / (sizes - 1)).sum(axis=0) / (groups**2 - 1)
    return between / (1 + 2 * (groups - 2) * inequality), 1 / (3 * inequality)


def kruskal_wallis(samples: Sequence[Reals], in_full: bool = True) -> Outcome:
    """Kruskal and Wallis's (1952) H with epsilon squared, and Dunn's (1964) pairs with the rank-biserial r."""
    from scipy.special import chdtrc, ndtr

    groups = _usable(samples)
    ranks, sizes = ranks_of(np.concatenate(list(groups.values()))), np.array(list(map(len, groups.values())))
    # The variance of the ranks holds the correction for ties.
    variance, total = ranks.var(ddof=1), len(ranks)
    means = dict(zip(groups, map(np.mean, np.split(ranks, np.cumsum(sizes)[:-1])), strict=True))
    h = float(sizes @ (np.array(list(means.values())) - ranks.mean()) ** 2 / variance)
    paired = _pairs(groups) if in_full else []
    differences = [float(means[other] - means[one]) for one, other in paired]
    errors = [np.sqrt(variance * (1 / len(groups[one]) + 1 / len(groups[other]))) for one, other in paired]
    zs = np.divide(differences, errors)
    pairs = [
        Pair(one, other, Interval(difference, np.nan, np.nan), z, p, _rank_biserial(groups[one], groups[other]))
        for (one, other), difference, z, p in zip(
            paired, differences, zs.tolist(), holm(2 * ndtr(-abs(zs))), strict=True
        )
    ]
    effect = Interval(
        h / (total - 1), *(_resampled_epsilon_squared(list(groups.values())) if in_full else (np.nan, np.nan))
    )
    return Outcome(h, (len(groups) - 1,), float(chdtrc(len(groups) - 1, h)), effect, total, pairs)


def hedges_g(t: float, freedom: float, scale: float) -> Interval:
    """A standardised difference, which is Student's t times `scale`, less its bias in small samples."""
    from scipy.special import gammaln

    if freedom < 2:
        return Interval(np.nan, np.nan, np.nan)
    scale *= np.exp(gammaln(freedom / 2) - gammaln((freedom - 1) / 2)) / np.sqrt(freedom / 2)
    return Interval(*(float(value * scale) for value in (t, *noncentral_t(t, freedom))))


def _usable(samples: Sequence[Reals]) -> dict[int, Reals]:
    defined = (np.asarray(sample[np.isfinite(sample)], float) for sample in samples)
    groups = {number: sample for number, sample in enumerate(defined) if len(sample) > 1}
    if len(groups) < 2:
        raise Untestable("fewer than two groups have two texts with a value")
    if not np.ptp(np.concatenate(list(groups.values()))):
        raise Untestable("all texts have the same value")
    return groups


def _pairs(groups: dict[int, Reals]) -> list[tuple[int, int]]:
    return list(combinations(groups, 2)) if len(groups) <= MOST_PAIRED_GROUPS else []


def _games_howell(first: int, second: int, groups: dict[int, Reals]) -> Pair:
    sizes, variances = np.array([(len(groups[n]), groups[n].var(ddof=1)) for n in (first, second)]).T
    difference, squared_errors = float(groups[second].mean() - groups[first].mean()), variances / sizes
    error = float(np.sqrt(squared_errors.sum()))
    freedom = error**4 / (squared_errors**2 / (sizes - 1)).sum()
    p = range_p(abs(difference) / error * 2**0.5, len(groups), freedom)
    margin = critical_range(len(groups), freedom) * error / 2**0.5
    scale, pooled = np.sqrt((1 / sizes).sum()), np.sqrt((sizes - 1) @ variances / (sizes.sum() - 2))
    effect = hedges_g(difference / pooled / scale, sizes.sum() - 2, scale)
    interval = Interval(difference, difference - margin, difference + margin)
    return Pair(first, second, interval, difference / error, p, effect, float(freedom))


def _omega_squared(sizes: Reals, means: Reals, variances: Reals) -> Interval:
    """The interval is that of R's effectsize: from the F that would make eta squared equal to this estimate."""
    total, groups = sizes.sum(), len(sizes)
    between, within = sizes @ (means - sizes @ means / total) ** 2, (sizes - 1) @ variances
    freedom = total - groups
    omega = max(float((between - (groups - 1) * within / freedom) / (between + within + within / freedom)), 0)
    low, high = noncentral_f(omega / (1 - omega) * freedom / (groups - 1), groups - 1, freedom)
    if not high:
        # With no effect to go by, that F is 0. The observed F still says how large an effect might have been missed.
        high = noncentral_f(between / within * freedom / (groups - 1), groups - 1, freedom)[1]
    return Interval(omega, float(low / (low + freedom)), float(high / (high + freedom)))


def _rank_biserial(one: Reals, other: Reals) -> Interval:
    """The chance that a value of `other` is the greater, less the chance that it is the smaller."""
    from scipy.special import ndtri

    pairs = len(one) * len(other)
    wins = ranks_of(np.concatenate([other, one]))[: len(other)].sum() - len(other) * (len(other) + 1) / 2
    correlation = float(2 * wins / pairs - 1)
    if abs(correlation) == 1:
        return Interval(correlation, np.nan, np.nan)
    margin = ndtri(1 - TAIL) * np.sqrt((len(one) + len(other) + 1) / (3 * pairs))
    return Interval(correlation, *np.tanh(np.arctanh(correlation) + np.array([-margin, margin])).tolist())


def _resampled_epsilon_squared(samples: Sequence[Reals]) -> list[float]:
    """A percentile bootstrap within the groups. Ranks come from counts of each value, so no resample is sorted."""
    random = np.random.default_rng(0)
    values, places = np.unique(np.concatenate(samples), return_inverse=True)
    own_places = np.split(places, np.cumsum(list(map(len, samples)))[:-1])
    rows = np.arange(RESAMPLES)[:, None] * len(values)
    drawn = [rows + random.choice(own, (RESAMPLES, len(own))) for own in own_places]
    counts = np.bincount(np.hstack(drawn).ravel(), minlength=RESAMPLES * len(values)).reshape(RESAMPLES, -1)
    centred = np.cumsum(counts, axis=1) - counts / 2 - len(places) / 2
    between = sum(centred.take(own).sum(axis=1) ** 2 / own.shape[1] for own in drawn)
    total = (counts * centred**2).sum(axis=1)
    return list(map(float, np.quantile(between / np.maximum(total, 1e-12), [TAIL, 1 - TAIL])))
