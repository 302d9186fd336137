"""Lexical diversity over windows of words. `lemmas` are numbers, and each window is a run of them."""

import numpy as np

from engines.arrays import Integers, Reals
from engines.contours.windows import Windowing, Windows

SAMPLE_WORDS = 50
# McCarthy and Jarvis (2007) draw this many words for HD-D.
DRAWN_WORDS = 42
# McCarthy and Jarvis (2010): a factor ends where its type-token ratio has fallen to .72.
FACTOR_PERCENT = 72


def different_words(lemmas: Integers, windows: Windows) -> Integers:
    return windows.distinct(lemmas, np.arange(len(lemmas)))


def sampled_words(lemmas: Integers, windows: Windows, span: int = SAMPLE_WORDS) -> tuple[Integers, Integers]:
    """The different words of every run of `span` words in a window, summed, and the number of those runs."""
    in_samples = different_words(lemmas, Windowing(span).over(len(lemmas)))
    firsts = np.minimum(windows.firsts, len(in_samples))
    samples = Windows(firsts, np.maximum(firsts, windows.ends - span + 1))
    return samples.sums(in_samples), samples.ends - samples.firsts


def expected_words(lemmas: Integers, windows: Windows) -> Reals:
    """How many different words a random draw of 42 from each window would hold. It is 0 in a shorter window."""
    expected = np.zeros(len(windows))
    for index in np.flatnonzero(windows.ends - windows.firsts >= DRAWN_WORDS).tolist():
        words = lemmas[windows.firsts[index] : windows.ends[index]]
        uses = np.unique(words, return_counts=True)[1]
        # The hypergeometric chance that the draw misses a word of 1, 2, 3 ... uses.
        left = len(words) - np.arange(uses.max())
        missed = np.cumprod(np.maximum(left - DRAWN_WORDS, 0) / left)
        expected[index] = (1 - missed[uses - 1]).sum()
    return expected


def factors(lemmas: Integers, windows: Windows) -> Reals:
    """The harmonic mean of the forward and backward counts: words over it is the mean of the two MTLDs."""
    forward = _factors(lemmas, windows.firsts, windows.ends)
    backward = _factors(lemmas[::-1], len(lemmas) - windows.ends, len(lemmas) - windows.firsts)
    return np.asarray(2 * forward * backward / np.where(forward > 0, forward + backward, 1))


def _factors(lemmas: Integers, firsts: Integers, ends: Integers) -> Reals:
    order = np.argsort(lemmas, kind="stable")
    previous = np.empty(len(lemmas), np.int32)
    previous[order] = np.where(np.diff(lemmas[order], prepend=-1) == 0, np.roll(order, 1), -1)
    # Where the factor that starts at each word would end is the same for all windows.
    starts = np.arange(len(lemmas), dtype=np.int32)
    longest = int((ends - firsts).max(initial=0))
    lengths, types = _read_factors(previous, starts, np.minimum(longest, len(lemmas) - starts))
    lengths = np.append(np.where(100 * types <= FACTOR_PERCENT * lengths, lengths, longest + 1), longest + 1)
    whole, places = np.zeros(len(firsts)), firsts
    while (fits := places + lengths[places] <= ends).any():
        whole, places = whole + fits, places + fits * lengths[places]
    left, types = _read_factors(previous, places, ends - places)
    return np.asarray(whole + 100 * (left - types) / np.maximum(left, 1) / (100 - FACTOR_PERCENT))


def _read_factors(previous: Integers, starts: Integers, limits: Integers) -> tuple[Integers, Integers]:
    """From every start at once, read until a factor or the limit is reached. Gives the words read, and the types."""
    lengths, types = np.zeros((2, len(starts)), np.int64)
    reading = np.flatnonzero(limits > 0)
    starts, limits, seen, length = starts[reading], limits[reading], np.zeros(len(reading), np.int32), 0
    while len(reading):
        seen += previous[length:][starts] < starts
        length += 1
        if (ended := (seen <= FACTOR_PERCENT * length // 100) | (limits == length)).any():
            lengths[reading[ended]], types[reading[ended]] = length, seen[ended]
            reading, starts, limits, seen = (values[~ended] for values in (reading, starts, limits, seen))
    return lengths, types
