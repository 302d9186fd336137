"""A quick choice of the articles that may lack a tag, so that the ranker need not read a whole archive for it."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from engines.arrays import Reals
from engines.keywords.ranker import model
from engines.keywords.ranker.archive.model import Archive
from engines.progress import Progress, silent

MOST_BY_LIKENESS, MOST_BY_NAME = 200, 100


def worth_reading(
    tag: str, ids: Sequence[str], language: str, ranker: Path, progress: Progress = silent
) -> Sequence[str]:
    """Those most like the tag's articles, those that dwell on its words, and all that the ranker has not seen."""
    if not (archive := model.load(ranker).archive):
        return ids
    places = {id_: place for place, id_ in enumerate(archive.ids)}
    known = np.array([places[id_] for id_ in ids if id_ in places], int)
    words, _ = archive.weighting.of_labels([tag], language)
    chosen = set()
    for scores, most in (
        (_left_out_predictions(archive, tag), MOST_BY_LIKENESS),
        ((words[:, archive.weighting.columns] @ archive.index).toarray()[0], MOST_BY_NAME),
    ):
        chosen |= set(known[np.argsort(-scores[known], kind="stable")[:most]].tolist())
    return [id_ for id_ in ids if id_ not in places or places[id_] in chosen]


def _left_out_predictions(archive: Archive, tag: str) -> Reals:
    """What the archive's ridge regression says of each article without having seen it: y - (A y)ᵢ / Aᵢᵢ."""
    has = archive.tags @ np.array([name.casefold() == tag.casefold() for name in archive.names], np.float32)
    predicted: Reals = np.zeros_like(has)
    count = len(archive.inverses)
    for part, inverse in enumerate(archive.inverses):
        predicted[part::count] = has[part::count] - inverse @ has[part::count] / inverse.diagonal()
    return predicted
