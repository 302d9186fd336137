"""What the archive says about each of its tags for some articles. An article of the archive is left out of its own."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from engines.arrays import Flags, Integers, Reals
from engines.keywords.ranker.archive.model import Archive
from engines.keywords.ranker.archive.vectors import COLUMNS, UNDATED, Counted, Matrix

NEAREST = 30
# So many of an article's likeliest tags are asked which others they imply.
IMPLYING = 10
# Before a tag has been used, this share of its words is expected in an article that gets it.
USUALLY_SPELT = 0.7
# In days: how fast an article's weight falls, for the tags of the season and of the last years.
SPANS = (120, 720)


@dataclass(frozen=True, eq=False)
class Evidence:
    """Each array has a row for each article."""

    scores: dict[str, Reals]  # by tag
    own: Reals  # by tag: 1 for the article's own tags, if it is in the archive
    nearest: Integers  # the places of the most similar articles by words, the nearest first
    closeness: Reals  # their cosines
    has_meaning: Reals


def evidence_for(
    archive: Archive, counted: Counted, places: Integers, meanings: Reals, language: str, hidden: Flags | None = None
) -> Evidence:
    """`places` are the articles' in the archive, or -1. `meanings` are zero for an article that has none.

    `hidden` marks, for each, further articles of the archive that are left out.
    """
    tags, is_known = archive.tags, places >= 0
    known, own_places = np.flatnonzero(is_known), places[is_known]
    others = np.ones((len(places), len(archive.ids)), np.float32)
    others[known, own_places] = 0
    if hidden is not None:
        others[hidden] = 0
    own = tags[places.clip(0)].toarray() * is_known[:, None]
    uses = others @ tags
    cosines = (archive.weighting.vectors(counted.counts) @ archive.index).toarray() * others
    nearest = _nearest(cosines)
    ridge = _ridge_weights(archive, cosines, others)
    scores = {
        "uses": uses,
        "rejections": others @ archive.rejections,
        "ridge": ridge @ tags,
        "ridge against": ridge @ archive.rejections,
        "mean cosine": (cosines @ tags) / (uses + 0.5) / (cosines.mean(axis=1, keepdims=True) + 1e-6),
        "nearest": _vote(cosines, nearest, 2) @ tags,
        "very nearest": _vote(cosines, nearest, 6) @ tags,
        "in its categories": _shares((counted.categories[:, :COLUMNS] @ archive.categories.T).toarray() * others)
        @ tags,
        **_recency(archive, counted.days, cosines, ridge, others, uses),
        **_by_meaning(archive, meanings, places, others, uses),
    }
    stems, runs = _labels(archive, language)
    for part, counts in (("text", counted.counts), ("title", counted.titles)):
        held = counts.sign().T.tocsr()
        scores |= {
            f"words in the {part}": (stems @ held).toarray().T,
            f"letters in the {part}": (runs @ held).toarray().T,
        }
    scores["repeats of the letters"] = (runs @ counted.counts.log1p().T.tocsr()).toarray().T
    # Some tags are given only where the text names them. Finer values would give an article's own tags away.
    usual = ((others @ archive.spelt + USUALLY_SPELT) / (uses + 1)).round(1)
    scores |= {"usually spelt": usual, "spelt beside the usual": (scores["words in the text"] - usual).round(1)}
    closeness = np.take_along_axis(cosines, nearest, axis=1)
    return Evidence(scores, own, nearest, closeness, np.asarray(meanings.any(axis=1), np.float32))


def going_together(archive: Archive, evidence: Evidence, chances: Reals) -> Reals:
    """For each tag, the share of the likely other tags' articles that have it, weighed by those tags' chances."""
    own, uses = evidence.own, archive.uses - evidence.own
    weights = chances**2 / (uses + 1)
    together = weights @ archive.pairs - (weights * own).sum(axis=1, keepdims=True) * own - weights * uses
    # Rounding errors would tell the article's own tags from the others.
    shares: Reals = (together / ((chances**2).sum(axis=1, keepdims=True) + 0.1)).round(4).clip(0)
    return shares


def implied(archive: Archive, evidence: Evidence, chances: Reals) -> dict[str, Reals]:
    """For each tag, the strongest case that one likely tag makes for it, as an acronym does for its full name."""
    own, uses = evidence.own, archive.uses - evidence.own
    rows, follows, twins = np.arange(len(chances)), np.zeros_like(chances), np.zeros_like(chances)
    for likely in np.argsort(-chances, axis=1)[:, :IMPLYING].T:
        both = archive.pairs[likely].toarray() - own[rows, likely, None] * own
        both[rows, likely] = 0
        its_chance, its_uses = chances[rows, likely, None], uses[rows, likely, None]
        follows = np.maximum(follows, its_chance * both / (its_uses + 1))
        twins = np.maximum(twins, its_chance * both / (its_uses + uses - both + 1))
    return {"follows from a likely tag": follows.round(2), "twin of a likely tag": twins.round(2)}


def named_alike(archive: Archive, chances: Reals, language: str) -> dict[str, Reals]:
    """How much each tag's name is like those of the likely other tags. It speaks for a tag with few articles."""
    runs, meanings, weights = _labels(archive, language)[1].sqrt(), archive.tag_meanings, chances**2
    runs, total = runs[:, np.unique(runs.indices)], weights.sum(axis=1, keepdims=True) + 0.1
    return {
        "letters of the likely tags": (((weights @ runs) @ runs.T - weights) / total).round(4).clip(0),
        "meaning of the likely tags": ((weights @ meanings) @ meanings.T - weights * meanings.any(axis=1)) / total,
    }


