"""The studentized range, and intervals from the noncentral t and F distributions."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np

from engines.arrays import Reals

CONFIDENCE = 0.95
TAIL = (1 - CONFIDENCE) / 2
NODES = 96


class Interval(NamedTuple):
    """An estimate with its 95% confidence interval."""

    value: float
    low: float
    high: float


def range_p(q: float, groups: int, freedom: float) -> float:
    """The chance of a studentized range above q. scipy's adaptive integration takes seconds for one table of pairs."""
    from scipy.special import chdtri, ndtr

    # Over the ratio s of the estimated to the true deviation, and the greatest of the standard normal means z.
    s, s_weights = _nodes(*np.sqrt(chdtri(freedom, np.array([1 - 1e-14, 1e-14])) / freedom))
    log_density = (freedom - 1) * np.log(s) - freedom * s**2 / 2
    s_weights = s_weights * np.exp(log_density - log_density.max())
    z, z_weights = _nodes(-7, 11)
    below, within = ndtr(z), ndtr(z) - ndtr(z - q * s[:, None])
    beyond = groups * (below ** (groups - 1) - within ** (groups - 1)) @ (z_weights * np.exp(-(z**2) / 2))
    return float(np.clip(beyond @ s_weights / s_weights.sum() / np.sqrt(2 * np.pi), 0, 1))


def critical_range(groups: int, freedom: float) -> float:
    return _root(lambda q: range_p(q, groups, freedom) - (1 - CONFIDENCE), 2, 8 if freedom > 12 else 100)


def noncentral_t(t: float, freedom: float) -> tuple[float, float]:
    """The confidence interval of the noncentrality behind an observed t."""
    from scipy.special import nctdtr

    def bound(chance: float) -> float:
        # Far out in a tail the function gives no number.
        return _root(lambda shift: np.nan_to_num(nctdtr(freedom, shift, t), nan=shift < t) - chance, t - far, t + far)

    far = 6 * np.sqrt(1 + t**2 / (2 * freedom))
    return bound(1 - TAIL), bound(TAIL)


def noncentral_f(f: float, between: float, within: float) -> tuple[float, float]:
    """The confidence interval of the noncentrality behind an observed F."""
    from scipy.special import ncfdtr

    def bound(chance: float) -> float:
        if ncfdtr(between, within, 0, f) <= chance:
            return 0.0
        return _root(lambda shift: np.nan_to_num(ncfdtr(between, within, shift, f)) - chance, 0, 8 * f * between + 50)

    return bound(1 - TAIL), bound(TAIL)


def _root(function: Callable[[float], float], low: float, high: float) -> float:
    from scipy.optimize import brentq

    return float(brentq(function, low, high, xtol=1e-8)) if function(low) * function(high) <= 0 else np.nan


def _nodes(low: float, high: float) -> tuple[Reals, Reals]:
    places, weights = _legendre()
    return low + (places + 1) * (high - low) / 2, weights * (high - low) / 2


@cache
def _legendre() -> tuple[Reals, Reals]:
    return np.polynomial.legendre.leggauss(NODES)
