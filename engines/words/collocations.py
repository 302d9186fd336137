"""The words that keep a query company: within a span, or in a grammatical relation."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from engines.arrays import Integers, Reals
from engines.progress import Progress
from engines.words.association import SCORES, Table, log_dice
from engines.words.corpus import Scope, load_part
from engines.words.grammar import RELATIONS, load_grammar
from engines.words.matching import SEARCHING, Matches, Sought, find
from engines.words.results import WordTable

USUAL_SPAN, LONGEST_SPAN = 5, 20
SCORE_NAMES = ("log_dice", *SCORES)


@dataclass(frozen=True)
class Company:
    """Where a collocate may stand. With a relation, the span does not count."""

    left: int = USUAL_SPAN
    right: int = USUAL_SPAN
    relation: str = ""
    by_lemma: bool = False


def collocates(
    scope: Scope, sought: Sought, company: Company, fewest: int, stop_words: bool, progress: Progress
) -> WordTable:
    """In alphabetical order.

    The scores compare the query's pairs with all pairs of words that stand so in the scope, so they allow for the span
    and for the ends of sentences. Within a span, logDice takes the two words' own frequencies instead.
    """
    part = load_part(scope)
    vocabulary, words = part.running.vocabulary(company.by_lemma), part.running.index.words
    matches = find(scope, sought, progress)
    by_form = np.zeros(len(vocabulary.of_form), np.int64)
    for _, beside in neighbours(scope, matches, company, progress):
        by_form += np.bincount(words[beside], minlength=len(by_form))
    together = np.bincount(vocabulary.of_form, by_form, len(vocabulary)).astype(np.int64)
    in_pairs = np.bincount(vocabulary.of_form, _pairs_by_form(scope, company), len(vocabulary)).astype(np.int64)
    listed = np.flatnonzero((together >= max(fewest, 1)) & (stop_words | ~vocabulary.is_stop))
    table = Table(together[listed], int(together.sum()), in_pairs[listed], max(1, int(in_pairs.sum())))
    overall = part.counts(vocabulary)[listed]
    one, other = (table.row, table.column) if company.relation else (len(matches.firsts), overall)
    columns = {
        "frequency": table.observed,
        "log_dice": log_dice(table.observed, one, other),
        **{name: score(table) for name, score in SCORES.items()},
        "expected": table.expected,
        "corpus_frequency": overall,
    }
    return WordTable(vocabulary.spelt(listed), columns, {"hits": len(matches.firsts), "words": part.size})


def neighbours(
    scope: Scope, matches: Matches, company: Company, progress: Progress
) -> Iterator[tuple[Integers, Integers]]:
    """In batches, each pair of a match and a word in its company: the match's number, and the word's position."""
    if company.relation:
        nodes, beside = load_grammar(scope).pairs(RELATIONS[company.relation])
        # Matches are in order of both ends, so the last that begins by a word is the one that may hold it.
        holding = np.searchsorted(matches.firsts, nodes, side="right") - 1
        nodes, beside, holding = nodes[holding >= 0], beside[holding >= 0], holding[holding >= 0]
        firsts, lasts = matches.firsts[holding], matches.lasts[holding]
        leads_out = (nodes <= lasts) & ((beside < firsts) | (beside > lasts))
        yield holding[leads_out], beside[leads_out]
        return
    before, after = load_part(scope).running.room
    for edge, room, span, way in (matches.firsts, before, company.left, -1), (matches.lasts, after, company.right, 1):
        its_room = room[edge]
        for step in range(1, span + 1):
            progress(SEARCHING, 0, 0)
            reaching = np.flatnonzero(its_room >= step)
            yield reaching, edge[reaching] + way * step


@lru_cache(2)
def _pairs_by_form(scope: Scope, company: Company) -> Reals:
    """For each form, of how many words it is a collocate."""
    part = load_part(scope)
    words, forms = part.running.index.words, len(part.running.index.forms)
    if company.relation:
        _, beside = load_grammar(scope).pairs(RELATIONS[company.relation])
        return np.bincount(words[beside], minlength=forms).astype(float)
    before, after = part.running.room
    # A word is in the left span of those that follow it.
    pairs = np.minimum(after, company.left) + np.minimum(before, company.right)
    return np.bincount(words, pairs * part.is_within, forms).astype(float)
