import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from engines.contours.groups import Estimate, compare, resampled


def column(*values):
    return np.array(values, float)[:, None]


def test_a_point_is_the_mean_over_its_share_of_the_contour():
    assert resampled(column(0, 3, 9), 2).ravel() == pytest.approx([1, 7])
    assert resampled(column(2, 4), 4).ravel() == pytest.approx([2, 2, 4, 4])
    assert resampled(column(np.nan, np.nan, 1, np.nan), 2).ravel() == pytest.approx([np.nan, 1], nan_ok=True)


@given(st.lists(st.floats(0, 100), min_size=1, max_size=40), st.integers(1, 50))
@example([67.0], 35)
def test_resampling_keeps_the_mean(values, points):
    assert resampled(column(*values), points).mean() == pytest.approx(np.mean(values), abs=1e-6)


def test_the_interval_is_students_over_the_texts_that_have_a_value():
    found = Estimate.over(column(1, 2, 3, np.nan)).at(0)
    margin = 4.3027 / 3**0.5
    assert found == pytest.approx({"texts": 3, "mean": 2, "sd": 1, "low": 2 - margin, "high": 2 + margin}, abs=1e-3)


def test_effect_sizes():
    means = column(1, 2, 3, 5, 6, 7)
    found = compare(means[:, None], means, np.array([0, 0, 0, 1, 1, 1]))
    # d = 4, corrected by 1 - 3/15. The squares between groups are 24, and those within 4, with 4 degrees of freedom.
    assert [group.effect[0] for group in found.groups] == pytest.approx([-3.2, 3.2])
    assert found.explained[0] == pytest.approx(23 / 29)


@pytest.mark.filterwarnings("error")
def test_single_texts_have_means_but_no_intervals_or_effects():
    found = compare(column(1, 2, 4)[:, None], column(1, 2, 4), np.arange(3))
    assert found.groups[1].contour.mean.tolist() == [[2]]
    assert np.isnan([found.groups[1].level.margin, found.groups[1].effect, found.explained]).all()
