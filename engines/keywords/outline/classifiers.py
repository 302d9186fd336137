"""The paper's two classifiers of single words, trained on as many words outside keywords as in them."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from engines.keywords.outline.features import Feature, Word

# The inverse strength of regularisation, chosen by cross-validation on training papers.
CLASSIFIERS = {"svm": 0.03, "maxent": 0.3}


@dataclass(frozen=True)
class Weights:
    """A linear classifier. One that has learnt nothing scores every word 0."""

    features: Sequence[Sequence[str]] = ()  # each a kind and a value
    weights: Sequence[float] = ()
    bias: float = 0.0

    @cached_property
    def of_feature(self) -> dict[Feature, float]:
        return {Feature(*feature): weight for feature, weight in zip(self.features, self.weights, strict=True)}

    def score(self, word: Word) -> float:
        """Above 0 for a word that it takes to be in a keyword. For maximum entropy, these are the log-odds."""
        return self.bias + sum(self.of_feature.get(feature, 0.0) for feature in word.features)


def balanced(labelled: Sequence[tuple[Word, bool]], seed: int) -> list[tuple[Word, bool]]:
    """All examples of the rarer class, and as many of the other class, drawn at random."""
    rarer, commoner = sorted(([pair for pair in labelled if pair[1] == label] for label in (True, False)), key=len)
    return rarer + random.Random(seed).sample(commoner, len(rarer))


def train(classifier: str, labelled: Sequence[tuple[Word, bool]], seed: int) -> Weights:
    """Learns nothing unless there are words of both classes."""
    import numpy as np
    from scipy import sparse
    from sklearn.linear_model import LogisticRegression
    from sklearn.svm import LinearSVC

    examples = balanced(labelled, seed)
    if not examples:
        return Weights()
    columns: dict[Feature, int] = {}
    cells = [
        (row, columns.setdefault(f, len(columns))) for row, (word, _) in enumerate(examples) for f in word.features
    ]
    matrix = sparse.csr_array((np.ones(len(cells)), tuple(np.array(cells, np.int32).T)))
    learner = LinearSVC if classifier == "svm" else LogisticRegression
    fitted = learner(C=CLASSIFIERS[classifier], max_iter=5_000, random_state=seed)
    fitted.fit(matrix, [label for _, label in examples])
    return Weights(list(columns), fitted.coef_[0].tolist(), float(fitted.intercept_[0]))
