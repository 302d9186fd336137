"""The corpus's own other words for a concept."""

import numpy as np

from engines.arrays import Flags, best_among
from engines.concepts.fusion import Evidence

MOST_OFFERED, CANDIDATES = 5, 40
FEWEST_RUNS = 2
NEAR_FROM = 0.36
# How much it counts that a word is used in the same company as the concept's own.
COMPANY_WEIGHT = 0.5


def other_words(evidence: Evidence, clear: Flags) -> list[str]:
    """Words of the same stem, and words that are near in meaning and are used where the concept is. The best first."""
    passages, wording = evidence.passages, evidence.wording
    if not wording or wording.is_claim:
        return []
    holders = np.diff(passages.run_counts.indptr)
    nearness = np.zeros(len(passages.terms))
    if evidence.words and wording.vector is not None:
        cosines = evidence.words.terms @ wording.vector / max(float(np.linalg.norm(wording.vector)), 1e-9)
        nearness = np.where(evidence.words.tokens == 1, cosines, 0)
    nearness[evidence.mentions.kindred_terms] = np.maximum(nearness[evidence.mentions.kindred_terms], NEAR_FROM)
    nearness[evidence.mentions.terms] = 0
    candidates = best_among(np.flatnonzero((nearness >= NEAR_FROM) & (holders >= FEWEST_RUNS)), nearness, CANDIDATES)
    if evidence.space and clear.any():
        runs = np.flatnonzero(clear[passages.runs.main_passages])[:: 1 + int(clear.sum()) // 200]
        if len(runs):
            company = evidence.space.centred_products(evidence.space.centred(runs).mean(axis=0))
            usual = (passages.run_counts[:, candidates] > 0).T @ company / (holders[candidates] + FEWEST_RUNS)
            nearness[candidates] += COMPANY_WEIGHT * usual / max(float(company[runs].mean()), 1e-9)
    return [passages.commonest_form(term) for term in best_among(candidates, nearness, MOST_OFFERED)]
