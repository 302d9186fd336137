"""The table of classifiers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from engines.arrays import Reals
from engines.contours.classification import ensemble, gru, linear
from engines.contours.classification.examples import Examples, Weights
from engines.contours.classification.summaries import summarised
from engines.contours.groups import mean_of_defined
from engines.contours.windows import Windowing
from engines.neural.fallback import on_device
from engines.progress import Progress

T = TypeVar("T")

# Raise this when a change alters what a model learns, or how its weights are read.
MODELS_REVISION = 1


@dataclass(frozen=True)
class Model:
    title: str
    description: str
    rows: Callable[..., Reals]  # what it sees of a text, from its sliding contour and its contours at `other_scales`
    fit: Callable[[Examples, int, str, Progress], Weights]
    predict: Callable[[Weights, Sequence[Reals], str], Reals]
    repeats: int  # of the cross-validation, at most, unless the user says
    other_scales: Sequence[Windowing] = ()
    is_neural: bool = False

    def run(self, work: Callable[[str, Progress], T], device: str, progress: Progress) -> T:
        """`work(device, progress)`. Only a network goes to the GPU, or loads torch at all."""
        return on_device(device, work, progress) if self.is_neural else work("cpu", progress)


def _contour(windows: Reals) -> Reals:
    return windows


def _means(windows: Reals) -> Reals:
    return mean_of_defined(windows)[None]


MODELS = {
    "auto": Model(
        "Automatic",
        "Each measure's level, spread and shape, by sentence, by window and over the whole text. Takes seconds",
        summarised,
        ensemble.fit,
        ensemble.predict,
        repeats=10,
        other_scales=(Windowing(1), Windowing(1, scaled=True)),
    ),
    "means": Model(
        "Means only",
        "Logistic regression on each measure's mean: what is possible without contours",
        _means,
        linear.fit,
        linear.predict,
        repeats=10,
    ),
    "gru": Model(
        "The paper's network",
        "A recurrent network (GRU) that reads the whole contour. It needs thousands of texts, and takes minutes",
        _contour,
        gru.fit,
        gru.predict,
        repeats=1,
        is_neural=True,
    ),
    "gru-means": Model(
        "The paper's network on means",
        "The same network, given only each measure's mean",
        _means,
        gru.fit,
        gru.predict,
        repeats=1,
        is_neural=True,
    ),
}
DEFAULT_MODEL = "auto"
