"""Words and phrases as 64-bit numbers that are the same on every machine, so that a model is plain arrays."""

from functools import lru_cache
from hashlib import blake2b

import numpy as np
from numpy.typing import NDArray

from engines.arrays import Flags, Integers
from engines.keywords.matching import Key
from engines.text.words import REMEMBERED_WORDS

Keys = NDArray[np.uint64]

MULTIPLIER = 0x9E3779B97F4A7C15


@lru_cache(REMEMBERED_WORDS)
def word_key(word: str) -> int:
    return int.from_bytes(blake2b(word.encode(), digest_size=8).digest(), "little")


def phrase_key(words: Key) -> int:
    """The same key that `joined` gives for the keys of these words."""
    key = 0
    for word in words:
        key = (key * MULTIPLIER + word_key(word)) % 2**64
    return key


def joined(first: Integers, *others: Integers) -> Keys:
    """One key for each row of several columns."""
    keys = first.astype(np.uint64)
    for other in others:
        keys = keys * np.uint64(MULTIPLIER) + other.astype(np.uint64)
    return keys


def look_up(known: Integers, wanted: Integers) -> tuple[Integers, Flags]:
    """Where each wanted key stands among the sorted known ones, and whether it is there. If not, its place is 0."""
    if not len(known):
        return np.zeros(len(wanted), np.intp), np.zeros(len(wanted), bool)
    places = np.searchsorted(known, wanted) % len(known)
    found = known[places] == wanted
    return places * found, found
