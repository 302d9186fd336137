"""Boosted trees: grown by scikit-learn, and then kept and applied as plain arrays."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from engines.arrays import Flags, Integers, Reals

ROWS_AT_ONCE = 256  # so that a step's arrays stay in the processor's cache


class Boosting(NamedTuple):
    trees: int
    depth: int
    learning_rate: float
    feature_share: float
    least_leaf: int = 20
    shrinkage: float = 5.0


@dataclass(frozen=True, eq=False)
class Trees:
    """The nodes of all trees. A leaf is its own two children."""

    roots: Integers
    features: Integers
    thresholds: Reals
    children: Integers  # at 2 × node where the feature is at most the threshold, and the other one after it
    values: Reals  # a row's log-odds are the sum of its leaves'
    depth: int

    def log_odds(self, rows: Reals) -> Reals:
        sums = np.zeros(len(rows))
        for start in range(0, len(rows), ROWS_AT_ONCE):
            part = rows[start : start + ROWS_AT_ONCE]
            cells, row_starts = part.ravel(), np.arange(len(part))[:, None] * part.shape[1]
            nodes = np.tile(self.roots, (len(part), 1))
            for _ in range(self.depth):
                goes_right = cells.take(row_starts + self.features.take(nodes)) > self.thresholds.take(nodes)
                nodes = self.children.take(2 * nodes + goes_right)
            sums[start : start + len(part)] = self.values.take(nodes).sum(axis=1)
        return sums


def fit_trees(rows: Reals, labels: Flags, weights: Reals, boosting: Boosting, seed: int) -> Trees:
    """With labels of one kind only there is nothing to learn, and the result is one leaf of 0."""
    from sklearn.ensemble import HistGradientBoostingClassifier

    if labels.all() or not labels.any():
        zero = np.zeros(1, np.intp)
        return Trees(zero, zero, np.zeros(1), np.zeros(2, np.intp), np.zeros(1), 0)
    fitted = HistGradientBoostingClassifier(
        max_iter=boosting.trees,
        max_depth=boosting.depth,
        max_leaf_nodes=24,
        learning_rate=boosting.learning_rate,
        max_features=boosting.feature_share,
        min_samples_leaf=boosting.least_leaf,
        l2_regularization=boosting.shrinkage,
        max_bins=63,
        early_stopping=False,
        random_state=seed,
    ).fit(rows, labels, sample_weight=weights)
    # scikit-learn exposes its trees only through pickle. A test checks these arrays against its own predictions.
    trees = [predictor.nodes for (predictor,) in fitted._predictors]
    sizes = [len(tree) for tree in trees]
    roots, nodes = np.cumsum(sizes) - sizes, np.concatenate(trees)
    children = np.stack([nodes["left"], nodes["right"]], axis=1) + np.repeat(roots, sizes)[:, None]
    children = np.where(nodes["is_leaf"][:, None], np.arange(len(nodes))[:, None], children)
    values = nodes["value"] + fitted._baseline_prediction.item() / len(trees)
    features = nodes["feature_idx"].astype(np.intp)
    return Trees(roots, features, nodes["num_threshold"].copy(), children.ravel(), values, int(nodes["depth"].max()))
