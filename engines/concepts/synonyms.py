"""The corpus's own other words for a concept."""

import numpy as np

from engines.arrays import best_among
from engines.concepts.fusion import NEAR_SEEDS, Evidence, Fused

MOST_OFFERED, CANDIDATES = 5, 40
FEWEST_RUNS = 2
# A corpus that lacks the concept has no company to judge a word by, so the word must be nearer.
NEAR_FROM, NEAR_WITHOUT_COMPANY = 0.4, 0.55
# How much it counts that a word is used in the same company as the concept's own.
COMPANY_WEIGHT = 0.7
# "Cause" has neither the stem of "causation" nor a vector near it, but begins alike and is used with it.
SAME_BEGINNING = 4


def other_terms(evidence: Evidence, fused: Fused, is_treated: bool) -> list[int]:
    """Words of the same family, and words that are near in meaning and are used where the concept is. Best first."""
    passages, wording, mentions = evidence.passages, evidence.wording, evidence.mentions
    if not wording or wording.is_claim:
        return []
    holders = np.diff(passages.run_counts.indptr)
    nearness = np.zeros(len(passages.terms))
    if evidence.words and wording.vector is not None:
        # Words that the table of tokens has only in pieces are near just by sharing one.
        nearness = np.where(evidence.words.tokens == 1, evidence.words.terms @ wording.vector, 0)
    beginnings = tuple(passages.terms[own][:SAME_BEGINNING] for own in mentions.terms)
    alike = [term for term in fused.related_terms if passages.terms[term][:SAME_BEGINNING] in beginnings]
    family = [*mentions.kindred_terms, *alike]
    nearness[family] = np.maximum(nearness[family], NEAR_FROM)
    nearness[mentions.terms] = 0
    is_near = nearness >= (NEAR_FROM if is_treated else NEAR_WITHOUT_COMPANY)
    candidates = best_among(np.flatnonzero(is_near & (holders >= FEWEST_RUNS)), nearness, CANDIDATES)
    if (company := fused.signals.get(NEAR_SEEDS)) is not None:
        usual = (passages.run_counts[:, candidates] > 0).T @ company / (holders[candidates] + FEWEST_RUNS)
        nearness[candidates] += COMPANY_WEIGHT * usual / max(float(company.max()), 1e-9)
        candidates = candidates[usual > 0]
    return [int(term) for term in best_among(candidates, nearness, MOST_OFFERED)]
