import numpy as np
import pytest

from engines.concepts import learning
from engines.concepts.passages import Passages
from engines.concepts.topic_list import coherence
from engines.text.index import index_documents


def test_the_cut_has_the_best_expected_f1():
    # With 2.2 expected in all, taking one to four gives 0.56, 0.81, 0.77 and 0.71.
    assert learning.best_cut(np.array([0.9, 0.8, 0.3, 0.2])) == 2


@pytest.mark.parametrize("size", [3, 11, 40, 10_000])
def test_questions_are_distinct_and_reach_down_the_ranking(size):
    asked = learning.questions(np.arange(size), seed=1)
    assert len(set(asked)) == min(size, 10)
    assert asked[0] <= 0.02 * size + 1 and asked[-1] >= 0.45 * size


def test_the_interval_holds_the_truth_when_the_model_is_right():
    log_ranks, held, ratios = learning.log_ranks_of(np.arange(5_000)), 0, []
    for seed in range(40):
        chance = np.random.default_rng(seed)
        truth = chance.random(5_000) < 1 / (1 + np.exp(-chance.normal(-0.2, 1) - chance.normal(-1.3, 0.3) * log_ranks))
        judged = np.concatenate([learning.questions(np.arange(5_000), 100 * seed + n) for n in range(5)])
        estimate = learning.estimate_count(
            learning.fit_chances(log_ranks[judged], truth[judged], 1.25), log_ranks[500:], 0
        )
        assert estimate.low <= estimate.likeliest <= estimate.high
        ratios.append(estimate.high / max(1, estimate.low))
        held += estimate.low <= truth[500:].sum() <= estimate.high
    # The allowance for a wrong curve alone spans a factor of 7.
    assert held >= 34 and np.median(ratios) < 25


def test_a_judged_passage_is_scored_as_if_it_had_not_been_judged(read, two_themes):
    passages = Passages(index_documents(read("a.jsonl", two_themes, language="en")))
    judged, is_present, expected = np.arange(6), np.arange(6) % 2 == 0, np.linspace(0.2, 0.7, 6)
    with_all = learning.correction(passages, None, judged, is_present, expected)
    without_first = learning.correction(passages, None, judged[1:], is_present[1:], expected[1:])
    assert with_all[0] == pytest.approx(without_first[0], rel=1e-4)
    assert with_all[6::2].min() > 0 > with_all[7::2].max()


def test_coherence_by_hand():
    # Of four passages, two words share two, and a third word meets neither.
    assert coherence(np.array([[2, 2, 0], [2, 2, 0], [0, 0, 1]]), 4) == pytest.approx((1 - 1 - 1) / 3)
    assert coherence(np.array([[2, 1], [1, 2]]), 4) == pytest.approx(0)
