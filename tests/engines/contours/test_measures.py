import math
import zlib
from statistics import fmean

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from wordfreq import zipf_frequency

from engines.contours import compression, diversity, totals
from engines.contours.explanation import explain
from engines.contours.measures import FAMILIES, MEASURES, contours_of
from engines.contours.totals import Pooling
from engines.contours.windows import Windowing, Windows
from engines.progress import silent

TEXT = "The old dog barked because the postman came. She bought apples and pears, and he said that the dog slept."
LISTS = {
    "anc": "old\ndog\ncome\nbuy\nsay",
    "bnc": "old\ndog\ncome\nbuy\nsay\nsleep\napple",
    "nawl": "bark\npear",
    "ngsl": "the\nand\nthat\nhe\nshe\nbecause\nold\ndog\ncome\nbuy\nsay",
    "afl": "he said that\nsaid that the\nthe old dog",
}
# Two sentences of 8 and 12 words, with 83 letters. "Postman", "because" and "apples" have two syllables.
# Clauses and verb phrases: barked, came; bought, said, slept. Dependent: came, slept. T-units: barked; bought, said.
# All three are complex, as the first of a sentence stands for it whole.
# Complex nominals: "the old dog", "that the dog slept". Coordinate phrase: "apples and pears".
# Noun phrases: dog, postman, she, apples, pears, he, dog. Only "old" modifies one.
# Lexical words: old dog barked postman came bought apples pears said dog slept.
# Different lemmas: 20, less "the" twice, "dog" and "and".
# Distances to the head, by word: 2 1 1 - 3 1 1 4 and 1 - 1 1 2 4 1 6 3 1 1 4.
BY_HAND = {
    "MLS": 20 / 2, "MLT": 20 / 3, "MLC": 20 / 5, "C_S": 5 / 2, "C_T": 5 / 3, "DC_C": 2 / 5, "DC_T": 2 / 3,
    "CT_T": 3 / 3, "CP_C": 1 / 5, "CP_T": 1 / 3, "CN_C": 2 / 5, "CN_T": 2 / 3, "T_S": 3 / 2, "VP_T": 5 / 3,
    "NP_PRE": 1 / 7, "LD": 11 / 20, "MLW_CHAR": 83 / 20, "MLW_SYL": 23 / 20, "LS_ANC": 5 / 11, "LS_BNC": 3 / 11,
    "NAWL": 2 / 20, "OFF_NGSL": 5 / 20, "AFL": 2 / 2, "NDW": 16, "TTR": 16 / 20, "RTTR": 3.577709, "CTTR": 2.529822,
    "MDD": 38 / 18,
}  # fmt: skip
# A raw Deflate stream with fixed codes has 3 bits of header, 8 bits for each letter or space, and 7 to end. So a text
# in which no three bytes repeat grows by two bytes.
TEN_WORDS = "ab cd ef gh ij kl mn op qr st"
ON_OWN_TEXTS = {
    # "of the house on the hill" modifies "roof", and "on the hill" again "house".
    "NP_POST": ("The roof of the house on the hill is red.", (6 + 3) / 3),
    "MATTR": (" ".join(["w0"] * 2 + [f"w{n}" for n in range(49)]), (48 + 49) / 100),
    # A draw of 42 from 44 words misses a word of one use in 2 of 44 cases, and one of two uses in 2/44 × 1/43.
    "HDD": (" ".join(["w0"] + [f"w{n}" for n in range(43)]), (42 * (1 - 2 / 44) + 1 - 2 / 44 / 43) / 42),
    # wordfreq knows neither the misspelling nor, for this purpose, the number.
    "FREQ": ("The house had 12 parapetz.", fmean(zipf_frequency(word, "en") for word in ("the", "house", "had"))),
    "FREQ_LEX": ("The house had a parapet.", fmean(zipf_frequency(word, "en") for word in ("house", "parapet"))),
    "LS_FREQ": ("The old house had a parapet.", 1 / 3),
    "OFF_FREQ": ("The house had 12 parapetz.", 1 / 5),
    # Of 52 words, the three runs of 50 have 48, 49 and 50 different ones.
    "CNDW": (" ".join(["w0", "w0", *(f"w{n}" for n in range(50))]), 49),
    # Forward "a b a" is a factor, and "c d e f g a" none at all; backward, 7 types in 9 words are 0.7937 of one.
    "MTLD": ("b c b d e f g h b", (9 / 1 + 9 / ((1 - 7 / 9) / 0.28)) / 2),
    "KD": (TEN_WORDS, 32 / 30),
    "KD_MORPH": (TEN_WORDS, -30 / 32),  # two letters go
    "KD_SYN": (TEN_WORDS, 29 / 32),  # a word and its space go
}


