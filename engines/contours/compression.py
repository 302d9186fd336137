"""Kolmogorov complexity by Deflate, of a text as it is and with a tenth of it deleted (Ehret 2018)."""

import zlib
from typing import NamedTuple

import numpy as np

from engines.arrays import Flags, Integers
from engines.contours.windows import Windows
from engines.progress import Progress

SPACE = ord(" ")
ONE_IN = 10
LEVEL, WITHOUT_HEADER = 6, -15
MEASURING, WINDOWS_A_REPORT = "Measuring", 200


class Stream(NamedTuple):
    """A text in UTF-8, and where in it each word of the intact text starts. The last offset is the end."""

    content: bytes
    offsets: Integers

    def sizes(self, windows: Windows) -> Integers:
        return np.asarray(self.offsets[windows.ends] - self.offsets[windows.firsts])

    def deflated_sizes(self, windows: Windows, progress: Progress) -> Integers:
        bounds = zip(self.offsets[windows.firsts].tolist(), self.offsets[windows.ends].tolist(), strict=True)
        sizes = np.zeros(len(windows), np.int64)
        for index, (start, end) in enumerate(bounds):
            if index % WINDOWS_A_REPORT == WINDOWS_A_REPORT - 1:
                progress(MEASURING, index, len(windows))
            sizes[index] = len(zlib.compress(self.content[start:end], LEVEL, WITHOUT_HEADER))
        return sizes


def intact(spelling: str) -> Stream:
    return _stream(_code_points(spelling), np.ones(len(spelling), bool))


def without_characters(spelling: str, seed: int) -> Stream:
    """Deletes characters but keeps the spaces, so that word forms are damaged and word order is not."""
    points = _code_points(spelling)
    kept, letters = np.ones(len(points), bool), np.flatnonzero(points != SPACE)
    kept[letters] = nine_in_ten(len(letters), seed)
    return _stream(points, kept)


def without_words(spelling: str, seed: int) -> Stream:
    points = _code_points(spelling)
    lengths = np.diff(np.flatnonzero(points == SPACE), prepend=-1)
    return _stream(points, np.repeat(nine_in_ten(len(lengths), seed), lengths))


def nine_in_ten(count: int, seed: int) -> Flags:
    """Drops one of every ten in a row, so that a short window too loses about a tenth, whatever the draw."""
    drawn = np.random.default_rng(seed).integers(ONE_IN, size=count // ONE_IN + 1)
    return np.asarray((np.arange(ONE_IN) != drawn[:, None]).ravel()[:count])


def _code_points(text: str) -> Integers:
    return np.frombuffer(text.encode("utf-32-le"), "<u4")


def _stream(points: Integers, kept: Flags) -> Stream:
    widths = 1 + (points >= 0x80).astype(np.int8) + (points >= 0x800) + (points >= 0x10000)
    offsets = np.concatenate([[0], np.cumsum(widths * kept)[points == SPACE]])
    return Stream(points[kept].tobytes().decode("utf-32-le").encode(), offsets)
