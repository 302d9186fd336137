import numpy as np
import pytest

from engines.concepts.rates import rate_of

LENGTHS = np.full(200, 100)


def test_evenly_spread_passages_get_the_exact_poisson_interval():
    rate = rate_of(np.arange(200) % 20 == 0, LENGTHS)
    # Garwood's limits for a count of 10 are 4.795 and 18.390.
    assert rate == pytest.approx((10, 20_000, 5.0, 4.795 / 2, 18.390 / 2), abs=0.001)


def test_passages_in_one_chapter_get_a_wider_interval():
    spread, gathered = rate_of(np.arange(200) % 20 == 0, LENGTHS), rate_of(np.arange(200) < 10, LENGTHS)
    assert gathered.low < spread.low < gathered.rate == spread.rate < spread.high < gathered.high


def test_no_passage_still_has_an_upper_limit():
    assert rate_of(np.zeros(200, bool), LENGTHS)[2:] == pytest.approx((0, 0, 3.689 / 2), abs=0.001)