def _ridge_weights(archive: Archive, cosines: Reals, others: Reals) -> Reals:
    """A kernel ridge regression predicts a weighted sum of the archive's tags. These are the weights.

    With A the inverse kernel, leaving out the articles s gives A - A[:, s] A[s, s]⁻¹ A[s], so nothing is fitted again.
    """
    weights, count = np.zeros_like(cosines), len(archive.inverses)
    for part, inverse in enumerate(archive.inverses):
        its = cosines[:, part::count] @ inverse
        for row, is_other in zip(its, others[:, part::count], strict=True):
            if len(out := np.flatnonzero(is_other == 0)):
                their = inverse[out]
                row -= np.linalg.solve(their[:, out], row[out]) @ their
                row[out] = 0
        weights[:, part::count] = its / count
    return weights


def _by_meaning(archive: Archive, meanings: Reals, places: Integers, others: Reals, uses: Reals) -> dict[str, Reals]:
    cosines = meanings @ archive.meanings.T * others
    projected = meanings @ archive.meaning_inverse
    # Leaving an article out of a linear ridge regression divides its weights by 1 less its leverage.
    leverage = (projected * archive.meanings[places]).sum(axis=1) * (places >= 0)
    ridge = projected @ archive.meanings.T * others / (1 - leverage.clip(0, 0.9))[:, None]
    with_names = meanings @ archive.tag_meanings.T
    return {
        "ridge by meaning": ridge @ archive.tags,
        "nearest by meaning": _vote(cosines, _nearest(cosines), 8) @ archive.tags,
        "mean cosine by meaning": (cosines - cosines.mean(axis=1, keepdims=True))
        * others
        @ archive.tags
        / (uses + 0.5),
        "meaning of the name": with_names,
        "meaning beside the best name's": with_names - (with_names * (uses > 0)).max(axis=1, keepdims=True),
    }


def _recency(
    archive: Archive, days: Integers, cosines: Reals, ridge: Reals, others: Reals, uses: Reals
) -> dict[str, Reals]:
    """Only earlier articles count, as for a new one. An article without a date is taken to be new."""
    days = np.where(days == UNDATED, archive.days.max() + 1, days)
    is_earlier = (archive.days < days[:, None]) & (archive.days != UNDATED) & (others > 0)
    latest = np.where(is_earlier, archive.days, 0).max(axis=1, keepdims=True)
    ages = np.where(is_earlier, latest - archive.days, np.inf)
    season, years = (np.exp(-ages.astype(np.float32) / span) for span in SPANS)
    recent = cosines * years
    return {
        "trend": (_shares(season) @ archive.tags * others.shape[1] + 1)
        / (uses + 1)
        * season.any(axis=1, keepdims=True),
        "days since": np.broadcast_to(np.where(latest, days[:, None] - latest, -1), uses.shape),
        "ridge of late": (ridge * years) @ archive.tags,
        "nearest of late": _vote(recent, _nearest(recent), 2) @ archive.tags,
    }


def _nearest(cosines: Reals) -> Integers:
    count = min(NEAREST, cosines.shape[1] - 1)
    best = np.argpartition(-cosines, count, axis=1)[:, :count]
    return np.take_along_axis(best, np.argsort(-np.take_along_axis(cosines, best, axis=1), axis=1), axis=1)


def _vote(cosines: Reals, nearest: Integers, sharpness: int) -> Reals:
    weights = np.zeros_like(cosines)
    np.put_along_axis(weights, nearest, np.take_along_axis(cosines, nearest, axis=1).clip(0) ** sharpness, axis=1)
    return _shares(weights)


def _shares(weights: Reals) -> Reals:
    shares: Reals = weights / (weights.sum(axis=1, keepdims=True) + 1e-20)
    return shares


@lru_cache(2)
def _labels(archive: Archive, language: str) -> tuple[Matrix, Matrix]:
    return archive.weighting.of_labels(archive.names, language)
