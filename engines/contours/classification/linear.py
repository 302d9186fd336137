"""Logistic regression, with the strength of its penalty chosen by cross-validation within the training texts."""

import warnings
from collections.abc import Sequence

import numpy as np

from engines.arrays import Integers, Reals
from engines.contours.classification.examples import Examples, Weights, learn_scaling, log_loss, scaled, softmax
from engines.progress import Progress

# scikit-learn's C, from the strongest penalty to the weakest.
LOOSENESS = (0.03, 0.1, 0.3, 1.0, 3.0)
INNER_FOLDS = 4
# The score of a class that no training text has.
NEVER = -30.0


def fit(examples: Examples, seed: int, device: str, progress: Progress) -> Weights:
    rows, labels = flattened(examples.texts), examples.labels
    losses = np.zeros(len(LOOSENESS))
    for fold, held in enumerate(examples.held_out(INNER_FOLDS, np.random.default_rng(seed))):
        for place, looseness in enumerate(LOOSENESS):
            progress("Choosing the penalty", fold + place / len(LOOSENESS), INNER_FOLDS)
            weights = regress(rows[~held], labels[~held], examples.classes, looseness)
            losses[place] += log_loss(softmax(scores(weights, rows[held])), labels[held])
    return regress(rows, labels, examples.classes, LOOSENESS[losses.argmin()])


def predict(weights: Weights, texts: Sequence[Reals], device: str) -> Reals:
    return softmax(scores(weights, flattened(texts)))


def flattened(texts: Sequence[Reals]) -> Reals:
    return np.array([text.ravel() for text in texts])


def regress(rows: Reals, labels: Integers, classes: int, looseness: float) -> Weights:
    scaling = learn_scaling(rows)
    slopes, offsets = logistic(scaled(rows, scaling), labels, classes, looseness)
    return {**scaling, "slopes": slopes, "offsets": offsets}


def logistic(features: Reals, labels: Integers, classes: int, looseness: float) -> tuple[Reals, Reals]:
    """The slopes, as [features, classes], and the offsets."""
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.linear_model import LogisticRegression

    present = np.unique(labels)
    slopes, offsets = np.zeros((features.shape[1], classes)), np.full(classes, NEVER)
    offsets[present] = 0
    if len(present) > 1:
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            fitted = LogisticRegression(C=looseness, max_iter=200, tol=1e-3).fit(features, labels)
        # Of two classes, only the second has coefficients.
        scored = present[-len(fitted.coef_) :]
        slopes[:, scored], offsets[scored] = fitted.coef_.T, fitted.intercept_
    return slopes, offsets


def scores(weights: Weights, rows: Reals) -> Reals:
    return np.asarray(scaled(rows, weights) @ weights["slopes"] + weights["offsets"])
