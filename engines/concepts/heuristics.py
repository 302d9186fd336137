"""The four ways in which Chartrand, Cheung and Bouguessa get from a word to its topics."""

from collections.abc import Callable

import numpy as np

from engines.arrays import Integers
from engines.concepts.topics import TopicModel

TOP_RANKS = 30

Heuristic = Callable[[TopicModel, int], list[int]]


def most_likely(model: TopicModel, word: int) -> list[int]:
    return [int(model.word_probabilities[:, word].argmax())]


def highest_rank(model: TopicModel, word: int) -> list[int]:
    """A tie goes to the topic in which the word is likelier."""
    return [int(np.lexsort((-model.word_probabilities[:, word], _ranks(model, word)))[0])]


def top_30(model: TopicModel, word: int) -> list[int]:
    return [int(topic) for topic in np.flatnonzero(_ranks(model, word) <= TOP_RANKS)]


def concrete_assignment(model: TopicModel, word: int) -> list[int]:
    return [int(topic) for topic in np.flatnonzero(model.assigned[:, word])]


def _ranks(model: TopicModel, word: int) -> Integers:
    """The word's place in each topic's list, from 1.

    Tied words share their last place. Otherwise every word would rank high in a topic that has hardly any.
    """
    return np.asarray((model.word_probabilities >= model.word_probabilities[:, [word]]).sum(axis=1))
