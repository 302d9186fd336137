"""The steps of scoring that training and suggesting share, so that both see the same numbers."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import numpy as np

from engines.arrays import Flags, Integers, Reals
from engines.cache import Cache
from engines.keywords.ranker.features import Columns, nested
from engines.keywords.ranker.phrases import Phrases
from engines.keywords.ranker.reading import Words, read_words
from engines.keywords.ranker.tallies import UNSEEN
from engines.keywords.ranker.trees import Trees
from engines.keywords.taggers.phrases import Tagged
from engines.text.document import Document, Span, batches

BATCH_CHARACTERS = 200_000
# A short text counts as this long, since each text of a batch is compared with the whole archive.
LEAST_CHARACTERS = 800
SHORT_LIST = 50
LOWEST = -12.0
REJECTION_PENALTY = 1.0
# With this many keywords to learn from, the trees and the fixed formula weigh the same.
EVEN_TRUST_AT = 40
LEAST_PROBABILITY = 1e-3


def read_in_batches(
    documents: Sequence[Document], pipeline_of: Callable[[Document], Path | None], cache: Cache
) -> Iterator[tuple[Integers, Words]]:
    """The places of some documents of one language, and their words."""
    for language in sorted({document.language for document in documents}):
        places = np.flatnonzero([document.language == language for document in documents])
        sizes = [max(LEAST_CHARACTERS, len(documents[place].text)) for place in places.tolist()]
        for run in batches(sizes, BATCH_CHARACTERS):
            batch = [documents[place] for place in places[run]]
            yield places[run], read_words(batch, [pipeline_of(document) for document in batch], cache)


def ranks(documents: Integers, scores: Reals) -> Integers:
    """Each score's rank within its document, from 0. `documents` is sorted."""
    ranked = np.empty(len(scores), np.intp)
    ranked[np.lexsort((-scores, documents))] = np.arange(len(scores)) - np.searchsorted(documents, documents)
    return ranked


def out_of_fold_odds(members: Sequence[Trees], rows: Reals, folds: Integers, voters: int) -> Reals:
    """Log-odds from the member that never saw the row's document, or for a new one the mean of the first `voters`."""
    odds, is_new = np.zeros(len(rows)), folds == UNSEEN
    for number, trees in enumerate(members):
        its = ~is_new & (folds % len(members) == number)
        odds[its] = trees.log_odds(rows[its])
    odds[is_new] = np.mean([trees.log_odds(rows[is_new]) for trees in members[:voters]], axis=0)
    return odds


def trust_for(keywords: int) -> float:
    return keywords / (keywords + EVEN_TRUST_AT)


def blended_with_prior(odds: Reals, columns: Columns, trust: float) -> Reals:
    """Mixes the trees' odds with the fixed formula's, by `trust`, and penalises rejected phrases directly."""
    formula = columns["prior"] + 2 * np.log1p(columns["chosen"] / (1 + columns["passed over"]))
    against = np.log1p(columns["rejections"] / (1 + columns["uses"]))
    mixed: Reals = trust * odds + (1 - trust) * formula - REJECTION_PENALTY * against
    return mixed


def second_odds(
    rerankers: Sequence[Trees],
    rows: Reals,
    folds: Integers,
    is_short: Flags,
    first_odds: Reals,
    columns: Columns,
    trust: float,
) -> Reals:
    """The rerankers' odds for the short list. The other candidates keep their first odds."""
    reranked = np.zeros(len(rows))
    reranked[is_short] = out_of_fold_odds(rerankers, rows[is_short], folds[is_short], len(rerankers))
    return np.where(is_short, blended_with_prior(reranked, columns, trust), first_odds)


def with_competitors(phrases: Phrases, rows: Reals, first_odds: Reals) -> Reals:
    """Adds features that compare a candidate's first-stage odds with the others', above all those that overlap it."""
    longer, shorter = nested(phrases, first_odds, LOWEST)
    expected = np.bincount(phrases.documents, chance(first_odds))[phrases.documents]
    added = [first_odds, ranks(phrases.documents, first_odds), longer - first_odds, shorter - first_odds, expected]
    return np.hstack([rows, np.stack(added, axis=1)], dtype=np.float32)


def chance(odds: Reals) -> Reals:
    chances: Reals = 1 / (1 + np.exp(-odds))
    return chances


def spans_of(phrases: Phrases, candidate: int) -> list[Span]:
    its = slice(phrases.offsets[candidate], phrases.offsets[candidate] + phrases.counts[candidate])
    starts, ends = phrases.words.starts[phrases.firsts[its]], phrases.words.ends[phrases.lasts[its]]
    return list(zip(starts.tolist(), ends.tolist(), strict=True))


def tagger_evidence(phrases: Phrases, candidates: Integers, odds: Reals, tagged: Tagged) -> Reals:
    """A row for each of these candidates of one document, for the weights that blend a tagger in."""
    rows = []
    for candidate in candidates.tolist():
        spans = spans_of(phrases, candidate)[:5]
        exactly = max(map(tagged.phrase_probability, spans))
        inside = max(tagged.word_probabilities(span).min(initial=1) for span in spans)
        rows.append(
            [odds[candidate], np.log(exactly + LEAST_PROBABILITY), exactly, np.log(inside + LEAST_PROBABILITY), 1]
        )
    return np.array(rows).reshape(-1, 5)
