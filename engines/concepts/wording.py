"""How far each run of a corpus has a query's words: BM25, with word order, neighbouring runs and near synonyms."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

import numpy as np

from engines.arrays import Flags, Integers, Reals, best_first
from engines.concepts.passages import Passages, Word
from engines.concepts.positions import tally
from engines.concepts.runs import Runs
from engines.concepts.vectors import WordVectors

QUOTED = re.compile(r'["“”„«»]([^"“”„«»]+)["“”„«»]')
WHAT_IS = re.compile(
    r"(?i)^(?:what(?: is| are|['’]s)(?: meant by)?(?: an?| the)? |qu['’]est-ce qu(?:e l[ea]s? |e l['’]|['’]une? |e )"
    r"|was (?:ist|sind)(?: d(?:er|ie|as)| eine?)? |¿?qué (?:es|son)(?: el| l[ao]s?)? |что такое )(?=\w)"
)
# A query with more words than this, stop words aside, is a question or a claim and not a concept's name,
# unless the corpus has those words in a row so many times, as it may have "principle of sufficient reason".
LONGEST_NAME, SET_PHRASE_FROM = 2, 3
SATURATION, LENGTH_WEIGHT = 1.2, 0.3
KIN_WEIGHT, STOP_WEIGHT = 0.5, 0.6
# Two words of the query that stand this near each other count as a further word, and so does the phrase as typed.
NEAR, PAIR_WEIGHT, PHRASE_WEIGHT = 6, 0.3, 0.6
# The words of a name are together within this distance: "the will is not free".
TOGETHER = 3
# "Social" says little about the social contract, so a run with only part of a name keeps this share of its score.
PART_OF_A_NAME = 0.5
NEIGHBOUR_WEIGHT = 0.75
# In a claim, each word's nearest terms stand in for it, since it is seldom remembered exactly.
STAND_INS, STAND_IN_FROM, STAND_IN_WEIGHT = 12, 0.2, 0.9
STAND_INS_MARKED = 3


@dataclass(frozen=True)
class Wording:
    """`score` and `coverage` have an entry for each run, from 0 to 1."""

    score: Reals
    coverage: Reals  # the share of one phrase's words that it holds, by their rarity
    together: Flags  # it holds all the words of one phrase, near each other
    in_overlaps: Reals  # for each of Runs.overlaps, the rarity of the words that it holds
    is_claim: bool
    vector: Reals | None  # the direction of the words' vectors, weighted by their rarity
    weights: dict[str, float]  # of the forms by which a key sentence is chosen


def quoted_in(phrase: str) -> list[str]:
    return QUOTED.findall(phrase)


def asked_about(phrase: str) -> str:
    """The "liberty" of "What is liberty?"."""
    return WHAT_IS.sub("", phrase)


def wording_of(passages: Passages, phrases: Sequence[Sequence[Word]], vectors: WordVectors | None) -> Wording:
    """Any one of the phrases will do."""
    first, *others = each = [_of_phrase(passages, words, vectors) for words in phrases]
    if not others:
        return first
    return Wording(
        1 - np.prod([1 - one.score for one in each], axis=0),
        np.max([one.coverage for one in each], axis=0),
        np.any([one.together for one in each], axis=0),
        np.sum([one.in_overlaps for one in each], axis=0),
        all(one.is_claim for one in each),
        _direction([one.vector for one in each if one.vector is not None]),
        {form: weight for one in each for form, weight in one.weights.items()},
    )


def _of_phrase(passages: Passages, words: Sequence[Word], vectors: WordVectors | None) -> Wording:
    runs, content = passages.runs, main_words(list(dict.fromkeys(words)))
    in_a_row = passages.in_a_row([word.forms | word.old_forms for word in words]) if len(words) > 1 else None
    is_claim = len(content) > LONGEST_NAME and in_a_row is not None and len(in_a_row) < SET_PHRASE_FROM
    meanings = dict(zip(content, vectors.of([word.typed for word in content]), strict=True)) if vectors else {}
    score, held, most = np.zeros(len(runs), np.float32), np.zeros(len(runs), np.float32), 0.0
    in_overlaps = np.zeros(len(runs.overlaps[0]), np.float32)
    weights: dict[str, float] = {}
    places, rarities = {}, {}
    for word in dict.fromkeys(words):
        own, kin = passages.places_of(word), passages.places_of_kin(word)
        counts = (tally(own, runs.starts) + KIN_WEIGHT * tally(kin, runs.starts)).astype(np.float32)
        rarity, presence = _rarity(counts) * (1 if word in content else STOP_WEIGHT), _in_context(counts, runs)
        if word in content:
            places[word], rarities[word] = np.sort(np.concatenate([own, kin])), rarity
            held += np.float32(rarity) * (counts > 0)
            in_overlaps[runs.overlap_of(places[word])] += rarity
            if vectors and is_claim:
                stood_in, forms = _stand_ins(passages, vectors.terms @ meanings[word])
                presence = np.maximum(presence, STAND_IN_WEIGHT * stood_in)
                weights = {form: KIN_WEIGHT * rarity * share for form, share in forms.items()} | weights
            weights |= dict.fromkeys(passages.spelt(word.kin), KIN_WEIGHT * rarity)
            weights |= dict.fromkeys(passages.spelt(word.forms | word.old_forms), rarity)
        score += rarity * presence
        most += rarity
    coverage = held / sum(rarities.values())
    together = coverage > 0.999
    for one, other in pairwise(content):
        pairs = tally(_near(places[one], places[other], NEAR), runs.starts)
        together &= tally(_near(places[one], places[other], TOGETHER), runs.starts) > 0
        if pairs.any():
            score += PAIR_WEIGHT * _rarity(pairs) * _saturated(pairs, runs)
            most += PAIR_WEIGHT * _rarity(pairs)
    if in_a_row is not None and len(in_a_row):
        phrases = tally(in_a_row, runs.starts)
        together |= phrases > 0
        score += PHRASE_WEIGHT * _rarity(phrases) * _saturated(phrases, runs)
        most += PHRASE_WEIGHT * _rarity(phrases)
    if not is_claim and len(content) > 1:
        score[coverage < 0.999] *= PART_OF_A_NAME
    vector = _direction([rarities[word] * meaning for word, meaning in meanings.items()])
    return Wording(score / most, coverage, together, in_overlaps, is_claim, vector, weights)


def main_words(words: Sequence[Word]) -> list[Word]:
    """A longer stop word counts in a short phrase, as in "free will" and "will to power"."""
    content = [word for word in words if not word.is_stop]
    if len(content) == 1 and len(words) <= LONGEST_NAME + 1:
        return [word for word in words if not word.is_stop or len(word.typed) > 3]
    return content or list(words)


def _direction(vectors: Sequence[Reals]) -> Reals | None:
    if not vectors:
        return None
    total = np.sum(vectors, axis=0)
    return np.asarray(total / max(float(np.linalg.norm(total)), 1e-9), np.float32)


def _rarity(counts: Reals | Integers) -> float:
    holders = np.count_nonzero(counts > 0)
    return float(np.log(1 + (len(counts) - holders + 0.5) / (holders + 0.5)))


@lru_cache(1)
def _half_saturations(runs: Runs) -> tuple[Reals, Reals]:
    """The count that earns half of a word's score: in each run alone, and with its neighbours."""

    def discounted(lengths: Reals | Integers, saturation: float) -> Reals:
        discount = 1 - LENGTH_WEIGHT + LENGTH_WEIGHT * lengths / max(1.0, float(lengths.mean()))
        return np.asarray(saturation * discount, np.float32)

    wider = runs.lengths + NEIGHBOUR_WEIGHT * runs.beside(runs.lengths)
    reach = 1 + NEIGHBOUR_WEIGHT * float(runs.follows.mean())
    return discounted(runs.lengths, SATURATION), discounted(wider, SATURATION * reach)


