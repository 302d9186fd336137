import numpy as np
import pytest

from engines.statistics.clusters import cluster_test
from engines.statistics.differences import kruskal_wallis, welch
from engines.statistics.outcomes import Untestable

GROUPS = np.repeat([0, 1, 2], [12, 20, 16])


def curves(random):
    """Neighbouring points are correlated, as those of sliding windows are."""
    running = np.cumsum(random.normal(size=(len(GROUPS), 24)), axis=1)
    return (running[:, 4:] - running[:, :-4]) / 2


def test_the_cluster_test_finds_the_stretch_where_groups_differ():
    values = curves(np.random.default_rng(1))
    values[GROUPS == 1, 14:] += 2.5
    values[0, :5] = values[1] = np.nan
    found = cluster_test(values, GROUPS)
    assert [(each.first, each.end) for each in found.stretches if each.p < 0.05] == [(14, 20)]
    assert (found.p, found.units) == (1 / 2_000, 47)


def test_shuffled_labels_are_rejected_one_time_in_twenty():
    random = np.random.default_rng(0)
    values = curves(random)
    ps = [cluster_test(values, random.permutation(GROUPS), seed, permutations=99).p for seed in range(1_000)]
    assert 0.03 <= np.mean(np.array(ps) <= 0.05) <= 0.07


@pytest.mark.parametrize("test", [welch, kruskal_wallis])
def test_a_group_of_one_takes_no_part_and_equal_values_allow_no_test(test):
    low, lone, high = np.array([1, 2, 3, np.nan]), np.array([9.0]), np.array([4, 6, 9.0])
    found = test([low, lone, high])
    assert (found.units, found.p, found.pairs[0][:2]) == (6, test([low, high]).p, (0, 2))
    for samples in ([low, lone], [np.ones(3), np.ones(2)]):
        with pytest.raises(Untestable):
            test(samples)
