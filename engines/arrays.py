"""Array types, and turning strings into numbers."""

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
