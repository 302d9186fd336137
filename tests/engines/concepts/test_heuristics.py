import numpy as np
import pytest

from engines.concepts import heuristics
from engines.concepts.topics import TRAINERS, TopicModel, suitable_topic_count
from engines.progress import silent

WORD = 0


@pytest.fixture
def model():
    """Five topics over 40 words. The word's probability and rank in each are given beside it."""
    probabilities = [
        [0.30, 0.70] + [0] * 38,  # 0.30, second
        [0.22] + [0.02] * 39,  # 0.22, first
        [0.02] + [0.03] * 29 + [0.011] * 10,  # 0.02, thirtieth
        [0.01] + [0.03] * 30 + [0.009] * 9,  # 0.01, thirty-first
        [0.025] * 40,  # an unused topic, in which all words tie
    ]
    assigned = np.zeros((5, 40), bool)
    assigned[[0, 3], WORD] = True
    nothing = np.zeros(0)
    return TopicModel(np.arange(40), np.array(probabilities, np.float32), assigned, nothing, nothing, nothing)


@pytest.mark.parametrize(
    ("heuristic", "topics"),
    [
        (heuristics.most_likely, [0]),
        (heuristics.highest_rank, [1]),
        (heuristics.top_30, [0, 1, 2]),
        (heuristics.concrete_assignment, [0, 3]),
    ],
)
def test_each_heuristic_picks_the_topics_worked_out_by_hand(model, heuristic, topics):
    assert heuristic(model, WORD) == topics


def test_the_number_of_topics_suits_the_corpus():
    assert [suitable_topic_count(n) for n in (1, 100, 10_000, 198_675)] == [2, 15, 150, 150]


def test_gibbs_assignments_agree_with_the_words_of_each_passage():
    bags = [[3, 3, 1], [], [2], [0, 1, 3, 3]] * 5
    model = TRAINERS["gibbs"](list(map(np.array, bags)), np.arange(4), 3, 1, silent)
    assert 1 not in model.passages
    assert model.topics[model.passages == 2].item() in heuristics.concrete_assignment(model, 2)
    assert model.word_probabilities[model.assigned].min() > model.word_probabilities[~model.assigned].min()
    assert np.bincount(model.passages, model.shares)[[0, 2, 3]] == pytest.approx(1)