def _saturated(counts: Reals | Integers, runs: Runs) -> Reals:
    counts = counts.astype(np.float32, copy=False)
    return np.asarray(counts / (counts + _half_saturations(runs)[0]))


def _in_context(counts: Reals, runs: Runs) -> Reals:
    """Half by the run alone, and half with its neighbours: a concept that is treated is named again and again."""
    wider = counts + NEIGHBOUR_WEIGHT * runs.beside(counts)
    return np.asarray((_saturated(counts, runs) + wider / (wider + _half_saturations(runs)[1])) / 2)


def _stand_ins(passages: Passages, cosines: Reals) -> tuple[Reals, dict[str, float]]:
    """How far each run has the terms nearest to a word, and what the forms of the very nearest count for."""
    nearest = best_first(cosines, STAND_INS)
    shares = np.clip((cosines[nearest] - STAND_IN_FROM) / (1 - STAND_IN_FROM), 0, 1)
    marked = zip(nearest[:STAND_INS_MARKED].tolist(), shares.tolist(), strict=False)
    forms = {form: share for term, share in marked if share for form in passages.forms_of_terms([term])}
    return _saturated(passages.run_counts[:, nearest] @ shares, passages.runs), forms


def _near(positions: Integers, others: Integers, reach: int) -> Integers:
    has_other: Flags = np.searchsorted(others, positions + reach, "right") > np.searchsorted(others, positions - reach)
    return positions[has_other]
