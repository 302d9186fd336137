import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from engines.keywords.taggers.marking import Tokens
from engines.keywords.taggers.networks.bilstm import BiLstm
from engines.keywords.taggers.networks.windows import Encoded, windows_of
from engines.keywords.taggers.phrases import tagged


def marked(document, text, labels, chances=None, least=None):
    """`labels` has O, B or I for each word and punctuation mark."""
    numbers = np.array(["OBI".index(label) for label in labels])
    probabilities = np.eye(3)[numbers] * np.array(chances or [1.0] * len(labels))[:, None]
    probabilities[:, 0] = 1 - probabilities[:, 1:].sum(axis=1)
    return tagged(Tokens.of(document(text)), probabilities, numbers, least)


@given(st.lists(st.integers(1, 12), max_size=120), st.integers(16, 64), st.sampled_from([0, 2, 8]))
def test_windows_fit_and_answer_for_every_word_once(pieces_of_words, size, overlap):
    text = Encoded(np.arange(sum(pieces_of_words)), np.cumsum([0, *pieces_of_words]), np.zeros(len(pieces_of_words)))
    windows = list(windows_of(text, size, overlap))
    assert [word for w in windows for word in range(w.kept.start, w.kept.stop)] == list(range(len(text)))
    assert all(w.first <= w.kept.start and w.kept.stop <= w.end and len(w.pieces) <= size for w in windows)


def test_every_occurrence_is_labelled_however_inflected_and_the_longer_keyword_wins(document):
    tokens = Tokens.of(document("Solar winds blow.\n\nThe wind is solar."))
    assert "".join("OBI"[label] for label in tokens.labels(["wind", "solar wind"])) == "BIOOOOBOOO"


def test_a_phrase_scores_the_mean_of_its_words_best_probabilities(document):
    result = marked(document, "solar wind and wind", "BIOB", [0.6, 0.7, 1, 0.9])
    assert [(s.phrase, s.score) for s in result.phrases] == [("wind", 0.9), ("solar wind", pytest.approx(0.75))]


@pytest.mark.parametrize(
    ("text", "labels", "expected"),
    [
        ("wind, rain", "BII", []),
        ("wind wind", "BI", []),
        ("one two three four five", "BIIII", []),
        ("one two three four", "BIII", ["one two three four"]),
        ("real-time systems", "BIII", ["real-time systems"]),
        ("wind\n\nrain", "BII", []),
        ("winds or wind", "BOB", ["winds"]),
    ],
)
def test_runs_are_dropped_as_in_the_paper(document, text, labels, expected):
    assert [suggestion.phrase for suggestion in marked(document, text, labels).phrases] == expected


def test_a_phrase_is_probable_only_with_its_exact_bounds(document):
    result = marked(document, "solar wind blows", "BIO", [0.8, 0.6, 1], least=0.15)
    assert [result.phrase_probability(span) for span in [(0, 10), (0, 5), (6, 10)]] == pytest.approx([0.6, 0.2, 0])
    assert [(s.phrase, round(s.score, 2)) for s in result.phrases] == [("solar wind", 0.6), ("solar", 0.2)]


def test_padding_does_not_reach_the_lstms_states():
    torch.manual_seed(0)
    lstm, states = BiLstm(4, 3), torch.randn(1, 7, 4)
    alone = lstm(states[:, :4], torch.ones(1, 4, dtype=torch.bool))
    torch.testing.assert_close(lstm(states, torch.arange(7).unsqueeze(0) < 4)[:, :4], alone)
