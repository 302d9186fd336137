"""Texts of any length as windows that fit a network, and windows as tensors."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from engines.arrays import Integers
from engines.neural.batches import padded

OUTSIDE, BEGIN, INSIDE = range(3)
LABELS = 3


@dataclass(frozen=True)
class Encoded:
    """A text as a tokenizer's pieces. Punctuation marks are words too, and every word has a piece."""

    pieces: Integers
    bounds: Integers  # word i is pieces[bounds[i] : bounds[i + 1]]
    labels: Integers  # of each word

    def __len__(self) -> int:
        return len(self.labels)


class Window(NamedTuple):
    text: Encoded
    first: int  # words
    end: int
    kept: slice  # the words that this window answers for: those that stand further from its edge than in any other

    @property
    def pieces(self) -> Integers:
        return self.text.pieces[self.text.bounds[self.first] : self.text.bounds[self.end]]


class Batch(NamedTuple):
    # Tensors with a column for each piece.
    pieces: Any
    piece_mask: Any
    word_of_piece: Any
    # Tensors with a column for each word.
    first_pieces: Any
    word_mask: Any
    labels: Any


def windows_of(text: Encoded, size: int, overlap: int = 0) -> Iterator[Window]:
    """Windows of whole words and at most `size` pieces, of about equal length, that share about `overlap` pieces."""
    bounds, first, kept_from = text.bounds, 0, 0
    while kept_from < len(text):
        left = bounds[-1] - bounds[first]
        count = max(1, -(-(left - overlap) // (size - overlap)))
        aim = bounds[first] + overlap + (left - overlap) / count
        fitting = np.searchsorted(bounds, bounds[first] + size, side="right") - 1
        end = int(max(kept_from + 1, min(fitting, np.searchsorted(bounds, aim))))
        following = max(first + 1, int(np.searchsorted(bounds, bounds[end] - overlap)))
        kept_to = end if end == len(text) else max(kept_from + 1, (following + end) // 2)
        yield Window(text, first, end, slice(kept_from, kept_to))
        first, kept_from = following, kept_to


def batch_of(windows: Sequence[Window], marks: tuple[Sequence[int], Sequence[int]], device: Any) -> Batch:
    """`marks` are the pieces that the network expects before and after a text."""
    before, after = (np.array(mark, np.int64) for mark in marks)
    bounds = [window.text.bounds[window.first : window.end + 1].astype(np.int64) for window in windows]
    owners = [np.pad(np.repeat(np.arange(len(b) - 1), np.diff(b)), (len(before), len(after))) for b in bounds]
    return Batch(
        *padded([np.concatenate([before, window.pieces, after]) for window in windows], device),
        padded(owners, device)[0],
        *padded([b[:-1] - b[0] + len(before) for b in bounds], device),
        padded([window.text.labels[window.first : window.end].astype(np.int64) for window in windows], device)[0],
    )
