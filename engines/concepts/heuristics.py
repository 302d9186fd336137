"""The four ways in which Chartrand, Cheung and Bouguessa get from a word to its topics."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np

from engines.arrays import Flags, Integers, Reals
from engines.concepts.passages import Passages
from engines.concepts.topics import HALF_WEIGHT_LENGTH, TopicModel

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


def by_topics(
    model: TopicModel, heuristic: Heuristic, terms: Sequence[int], switches: Mapping[int, bool], passages: Passages
) -> tuple[list[int], Flags, Reals]:
    """The words' topics, which passages have one, and how strongly those topics predict the words there."""
    words = np.flatnonzero(np.isin(model.terms, terms))
    chosen = {topic: True for word in words for topic in heuristic(model, int(word))} | dict(switches)
    topics = sorted(topic for topic, is_on in chosen.items() if is_on)
    if not topics:
        return [], np.zeros(len(passages), bool), np.zeros(len(passages))
    relevance = model.word_probabilities[:, words].sum(axis=1) + 1e-9
    rows = np.isin(model.topics, topics)
    holders = model.passages[rows]
    weights = model.shares[rows] * relevance[model.topics[rows]] / relevance.max()
    strength = np.bincount(holders, weights, len(passages)) * passages.lengths / (passages.lengths + HALF_WEIGHT_LENGTH)
    return topics, np.bincount(holders, minlength=len(passages)) > 0, strength


def _ranks(model: TopicModel, word: int) -> Integers:
    """The word's place in each topic's list, from 1.

    Tied words share their last place. Otherwise every word would rank high in a topic that has hardly any.
    """
    return np.asarray((model.word_probabilities >= model.word_probabilities[:, [word]]).sum(axis=1))
