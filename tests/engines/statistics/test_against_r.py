"""The reference values are what reference.R prints with R 4.5.3, rstatix 0.7.3 and effectsize 1.0.3."""

import numpy as np
import pytest
from scipy.stats import ttest_ind

from engines.statistics.differences import kruskal_wallis, welch
from engines.statistics.distributions import range_p
from engines.statistics.outcomes import holm
from engines.statistics.trends import trend_test

SAMPLES = [
    np.array([1.2, 1.5, 1.5, 1.1, 1.8, 1.4, 1.2, 2.0, 1.3]),
    np.array([1.5, 2.2, 1.9, 2.8, 1.5]),
    np.array([2.0, 2.2, 3.9, 2.6, 1.8, 3.1, 2.2, 4.4, 2.9, 2.0, 1.2, 3.3]),
    np.array([1.4, 1.9, 1.5]),
]


def in_r(*values):
    return pytest.approx(values, rel=5e-5)


def test_welchs_anova_with_omega_squared():
    found = welch(SAMPLES)
    assert (found.statistic, *found.freedoms, found.p) == in_r(5.69923, 3, 8.47694, 0.0199986)
    assert found.effect == in_r(0.334105, 0.0162918, 0.546322)


def test_games_howell_with_hedges_g():
    assert [(*pair.difference, pair.p, *pair.effect) for pair in welch(SAMPLES).pairs] == [
        in_r(0.535556, -0.41066, 1.48177, 0.28283, 1.26295, 0.103247, 2.38065),
        in_r(1.18889, 0.361343, 2.01643, 0.00460831, 1.56613, 0.585106, 2.51674),
        in_r(0.155556, -0.59917, 0.910281, 0.827465, 0.4946, -0.741745, 1.70731),
        in_r(0.653333, -0.410521, 1.71719, 0.313861, 0.738443, -0.297107, 1.75118),
        in_r(-0.38, -1.37944, 0.61944, 0.584067, -0.701606, -1.9782, 0.626701),
        in_r(-1.03333, -1.94365, -0.123017, 0.0247736, -1.13586, -2.38326, 0.149774),
    ]


def test_a_pair_has_the_degrees_of_freedom_of_welchs_t():
    for pair in welch(SAMPLES).pairs:
        expected = ttest_ind(SAMPLES[pair.second], SAMPLES[pair.first], equal_var=False, nan_policy="omit")
        assert (pair.statistic, pair.freedom) == in_r(expected.statistic, expected.df)


def test_kruskal_wallis_with_dunn_and_the_rank_biserial_correlation():
    found = kruskal_wallis(SAMPLES)
    assert (found.statistic, *found.freedoms, found.p, found.effect.value) == in_r(13.4935, 3, 0.00368223, 0.481912)
    assert 0.1 < found.effect.low < found.effect.value < found.effect.high < 0.9
    assert [(pair.statistic, pair.p, *pair.effect) for pair in found.pairs] == [
        in_r(1.75992, 0.313686, 0.688889, 0.190173, 0.904996),
        in_r(3.548, 0.00232897, 0.824074, 0.577469, 0.932875),
        in_r(0.511132, 0.820478, 0.37037, -0.376815, 0.825565),
        in_r(1.09505, 0.820478, 0.466667, -0.113503, 0.809506),
        in_r(-0.877563, 0.820478, -0.533333, -0.899828, 0.274506),
        in_r(-1.89585, 0.289897, -0.777778, -0.946193, -0.277831),
    ]


def test_holms_correction():
    assert holm([0.04, 0.001, 0.03, 0.04, 0.6]) == in_r(0.12, 0.005, 0.12, 0.12, 0.6)


def test_the_trend_of_learners_slopes():
    learners = np.array([0, 0, 0, 1, 1, 2, 2, 2, 2, 3, 3, 3, 4, 4, 4, 5])
    times = np.array([1, 2, 3, 1, 3, 1, 2, 2, 4, 1, 2, 4, 2, 3, 4, 1.0])
    found = trend_test(np.concatenate(SAMPLES)[:16], times, learners)
    assert (found.statistic, *found.freedoms, found.p) == in_r(0.215653, 4, 0.839808)
    assert (*found.slope, *found.effect) == in_r(0.0269925, -0.320524, 0.374509, 0.0769504, -0.628895, 0.773614)


@pytest.mark.parametrize(("q", "groups", "freedom"), [(18, 2, 1), (9, 5, 1.4), (5, 20, 2_000), (7.5, 5, 90)])
def test_the_studentized_range_at_the_extremes_equals_scipys(q, groups, freedom):
    from scipy.stats import studentized_range

    assert range_p(q, groups, freedom) == pytest.approx(studentized_range.sf(q, groups, freedom), rel=1e-4)
