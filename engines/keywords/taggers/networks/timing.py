"""How fast a labeller works, from a few real steps on its device."""

import time
from collections.abc import Callable, Sequence
from statistics import fmean, median
from typing import NamedTuple

import numpy as np

from engines.keywords.taggers.curve import LANGUAGE, TAGGING
from engines.keywords.taggers.networks.fitting import Stepper
from engines.keywords.taggers.networks.labeller import Labeller
from engines.keywords.taggers.networks.windows import Encoded
from engines.neural.batches import shuffled_by_length

MOST_STEPS, ENOUGH_SECONDS = 12, 2.0
LABELLED_PIECES = 4_000


class Speed(NamedTuple):
    """The sample's number of windows, and the seconds that each kind of work takes for one window."""

    windows: int
    language: float
    tagging: float
    labelling: float


def speed_of(labeller: Labeller, texts: Sequence[Encoded], check: Callable[[], None]) -> Speed:
    """Times a few training steps, which change the labeller's weights."""
    windows = [window for text in texts for window in labeller.windows(text)]
    lengths = [len(window.pieces) for window in windows]
    batches = shuffled_by_length(lengths, labeller.preset.batch, np.random.default_rng(0))

    def a_window(stage: str) -> float:
        stepper, rates, spent = Stepper(labeller, stage), [], 0.0
        # The first step also allocates and compiles.
        for number, rows in enumerate([batches[0], *batches[:MOST_STEPS]]):
            check()
            started = time.perf_counter()
            float(stepper.step([windows[row] for row in rows], 0.5))
            seconds = time.perf_counter() - started
            if number:
                rates.append(seconds / sum(lengths[row] for row in rows))
                if (spent := spent + seconds) > ENOUGH_SECONDS:
                    break
        return median(rates) * fmean(lengths)

    language, tagging = a_window(LANGUAGE) if labeller.preset.pretraining_epochs else 0.0, a_window(TAGGING)
    sizes = np.cumsum([len(text.pieces) for text in texts])
    last, started = min(len(texts) - 1, int(sizes.searchsorted(LABELLED_PIECES))), time.perf_counter()
    labeller.label(texts[: last + 1], lambda done, total: check())
    return Speed(len(windows), language, tagging, (time.perf_counter() - started) * fmean(lengths) / float(sizes[last]))
