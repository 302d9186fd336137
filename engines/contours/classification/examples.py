"""What every model learns from, and the scaling that each learns from its training texts alone."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from engines.arrays import Flags, Integers, Reals
from engines.contours.classification.folds import assign_folds
from engines.contours.groups import mean_of_defined

# A model is named arrays and nothing else, so that it can be stored, and loading it runs no code.
Weights = Mapping[str, np.ndarray]


@dataclass(frozen=True)
class Examples:
    texts: Sequence[Reals]  # each [rows, measures], NaN where undefined; the rows are windows, or summaries of them
    labels: Integers  # each below `classes`
    bundles: Integers  # texts with the same number are never parted between training and testing
    classes: int

    def __len__(self) -> int:
        return len(self.texts)

    def where(self, chosen: Flags) -> "Examples":
        texts = [self.texts[index] for index in np.flatnonzero(chosen).tolist()]
        return Examples(texts, self.labels[chosen], self.bundles[chosen], self.classes)

    def held_out(self, folds: int, random: np.random.Generator) -> Iterator[Flags]:
        """The texts of each fold. There are no folds if all texts are in one bundle."""
        assigned = assign_folds(self.labels, self.bundles, folds, random)
        return (assigned == fold for fold in np.unique(assigned) if (assigned != fold).any())


def learn_scaling(rows: Reals) -> Weights:
    """A column that is constant or undefined in training gets the factor 0, and so never counts."""
    centre = mean_of_defined(rows)
    deviation = np.sqrt(mean_of_defined(np.square(rows - centre.astype(rows.dtype))))
    varies = deviation > 1e-6 * np.abs(centre) + 1e-12
    return {"centre": np.nan_to_num(centre), "factor": varies / np.where(varies, deviation, 1)}


def scaled(rows: Reals, weights: Weights) -> Reals:
    """Standard scores. What is undefined becomes 0, the mean of the training texts."""
    return np.asarray(np.nan_to_num((rows - weights["centre"]) * weights["factor"]), np.float32)


def softmax(scores: Reals) -> Reals:
    raised = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return np.asarray(raised / raised.sum(axis=-1, keepdims=True))


def log_loss(probabilities: Reals, labels: Integers) -> float:
    """Summed over texts. The floor keeps a class that training lacked from outweighing all else."""
    return float(-np.log(np.maximum(probabilities[np.arange(len(labels)), labels], 1e-6)).sum())
