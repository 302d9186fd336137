"""How far each run of a corpus has a query's words: BM25, with word order, neighbouring runs and near synonyms."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np

from engines.arrays import Flags, Integers, Reals, best_first
from engines.concepts.passages import Passages, Word
from engines.concepts.vectors import WordVectors

QUOTED = re.compile(r'["“”„«»]([^"“”„«»]+)["“”„«»]')
# A query with more words than this, stop words aside, is a question or a claim and not a concept's name.
LONGEST_NAME = 2
SATURATION, LENGTH_WEIGHT = 1.2, 0.3
KIN_WEIGHT, STOP_WEIGHT = 0.6, 0.6
# Two words of the query that stand this near each other count as a further word.
NEAR, PAIR_WEIGHT = 6, 0.3
NEIGHBOUR_WEIGHT = 0.5
# In a claim, each word's nearest terms stand in for it, since it is seldom remembered exactly.
STAND_INS, STAND_IN_FROM, STAND_IN_WEIGHT = 12, 0.2, 0.9


@dataclass(frozen=True)
class Wording:
    """`score` and `coverage` have an entry for each run, from 0 to 1."""

    score: Reals
    coverage: Reals  # the share of one phrase's words that it holds, by their rarity
    in_overlaps: Reals  # for each of Runs.overlaps, the rarity of the words that it holds
    is_claim: bool
    vector: Reals | None = None  # the sum of the words' vectors, by their rarity
    weights: dict[str, float] = field(default_factory=dict)  # of the forms by which a key sentence is chosen


def quoted_in(phrase: str) -> list[str]:
    return QUOTED.findall(phrase)


def wording_of(passages: Passages, phrases: Sequence[Sequence[Word]], vectors: WordVectors | None) -> Wording:
    """Any one of the phrases will do."""
    runs = passages.runs
    lacking, coverage, in_overlaps = np.ones(len(runs)), np.zeros(len(runs)), np.zeros(len(runs.overlaps[0]))
    weights: dict[str, float] = {}
    directions = []
    are_claims = [len(_content(words)) > LONGEST_NAME for words in phrases]
    for words, is_claim in zip(phrases, are_claims, strict=True):
        content = _content(words)
        places = dict(zip(words, passages.places_of(words), strict=True))
        score, held, most, content_rarity = np.zeros(len(runs)), np.zeros(len(runs)), 0.0, 0.0
        for word, (positions, is_kin) in places.items():
            counts = np.bincount(runs.of_word[positions], np.where(is_kin, KIN_WEIGHT, 1), len(runs))
            rarity, presence = _rarity(counts), _in_context(counts, passages)
            if word in content:
                held += rarity * (counts > 0)
                content_rarity += rarity
                in_overlaps[np.unique(runs.overlap_of(positions))] += rarity
                if vectors:
                    directions.append(rarity * (vector := vectors.of([word.typed])[0]))
                    if is_claim:
                        stood_in = _stand_ins(passages, vectors.terms @ vector, rarity, weights)
                        presence = np.maximum(presence, STAND_IN_WEIGHT * stood_in)
                weights |= dict.fromkeys(passages.spelt(word.kin), KIN_WEIGHT * rarity)
                weights |= dict.fromkeys(passages.spelt(word.forms | word.old_forms), rarity)
            else:
                rarity *= STOP_WEIGHT
            score += rarity * presence
            most += rarity
        for one, other in pairwise(content):
            counts = np.bincount(runs.of_word[_near(places[one][0], places[other][0])], minlength=len(runs))
            if counts.any():
                score += PAIR_WEIGHT * _rarity(counts) * _saturated(counts, runs.lengths)
                most += PAIR_WEIGHT * _rarity(counts)
        lacking *= 1 - score / most
        coverage = np.maximum(coverage, held / content_rarity)
    direction = np.sum(directions, axis=0) if directions else None
    return Wording(1 - lacking, coverage, in_overlaps, bool(phrases) and all(are_claims), direction, weights)


def _content(words: Sequence[Word]) -> list[Word]:
    """A stop word counts if it ends a short phrase, as in "free will"."""
    content = [word for word in words if not word.is_stop]
    if len(content) == 1 and len(words) <= LONGEST_NAME + 1:
        return [word for word in words if not word.is_stop or len(word.typed) > 3]
    return content or list(words)


def _rarity(counts: Reals | Integers) -> float:
    holders = np.count_nonzero(counts)
    return float(np.log(1 + (len(counts) - holders + 0.5) / (holders + 0.5)))


def _saturated(counts: Reals | Integers, lengths: Reals | Integers, saturation: float = SATURATION) -> Reals:
    discount = 1 - LENGTH_WEIGHT + LENGTH_WEIGHT * lengths / max(1.0, float(lengths.mean()))
    return np.asarray(counts / (counts + saturation * discount))


def _in_context(counts: Reals, passages: Passages) -> Reals:
    """Half by the run alone, and half with its neighbours: a concept that is treated is named again and again."""
    runs = passages.runs
    wider = counts + NEIGHBOUR_WEIGHT * runs.beside(counts)
    lengths = runs.lengths + NEIGHBOUR_WEIGHT * runs.beside(runs.lengths)
    saturation = SATURATION * (1 + NEIGHBOUR_WEIGHT * float(runs.follows.mean()))
    return (_saturated(counts, runs.lengths) + _saturated(wider, lengths, saturation)) / 2


def _stand_ins(passages: Passages, cosines: Reals, rarity: float, weights: dict[str, float]) -> Reals:
    nearest = best_first(cosines, STAND_INS)
    shares = np.clip((cosines[nearest] - STAND_IN_FROM) / (1 - STAND_IN_FROM), 0, 1)
    for term, share in zip(nearest[:3], shares, strict=False):
        for form in passages.forms_of_terms([term]):
            weights.setdefault(form, KIN_WEIGHT * rarity * float(share))
    return _saturated(passages.run_counts[:, nearest] @ shares, passages.runs.lengths)


def _near(positions: Integers, others: Integers) -> Integers:
    has_other: Flags = np.searchsorted(others, positions + NEAR, "right") > np.searchsorted(others, positions - NEAR)
    return positions[has_other]
