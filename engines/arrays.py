"""Array types, turning strings into numbers, and ranking."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.integer]
Reals = NDArray[np.floating]
Flags = NDArray[np.bool_]


def number(values: Sequence[str]) -> tuple[dict[str, int], Integers]:
    """A number for each distinct value, and the values as those numbers."""
    numbers: dict[str, int] = {}
    return numbers, np.array([numbers.setdefault(value, len(numbers)) for value in values], np.int32)


def best_first(scores: Reals, most: int | None = None) -> Integers:
    """The places in falling order of score, at single precision. Ties keep their order.

    Sorting integers that hold both score and place is several times faster than a stable argsort.
    """
    bits = (0 - scores).astype(np.float32).view(np.int32)
    ordered = np.where(bits < 0, bits ^ 0x7FFFFFFF, bits).astype(np.int64)
    keys = ordered << 32 | np.arange(len(scores))
    if most is not None and most < len(keys):
        keys = np.partition(keys, most)[:most]
    return np.sort(keys) & 0xFFFFFFFF


def best_among(places: Integers, scores: Reals, most: int | None = None) -> Integers:
    """These places, in falling order of their scores."""
    return places[best_first(scores[places], most)]
