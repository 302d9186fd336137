"""The numerators and denominators of measures, over windows."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from engines.arrays import Integers, Reals
from engines.contours import compression, diversity
from engines.contours.counts import SentenceCounts
from engines.contours.unit_names import UNIT_NAMES, unit_name
from engines.contours.units import MATTR_SPAN
from engines.contours.windows import Windows
from engines.progress import Progress

# These can't be summed over sentences, as repetition across them would be lost.
POOLED_NAMES = {
    "V": "different words",
    "V50": "different words in all samples",
    "N50": "samples of 50 words",
    "VSPAN": "different words in all spans",
    "WSPAN": "words in all spans",
    "V42": "different words expected in a draw",
    "W42": "words drawn",
    "FACTORS": "factors",
    "BYTES": "bytes",
    "DEFLATED": "compressed bytes",
    "DEFLATED_CHAR": "compressed bytes without a tenth of the characters",
    "DEFLATED_W": "compressed bytes without a tenth of the words",
}
TOTAL_NAMES = UNIT_NAMES | POOLED_NAMES
# Compressing this many words takes about a fifth of a second.
DRAFT_WORDS = 1_000_000

Totals = dict[str, Integers | Reals]


@dataclass(frozen=True)
class Pooling:
    seed: int = 0
    # For drawing: where heavily overlapping windows are too many, compress some, and interpolate between them.
    is_draft: bool = False
    span: int = MATTR_SPAN

    def stride(self, counts: SentenceCounts, windows: Windows) -> int:
        """Only every nth window is compressed, with n chosen so that those windows still overlap by four fifths."""
        if not self.is_draft or len(windows) < 2:
            return 1
        step = (windows.firsts[-1] - windows.firsts[0]) / (len(windows) - 1)
        widest = int((windows.ends[0] - windows.firsts[0]) / step / 5)
        return max(1, min(widest, -(-int(windows.sums(counts.lengths).sum()) // DRAFT_WORDS)))


def total_name(unit: str) -> str:
    return POOLED_NAMES.get(unit) or unit_name(unit)


def totals_of(
    counts: SentenceCounts, windows: Windows, wanted: Collection[str], pooling: Pooling, progress: Progress
) -> Totals:
    """The totals of those wanted units that can be counted."""
    totals: Totals = {unit: windows.sums(counts.units[unit]) for unit in wanted if unit in counts.units}
    first_words = np.concatenate([[0], np.cumsum(counts.lengths)])
    words = Windows(first_words[windows.firsts], first_words[windows.ends])
    if "V" in wanted:
        totals["V"] = diversity.different_words(counts.lemmas, words)
    if "V50" in wanted:
        totals["V50"], totals["N50"] = diversity.sampled_words(counts.lemmas, words)
    if "VSPAN" in wanted:
        totals["VSPAN"], spans = diversity.sampled_words(counts.lemmas, words, pooling.span)
        totals["WSPAN"] = spans * pooling.span
    if "V42" in wanted:
        totals["W42"] = np.where(words.ends - words.firsts >= diversity.DRAWN_WORDS, diversity.DRAWN_WORDS, 0)
        totals["V42"] = diversity.expected_words(counts.lemmas, words)
    if "FACTORS" in wanted:
        totals["FACTORS"] = diversity.factors(counts.lemmas, words)
    if "DEFLATED" in wanted:
        streams = {"DEFLATED": compression.intact(counts.spelling)}
        for unit, distort in (
            ("DEFLATED_CHAR", compression.without_characters),
            ("DEFLATED_W", compression.without_words),
        ):
            if unit in wanted:
                streams[unit] = distort(counts.spelling, pooling.seed)
        totals |= _compressed(streams, words, pooling.stride(counts, windows), progress)
    return totals


def _compressed(streams: dict[str, compression.Stream], words: Windows, stride: int, progress: Progress) -> Totals:
    every = np.arange(len(words))
    chosen = every[(every % stride == 0) | (every == len(words) - 1)]
    some = Windows(words.firsts[chosen], words.ends[chosen])
    sizes = {unit: stream.deflated_sizes(some, progress) for unit, stream in streams.items()}
    sizes["BYTES"] = streams["DEFLATED"].sizes(some)
    return {unit: size if stride == 1 else np.interp(every, chosen, size) for unit, size in sizes.items()}
