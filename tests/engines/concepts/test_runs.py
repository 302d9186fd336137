from itertools import pairwise

import numpy as np

from engines.concepts.positions import Positions, tally
from engines.concepts.runs import runs_of


def test_short_passages_are_read_together_and_long_ones_in_parts_but_never_across_a_heading():
    lengths = np.array([5, 30, 40, 270, 10, 10])
    runs = runs_of(lengths, np.array([False, True, True, True, False, True]))
    assert runs.starts.tolist() == [0, 75, 165, 255, 345, 365]
    assert runs.follows.tolist() == [False, True, True, True, False]
    assert runs.main_passages[:4].tolist() == [2, 3, 3, 3]
    texts = [" ".join(["Four words stand here."] * (length // 4)) for length in lengths]
    assert " ".join(parts := list(runs.texts(texts))) == " ".join(texts)
    assert len(parts) == len(runs) and all(part.endswith(".") for part in parts)


def test_words_are_counted_alike_whether_they_are_rare_or_common():
    forms = np.random.default_rng(0).choice(3, 200, p=[0.01, 0.09, 0.9]).astype(np.int32)
    positions, starts = Positions(forms, 4), np.array([0, 0, 50, 50, 51, 200, 200])
    for wanted in ([0], [2], [0, 1], [3], []):
        expected = [np.isin(forms[start:end], wanted).sum() for start, end in pairwise(starts)]
        assert tally(positions.of(np.isin(np.arange(4), wanted)), starts).tolist() == expected
