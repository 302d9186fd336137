import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from engines.contours.landmarks import peaks
from engines.contours.windows import Windowing


def sentence_ranges(windows):
    return list(zip((windows.firsts + 1).tolist(), windows.ends.tolist(), strict=True))


def test_sliding_windows_match_the_papers_first_figure():
    windows = Windowing(3).over(10)
    assert sentence_ranges(windows) == [(first, first + 2) for first in range(1, 9)]
    assert windows.sums(2 ** np.arange(10))[:3].tolist() == [1 + 2 + 4, 2 + 4 + 8, 4 + 8 + 16]
    assert len(Windowing(10).over(9)) == 0


def test_scaled_windows_match_the_papers_second_figure():
    assert sentence_ranges(Windowing(3, scaled=True).over(10)) == [(1, 3), (4, 7), (8, 10)]
    assert sentence_ranges(Windowing(3, scaled=True, overlapping=True).over(10)) == [(1, 8), (2, 9), (3, 10)]


@given(st.lists(st.lists(st.integers(0, 6), min_size=1, max_size=5), max_size=15), st.integers(1, 6), st.booleans())
def test_different_words_are_counted_over_the_pooled_window(sentences, size, scaled):
    windows = Windowing(size, scaled).over(len(sentences))
    words = np.array([word for sentence in sentences for word in sentence], int)
    places = np.array([place for place, sentence in enumerate(sentences) for _ in sentence], int)
    expected = [len({w for s in sentences[a:b] for w in s}) for a, b in zip(windows.firsts, windows.ends, strict=True)]
    assert windows.distinct(words, places).tolist() == expected
    assert all(expected)


def test_peaks_come_highest_first_and_share_no_sentence():
    values = np.array([1, 5, 4, 6, 1, 1, np.nan, 9, 1, 2, 1, 1, 4])
    assert peaks(values, Windowing(3).over(15)) == [7, 3, 12]
    assert peaks(values, Windowing(1).over(13)) == [7, 3, 1, 12]
    assert peaks(np.full(3, 0.1), Windowing(1).over(3)) == peaks(np.full(3, np.nan), Windowing(1).over(3)) == []
