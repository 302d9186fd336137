import numpy as np
import pytest

from engines.arrays import best_first
from engines.concepts.folding import fold_in, learnt_from
from engines.concepts.topics import TopicModel


def test_the_learnt_share_of_a_large_corpus_changes_only_when_it_grows_by_a_tenth():
    sizes = [5, 20_000, 20_001, 21_999, 22_001, 24_199]
    assert [learnt_from(size) for size in sizes] == [5, 20_000, 20_000, 20_000, 22_000, 22_000]


def test_an_ambiguous_word_takes_the_topic_of_its_passage():
    water, bank, money, unknown = 3, 5, 8, 9
    nothing = np.zeros(0, int)
    probabilities = np.array([[0.59, 0.4, 0.01], [0.01, 0.4, 0.59]], np.float32)
    model = TopicModel(np.array([water, bank, money]), probabilities, nothing, nothing, nothing, nothing)
    words = [water, bank, money, bank, unknown, unknown, water, water, water, money]

    folded = fold_in(model, np.array(words), np.array([7, 7, 8, 8, 8, 9, 10, 10, 10, 10]))

    assert list(zip(folded.passages, folded.topics, strict=True)) == [(7, 0), (8, 1), (10, 0), (10, 1)]
    assert folded.shares == pytest.approx([1, 1, 0.75, 0.25])


def test_ranking_agrees_with_a_stable_sort():
    scores = np.concatenate([np.random.default_rng(0).normal(size=500).round(1), [0.0, -0.0, 0.0]])
    for most in (None, 0, 3, len(scores), len(scores) + 1):
        assert best_first(scores, most).tolist() == np.argsort(-scores, kind="stable")[:most].tolist()
