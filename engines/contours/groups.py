"""Comparing groups of texts: mean contours with confidence bands, and group means with effect sizes.

The text is the unit throughout. Windows overlap, so an interval over windows would be far too narrow.
"""

from dataclasses import dataclass

import numpy as np

from engines.arrays import Integers, Reals
from engines.contours.windows import Windowing
from engines.progress import Progress, silent

CONFIDENCE = 0.95
POINTS = 100


def mean_of_defined(values: Reals) -> Reals:
    """Along the first axis; NaN where nothing is defined."""
    defined = np.isfinite(values)
    return _ratio(values.sum(axis=0, where=defined, dtype=float), defined.sum(axis=0))


def resampled(contour: Reals, points: int) -> Reals:
    """A contour of [windows, measures] as [points, measures], each point the mean over an equal share of its length.

    Unlike interpolation, this skips no peak of a long text, and keeps the contour's mean.
    """
    edges = np.arange(points + 1) * len(contour) / points
    defined = np.isfinite(contour)

    def shares(values: Reals) -> Reals:
        running = np.cumsum(values, axis=0, dtype=float) - values
        within = np.minimum(edges.astype(int), len(values) - 1)
        at_edges: Reals = running[within] + (edges - within)[:, None] * values[within]
        return np.diff(at_edges, axis=0)

    weights = shares(defined.astype(float))
    weights[weights.round(9) == 0] = 0  # what rounding leaves of an undefined stretch
    return _ratio(shares(np.where(defined, contour, 0).astype(float)), weights)


def points_of(windowing: Windowing) -> int:
    """To how many points a contour is resampled."""
    return windowing.size if windowing.scaled else POINTS


def positions(points: int) -> Reals:
    """The middle of each point's share of a text, in percent."""
    return np.asarray((np.arange(points) + 0.5) * 100 / points)


@dataclass(frozen=True)
class Estimate:
    """A mean over texts. Each field is NaN where too few texts have a value."""

    texts: Reals
    mean: Reals
    deviation: Reals
    margin: Reals  # half the width of Student's interval

    @classmethod
    def over(cls, values: Reals) -> "Estimate":
        from scipy.special import stdtrit

        defined = np.isfinite(values)
        texts, mean = defined.sum(axis=0).astype(float), mean_of_defined(values)
        squares = np.square(values - mean.astype(values.dtype)).sum(axis=0, where=defined, dtype=float)
        deviation = np.sqrt(_ratio(squares, texts - 1))
        quantile = stdtrit(np.maximum(texts - 1, 1), (1 + CONFIDENCE) / 2)
        return cls(texts, mean, deviation, quantile * _ratio(deviation, np.sqrt(texts)))

    def at(self, *place: int) -> dict[str, float]:
        mean, margin = self.mean[place], self.margin[place]
        spread = {"sd": self.deviation[place], "low": mean - margin, "high": mean + margin}
        return {"texts": self.texts[place], "mean": mean, **spread}


@dataclass(frozen=True)
class Group:
    contour: Estimate  # [points, measures]
    level: Estimate  # [measures], of the texts' means
    effect: Reals  # [measures]: Hedges' g against the texts of all other groups


@dataclass(frozen=True)
class Comparison:
    groups: list[Group]
    explained: Reals  # [measures]: omega squared


def compare(profiles: Reals, means: Reals, group_of_text: Integers, progress: Progress = silent) -> Comparison:
    """`profiles` is [texts, points, measures] and `means` [texts, measures]. Groups count from 0."""
    groups = []
    for number in range(int(group_of_text.max()) + 1):
        inside = group_of_text == number
        level, others = Estimate.over(means[inside]), Estimate.over(means[~inside])
        groups.append(Group(Estimate.over(profiles[inside]), level, hedges_g(level, others)))
    return Comparison(groups, omega_squared([group.level for group in groups]))


def hedges_g(one: Estimate, other: Estimate) -> Reals:
    """The difference of the means in pooled standard deviations, times 1 - 3 / (4 df - 1) for small samples."""
    freedom = one.texts + other.texts - 2
    freedom = np.where(freedom > 1, freedom, np.nan)  # with one degree, the correction would make every effect 0
    pooled = np.sqrt(_ratio(_squares(one) + _squares(other), freedom))
    return np.asarray(_ratio(one.mean - other.mean, pooled) * (1 - _ratio(np.array(3.0), 4 * freedom - 1)))


def omega_squared(levels: list[Estimate]) -> Reals:
    """The share of the variance between texts that their groups explain, less what chance would explain."""
    texts = np.array([level.texts for level in levels])
    means = np.nan_to_num([level.mean for level in levels])
    total, groups = texts.sum(axis=0), (texts > 0).sum(axis=0)
    between = (texts * (means - _ratio((texts * means).sum(axis=0), total)) ** 2).sum(axis=0)
    within = np.sum([_squares(level) for level in levels], axis=0)
    noise = _ratio(within, total - groups)
    return np.where(groups > 1, np.maximum(_ratio(between - (groups - 1) * noise, between + within + noise), 0), np.nan)


def _squares(estimate: Estimate) -> Reals:
    return np.nan_to_num(estimate.deviation**2 * (estimate.texts - 1))


def _ratio(numerator: Reals, denominator: Reals) -> Reals:
    return np.asarray(numerator / np.where(denominator > 0, denominator, np.nan))
