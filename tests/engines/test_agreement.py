import pytest

from engines.agreement import Accuracy, accuracy, gwet_ac1, majority


def test_gwets_ac1_by_hand():
    # Two raters agree on 8 of 10. They say yes 14 times in 20, so chance is 2 × 0.7 × 0.3 = 0.42.
    items = [[True, True]] * 6 + [[False, False]] * 2 + [[True, False]] * 2
    assert gwet_ac1(items) == pytest.approx((0.8 - 0.42) / (1 - 0.42))


def test_ac1_with_three_raters_and_an_item_that_only_one_rated():
    # Of the first item's three pairs, one agrees. The shares of yes are 2/3 and 0.
    assert gwet_ac1([[True, True, False], [False]]) == pytest.approx((1 / 3 - 4 / 9) / (1 - 4 / 9))
    assert gwet_ac1([[True], [False]]) is None


def test_a_tie_has_no_majority():
    assert [majority(votes) for votes in ([True, True, False], [False], [True, False])] == [True, False, None]


def test_accuracy_by_hand():
    pairs = [(True, True), (True, False), (False, True), (False, True), (False, False)]
    assert accuracy(pairs) == Accuracy(5, 1 / 2, 1 / 3, 2 / 5)
    assert accuracy([(False, True)]) == Accuracy(1, None, 0, 0)
