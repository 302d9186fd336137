"""Which passages are clear, which are only possible, and whether the corpus treats the concept at all."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engines.arrays import Flags, Reals, best_among, best_first
from engines.concepts.fusion import Evidence, Fused
from engines.concepts.passages import Mentions, Passages
from engines.text.commonness import general_frequency
from engines.text.words import typed_words

# A ranking always has a top, so a high z-score alone makes nothing clear. A clear passage needs this z-score.
# With the words alone, it needs this share of the best passages' score, unless it reaches the last figure.
CLEAR, CLEAR_SHARE, SURELY_HIGH = 2.0, 0.45, 4.0
BEST_COUNTED = 3
# So many passages with the words are clear in any case: in a small corpus, none stands out by much.
ALWAYS_CLEAR = 10
# A passage without the words must be as near the query as this quantile of the clear ones with them, and reach this
# cosine. With too few of those to compare it with, it must reach the higher cosine.
AS_NEAR_AS, NEAR_ENOUGH = 0.5, 0.33
FEWEST_COMPARED, SURELY_NEAR = 5, 0.5
KIN_AS_NEAR_AS = 0.25
# Where there are no words to go by, as with a claim or an example, a clear passage has this share of the best score.
CLEAR_CLAIM, CLEAR_LIKENESS = 0.85, 0.7
# The corpus makes a claim if one of the best passages has this share of its words, by their rarity.
CLAIM_COVERAGE = 0.35
# Besides those with the words, so many are possible for each clear one, or at least so many, from this z-score.
POSSIBLE_PER_CLEAR, FEWEST_POSSIBLE, POSSIBLE = 2, 30, 1.0
# In a corpus that lacks the concept, a passage is possible only if its embedding is this near the query's.
NEAR_IN_MEANING = 0.28

GENEROUS_CUT, STRICT_CUT = 0.25, 2.25
# How many times more often than the language at large a corpus uses the words, as a power of ten.
EVERYDAY_WORD, TERM_OF_ART = 0.75, 1.75


class Tiers(NamedTuple):
    clear: Flags
    possible: Flags  # and not clear
    is_treated: bool


def best_score(score: Reals) -> float:
    return max(float(score[best_first(score, BEST_COUNTED)].mean()), 1e-9)


def strength_of(score: Reals, clear: Flags) -> Reals:
    """From 0 to 1, by the share of the best score. Only a clear passage passes a half."""
    return np.asarray((clear + np.clip(score / best_score(score), 0, 1)) / 2)


def tiers_of(evidence: Evidence, fused: Fused) -> Tiers:
    score, best, explicit = fused.score, best_score(fused.score), evidence.mentions.explicit
    coverage = evidence.wording.coverage[fused.run] if evidence.wording else np.zeros(len(score))
    nearness = np.zeros(len(score)) if evidence.nearness is None else evidence.nearness[fused.run]
    if evidence.is_claim:
        first = best_first(score, BEST_COUNTED)
        is_made = bool(((coverage[first] >= CLAIM_COVERAGE) | (nearness[first] >= SURELY_NEAR)).any())
        clear = (score >= CLEAR_CLAIM * score.max()) & is_made
    else:
        clear = _clear_for_a_concept(evidence, fused, nearness)
    is_treated = bool(clear.any())
    possible = explicit.copy()
    if is_treated and not evidence.is_claim and evidence.wording:
        possible |= evidence.mentions.kindred & evidence.wording.together[fused.run]
    # A small corpus has no z-score as high as the cut.
    is_likely = ~clear & ~possible & (score >= min(POSSIBLE, CLEAR_SHARE * best))
    if not is_treated:
        is_likely &= (coverage >= CLAIM_COVERAGE) | (nearness >= NEAR_IN_MEANING)
    possible[
        best_among(np.flatnonzero(is_likely), score, max(FEWEST_POSSIBLE, POSSIBLE_PER_CLEAR * int(clear.sum())))
    ] = True
    return Tiers(clear, possible & ~clear, is_treated)


def _clear_for_a_concept(evidence: Evidence, fused: Fused, nearness: Reals) -> Flags:
    passages, mentions, score, best = evidence.passages, evidence.mentions, fused.score, best_score(fused.score)
    together = evidence.wording.together[fused.run] if evidence.wording else np.zeros(len(score), bool)
    lowest = min(CLEAR, CLEAR_LIKENESS * best)
    is_high = score >= max(lowest, min(CLEAR_SHARE * best, SURELY_HIGH))
    holds = together & mentions.explicit & ~passages.is_table
    clear = holds & is_high
    for members in passages.by_language.values():
        clear[best_among(members[holds[members]], score, ALWAYS_CLEAR)] = True
    usual = nearness[clear]
    is_near = nearness >= SURELY_NEAR
    if evidence.nearness is not None and len(usual) >= FEWEST_COMPARED:
        is_near = nearness >= max(float(np.quantile(usual, AS_NEAR_AS)), NEAR_ENOUGH)
    clear |= is_near & (score >= lowest)
    if evidence.nearness is not None and len(usual):
        # "Immortal" stands for "immortality", but "alien" does not for "alienation": its passages are further off.
        clear |= together & mentions.kindred & is_high & (nearness >= np.quantile(usual, KIN_AS_NEAR_AS))
    if evidence.examples or evidence.defined:
        clear |= score >= CLEAR_LIKENESS * best
    return clear


def expected_cut(passages: Passages, mentions: Mentions, phrases: Sequence[str]) -> float:
    """The z-score down to which the concept is expected to reach. Learning from judgements starts from it.

    A corpus that uses a word far more than the language at large has it as a term of art, and names the concept
    wherever it is meant. An everyday word leaves most of its concept unnamed.
    """
    language, members = max(passages.by_language.items(), key=lambda group: mentions.kindred[group[1]].sum())
    expected = sum(_expected_rate(passages, phrase, language) for phrase in phrases)
    if not expected or not mentions.kindred.any():
        return (GENEROUS_CUT + STRICT_CUT) / 2
    keyness = math.log10(mentions.kindred[members].sum() / passages.lengths[members].sum() / expected)
    return float(np.interp(keyness, [EVERYDAY_WORD, TERM_OF_ART], [GENEROUS_CUT, STRICT_CUT]))


def _expected_rate(passages: Passages, phrase: str, language: str) -> float:
    """The words' rate in general language. Each further word makes a phrase ten times rarer than its rarest word."""
    rates = [
        sum(general_frequency(form, language) for form in set(passages.kindred_forms(word)))
        for word in typed_words(phrase)
    ]
    return min(rates, default=0.0) / 10.0 ** (len(rates) - 1)