def value_of(counts, name):
    (value,) = contours_of(counts, Windowing(1, scaled=True).over(len(counts)), [name]).values(name)
    return value


@pytest.mark.parametrize("name", MEASURES)
def test_each_measure_against_a_value_worked_out_by_hand(counts_of, name):
    text, expected = ON_OWN_TEXTS.get(name) or (TEXT, BY_HAND[name])
    assert value_of(counts_of(text, lists=LISTS), name) == pytest.approx(expected)


def test_every_measure_is_in_one_family():
    assert sorted(n for family in FAMILIES.values() for n in family) == [
        measure.number for measure in MEASURES.values()
    ]


def test_a_window_is_a_ratio_of_sums_and_a_zero_denominator_is_undefined(counts_of):
    counts = counts_of("The house. The dog barked, and the cat ran away.")
    each, both = (contours_of(counts, Windowing(size).over(2)) for size in (1, 2))
    assert math.isnan(each.values("MLT")[0]) and each.values("MLT")[1] == 4
    assert both.values("MLT").tolist() == [5]
    assert math.isnan(both.values("CNDW")[0]) and both.values("NAWL") is None


def plain_factors(words):
    whole, seen, length = 0, set(), 0
    for word in words:
        seen.add(word)
        length += 1
        if 100 * len(seen) <= 72 * length:
            whole, seen, length = whole + 1, set(), 0
    return whole + (1 - len(seen) / length) / 0.28 if length else whole


@given(st.lists(st.integers(0, 30), min_size=1, max_size=90), st.integers(1, 70))
def test_diversity_over_all_windows_at_once_equals_reading_each(words, size):
    windows = Windowing(size).over(len(words))
    runs = [words[first:end] for first, end in zip(windows.firsts, windows.ends, strict=True)]
    pairs = [(plain_factors(run), plain_factors(run[::-1])) for run in runs]
    expected = [2 * forward * back / (forward + back) if forward else 0 for forward, back in pairs]
    assert diversity.factors(np.array(words), windows).tolist() == pytest.approx(expected)
    sampled = [sum(len(set(run[at : at + 50])) for at in range(len(run) - 49)) for run in runs]
    assert diversity.sampled_words(np.array(words), windows)[0].tolist() == sampled


def test_a_window_of_wide_characters_is_compressed_as_its_own_text():
    sizes = compression.intact("é 猫 😀a b ").deflated_sizes(Windows(np.array([1]), np.array([3])), silent)
    assert sizes.tolist() == [len(zlib.compress("猫 😀a ".encode(), 6, -15))]


def test_a_draft_is_close_to_the_exact_contour_and_the_seed_decides_the_deletions(counts_of, monkeypatch):
    random = np.random.default_rng(0)
    text = " ".join(f"Le mot{random.zipf(1.3)} voit {random.zipf(1.3)} fois la mer." for _ in range(300))
    counts, windows = counts_of(text, language="fr"), Windowing(50).over(300)
    monkeypatch.setattr(totals, "DRAFT_WORDS", 1_000)
    exact, again, other, draft = (
        contours_of(counts, windows, ["KD_SYN"], pooling).values("KD_SYN").tolist()
        for pooling in (Pooling(), Pooling(), Pooling(1), Pooling(is_draft=True))
    )
    assert exact == again and other != exact != draft == pytest.approx(exact, rel=0.06)


@pytest.fixture
def why(rules_of, cache):
    rules = rules_of(f"## A heading\n\nFirst words. {TEXT} Last words.", "a.md", lists=LISTS)
    return rules.document.text, lambda name: explain(rules, name, range(1, 3), cache, silent)


def test_every_explanation_adds_up_to_its_number(why):
    for name in BY_HAND:
        explanation = why[1](name)
        assert explanation.value == pytest.approx(BY_HAND[name])
        assert {u: sum(i.amount for i in each) for u, each in explanation.instances.items()} == explanation.totals


@pytest.mark.parametrize(
    ("name", "unit", "expected"),
    [
        ("DC_T", "DC", ["because the postman came", "that the dog slept"]),
        ("T_S", "T", [TEXT[:43], "She bought apples and pears", "he said that the dog slept"]),
        ("C_S", "C", [TEXT[:18], TEXT[19:43], "She bought apples and pears", "he said", "that the dog slept"]),
        ("CN_C", "CN", ["The old dog", "that the dog slept"]),
        ("CP_C", "CP", ["apples and pears"]),
        ("LS_BNC", "BNC", ["barked", "postman", "pears"]),
        ("AFL", "AFL", ["The old dog", "he said that"]),
    ],
)
def test_the_words_behind_a_count(why, name, unit, expected):
    text, explained = why
    assert [text[start:end] for found in explained(name).instances[unit] for start, end in found.spans] == expected
