"""A concept in several groups of passages: how often each has it, in what company, and where most typically."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np

from engines.arrays import Flags, Integers, Reals, best_among
from engines.concepts.fusion import standardised
from engines.concepts.passages import Passages, load_passages
from engines.concepts.rates import Rate, rate_of
from engines.concepts.subject_index import load_candidates
from engines.concepts.vectors import Space, load_embeddings, load_word_vectors
from engines.errors import NotCached
from engines.progress import Progress
from engines.text.index import Corpus

TYPICAL, COMPANIONS = 3, 6
MOST_NEIGHBOURS, SHARED_WORDS, MOST_WORDS = 20, 4, 80
# What the rest of a passage counts beside the chosen words, and a concept's word in standard deviations.
REST_WEIGHT, CONCEPT_WEIGHT = 0.3, 2.5
# A likeness of so many standard deviations fills the bar.
VERY_NEAR = 6.0
FEWEST_SHARED, LEAST_Z = 3, 1.64
# A group with no more passages than this gets companions that only two of them share.
FEW_PASSAGES = 4
PHRASE_WEIGHT = 1.2


class Profile(NamedTuple):
    typical: list[int]  # passages
    companions: dict[str, list[int]]  # words, each with the passages that have it


class Neighbour(NamedTuple):
    passage: int
    strength: float  # from 0 to 1
    shared: list[str]  # its words that the first passage has too, the most telling first
    forms: frozenset[str] = frozenset()  # of those words


class Origin(NamedTuple):
    """The part of a passage whose like is sought."""

    passage: int
    words: str
    position: float  # in the passage, from 0 to 1
    concept: Sequence[str] = ()  # the words of the concept for which it was being read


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
        companions: dict[str, list[int]] = {}
        used = set[int]()
        for one in best_among(np.flatnonzero(is_kept), apart * telling, 3 * COMPANIONS).tolist():
            if len(companions) < COMPANIONS and not concepts.terms[one] <= used:
                companions[concepts.names[one]] = its[holds[its][:, [one]].nonzero()[0]].tolist()
                used |= concepts.terms[one]
        typicality = standardised(_likeness(passages, space, its)[its]) + standardised(strength[its])
        described.append(Profile(its[np.argsort(-typicality, kind="stable")][:TYPICAL].tolist(), companions))
    return [rate_of(is_present[members], passages.lengths[members]) for members in groups], described


def nearest(
    corpus: Corpus, encoder: Path | None, origin: Origin, groups: Sequence[Integers], progress: Progress
) -> list[Neighbour]:
    """Each group's passage that is most like the origin, the nearest first."""
    passages, space = load_passages(corpus), _space(corpus, encoder)
    query = passages.tf_idf[[origin.passage]].toarray()[0] * REST_WEIGHT
    query[_terms_in(passages, origin.words)] /= REST_WEIGHT
    likeness: Reals = standardised(passages.run_tf_idf @ query) / 2
    if space and len(runs := passages.runs.of_passages([origin.passage])):
        run = np.sort(runs)[[min(int(origin.position * len(runs)), len(runs) - 1)]]
        likeness += standardised(space.centred_products(space.centred(run).mean(axis=0)))
    # A long passage is as near as its nearest part.
    likeness = standardised(likeness)
    owners, its_runs, words = passages.runs.overlaps
    of_passages = np.zeros(len(passages))
    np.maximum.at(of_passages, owners, likeness[its_runs] * np.minimum(1, 2 * words / passages.runs.lengths[its_runs]))
    concept = _terms_in(passages, " ".join(origin.concept))
    preferred = of_passages + CONCEPT_WEIGHT * (passages.tf_idf[:, concept].sum(axis=1) > 0)
    best = np.array([members[preferred[members].argmax()] for members in groups], int)
    neighbours = []
    for one in best_among(best, preferred, MOST_NEIGHBOURS).tolist():
        both = passages.tf_idf[[one]].toarray()[0] * query
        terms = best_among(np.flatnonzero(both), both, SHARED_WORDS).tolist()
        strength = float(np.clip(of_passages[one] / VERY_NEAR, 0, 1))
        neighbours.append(
            Neighbour(one, strength, list(map(passages.commonest_form, terms)), passages.forms_of_terms(terms))
        )
    return neighbours


def _terms_in(passages: Passages, text: str) -> Integers:
    forms = [np.flatnonzero(word.forms) for word in passages.words_of(" ".join(text.split()[:MOST_WORDS]))]
    return np.unique(passages.terms_of(np.concatenate([np.zeros(0, int), *forms])))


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
