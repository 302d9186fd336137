"""Whether a value changes over time, with each learner's slope as one observation (Matthews et al. 1990)."""

import numpy as np

from engines.arrays import Integers, Reals
from engines.statistics.differences import hedges_g
from engines.statistics.distributions import TAIL, Interval
from engines.statistics.outcomes import Outcome, Untestable


def slopes_by_learner(values: Reals, times: Reals, learner_of_text: Integers) -> Reals:
    """By least squares, for those learners who have values at two times or more."""
    slopes = []
    for learner in np.unique(learner_of_text):
        own = (learner_of_text == learner) & np.isfinite(values)
        if own.any() and np.ptp(times[own]):
            centred = times[own] - times[own].mean()
            slopes.append(centred @ (values[own] - values[own].mean()) / (centred @ centred))
    return np.array(slopes)


def trend_test(values: Reals, times: Reals, learner_of_text: Integers) -> Outcome:
    """Student's t of the slopes against zero. The effect is the mean slope in standard deviations, as Hedges' g."""
    from scipy.special import stdtr, stdtrit

    slopes = slopes_by_learner(values, times, learner_of_text)
    if len(slopes) < 2:
        raise Untestable("fewer than two learners have texts from two times")
    if np.ptp(slopes) <= 1e-12 * np.abs(slopes).max():
        raise Untestable("all learners have the same slope")
    freedom, mean, error = len(slopes) - 1, float(slopes.mean()), float(slopes.std(ddof=1) / len(slopes) ** 0.5)
    t, margin = mean / error, float(stdtrit(freedom, 1 - TAIL) * error)
    effect, slope = hedges_g(t, freedom, len(slopes) ** -0.5), Interval(mean, mean - margin, mean + margin)
    return Outcome(t, (freedom,), float(2 * stdtr(freedom, -abs(t))), effect, len(slopes), slope=slope)
