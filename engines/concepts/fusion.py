"""Fusion: one score for each passage from the concept's words, embeddings, TF-IDF and, if asked for, topics.

The signals are those of runs. A passage then takes the score of its best run, as far as it is what matters in it.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from engines.arrays import Flags, Integers, Reals, best_among, best_first
from engines.concepts.passages import Mentions, Passages
from engines.concepts.topics import TopicModel
from engines.concepts.vectors import Space, WordVectors
from engines.concepts.wording import Wording

# Each signal is a z-score. Its name says why a passage is listed.
HAS_WORDS = "beside a passage that has it"
NEAR_QUERY = "close in meaning"
RELATED_WORDS = "has related words"
NEAR_SEEDS = "close to the clearest passages"
SHARED_WORDS = "shares words with the clearest passages"
IN_TOPICS = "has the concept's topics"
# The weights were chosen on half of the queries of each labelled set.
# They are by whether the query is a claim, and whether the corpus is embedded.
WEIGHTS = {
    (False, True): {
        HAS_WORDS: 1.6,
        NEAR_QUERY: 0.5,
        RELATED_WORDS: 0.3,
        NEAR_SEEDS: 0.7,
        SHARED_WORDS: 0.4,
        IN_TOPICS: 0.2,
    },
    (False, False): {HAS_WORDS: 1.4, RELATED_WORDS: 0.25, NEAR_SEEDS: 0.4, SHARED_WORDS: 0.5, IN_TOPICS: 0.2},
    # A claim stands in one or two places, so there are no other passages to learn from.
    (True, True): {HAS_WORDS: 1.0, NEAR_QUERY: 0.6},
    (True, False): {HAS_WORDS: 1.0},
}
# A definition's words are seldom the corpus's, so they count less than the concept's own, and its meaning counts more.
DEFINITION_WEIGHT, NEAR_DEFINITION = 0.25, 1.3
# A rare word's z-score would drown every other signal.
HIGHEST_WORD_SCORE = 10.0
NEXT_RUN, RUN_AFTER_NEXT = 0.35, 0.2

MOST_SEEDS, FEWEST_SEEDS = 50, 10
MOST_WIDER_SEEDS, WIDER_SHARE = 200, 0.03
# An example says more than a passage that merely holds the word.
EXAMPLE_WEIGHT = 5
SEED_TOPICS = 5
TOPIC_SMOOTHING = 0.002
SEED_TERMS, RELATED_SHOWN, RELATED_FROM = 600, 20, 4
# A language with fewer runs than this gets no seeds or z-scores of its own.
SMALLEST_GROUP = 30
# A passage counts fully from this length in words, or from this share of the typical length if that is less.
FULL_LENGTH, FULL_LENGTH_SHARE = 15, 0.3
TABLE_WEIGHT = 0.25
# What a passage keeps of its run's score, where another passage in it has more of the words, or it has none.
WITH_FEWER_WORDS, WITHOUT_WORDS = 0.7, 0.5


@dataclass(frozen=True)
class Evidence:
    """What is known about one concept in one corpus."""

    passages: Passages
    mentions: Mentions
    excluded: Flags
    examples: Sequence[int]
    topics: TopicModel | None
    wording: Wording | None = None  # of its words
    defined: Wording | None = None  # of its definition
    words: WordVectors | None = None
    embeddings: Space | None = None
    nearness: Reals | None = None  # of each run's embedding to that of its words and definition

    @property
    def space(self) -> Space | None:
        return self.embeddings or (self.words.averages if self.words else None)

    @property
    def wordings(self) -> list[Wording]:
        return [wording for wording in (self.wording, self.defined) if wording]

    @property
    def is_claim(self) -> bool:
        return bool(self.wording and self.wording.is_claim and not self.examples and not self.defined)


@dataclass(frozen=True)
class Fused:
    score: Reals  # for each passage, in standard deviations of the runs' scores
    run: Integers  # each passage's best one
    signals: Mapping[str, Reals]  # each one's weighted part in the score of each run
    topics: list[int]
    related_terms: list[int]


def fuse(evidence: Evidence, switches: Mapping[int, bool]) -> Fused | None:
    """Combines the signals into a score for each passage. None if nothing in the corpus matches the concept."""
    passages, runs = evidence.passages, evidence.passages.runs
    weights = WEIGHTS[evidence.is_claim, evidence.embeddings is not None]
    weights = weights | {NEAR_QUERY: NEAR_DEFINITION} if evidence.defined else weights
    signals = {name: weights[name] * values for name, values in _direct_signals(evidence, weights).items()}
    holds_all = evidence.wording.coverage > 0.999 if evidence.wording else np.zeros(len(runs), bool)
    total = direct = sum(signals.values(), np.zeros(len(runs), np.float32))
    examples = runs.of_passages(evidence.examples)
    if not (direct.any() or len(examples)):
        return None
    topics: list[int] = []
    related: list[int] = []
    if not evidence.is_claim:
        seeds = _seeds(evidence, direct, holds_all)
        # Runs that hold the word cover the concept too narrowly, so the best of a first ranking serve as seeds too.
        for _ in range(2):
            repeats = EXAMPLE_WEIGHT * (len(seeds) // FEWEST_SEEDS if len(seeds) > MOST_SEEDS else 1)
            if len(chosen := np.concatenate([np.repeat(examples, repeats), seeds])):
                learnt, topics, related = _from_seeds(evidence, chosen, switches)
                learnt = {name: weights[name] * _by_language(values, passages) for name, values in learnt.items()}
                signals, total = signals | learnt, sum(learnt.values(), direct)
            if len(wider := _best_runs(evidence, total)) <= len(seeds):
                break
            seeds = wider
    beside = runs.beside(total)
    in_context = total + NEXT_RUN * beside
    if not evidence.is_claim:
        in_context += RUN_AFTER_NEXT * (runs.beside(beside) - total * runs.neighbours)
    score, run = _of_passages(evidence, standardised(in_context))
    return Fused(score, run, signals, topics, related)


def standardised(values: Reals) -> Reals:
    centred = values - values.mean()
    spread = float(np.sqrt(centred @ centred / len(values)))
    return centred / spread if spread > 1e-6 else np.zeros(len(values), np.float32)


@lru_cache(1)
def length_weight(passages: Passages) -> Reals:
    """A weight from 0 to 1 by length. A very short passage resembles a query just by having nothing else in it."""
    lengths = np.sort(passages.lengths)
    typical = lengths[np.searchsorted(np.cumsum(lengths), lengths.sum() / 2)]  # that of the median word's passage
    full = max(1.0, min(FULL_LENGTH, FULL_LENGTH_SHARE * typical))
    return np.asarray(np.minimum(1, passages.lengths / full) * np.where(passages.is_table, TABLE_WEIGHT, 1), np.float32)


def _direct_signals(evidence: Evidence, wanted: Collection[str]) -> dict[str, Reals]:
    passages, signals = evidence.passages, {}
    if evidence.wordings:
        shares = ((evidence.wording, 1.0), (evidence.defined, DEFINITION_WEIGHT))
        scores = np.sum([share * standardised(wording.score) for wording, share in shares if wording], axis=0)
        signals[HAS_WORDS] = scores * min(1.0, HIGHEST_WORD_SCORE / max(float(scores.max()), 1e-9))
    if evidence.nearness is not None:
        signals[NEAR_QUERY] = _by_language(evidence.nearness, passages)
    vectors = [wording.vector for wording in evidence.wordings if wording.vector is not None]
    if evidence.words and vectors and RELATED_WORDS in wanted:
        signals[RELATED_WORDS] = _by_language(evidence.words.averages.cosines(np.sum(vectors, axis=0)), passages)
    return signals


def _from_seeds(
    evidence: Evidence, seeds: Integers, switches: Mapping[int, bool]
) -> tuple[dict[str, Reals], list[int], list[int]]:
    """The signals, the topics, and the terms that set the seeds apart."""
    passages, space = evidence.passages, evidence.space
    centre = passages.run_tf_idf[seeds].mean(axis=0).astype(np.float32)
    terms = best_first(centre, SEED_TERMS)
    signals = {SHARED_WORDS: passages.run_tf_idf_by_term[:, terms] @ centre[terms]}
    if space:
        signals[NEAR_SEEDS] = space.centred_products(space.centred(seeds).mean(axis=0))
    topics: list[int] = []
    if evidence.topics:
        main = passages.runs.main_passages
        shares, topics = _in_topics(evidence.topics, main[seeds], switches, len(passages))
        signals[IN_TOPICS] = shares[main]
    # Everyday words weigh much in any passages. These weigh several times more in the seeds than elsewhere.
    related = terms[centre[terms] > RELATED_FROM * _usual_weights(passages)[terms]]
    return signals, topics, related[:RELATED_SHOWN].tolist()


@lru_cache(1)
def _usual_weights(passages: Passages) -> Reals:
    return np.asarray(passages.run_tf_idf_by_term.sum(axis=0) / len(passages.runs))


def _of_passages(evidence: Evidence, of_runs: Reals) -> tuple[Reals, Integers]:
    """In each run, the passage with most of the words, or else the longest, takes the whole score."""
    passages, runs = evidence.passages, evidence.passages.runs
    passage, run, _ = runs.overlaps
    share = runs.fullness.copy()
    if evidence.wordings:
        held = evidence.wordings[0].in_overlaps
        holders, most_held = np.flatnonzero(held > 0), np.zeros(len(runs), np.float32)
        np.maximum.at(most_held, run[holders], held[holders])
        share[most_held[run] > 0] *= WITHOUT_WORDS
        share[holders] = WITH_FEWER_WORDS + (1 - WITH_FEWER_WORDS) * held[holders] / most_held[run[holders]]
    whole = of_runs[run].astype(np.float32, copy=False)
    values = np.minimum(whole, whole * share * length_weight(passages)[passage])
    score, best = np.full(len(passages), of_runs.min(), np.float32), np.zeros(len(passages), int)
    np.maximum.at(score, passage, values)
    is_best = np.flatnonzero(values == score[passage])
    best[passage[is_best]] = run[is_best]
    return score, best


@lru_cache(1)
def _groups(passages: Passages) -> list[Integers]:
    by_language = (np.flatnonzero(passages.run_languages == code) for code in np.unique(passages.run_languages))
    return [members for members in by_language if len(members) >= SMALLEST_GROUP]


def _by_language(values: Reals, passages: Passages) -> Reals:
    """Z-scores within each language, so that the query's own language does not crowd out the others."""
    scores = standardised(values)
    for members in _groups(passages) if len(passages.by_language) > 1 else ():
        scores[members] = standardised(values[members])
    return scores


