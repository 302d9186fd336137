"""The default classifier: a vote of a linear discriminant and a kernel regression, on summaries of contours.

Both have closed forms and strong penalties, which is what a few hundred texts can support.
"""

from collections.abc import Sequence

import numpy as np

from engines.arrays import Integers, Reals
from engines.contours.classification.examples import Examples, Weights, learn_scaling, scaled, softmax
from engines.contours.classification.linear import NEVER, flattened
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


def fit(examples: Examples, seed: int, device: str, progress: Progress) -> Weights:
    progress("Training", 0, 0)
    rows, labels = flattened(examples.texts), examples.labels
    typical = mean_of_defined(np.abs(rows))
    weights = {"typical": np.where(typical > 0, typical, 1), "emphasis": np.ones(rows.shape[1])}
    weights |= learn_scaling(_compressed(rows, weights))
    weights["emphasis"] = _emphasis(_features(rows, weights), labels) * (weights["factor"] > 0)
    features, members = _features(rows, weights), np.eye(examples.classes)[labels]
    return {**weights, **_discriminant(features, members), **_kernel_regression(features, members, seed)}


def predict(weights: Weights, texts: Sequence[Reals], device: str) -> Reals:
    features = _features(flattened(texts), weights)
    linear = LINEAR_SHARPNESS * features @ weights["slopes"] + weights["offsets"]
    kernel = KERNEL_SHARPNESS * _kernel(features, weights) @ weights["pulls"] + weights["levels"]
    return LINEAR_SHARE * softmax(linear) + (1 - LINEAR_SHARE) * softmax(kernel)


def _compressed(rows: Reals, weights: Weights) -> Reals:
    """Compresses skewed ratios as a logarithm would, but is defined at zero and below."""
    return np.asarray(np.arcsinh(3 * rows / weights["typical"]))


def _features(rows: Reals, weights: Weights) -> Reals:
    standard = np.clip(scaled(_compressed(rows, weights), weights), -FARTHEST, FARTHEST)
    return np.asarray(standard * weights["emphasis"])[:, weights["emphasis"] > 0]


def _emphasis(features: Reals, labels: Integers) -> Reals:
    """Each summary's weight; for a shape, only if it passes an F-test of the classes, with Bonferroni's correction."""
    from scipy.special import fdtrc

    measures, present = features.shape[1] // len(SUMMARIES), np.unique(labels)
    must_differ = np.repeat([summary.must_differ for summary in SUMMARIES], measures)
    within = sum(features[labels == label].var(axis=0) * (labels == label).sum() for label in present)
    between = np.maximum(features.var(axis=0) * len(labels) - within, 0)
    freedoms = max(len(present) - 1, 1), max(len(labels) - len(present), 1)
    chance = fdtrc(*freedoms, between / freedoms[0] / (within / freedoms[1] + 1e-12))
    counts = ~must_differ | (chance < SIGNIFICANCE / must_differ.sum())
    return np.asarray(np.repeat([summary.weight for summary in SUMMARIES], measures) * counts)


def _discriminant(features: Reals, members: Reals) -> Weights:
    (texts, size), counts = features.shape, members.sum(axis=0)
    centres = members.T @ features / np.maximum(counts, 1)[:, None]
    residuals = features - members @ centres
    covariance, shrinkage = residuals.T @ residuals / texts, size / (size + TRUST_IN_A_TEXT * texts)
    sphere = np.eye(size) * (np.trace(covariance) / max(size, 1) + 1e-3)
    slopes = np.linalg.solve((1 - shrinkage) * covariance + shrinkage * sphere, centres.T)
    offsets = LINEAR_SHARPNESS * (np.log(np.maximum(counts, 1)) - (centres.T * slopes).sum(axis=0) / 2)
    return {"slopes": slopes, "offsets": np.where(counts > 0, offsets, -np.inf)}


def _kernel_regression(features: Reals, members: Reals, seed: int) -> Weights:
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
