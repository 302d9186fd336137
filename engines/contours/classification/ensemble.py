"""The default classifier: a vote of a discriminant, a kernel regression and a logistic one, on summaries of contours.

All have strong penalties, which is what a few hundred texts can support. The first two add up many weak signs, as
genres give. The third follows the few strong ones, as between neighbouring levels of learners.
"""

from collections.abc import Sequence

import numpy as np

from engines.arrays import Integers, Reals
from engines.contours.classification.examples import Examples, Weights, learn_scaling, scaled, softmax
from engines.contours.classification.linear import NEVER, flattened, logistic
from engines.contours.classification.summaries import SUMMARIES
from engines.contours.groups import mean_of_defined
from engines.progress import Progress

FARTHEST = 4  # standard deviations
SIGNIFICANCE = 0.001
# The covariance is shrunk towards a sphere by features / (features + this × texts).
TRUST_IN_A_TEXT = 8
# The kernel is exp(-NARROWNESS × squared distance / a text's mean squared distance from the centre).
NARROWNESS, RIDGE = 0.2, 0.1
# The kernel is taken to at most this many texts (Nyström), so that a large corpus costs linear time.
LANDMARKS = 1_000
# These put both models' outputs on the scale of log-probabilities.
LINEAR_SHARPNESS, KERNEL_SHARPNESS = 0.5, 6.0
LINEAR_SHARE = 2 / 3
LOOSENESS, LOGISTIC_SHARE = 0.1, 2 / 3
AXIS_RIDGE, AXIS_STRETCH = 100, 8


