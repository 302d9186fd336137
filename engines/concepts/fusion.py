"""Fusion: one score for each passage from the concept's words, embeddings, TF-IDF and topics."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from engines.arrays import Flags, Integers, Reals, best_among, best_first
from engines.concepts.passages import Mentions, Passages
from engines.concepts.topics import TopicModel
from engines.concepts.vectors import Matrix, Vectors
from engines.text.commonness import general_frequency
from engines.text.words import typed_words

# Each signal is a z-score. Its name completes "This passage…". The weights were chosen on half of each labelled set.
NEAR_QUERY = "is close in meaning to the concept"
NEAR_SEEDS = "is close in meaning to its clearest passages"
SHARED_WORDS = "shares words with its clearest passages"
RELATED_WORDS = "holds words related in meaning"
IN_TOPICS = "has the concept's topics"
WEIGHTS = {NEAR_QUERY: 0.5, NEAR_SEEDS: 1.0, SHARED_WORDS: 0.5, RELATED_WORDS: 0.5, IN_TOPICS: 0.2}
# Once for a word with the same stem, and once more for the word itself.
WORD_BONUS = 1.5

MOST_SEEDS, FEWEST_SEEDS = 50, 10
MOST_WIDER_SEEDS, WIDER_SHARE = 200, 0.03
# An example says more than a passage that merely holds the word.
EXAMPLE_WEIGHT = 5
SEED_TOPICS = 5
TOPIC_SMOOTHING = 0.002
RELATED_FROM_Z = 1.5
RELATED_SHOWN = 12
# A language with fewer passages than this gets no seeds or z-scores of its own.
SMALLEST_GROUP = 30
# A passage counts fully from this length in words, or from this share of the typical length if that is less.
FULL_LENGTH, FULL_LENGTH_SHARE = 50, 0.3
TABLE_WEIGHT = 0.25

GENEROUS_CUT, STRICT_CUT = 0.25, 2.25
# How many times more often than the language at large a corpus uses the words, as a power of ten.
EVERYDAY_WORD, TERM_OF_ART = 0.75, 1.75


@dataclass(frozen=True)
class Evidence:
    """What is known about one concept in one corpus."""

    passages: Passages
    mentions: Mentions
    excluded: Flags
    examples: Sequence[int]
    definition_terms: Sequence[int]
    topics: TopicModel | None
    vectors: Vectors | None
    query: Matrix | None  # the embedding of its words and definition


@dataclass(frozen=True)
class Fused:
    score: Reals  # standardised
    signals: Mapping[str, Reals]  # each one's weighted part in the score
    topics: list[int]
    related_terms: list[int]


def fuse(evidence: Evidence, switches: Mapping[int, bool]) -> Fused | None:
    """Combines the signals into a score for each passage. None if nothing in the corpus matches the concept."""
    passages, mentions, vectors = evidence.passages, evidence.mentions, evidence.vectors
    raw: dict[str, Reals] = {}
    related: list[int] = []
    if vectors and evidence.query is not None:
        raw[NEAR_QUERY] = nearness = vectors.passages @ evidence.query
        raw[RELATED_WORDS], related = _related_words(passages, vectors.words @ evidence.query)
    else:
        is_defining = np.isin(np.arange(len(passages.terms)), evidence.definition_terms)
        nearness = mentions.strength + passages.tf_idf @ is_defining.astype(np.float32)
    seeds = _seeds(evidence, nearness * length_weight(passages))
    if not len(seeds):
        return None
    direct = {name: WEIGHTS[name] * _by_language(values, passages) for name, values in raw.items()}
    fused = _from_seeds(evidence, seeds, direct, switches, related)
    # Passages that hold the word cover the concept too narrowly, so the best of a first ranking serve as seeds too.
    wider = _best_passages(evidence, fused.score)
    if len(wider) > len(seeds):
        examples = np.repeat(evidence.examples, EXAMPLE_WEIGHT * len(wider) // len(seeds)).astype(int)
        fused = _from_seeds(evidence, np.concatenate([examples, wider]), direct, switches, related)
    return fused


def _from_seeds(
    evidence: Evidence, seeds: Integers, direct: Mapping[str, Reals], switches: Mapping[int, bool], related: list[int]
) -> Fused:
    passages, mentions, vectors = evidence.passages, evidence.mentions, evidence.vectors
    raw = {SHARED_WORDS: passages.tf_idf @ passages.tf_idf[seeds].mean(axis=0).astype(np.float32)}
    if vectors:
        raw[NEAR_SEEDS] = vectors.centred @ vectors.centred[seeds].mean(axis=0)
    topics: list[int] = []
    if evidence.topics:
        raw[IN_TOPICS], topics = _in_topics(evidence.topics, seeds, switches, len(passages))
    signals = {**direct, **{name: WEIGHTS[name] * _by_language(values, passages) for name, values in raw.items()}}
    total = sum(signals.values(), WORD_BONUS * mentions.explicit + WORD_BONUS * mentions.kindred)
    return Fused(standardised(np.where(total > 0, total * length_weight(passages), total)), signals, topics, related)


def threshold(passages: Passages, mentions: Mentions, phrases: Sequence[str]) -> float:
    """The score from which a passage is present, before any judgement.

    A corpus that uses a word far more than the language at large has it as a term of art, and names the concept
    wherever it is meant: the cut is strict. An everyday word leaves most of its concept unnamed: the cut is generous.
    """
    language, members = max(passages.by_language.items(), key=lambda group: mentions.kindred[group[1]].sum())
    expected = sum(_expected_rate(passages, phrase, language) for phrase in phrases)
    if not expected or not mentions.kindred.any():
        return (GENEROUS_CUT + STRICT_CUT) / 2
    keyness = math.log10(mentions.kindred[members].sum() / passages.lengths[members].sum() / expected)
    return float(np.interp(keyness, [EVERYDAY_WORD, TERM_OF_ART], [GENEROUS_CUT, STRICT_CUT]))


def standardised(values: Reals) -> Reals:
    spread = values.std()
    return (values - values.mean()) / spread if spread > 1e-9 else np.zeros(len(values))


def _expected_rate(passages: Passages, phrase: str, language: str) -> float:
    """The words' rate in general language. Each further word makes a phrase ten times rarer than its rarest word."""
    rates = [
        sum(general_frequency(form, language) for form in set(passages.kindred_forms(word)))
        for word in typed_words(phrase)
    ]
    return min(rates, default=0.0) / 10.0 ** (len(rates) - 1)


