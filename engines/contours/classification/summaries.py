"""A text's contours at three scales, reduced to a few numbers for each measure."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from engines.arrays import Reals
from engines.contours.groups import mean_of_defined


class Scales(NamedTuple):
    """Each is [rows, measures]."""

    windows: Reals
    sentences: Reals
    whole: Reals


def median(contour: Reals) -> Reals:
    ordered, count = np.sort(contour, axis=0), np.isfinite(contour).sum(axis=0)  # NaN sorts last
    columns = np.arange(contour.shape[1])
    return np.asarray((ordered[(count - 1) // 2, columns] + ordered[count // 2, columns]) / 2)


def spread(contour: Reals) -> Reals:
    """The coefficient of variation. The standard deviation itself mostly repeats the mean."""
    return _over(np.sqrt(mean_of_defined(_centred(contour) ** 2)), np.abs(mean_of_defined(contour)))


def slope(contour: Reals) -> Reals:
    """The correlation with position."""
    return _correlation(contour, _places(contour))


def bend(contour: Reals) -> Reals:
    """The correlation with distance from the middle: positive for the paper's U-shapes."""
    return _correlation(contour, _places(contour) ** 2)


def autocorrelation(contour: Reals) -> Reals:
    """The correlation of each row with the next. It is informative only for single sentences, as windows overlap."""
    return _correlation(contour[1:], contour[:-1])


class Summary(NamedTuple):
    scale: str  # of Scales
    of: Callable[[Reals], Reals]
    weight: float
    # Most shapes are noise at a few hundred texts, so each counts only if the classes clearly differ in it.
    must_differ: bool = False


SUMMARIES = (
    Summary("windows", mean_of_defined, 1),
    Summary("whole", mean_of_defined, 1),
    Summary("sentences", mean_of_defined, 0.6),
    Summary("sentences", median, 0.6),
    Summary("sentences", spread, 0.4),
    Summary("windows", spread, 0.4),
    Summary("windows", slope, 0.6, must_differ=True),
    Summary("windows", bend, 0.6, must_differ=True),
    Summary("sentences", autocorrelation, 0.6, must_differ=True),
)


def summarised(windows: Reals, sentences: Reals, whole: Reals) -> Reals:
    """[summaries, measures]"""
    scales = Scales(windows, sentences, whole)
    return np.array([summary.of(getattr(scales, summary.scale)) for summary in SUMMARIES])


def _places(contour: Reals) -> Reals:
    return np.broadcast_to(np.linspace(-1, 1, len(contour))[:, None], contour.shape)


def _correlation(one: Reals, other: Reals) -> Reals:
    both = np.isfinite(one + other)
    one, other = (_centred(np.where(both, values, np.nan)) for values in (one, other))
    return _over(mean_of_defined(one * other), np.sqrt(mean_of_defined(one**2) * mean_of_defined(other**2)))


def _centred(contour: Reals) -> Reals:
    return np.asarray(contour - mean_of_defined(contour))


def _over(numerator: Reals, denominator: Reals) -> Reals:
    return np.asarray(numerator / np.where(denominator > 1e-12, denominator, np.nan))
