"""Assigning texts to folds for cross-validation."""

from collections.abc import Iterable, Sequence

import numpy as np

from engines.arrays import Integers


def bundles_sharing(ties: Sequence[Iterable[str]]) -> Integers:
    """A bundle number for each text. Texts that share a tie such as an author, even indirectly, get the same one."""
    parent = list(range(len(ties)))

    def root(text: int) -> int:
        while parent[text] != text:
            parent[text] = parent[parent[text]]
            text = parent[text]
        return text

    first_with: dict[str, int] = {}
    for text, its_ties in enumerate(ties):
        for tie in its_ties:
            parent[root(text)] = root(first_with.setdefault(tie, text))
    return np.unique([root(text) for text in range(len(ties))], return_inverse=True)[1]


def assign_folds(labels: Integers, bundles: Integers, folds: int, random: np.random.Generator) -> Integers:
    """The fold of each text. A bundle stays whole, and each class is spread as evenly as that allows.

    There are fewer folds only if there are fewer bundles.
    """
    bundles = np.unique(bundles, return_inverse=True)[1]
    contents = np.zeros((bundles.max() + 1, labels.max() + 1))
    np.add.at(contents, (bundles, labels), 1)
    shares = contents / np.maximum(contents.sum(axis=0), 1)
    order = random.permutation(len(contents))
    order = order[np.argsort(-contents.sum(axis=1)[order], kind="stable")]
    filled = np.zeros((folds, contents.shape[1]))
    fold_of_bundle = np.zeros(len(contents), int)
    for bundle in order:
        # The fold that has least of this bundle's classes; of equals, the smallest.
        fold = fold_of_bundle[bundle] = np.lexsort((filled.sum(axis=1), filled @ shares[bundle]))[0]
        filled[fold] += contents[bundle]
    return fold_of_bundle[bundles]
