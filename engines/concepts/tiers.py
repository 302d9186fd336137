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

# A ranking always has a top, so the cuts ask for more than a high z-score: for the words themselves, or for a score
# that comes near the best passages'. These are z-scores, and then shares of the best passages' score.
CLEAR, POSSIBLE = 2.0, 1.5
CLEAR_WITHOUT_WORD, CLEAR_CLAIM, POSSIBLE_SHARE = 0.7, 0.75, 0.4
BEST_COUNTED = 3
# So many passages with the words are clear in any case: in a small corpus, none stands out by much.
ALWAYS_CLEAR = 10
# The share of a claim's words, by their rarity, that a clear passage holds.
CLAIM_COVERAGE = 0.35
# The corpus has a concept under another word, or in another language, if a term's vector is this near.
SAME_MEANING = 0.65
# Without any such word, a passage is possible only if its embedding is this near the query's.
NEAR_IN_MEANING = 0.33
MOST_WITHOUT_WORD = 30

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
    # A small corpus has no z-score as high as the cuts.
    clear_from, possible_from = min(CLEAR, CLEAR_WITHOUT_WORD * best), min(POSSIBLE, POSSIBLE_SHARE * best)
    possible = explicit | (score >= max(possible_from, POSSIBLE_SHARE * best))
    if evidence.is_claim:
        clear = (score >= max(clear_from, CLEAR_CLAIM * best)) & (coverage >= CLAIM_COVERAGE)
        is_treated = bool(clear.any())
    else:
        together = (coverage > 0.999) & evidence.mentions.kindred
        is_treated = bool(together.any() or evidence.examples or evidence.defined or _has_synonym(evidence))
        clear = (together & (score >= clear_from)) | (score >= max(clear_from, CLEAR_WITHOUT_WORD * best))
        holds = together & explicit & ~evidence.passages.is_table
        for members in evidence.passages.by_language.values():
            clear[best_among(members[holds[members]], score, ALWAYS_CLEAR)] = True
    if is_treated:
        return Tiers(clear, possible & ~clear, True)
    guesses = np.zeros(len(score), bool)
    guesses[best_first(score, MOST_WITHOUT_WORD)] = True
    is_near = coverage >= CLAIM_COVERAGE
    if evidence.nearness is not None:
        is_near |= evidence.nearness[fused.run] >= NEAR_IN_MEANING
    return Tiers(np.zeros(len(score), bool), explicit | (guesses & possible & is_near), False)


def _has_synonym(evidence: Evidence) -> bool:
    """Words that the table of tokens has only in pieces are near just by sharing one, so they don't count."""
    if not (evidence.words and evidence.wording and evidence.wording.vector is not None):
        return False
    is_other = (evidence.words.tokens == 1) & ~np.isin(np.arange(len(evidence.words.tokens)), evidence.mentions.terms)
    return bool(((evidence.words.terms @ evidence.wording.vector)[is_other] >= SAME_MEANING).any())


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
