"""Boosted trees: grown by scikit-learn, and then kept and applied as plain arrays."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from engines.arrays import Flags, Integers, Reals

ROWS_AT_ONCE = 256  # so that a step's arrays stay in the processor's cache
BINS, ROWS_FOR_BINS = 63, 20_000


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


@dataclass(frozen=True, eq=False)
class Binned:
    """Rows of quantile numbers. scikit-learn would make them itself, but with weights that takes most of its time."""

    rows: Integers
    edges: Reals  # by feature: bin b holds the values above edge b - 1, up to edge b

    @classmethod
    def of(cls, rows: Reals) -> "Binned":
        edges, bins = np.full((rows.shape[1], BINS), np.inf), np.zeros(rows.shape, np.uint8, order="F")
        sample = np.sort(rows[:: 1 + len(rows) // ROWS_FOR_BINS].T)
        for feature, values in enumerate(sample if len(rows) else ()):
            distinct = np.unique(values).astype(float)
            # The lowest value, often "none", may fill most rows, and so the quantiles are those of the others.
            above = values[values > values[0]]
            tops = distinct[:-1] if len(distinct) <= BINS else above[np.arange(BINS - 2) * len(above) // (BINS - 2)]
            tops = np.unique(np.append(tops, distinct[0]))
            its = (tops + distinct[np.searchsorted(distinct, tops, "right").clip(max=len(distinct) - 1)]) / 2
            edges[feature, : len(its)], bins[:, feature] = its, np.searchsorted(its, rows[:, feature])
        return cls(bins, edges)

    def only(self, kept: Flags) -> "Binned":
        return Binned(self.rows[kept], self.edges)


def fit_trees(binned: Binned, labels: Flags, weights: Reals, boosting: Boosting, seed: int) -> Trees:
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
        max_bins=BINS,
        early_stopping=False,
        random_state=seed,
    ).fit(binned.rows, labels, sample_weight=weights)
    # scikit-learn exposes its trees only through pickle. A test checks these arrays against its own predictions.
    trees = [predictor.nodes for (predictor,) in fitted._predictors]
    sizes = [len(tree) for tree in trees]
    roots, nodes = np.cumsum(sizes) - sizes, np.concatenate(trees)
    children = np.stack([nodes["left"], nodes["right"]], axis=1) + np.repeat(roots, sizes)[:, None]
    children = np.where(nodes["is_leaf"][:, None], np.arange(len(nodes))[:, None], children)
    values = nodes["value"] + fitted._baseline_prediction.item() / len(trees)
    features = nodes["feature_idx"].astype(np.intp)
    thresholds = binned.edges[features, nodes["num_threshold"].astype(int)]
    return Trees(roots, features, thresholds, children.ravel(), values, int(nodes["depth"].max()))
