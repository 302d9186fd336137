import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engines.contours.counts import SentenceCounts
from engines.contours.measures import MEASURES, contours_of
from engines.contours.windows import Windowing


def sentence_ranges(windows):
    return list(zip((windows.firsts + 1).tolist(), windows.ends.tolist(), strict=True))


def test_sliding_windows():
    assert sentence_ranges(Windowing(8).over(10)) == [(1, 8), (2, 9), (3, 10)]
    assert len(Windowing(10).over(9)) == 0


def test_scaled_windows_match_the_papers_figure():
    assert sentence_ranges(Windowing(3, scaled=True).over(10)) == [(1, 3), (4, 7), (8, 10)]


@given(st.lists(st.lists(st.integers(0, 6), min_size=1, max_size=5), max_size=15), st.integers(1, 6), st.booleans())
def test_different_words_are_counted_over_the_pooled_window(sentences, size, scaled):
    windows = Windowing(size, scaled).over(len(sentences))
    words = np.array([word for sentence in sentences for word in sentence], int)
    places = np.array([place for place, sentence in enumerate(sentences) for _ in sentence], int)
    expected = [len({w for s in sentences[a:b] for w in s}) for a, b in zip(windows.firsts, windows.ends, strict=True)]
    assert windows.distinct(words, places).tolist() == expected
    assert all(expected)


# Two sentences, with 32 words of which 20 differ.
UNITS = {"W": [8, 24], "C": [2, 6], "T": [1, 3], "DC": [1, 2], "CT": [1, 0], "CP": [0, 2], "CN": [2, 3], "VP": [3, 7]}
BY_HAND = {
    "MLS": 16, "MLT": 8, "MLC": 4, "C_S": 4, "C_T": 2, "DC_C": 3 / 8, "DC_T": 3 / 4, "CT_T": 1 / 4, "CP_C": 1 / 4,
    "CP_T": 1 / 2, "CN_C": 5 / 8, "CN_T": 5 / 4, "T_S": 2, "VP_T": 5 / 2, "LD": 3 / 8, "NDW": 20, "TTR": 5 / 8,
    "RTTR": 3.5355339, "CTTR": 5 / 2,
}  # fmt: skip


def contours(units, size):
    counts = SentenceCounts([(0, 1), (2, 3)], {name: np.array(v) for name, v in units.items()}, np.arange(32) % 20)
    return contours_of(counts, Windowing(size))


@pytest.mark.parametrize("name", MEASURES)
def test_each_measure_is_a_ratio_of_sums(name):
    assert contours(UNITS | {"LEX": [3, 9]}, 2).values(name).tolist() == pytest.approx([BY_HAND[name]])


def test_a_zero_denominator_is_undefined_and_an_uncounted_unit_is_unavailable():
    measured = contours({"W": [8, 24], "T": [0, 3]}, 1)
    assert math.isnan(measured.values("MLT")[0]) and measured.values("MLT")[1] == 8
    assert measured.values("MLC") is None
