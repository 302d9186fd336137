"""The corpus's own other words for a concept."""

import numpy as np

from engines.arrays import best_among
from engines.concepts.fusion import NEAR_SEEDS, Evidence, Fused

MOST_OFFERED, CANDIDATES = 5, 40
FEWEST_RUNS = 2
NEAR_FROM = 0.36
# How much it counts that a word is used in the same company as the concept's own.
COMPANY_WEIGHT = 0.7


def other_words(evidence: Evidence, fused: Fused) -> list[str]:
    """Words of the same stem, and words that are near in meaning and are used where the concept is. The best first."""
    passages, wording = evidence.passages, evidence.wording
    if not wording or wording.is_claim:
        return []
    holders = np.diff(passages.run_counts.indptr)
    nearness = np.zeros(len(passages.terms))
    if evidence.words and wording.vector is not None:
        cosines = evidence.words.terms @ wording.vector
        nearness = np.where(evidence.words.tokens == 1, cosines, 0)
    nearness[evidence.mentions.kindred_terms] = np.maximum(nearness[evidence.mentions.kindred_terms], NEAR_FROM)
    nearness[evidence.mentions.terms] = 0
    candidates = best_among(np.flatnonzero((nearness >= NEAR_FROM) & (holders >= FEWEST_RUNS)), nearness, CANDIDATES)
    if (company := fused.signals.get(NEAR_SEEDS)) is not None:
        usual = (passages.run_counts[:, candidates] > 0).T @ company / (holders[candidates] + FEWEST_RUNS)
        nearness[candidates] += COMPANY_WEIGHT * usual / max(float(company.max()), 1e-9)
    return [passages.commonest_form(term) for term in best_among(candidates, nearness, MOST_OFFERED)]
