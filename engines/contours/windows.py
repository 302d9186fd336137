"""Windows over a text's sentences."""

from dataclasses import dataclass

import numpy as np

from engines.arrays import Integers


@dataclass(frozen=True)
class Windows:
    """Window i holds the sentences from firsts[i] up to, but not including, ends[i]. Both never decrease."""

    firsts: Integers
    ends: Integers

    def __len__(self) -> int:
        return len(self.firsts)

    def sums(self, per_sentence: Integers) -> Integers:
        running = np.concatenate([[0], np.cumsum(per_sentence)])
        return np.asarray(running[self.ends] - running[self.firsts])

    def distinct(self, items: Integers, sentence_of_item: Integers) -> Integers:
        """How many different items each window holds, in time that does not depend on the windows' size."""
        order = np.lexsort((sentence_of_item, items))
        items, sentences = items[order], sentence_of_item[order]
        previous = np.where(np.diff(items, prepend=-1) == 0, np.roll(sentences, 1), -1)
        # An occurrence is new in the windows that hold it but not the previous one. Those windows are consecutive.
        opens = np.maximum(
            np.searchsorted(self.ends, sentences, "right"), np.searchsorted(self.firsts, previous, "right")
        )
        closes = np.maximum(opens, np.searchsorted(self.firsts, sentences, "right"))
        steps = np.bincount(opens, minlength=len(self) + 1) - np.bincount(closes, minlength=len(self) + 1)
        return np.cumsum(steps)[:-1]


@dataclass(frozen=True)
class Windowing:
    """Sliding windows of `size` sentences or, if `scaled`, `size` windows of nearly equal length.

    Scaled windows that overlap are each as long as they can be, and one sentence apart.
    """

    size: int = 10
    scaled: bool = False
    overlapping: bool = False  # of scaled windows; sliding ones always do
    keeps_short: bool = False  # a text that is too short is one window

    def __str__(self) -> str:
        if not self.scaled:
            return f"sliding, of {self.size} sentences"
        return f"scaled, {self.size} to a text" + (", overlapping" if self.overlapping else "")

    def over(self, sentences: int) -> Windows:
        """The windows over a text. A text with fewer than `size` sentences has none, unless `keeps_short`."""
        if self.keeps_short and 0 < sentences < self.size:
            return Windows(np.zeros(1, int), np.array([sentences]))
        if sentences < self.size:
            return Windows(np.zeros(0, int), np.zeros(0, int))
        if self.scaled and not self.overlapping:
            # Rounding to the nearest sentence gives the paper's 1-3, 4-7 and 8-10 for ten sentences in three.
            bounds = (2 * sentences * np.arange(self.size + 1) + self.size) // (2 * self.size)
            return Windows(bounds[:-1], bounds[1:])
        length = sentences - self.size + 1 if self.scaled else self.size
        firsts = np.arange(sentences - length + 1)
        return Windows(firsts, firsts + length)


WHOLE_TEXT = Windowing(1, scaled=True)
