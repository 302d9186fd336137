"""Topics for the newest passages of a large corpus, under a model that was learnt from the others."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from engines.arrays import Integers
from engines.concepts.topics import TopicModel, shares_of

# Up to this many passages, learning the topics anew is a matter of seconds.
ALWAYS_LEARNT = 20_000
GROWTH = 1.1
PRIOR, ROUNDS = 0.1, 10


@dataclass(frozen=True)
class Folded:
    """One entry for each topic that a passage has."""

    passages: Integers
    topics: Integers
    shares: NDArray[np.float32]


def learnt_from(passages: int) -> int:
    """How many of the first passages the topics are learnt from. It changes only when the corpus grows by a tenth."""
    if passages <= ALWAYS_LEARNT:
        return passages
    return math.floor(ALWAYS_LEARNT * GROWTH ** math.floor(math.log(passages / ALWAYS_LEARNT, GROWTH)))


def fold_in(model: TopicModel, terms: Integers, passage_of_word: Integers) -> Folded:
    """Expectation-maximisation of each passage's mixture with the topics fixed. Each word then takes its likeliest.

    The words come passage by passage. Those that the model lacks are passed over.
    """
    is_known = np.isin(terms, model.terms)
    likelihoods = np.ascontiguousarray(model.word_probabilities.T[np.searchsorted(model.terms, terms[is_known])])
    passage_of_word = passage_of_word[is_known]
    if not len(passage_of_word):
        return Folded(passage_of_word, passage_of_word, np.zeros(0, np.float32))
    _, starts, row_of_word = np.unique(passage_of_word, return_index=True, return_inverse=True)
    weights = likelihoods
    for _ in range(ROUNDS):
        counts = np.add.reduceat(weights / weights.sum(axis=1, keepdims=True), starts)
        weights = likelihoods * (counts + PRIOR)[row_of_word]
    return Folded(*shares_of(passage_of_word, weights.argmax(axis=1), len(model.word_probabilities)))