def fit(examples: Examples, seed: int, device: str, progress: Progress) -> Weights:
    progress("Training", 0, 0)
    rows, labels = flattened(examples.texts), examples.labels
    typical = mean_of_defined(np.abs(rows))
    weights = {"typical": np.where(typical > 0, typical, 1), "emphasis": np.ones(rows.shape[1])}
    weights |= learn_scaling(_compressed(rows, weights))
    weights["emphasis"] = _emphasis(_features(rows, weights), labels) * (weights["factor"] > 0)
    features, members = _features(rows, weights), np.eye(examples.classes)[labels]
    weights |= _discriminant(features, members) | _kernel_regression(features, members, seed)
    # The logistic regression sees the means, and those shapes in which the classes differ.
    is_seen = [summary.of is mean_of_defined or summary.must_differ for summary in SUMMARIES]
    weights["logistic_columns"] = np.flatnonzero(
        np.repeat(is_seen, rows.shape[1] // len(SUMMARIES)) * weights["emphasis"]
    )
    return weights | _logistic_regression(_logistic_features(rows, weights), labels, examples.classes)


def predict(weights: Weights, texts: Sequence[Reals], device: str) -> Reals:
    features = _features(rows := flattened(texts), weights)
    linear = LINEAR_SHARPNESS * features @ weights["slopes"] + weights["offsets"]
    kernel = KERNEL_SHARPNESS * _kernel(features, weights) @ weights["pulls"] + weights["levels"]
    vote = LINEAR_SHARE * softmax(linear) + (1 - LINEAR_SHARE) * softmax(kernel)
    if "logistic_slopes" not in weights:  # trained by release 1
        return vote
    scores = _logistic_features(rows, weights) @ weights["logistic_slopes"] + weights["logistic_offsets"]
    return LOGISTIC_SHARE * softmax(scores) + (1 - LOGISTIC_SHARE) * vote


def _compressed(rows: Reals, weights: Weights) -> Reals:
    """Compresses skewed ratios as a logarithm would, but is defined at zero and below."""
    return np.asarray(np.arcsinh(3 * rows / weights["typical"]))


def _standard(rows: Reals, weights: Weights) -> Reals:
    return np.clip(scaled(_compressed(rows, weights), weights), -FARTHEST, FARTHEST)


def _features(rows: Reals, weights: Weights) -> Reals:
    return np.asarray(_standard(rows, weights) * weights["emphasis"])[:, weights["emphasis"] > 0]


def _logistic_features(rows: Reals, weights: Weights) -> Reals:
    return _standard(rows, weights)[:, weights["logistic_columns"]]


def _separation(features: Reals, labels: Integers) -> Reals:
    """For each feature, the sum of squares between the classes over that within them."""
    within = sum(features[labels == label].var(axis=0) * (labels == label).sum() for label in np.unique(labels))
    return np.asarray(np.maximum(features.var(axis=0) * len(labels) - within, 0) / (within + 1e-12))


def _emphasis(features: Reals, labels: Integers) -> Reals:
    """Each summary's weight; for a shape, only if it passes an F-test of the classes, with Bonferroni's correction."""
    from scipy.special import fdtrc

    measures, present = features.shape[1] // len(SUMMARIES), np.unique(labels)
    must_differ = np.repeat([summary.must_differ for summary in SUMMARIES], measures)
    freedoms = max(len(present) - 1, 1), max(len(labels) - len(present), 1)
    chance = fdtrc(*freedoms, _separation(features, labels) * freedoms[1] / freedoms[0])
    counts = ~must_differ | (chance < SIGNIFICANCE / must_differ.sum())
    return np.asarray(np.repeat([summary.weight for summary in SUMMARIES], measures) * counts)


def _logistic_regression(features: Reals, labels: Integers, classes: int) -> dict[str, Reals]:
    """A feature that parts the classes well is stretched, and so penalised less. So is their main axis."""
    stretch = np.sqrt(np.minimum(_separation(features, labels), 100))
    stretch /= np.sqrt(np.square(stretch).sum() / max(np.count_nonzero(stretch), 1)) or 1
    mapping = np.column_stack([np.diag(stretch), stretch * _main_axis(features * stretch, labels)])
    slopes, offsets = logistic(features @ mapping, labels, classes, LOOSENESS)
    return {"logistic_slopes": mapping @ slopes, "logistic_offsets": offsets}


def _main_axis(features: Reals, labels: Integers) -> Reals:
    """The direction that parts the classes best. Levels lie along it in their order, which need not be told."""
    members, centred = labels[:, None] == np.unique(labels), features - features.mean(axis=0)
    sums = centred.T @ members / np.sqrt(members.sum(axis=0))
    slopes = np.linalg.solve(centred.T @ centred + AXIS_RIDGE * np.eye(features.shape[1]), sums)
    axis = slopes @ np.linalg.eigh(sums.T @ slopes)[1][:, -1]
    return np.asarray(AXIS_STRETCH * axis / ((centred @ axis).std() or 1))


def _discriminant(features: Reals, members: Reals) -> dict[str, Reals]:
    (texts, size), counts = features.shape, members.sum(axis=0)
    centres = members.T @ features / np.maximum(counts, 1)[:, None]
    residuals = features - members @ centres
    covariance, shrinkage = residuals.T @ residuals / texts, size / (size + TRUST_IN_A_TEXT * texts)
    sphere = np.eye(size) * (np.trace(covariance) / max(size, 1) + 1e-3)
    slopes = np.linalg.solve((1 - shrinkage) * covariance + shrinkage * sphere, centres.T)
    offsets = LINEAR_SHARPNESS * (np.log(np.maximum(counts, 1)) - (centres.T * slopes).sum(axis=0) / 2)
    return {"slopes": slopes, "offsets": np.where(counts > 0, offsets, -np.inf)}


def _kernel_regression(features: Reals, members: Reals, seed: int) -> dict[str, Reals]:
    landmarks = features[np.random.default_rng(seed).permutation(len(features))[:LANDMARKS]]
    weights = {"landmarks": landmarks, "reach": np.array([np.square(features).sum(axis=1).mean() / NARROWNESS + 1e-9])}
    values, vectors = np.linalg.eigh(_kernel(landmarks, weights))
    basis = vectors[:, values > 1e-8] / np.sqrt(values[values > 1e-8])
    mapped, shares = _kernel(features, weights) @ basis, members.mean(axis=0)
    pulls = basis @ np.linalg.solve(mapped.T @ mapped + RIDGE * np.eye(basis.shape[1]), mapped.T @ (members - shares))
    return {**weights, "pulls": pulls, "levels": np.where(shares > 0, KERNEL_SHARPNESS * shares, NEVER)}


def _kernel(features: Reals, weights: Weights) -> Reals:
    landmarks = weights["landmarks"]
    squares = np.square(features).sum(axis=1)[:, None] + np.square(landmarks).sum(axis=1) - 2 * features @ landmarks.T
    return np.asarray(np.exp(-squares / weights["reach"]))
