"""Places in a text that a reader looks for: peaks, troughs, the starts of sections, and what was counted."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engines.arrays import Integers, Reals
from engines.contours.windows import Windows
from engines.text.document import Document, Kind, Span

MOST_PEAKS = 20


class Section(NamedTuple):
    first: int  # the index of its first sentence
    title: str
    level: int


class Instance(NamedTuple):
    """One thing that was counted."""

    sentence: int
    spans: Sequence[Span]  # several where another clause interrupts it
    amount: int = 1
    head: Span | None = None


def peaks(values: Reals, windows: Windows) -> list[int]:
    """Windows that are local maxima above the mean, highest first. No two share a sentence."""
    if np.isnan(values).all():
        return []
    padded = np.nan_to_num(np.pad(values, 1, constant_values=np.nan), nan=-np.inf)
    is_open = (values >= padded[:-2]) & (values >= padded[2:]) & (values > np.nanmean(values))
    is_open &= values > np.nanmin(values)  # the mean of equal values may round to less than they are
    found: list[int] = []
    while is_open.any() and len(found) < MOST_PEAKS:
        found.append(best := int(np.where(is_open, values, -np.inf).argmax()))
        is_open &= (windows.ends <= windows.firsts[best]) | (windows.firsts >= windows.ends[best])
    return found


def sections_of(document: Document, spans: Integers) -> list[Section]:
    """`spans` are those of the counted sentences. Headings in a row open one section, at their highest level."""
    sections: dict[int, Section] = {}
    for block, title in zip(document.blocks, document.section_titles(), strict=True):
        if block.kind == Kind.HEADING and (first := int(np.searchsorted(spans[:, 0], block.start))) < len(spans):
            level = min(block.level, sections[first].level) if first in sections else block.level
            sections[first] = Section(first, " ".join(title.split()), level)
    return list(sections.values())
