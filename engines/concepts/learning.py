"""What a reader's judgements teach: a better ranking, a cut, how much is unfound, and what to ask next."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from engines.arrays import Flags, Integers, Reals
from engines.concepts.passages import Passages
from engines.concepts.tiers import GENEROUS_CUT, STRICT_CUT
from engines.concepts.vectors import Space

LIKE_JUDGED = "like passages that you said yes to"
# Kernel ridge regression, with settings chosen on half of each labelled set.
RIDGE, WORD_KERNEL_WEIGHT, STRENGTH = 6.0, 2.0, 25.0
# At 0 the model learns only from unexpected answers, and at 1 only from present passages.
EXPECTED_ANSWER_WEIGHT = 0.5

# The chance of presence is logistic in log rank. Its level is the log-odds at this share of the ranking.
PIVOT = 0.02
LEVELS, SLOPES = np.meshgrid(np.linspace(-6, 6, 49), np.linspace(-3, 0, 31))
# The prior's means run from the first to the second as the cut runs from generous to strict.
PRIOR_LEVEL, PRIOR_LEVEL_SPREAD = (0.3, -0.7), 1.0
PRIOR_SLOPE, PRIOR_SLOPE_SPREAD = (-0.9, -1.7), 0.3
INTERVAL = 0.9
DRAWS = 200
# The curve is only roughly logistic, least of all far down the ranking. The spread of that error, as a log ratio.
MODEL_ERROR = 0.6

QUESTIONS = 10
# The very first passages are seldom in doubt, so judging them adds little.
FIRST_RANK_ASKED = 50


class Estimate(NamedTuple):
    likeliest: int
    low: int
    high: int


@dataclass(frozen=True)
class Chances:
    """Curves drawn from the posterior over the chance of presence at each place in the ranking."""

    levels: Reals
    slopes: Reals

    def at(self, log_ranks: Reals) -> Reals:
        """Draws × places."""
        return _logistic(self.levels[:, None] + self.slopes[:, None] * log_ranks)

    def mean_at(self, log_ranks: Reals) -> Reals:
        knots = np.linspace(log_ranks.min(), log_ranks.max(), 64)
        return np.asarray(np.interp(log_ranks, knots, self.at(knots).mean(axis=0)))


def log_ranks_of(order: Integers) -> Reals:
    ranks = np.empty(len(order))
    ranks[order] = np.arange(1, len(order) + 1)
    return np.log(ranks / len(order) / PIVOT)


def fit_chances(log_ranks: Reals, is_present: Flags, threshold: float) -> Chances:
    """Fits the curves to the judged passages' places. Choosing what to judge by place does not bias the fit."""
    levels, slopes, cuts = LEVELS.ravel(), SLOPES.ravel(), (GENEROUS_CUT, STRICT_CUT)
    log_odds = levels[:, None] + slopes[:, None] * log_ranks
    log_posterior = (
        -np.logaddexp(0, np.where(is_present, -log_odds, log_odds)).sum(axis=1)
        - ((levels - np.interp(threshold, cuts, PRIOR_LEVEL)) / PRIOR_LEVEL_SPREAD) ** 2 / 2
        - ((slopes - np.interp(threshold, cuts, PRIOR_SLOPE)) / PRIOR_SLOPE_SPREAD) ** 2 / 2
    )
    cumulative = np.cumsum(np.exp(log_posterior - log_posterior.max()))
    draws = np.searchsorted(cumulative, (np.arange(DRAWS) + 0.5) / DRAWS * cumulative[-1])
    return Chances(levels[draws], slopes[draws])


def correction(passages: Passages, space: Space | None, judged: Integers, is_present: Flags, expected: Reals) -> Reals:
    """What to add to each score. A judged passage gets what the other judgements alone would give it.

    Its place in the ranking is then as honest as an unjudged one's, and the chances can be fitted on it.
    """
    words = passages.tf_idf[judged]
    kernel = WORD_KERNEL_WEIGHT * (words @ words.T).toarray()
    if space:
        shares = passages.runs.shares[judged]
        runs = np.unique(shares.indices)
        vectors = shares[:, runs] @ space.centred(runs)
        kernel += vectors @ vectors.T
    targets = is_present - (1 - EXPECTED_ANSWER_WEIGHT) * expected
    inverse = np.linalg.inv(kernel + RIDGE * np.eye(len(judged)))
    weights = inverse @ targets
    predicted = WORD_KERNEL_WEIGHT * (passages.tf_idf @ (words.T @ weights).astype(np.float32))
    if space:
        predicted += passages.runs.shares @ space.centred_products(vectors.T @ weights)
    predicted[judged] = targets - weights / np.diag(inverse)
    return np.asarray(STRENGTH * predicted)


def best_cut(chances_in_order: Reals) -> int:
    """How many to take from the top for the best expected F1."""
    taken = np.arange(1, len(chances_in_order) + 1)
    return int(np.argmax(np.cumsum(chances_in_order) / (taken + chances_in_order.sum()))) + 1 if len(taken) else 0


def estimate_count(chances: Chances, log_ranks: Reals, seed: int) -> Estimate:
    """How many of the passages at these places are present."""
    counts, edges = np.histogram(log_ranks, 64)
    random = np.random.default_rng(seed)
    errors = random.lognormal(0, MODEL_ERROR, (DRAWS, 1))
    drawn = random.binomial(counts, np.minimum(1, errors * chances.at((edges[:-1] + edges[1:]) / 2))).sum(axis=1)
    middle, low, high = np.quantile(drawn, [0.5, (1 - INTERVAL) / 2, (1 + INTERVAL) / 2]).round().astype(int).tolist()
    return Estimate(middle, low, high)


def questions(open_in_order: Integers, seed: int) -> list[int]:
    """The passages to judge next, spread evenly in log rank, since the top alone says little about the cut."""
    if len(open_in_order) <= QUESTIONS:
        return [int(passage) for passage in open_in_order]
    first = min(FIRST_RANK_ASKED, max(1, len(open_in_order) // 100))
    steps = (np.arange(QUESTIONS) + np.random.default_rng(seed).random(QUESTIONS)) / QUESTIONS
    places = (first * (len(open_in_order) / first) ** steps).astype(int) - 1
    distinct = np.maximum.accumulate(places - np.arange(QUESTIONS)) + np.arange(QUESTIONS)
    return [int(passage) for passage in open_in_order[distinct]]


def _logistic(log_odds: Reals) -> Reals:
    return np.asarray(1 / (1 + np.exp(-log_odds)))
