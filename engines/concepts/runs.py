"""The stretches in which a corpus is read: short passages with their neighbours, and long ones in parts."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np

from engines.arrays import Flags, Integers, Reals
from engines.concepts.positions import stretch_of

# In words. Neighbours are gathered until they are long enough to stand alone, and then cut into runs of equal length.
RUN_LENGTH, LONG_ENOUGH, TOO_SHORT = 90, 60, 30
PAUSE = re.compile(r"[.!?;:]\W*\s|[。！？；]")
# How far, in characters, a cut in the text may move to fall on a pause.
PAUSE_REACH = 120


@dataclass(frozen=True, eq=False)
class Runs:
    """Runs and passages both divide the same sequence of words, so each is known by the word at which it starts."""

    starts: Integers  # of the runs, and then the end of the last
    passage_starts: Integers  # likewise
    groups: Integers  # the first passage of each group of neighbours, and then the number of passages
    parts: Integers  # the number of runs in each group
    follows: Flags  # for each run: it goes on from the one before, under the same heading

    def __len__(self) -> int:
        return len(self.starts) - 1

    @cached_property
    def lengths(self) -> Integers:
        return np.diff(self.starts)

    @cached_property
    def of_word(self) -> Integers:
        return np.repeat(np.arange(len(self), dtype=np.int32), self.lengths)

    @cached_property
    def neighbours(self) -> Reals:
        """How many each run has."""
        return self.beside(np.ones(len(self)))

    @cached_property
    def _cuts(self) -> Integers:
        return np.union1d(self.starts, self.passage_starts)

    @cached_property
    def overlaps(self) -> tuple[Integers, Integers, Integers]:
        """For each stretch that a passage and a run have in common, in order: the passage, the run and its words."""
        cuts = self._cuts
        return stretch_of(cuts[:-1], self.passage_starts), stretch_of(cuts[:-1], self.starts), np.diff(cuts)

    @cached_property
    def fullness(self) -> Reals:
        """For each overlap, its length as a share of the longest in its run."""
        _, runs, words = self.overlaps
        longest = np.zeros(len(self), words.dtype)
        np.maximum.at(longest, runs, words)
        return np.asarray(words / longest[runs], np.float32)

    def overlap_of(self, words: Integers) -> Integers:
        return stretch_of(words, self._cuts)

    @cached_property
    def main_passages(self) -> Integers:
        """For each run, the passage that makes up most of it."""
        passages, runs, words = self.overlaps
        main, shortest_first = np.repeat(self.groups[:-1], self.parts), np.argsort(words, kind="stable")
        main[runs[shortest_first]] = passages[shortest_first]
        return main

    @cached_property
    def shares(self) -> Any:
        """A sparse matrix of passages × runs: the share of each passage's words that each run has."""
        from scipy import sparse

        passages, runs, words = self.overlaps
        lengths = np.diff(self.passage_starts)
        return sparse.csr_array((words / lengths[passages], (passages, runs)), (len(lengths), len(self)))

    def of_passages(self, passages: Sequence[int]) -> Integers:
        return np.asarray(self.shares[list(passages)].indices, int)

    def beside(self, values: Reals | Integers) -> Reals:
        """For each run, the sum of the values of the run before it and the run after it."""
        total = np.zeros(len(values), np.float32)
        total[1:] = values[:-1] * self.follows[1:]
        total[:-1] += values[1:] * self.follows[1:]
        return total

    def texts(self, passage_texts: Sequence[str]) -> Iterator[str]:
        """Each run's text. It is cut at a pause, so it may have a few words more or fewer than the run."""
        for (first, end), parts in zip(pairwise(self.groups.tolist()), self.parts.tolist(), strict=True):
            text = " ".join(passage_texts[first:end])
            cuts = [_near_a_pause(text, len(text) * part // parts) for part in range(1, parts)]
            yield from (text[start:stop].strip() for start, stop in pairwise([0, *cuts, len(text)]))


def runs_of(lengths: Integers, follows: Flags) -> Runs:
    """`follows` says of each passage that nothing stands between it and the one before."""
    passage_starts = np.concatenate([[0], np.cumsum(lengths)]).astype(np.int32)
    groups = np.array([*_first_of_groups(lengths.tolist(), follows.tolist()), len(lengths)], int)
    words = np.diff(passage_starts[groups])
    parts = np.maximum(1, np.round(words / RUN_LENGTH)).astype(int)
    group = np.repeat(np.arange(len(parts)), parts)
    part = np.arange(len(group)) - (np.cumsum(parts) - parts)[group]
    starts = passage_starts[groups[group]] + words[group] * part // parts[group]
    goes_on = (part > 0) | follows[groups[group]]
    return Runs(np.append(starts, passage_starts[-1]).astype(np.int32), passage_starts, groups, parts, goes_on)


def _first_of_groups(lengths: list[int], follows: list[bool]) -> Iterator[int]:
    left = [0] * (len(lengths) + 1)  # the words from each passage to the next heading
    for place in reversed(range(len(lengths))):
        goes_on = place + 1 < len(lengths) and follows[place + 1]
        left[place] = lengths[place] + (left[place + 1] if goes_on else 0)
    gathered = 0
    for place, length in enumerate(lengths):
        if not follows[place] or (gathered >= LONG_ENOUGH and left[place] >= TOO_SHORT):
            gathered = 0
            yield place
        gathered += length


def _near_a_pause(text: str, position: int) -> int:
    pauses = [found.end() for found in PAUSE.finditer(text, max(0, position - PAUSE_REACH), position + PAUSE_REACH)]
    return min(pauses, key=lambda pause: abs(pause - position), default=text.rfind(" ", 0, position) + 1 or position)