def _allowed(evidence: Evidence, members: Integers, score: Reals) -> Integers:
    members = members[score[members] > 0]
    main = evidence.passages.runs.main_passages[members]
    return members[~(evidence.excluded | evidence.passages.is_table)[main]]


def _seeds(evidence: Evidence, score: Reals, holds_all: Flags) -> Integers:
    """The clearest runs of each language: as many as hold the words, within limits."""
    seeds = []
    for members in _groups(evidence.passages) or [np.arange(len(score))]:
        fewest = min(FEWEST_SEEDS, 1 + len(members) // 20)
        count = max(fewest, min(MOST_SEEDS, int(holds_all[members].sum())))
        seeds.append(best_among(_allowed(evidence, members, score), score, count))
    return np.concatenate(seeds)


def _best_runs(evidence: Evidence, score: Reals) -> Integers:
    best = [np.zeros(0, int)]
    for members in _groups(evidence.passages):
        count = min(MOST_WIDER_SEEDS, int(WIDER_SHARE * len(members)))
        best.append(best_among(_allowed(evidence, members, score), score, count))
    return np.concatenate(best)


def _in_topics(model: TopicModel, seeds: Integers, switches: Mapping[int, bool], size: int) -> tuple[Reals, list[int]]:
    """The topics that set the seeds apart most, as far as the reader agrees, and each passage's share of them."""
    count = len(model.word_probabilities)
    covered = model.by_topic.shape[0]
    in_seeds = (np.bincount(seeds, minlength=size)[:covered] / len(seeds)).astype(np.float32) @ model.by_topic
    overall = model.total_shares / size
    lift = np.log((in_seeds + TOPIC_SMOOTHING) / (overall + TOPIC_SMOOTHING))
    weights = np.zeros(count)
    best = np.argsort(-in_seeds * lift, kind="stable")[:SEED_TOPICS]
    weights[best] = np.maximum(lift[best], 0)
    strongest = max(1.0, weights.max(initial=0))
    for topic, is_on in switches.items():
        weights[topic] = strongest if is_on else 0
    chosen = np.flatnonzero(weights)
    return np.sqrt(np.pad(model.by_topic[:, chosen] @ weights[chosen], (0, size - covered))), chosen.tolist()