@lru_cache(1)
def length_weight(passages: Passages) -> Reals:
    """A weight from 0 to 1 by length. A very short passage resembles a query just by having nothing else in it."""
    lengths = np.sort(passages.lengths)
    typical = lengths[np.searchsorted(np.cumsum(lengths), lengths.sum() / 2)]  # that of the median word's passage
    full = max(1.0, min(FULL_LENGTH, FULL_LENGTH_SHARE * typical))
    return np.asarray(np.minimum(1, passages.lengths / full) * np.where(passages.is_table, TABLE_WEIGHT, 1))


def _groups(passages: Passages) -> list[Integers]:
    return [members for members in passages.by_language.values() if len(members) >= SMALLEST_GROUP]


def _by_language(values: Reals, passages: Passages) -> Reals:
    """Z-scores within each language, so that the query's own language does not crowd out the others."""
    scores = standardised(values)
    for members in _groups(passages) if len(passages.by_language) > 1 else ():
        scores[members] = standardised(values[members])
    return scores


def _seeds(evidence: Evidence, nearness: Reals) -> Integers:
    """The clearest passages: the examples, and in each language those with the word that lie nearest the query."""
    seeds = list(evidence.examples) * EXAMPLE_WEIGHT
    for members in _groups(evidence.passages) or [np.arange(len(nearness))]:
        allowed = members[~evidence.excluded[members]]
        chosen = best_among(allowed[evidence.mentions.kindred[allowed]], nearness, MOST_SEEDS).tolist()
        if len(chosen) < FEWEST_SEEDS:
            most = min(FEWEST_SEEDS, 1 + len(members) // 20)
            chosen += best_among(allowed[nearness[allowed] > 0], nearness, most).tolist()
        seeds += dict.fromkeys(chosen)
    return np.array(seeds, int)


def _best_passages(evidence: Evidence, score: Reals) -> Integers:
    best = [np.zeros(0, int)]
    for members in _groups(evidence.passages):
        ranked = best_among(members, score, min(MOST_WIDER_SEEDS, int(WIDER_SHARE * len(members))))
        best.append(ranked[~evidence.excluded[ranked] & (score[ranked] > 0)])
    return np.concatenate(best)


def _related_words(passages: Passages, cosines: Reals) -> tuple[Reals, list[int]]:
    weights = np.zeros(len(passages.terms), np.float32)
    if len(cosines):
        weights[passages.content_terms] = np.maximum(standardised(cosines) - RELATED_FROM_Z, 0)
    nearest = best_first(weights, RELATED_SHOWN)
    return passages.tf_idf @ weights, nearest[weights[nearest] > 0].tolist()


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
