"""A concept in several groups of passages: how often each has it, in what company, and where most typically."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np

from engines.arrays import Flags, Integers, Reals, best_among
from engines.concepts.fusion import length_weight, standardised
from engines.concepts.passages import Passages, load_passages
from engines.concepts.subject_index import load_candidates
from engines.concepts.vectors import Space, load_embeddings, load_word_vectors
from engines.errors import NotCached
from engines.progress import Progress
from engines.text.index import Corpus

PER_WORDS = 10_000
INTERVAL = 0.95
# Passages on one concept come in clusters. Their spread among stretches of this many words widens the interval.
STRETCH = 2_000
TYPICAL, COMPANIONS = 3, 6
MOST_NEIGHBOURS, SHARED_WORDS = 20, 4
# A likeness of so many standard deviations fills the bar.
VERY_NEAR = 6.0
FEWEST_SHARED, LEAST_Z = 3, 1.64
# A group with no more passages than this gets companions that only two of them share.
FEW_PASSAGES = 4
PHRASE_WEIGHT = 1.2


class Rate(NamedTuple):
    """Clear passages in PER_WORDS words."""

    passages: int
    words: int
    rate: float
    low: float
    high: float


class Profile(NamedTuple):
    typical: list[int]  # passages
    companions: dict[str, list[int]]  # words, each with the passages that have it


class Neighbour(NamedTuple):
    passage: int
    strength: float  # from 0 to 1
    shared: list[str]  # its words that the first passage has too, the most telling first


def rate_of(is_present: Flags, lengths: Integers) -> Rate:
    """With Garwood's interval for a Poisson count, which is first divided by the dispersion (quasi-Poisson)."""
    from scipy.special import gammaincinv

    count, words = int(is_present.sum()), max(1, int(lengths.sum()))
    stretch = (np.cumsum(lengths) - lengths) // STRETCH
    expected, observed = np.bincount(stretch, lengths) * count / words, np.bincount(stretch, is_present)
    residuals = (observed - expected)[expected > 0] ** 2 / expected[expected > 0]
    dispersion = max(1.0, float(residuals.sum()) / max(1, len(residuals) - 1))
    tail, effective, scale = (1 - INTERVAL) / 2, count / dispersion, dispersion * PER_WORDS / words
    low = float(gammaincinv(effective, tail)) if count else 0.0
    return Rate(
        count, words, count * PER_WORDS / words, low * scale, float(gammaincinv(effective + 1, 1 - tail)) * scale
    )


def profiles(
    corpus: Corpus,
    encoder: Path | None,
    groups: Sequence[Integers],
    is_present: Flags,
    strength: Reals,
    own_words: frozenset[str],
    progress: Progress,
) -> tuple[list[Rate], list[Profile]]:
    """For each group of passages."""
    passages, space = load_passages(corpus), _space(corpus, encoder)
    concepts = load_candidates(corpus)
    holds = (concepts.by_passage > 0).astype(np.float32)
    found = [members[is_present[members]] for members in groups]
    everywhere = np.unique(np.concatenate([np.zeros(0, int), *found]))
    in_all, described = holds[everywhere].sum(axis=0), []
    is_other = np.array([not own_words.issuperset(name.replace(" of ", " ").split()) for name in concepts.names], bool)
    # Among words that set a group apart equally, a rarer one or a phrase tells more.
    telling = np.log(1 / concepts.expected) * np.where(concepts.is_phrase, PHRASE_WEIGHT, 1)
    for members, its in zip(groups, found, strict=True):
        if not len(its):
            described.append(Profile([], {}))
            continue
        here = holds[its].sum(axis=0)
        # A word must set these passages apart both from the author's others, or it is only style, and from the others'.
        apart = _keyness(here, holds[members].sum(axis=0) - here) if len(members) > len(its) else np.sqrt(here)
        if len(everywhere) > len(its):
            apart = np.minimum(apart, _keyness(here, in_all - here))
        is_kept = is_other & (here >= (FEWEST_SHARED if len(its) > FEW_PASSAGES else 2)) & (apart >= LEAST_Z)
        companions, used = {}, set[int]()
        for one in best_among(np.flatnonzero(is_kept), apart * telling, 3 * COMPANIONS).tolist():
            if len(companions) < COMPANIONS and not concepts.terms[one] <= used:
                companions[concepts.names[one]] = its[holds[its][:, [one]].nonzero()[0]].tolist()
                used |= concepts.terms[one]
        typicality = standardised(_likeness(passages, space, its)[its]) + standardised(strength[its])
        described.append(Profile(its[np.argsort(-typicality, kind="stable")][:TYPICAL].tolist(), companions))
    return [rate_of(is_present[members], passages.lengths[members]) for members in groups], described


def nearest(
    corpus: Corpus, encoder: Path | None, passage: int, groups: Sequence[Integers], progress: Progress
) -> list[Neighbour]:
    """Each group's passage that is most like this one, the nearest first."""
    passages = load_passages(corpus)
    likeness = standardised(_likeness(passages, _space(corpus, encoder), np.array([passage])))
    likeness = np.minimum(likeness, likeness * length_weight(passages))
    best = np.array([members[likeness[members].argmax()] for members in groups], int)
    neighbours = []
    for one in best_among(best, likeness, MOST_NEIGHBOURS).tolist():
        both = passages.tf_idf[[passage]].multiply(passages.tf_idf[[one]]).toarray()[0]
        shared = [
            passages.commonest_form(term) for term in best_among(np.flatnonzero(both), both, SHARED_WORDS).tolist()
        ]
        neighbours.append(Neighbour(one, float(np.clip(likeness[one] / VERY_NEAR, 0, 1)), shared))
    return neighbours


def _space(corpus: Corpus, encoder: Path | None) -> Space | None:
    if encoder is None:
        return None
    with suppress(NotCached):
        return load_embeddings(corpus, encoder)
    return load_word_vectors(corpus, encoder).averages


def _likeness(passages: Passages, space: Space | None, chosen: Integers) -> Reals:
    """Of every passage to the chosen ones together."""
    likeness = standardised(passages.tf_idf @ passages.tf_idf[chosen].mean(axis=0).astype(np.float32)) / 2
    if space and len(runs := passages.runs.of_passages(chosen.tolist())):
        likeness += standardised(passages.runs.shares @ space.centred_products(space.centred(runs).mean(axis=0)))
    return likeness


def _keyness(counts: Reals, others: Reals) -> Reals:
    """The signed root of each word's log-likelihood ratio (Dunning 1993), which reads as a z-score."""
    from scipy.special import xlogy

    share = (counts.sum() + 1) / (counts.sum() + others.sum() + 2)
    both = np.maximum(counts + others, 1)
    ratio = 2 * (xlogy(counts, counts / (both * share)) + xlogy(others, others / (both * (1 - share))))
    return np.asarray(np.sign(counts - both * share) * np.sqrt(np.maximum(ratio, 0)))
