"""Repeated cross-validation. All that a model learns, its scaling and its settings too, comes from training folds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from engines.arrays import Flags, Integers, Reals
from engines.cache import Cache, digest
from engines.contours.classification import linear
from engines.contours.classification.examples import Examples
from engines.contours.classification.folds import assign_folds
from engines.contours.classification.models import MODELS, Model
from engines.neural.fallback import GPU_FAILED
from engines.progress import Progress

FOLDS = 5


def repeated_folds(examples: Examples, repeats: int, seed: int) -> Integers:
    """The fold of each text, as [repeats, texts]. Every model gets the same folds, so their scores are comparable."""
    randoms = (np.random.default_rng([seed, repeat]) for repeat in range(repeats))
    return np.array([assign_folds(examples.labels, examples.bundles, FOLDS, random) for random in randoms])


def held_out(folds: Integers) -> list[tuple[int, Flags]]:
    """Each fold's repeat, and its texts."""
    return [(repeat, assigned == fold) for repeat, assigned in enumerate(folds) for fold in np.unique(assigned)]


@dataclass(frozen=True)
class TestedFold:
    probabilities: Reals  # [texts, classes]
    reliance: Reals  # [measures], summed over the texts


def cross_validate(
    name: str, examples: Examples, folds: Integers, seed: int, device: str, cache: Cache, key: str, progress: Progress
) -> tuple[Reals, Reals]:
    """An evaluation's probabilities and reliance.

    `key` names the examples, the model and the seed. Each fold is cached, so that a cancelled evaluation resumes.
    """
    model, turns = MODELS[name], held_out(folds)
    probabilities, reliance = np.zeros((*folds.shape, examples.classes)), np.zeros(examples.texts[0].shape[1])

    def report(turn: int, stage: str, done: float, total: float) -> None:
        progress(stage if stage == GPU_FAILED else "Cross-validating", turn, len(turns))

    for turn, (repeat, held) in enumerate(turns):
        make = partial(model.run, partial(_try_fold, model, examples, held, seed), device, partial(report, turn))
        tested = cache.load_or_make(TestedFold, digest(key, np.flatnonzero(held).tolist()), make)
        probabilities[repeat, held] = tested.probabilities
        reliance += tested.reliance
    return probabilities, reliance / folds.size


def _try_fold(model: Model, examples: Examples, held: Flags, seed: int, device: str, progress: Progress) -> TestedFold:
    testing = examples.where(held)
    weights = model.fit(examples.where(~held), seed, device, progress)
    probabilities = model.predict(weights, testing.texts, device)
    right, reliance = (np.arange(len(testing)), testing.labels), np.zeros(testing.texts[0].shape[1])
    for column in range(len(reliance)):
        progress("Weighing the measures", column, len(reliance))
        hidden = [np.where(np.arange(len(reliance)) == column, np.nan, text) for text in testing.texts]
        reliance[column] = (probabilities - model.predict(weights, hidden, device))[right].sum()
    return TestedFold(probabilities, reliance)


def accuracy_of_length(words: Integers, labels: Integers, folds: Integers, progress: Progress) -> float:
    """What a classifier reaches that sees only each text's number of words."""
    rows, right = np.log1p(words)[:, None], 0
    for _, held in held_out(folds):
        weights = linear.regress(rows[~held], labels[~held], int(labels.max()) + 1, looseness=100)
        right += int((linear.scores(weights, rows[held]).argmax(axis=1) == labels[held]).sum())
    return right / folds.size


@dataclass(frozen=True)
class Evaluation:
    model: str
    measures: Sequence[str]
    ids: Sequence[str]
    classes: Sequence[str]
    labels: Integers
    folds: Integers  # [repeats, texts]
    probabilities: Reals  # [repeats, texts, classes], each from a model that never saw that text
    reliance: Reals  # [measures]: how far the probability of the right class falls when the measure is hidden
    length_alone: float  # the accuracy from the number of words
    unavailable: Mapping[str, str]  # by measure, as in Measured
    caveats: Mapping[str, str]

    @property
    def accuracy(self) -> float:
        return float(self._is_right.mean())

    @property
    def fold_accuracies(self) -> Reals:
        return np.array([self._is_right[repeat, held].mean() for repeat, held in held_out(self.folds)])

    @property
    def spread(self) -> float:
        """The standard deviation of the folds' accuracies."""
        return float(self.fold_accuracies.std(ddof=1))

    @property
    def baseline(self) -> float:
        """The accuracy of always naming the largest class."""
        return float(np.bincount(self.labels).max() / len(self.labels))

    @property
    def largest_class(self) -> str:
        return self.classes[int(np.bincount(self.labels).argmax())]

    @property
    def mean_probabilities(self) -> Reals:
        """[texts, classes], averaged over the repeats."""
        return np.asarray(self.probabilities.mean(axis=0))

    @property
    def confusion(self) -> Integers:
        """[actual, predicted]. Each text counts once, by its mean probabilities."""
        counts = np.zeros((len(self.classes),) * 2, int)
        np.add.at(counts, (self.labels, self.mean_probabilities.argmax(axis=1)), 1)
        return counts

    @property
    def _is_right(self) -> Flags:
        return np.asarray(self.probabilities.argmax(axis=2) == self.labels)
