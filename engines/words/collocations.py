"""The collocates of a query: within a span, or in a grammatical relation."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from engines.arrays import Integers, Reals
from engines.progress import Progress
from engines.words.association import SCORES, ContingencyTable, log_dice
from engines.words.corpus import Scope, load_subcorpus
from engines.words.grammar import RELATIONS, load_grammar
from engines.words.matching import SEARCHING, Matches, SearchQuery, find
from engines.words.results import WordTable

USUAL_SPAN, LONGEST_SPAN = 5, 20
SCORE_NAMES = ("log_dice", *SCORES)


@dataclass(frozen=True)
class Cooccurrence:
    """Where a collocate may stand. With a relation, the span does not count."""

    left: int = USUAL_SPAN
    right: int = USUAL_SPAN
    relation: str = ""
    by_lemma: bool = False


def collocates(
    scope: Scope, query: SearchQuery, cooccurrence: Cooccurrence, fewest: int, stop_words: bool, progress: Progress
) -> WordTable:
    """In alphabetical order.

    The scores compare the query's pairs with all pairs of words that stand so in the scope, so they allow for the span
    and for the ends of sentences. Within a span, logDice takes the two words' own frequencies instead.
    """
    subcorpus = load_subcorpus(scope)
    vocabulary, words = subcorpus.running.vocabulary(cooccurrence.by_lemma), subcorpus.running.index.words
    matches = find(scope, query, progress)
    by_form = np.zeros(len(vocabulary.of_form), np.int64)
    for _, beside in neighbours(scope, matches, cooccurrence, progress):
        by_form += np.bincount(words[beside], minlength=len(by_form))
    together = np.bincount(vocabulary.of_form, by_form, len(vocabulary)).astype(np.int64)
    in_pairs = np.bincount(vocabulary.of_form, _pairs_by_form(scope, cooccurrence), len(vocabulary)).astype(np.int64)
    listed = np.flatnonzero((together >= max(fewest, 1)) & (stop_words | ~vocabulary.is_stop))
    table = ContingencyTable(together[listed], int(together.sum()), in_pairs[listed], max(1, int(in_pairs.sum())))
    overall = subcorpus.counts(vocabulary)[listed]
    one, other = (table.row, table.column) if cooccurrence.relation else (len(matches.firsts), overall)
    columns = {
        "frequency": table.observed,
        "log_dice": log_dice(table.observed, one, other),
        **{name: score(table) for name, score in SCORES.items()},
        "expected": table.expected,
        "corpus_frequency": overall,
    }
    return WordTable(vocabulary.spelt(listed), columns, {"hits": len(matches.firsts), "words": subcorpus.size})


def neighbours(
    scope: Scope, matches: Matches, cooccurrence: Cooccurrence, progress: Progress
) -> Iterator[tuple[Integers, Integers]]:
    """In batches, each match with a word that co-occurs: the match's number, and the word's position."""
    if cooccurrence.relation:
        nodes, beside = load_grammar(scope).pairs(RELATIONS[cooccurrence.relation])
        # Matches are in order of both ends, so the last that begins by a word is the one that may hold it.
        holding = np.searchsorted(matches.firsts, nodes, side="right") - 1
        nodes, beside, holding = nodes[holding >= 0], beside[holding >= 0], holding[holding >= 0]
        firsts, lasts = matches.firsts[holding], matches.lasts[holding]
        leads_out = (nodes <= lasts) & ((beside < firsts) | (beside > lasts))
        yield holding[leads_out], beside[leads_out]
        return
    before, after = load_subcorpus(scope).running.words_around
    for edge, room, span, way in (
        (matches.firsts, before, cooccurrence.left, -1),
        (matches.lasts, after, cooccurrence.right, 1),
    ):
        its_room = room[edge]
        for step in range(1, span + 1):
            progress(SEARCHING, 0, 0)
            reaching = np.flatnonzero(its_room >= step)
            yield reaching, edge[reaching] + way * step


@lru_cache(2)
def _pairs_by_form(scope: Scope, cooccurrence: Cooccurrence) -> Reals:
    """For each form, of how many words it is a collocate."""
    subcorpus = load_subcorpus(scope)
    words, forms = subcorpus.running.index.words, len(subcorpus.running.index.forms)
    if cooccurrence.relation:
        _, beside = load_grammar(scope).pairs(RELATIONS[cooccurrence.relation])
        return np.bincount(words[beside], minlength=forms).astype(float)
    before, after = subcorpus.running.words_around
    # A word is in the left span of those that follow it.
    pairs = np.minimum(after, cooccurrence.left) + np.minimum(before, cooccurrence.right)
    return np.bincount(words, pairs * subcorpus.is_within, forms).astype(float)
