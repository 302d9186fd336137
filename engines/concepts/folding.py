"""Topics for passages of a large corpus, under a model that was learnt from the others."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from engines.arrays import Integers
from engines.concepts.topics import TopicModel, shares_of

# Up to this many passages, learning the topics anew is a matter of seconds.
ALWAYS_LEARNT = 20_000
GROWTH = 1.1
SAMPLE_SIZE = 40_000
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


def sample_of(passages: int, seed: int) -> Integers:
    """The places, in order, of a sample of passages, for a corpus that is too large to learn from in a minute."""
    return np.sort(np.random.default_rng(seed).permutation(passages)[:SAMPLE_SIZE]).astype(np.int32)


def fold_in(model: TopicModel, terms: Integers, passage_of_word: Integers) -> Folded:
    """Expectation-maximisation of each passage's mixture with the topics fixed. Each word then takes its likeliest.

    The words come passage by passage. Those that the model lacks are passed over.
    """
    from scipy import sparse

    is_known = np.isin(terms, model.terms)
    likelihoods = model.by_word[np.searchsorted(model.terms, terms[is_known])]
    passage_of_word = passage_of_word[is_known]
    if not len(passage_of_word):
        return Folded(passage_of_word, passage_of_word, np.zeros(0, np.float32))
    _, starts, row_of_word = np.unique(passage_of_word, return_index=True, return_inverse=True)
    columns, row_starts = np.arange(len(likelihoods)), np.append(starts, len(likelihoods))
    mixtures = np.ones((len(starts), likelihoods.shape[1]), np.float32)
    for _ in range(ROUNDS):
        totals = np.einsum("ij,ij->i", likelihoods, mixtures[row_of_word])
        mixtures = mixtures * (sparse.csr_array((1 / totals, columns, row_starts)) @ likelihoods) + PRIOR
    topics = (likelihoods * mixtures[row_of_word]).argmax(axis=1)
    return Folded(*shares_of(passage_of_word, topics, len(model.word_probabilities)))
