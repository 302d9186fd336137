"""The hits of a query in the order asked for, and the words around them."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from engines.arrays import Integers
from engines.progress import Progress
from engines.text.document import BLOCK_SEPARATOR, Span
from engines.words.collocations import Cooccurrence, neighbours
from engines.words.corpus import RunningWords, Scope, load_subcorpus
from engines.words.matching import Matches, SearchQuery, find
from engines.words.results import Hits

FURTHEST = 5
# Lines that are alike at the position asked for are sorted by so many further words.
FURTHER_WORDS = 2
MOST_FORMS, FORMS_COUNTED_UP_TO = 12, 20_000
CONTEXT_CHARACTERS = 100


@dataclass(frozen=True)
class Collocate:
    word: str
    cooccurrence: Cooccurrence


@dataclass(frozen=True)
class Arrangement:
    position: int | None = None  # -1 is the word before the match, 0 the match, and None the order of the corpus
    commonest_first: bool = False  # and not alphabetically
    sample: int = 0  # of so many lines, or 0 for all
    seed: int = 0


def search(
    scope: Scope, query: SearchQuery, arrangement: Arrangement, collocate: Collocate | None, progress: Progress
) -> Hits:
    """With a collocate, there is a hit for each time that it co-occurs with the query."""
    subcorpus = load_subcorpus(scope)
    running, places = subcorpus.running, subcorpus.running.places
    matches = find(scope, query, progress)
    beside = np.full(len(matches.firsts), -1)
    if collocate:
        matches, beside = _with_collocate(scope, matches, collocate, progress)
    elif arrangement.position:
        beside = _at(running, matches, arrangement.position)
    shown = np.arange(len(beside), dtype=np.int32)
    if 0 < arrangement.sample < len(shown):
        shown = np.sort(np.random.default_rng(arrangement.seed).choice(shown, arrangement.sample, replace=False))
    if arrangement.position is not None:
        sampled = Matches(matches.firsts[shown], matches.lasts[shown])
        shown = shown[_order(running, sampled, arrangement.position, arrangement.commonest_first)]
    is_old = running.has_telltales.copy()
    is_old[list(scope.dated_old)] = True
    return Hits(
        documents=running.document_at(matches.firsts).astype(np.int32),
        spans=np.column_stack([places.starts[matches.firsts], places.ends[matches.lasts]]),
        beside=np.where(beside[:, None] >= 0, np.column_stack([places.starts[beside], places.ends[beside]]), 0),
        shown=shown,
        forms=_commonest_forms(running, matches),
        sizes=running.sizes,
        has_old_texts=bool(is_old[subcorpus.documents].any()),
    )


def context(text: str, span: Span, characters: int = CONTEXT_CHARACTERS) -> tuple[str, str, str]:
    """What stands before, in and after the span, within its paragraph, and in whole words where there are spaces."""
    start, end = span
    before = text[max(0, start - characters - 1) : start].rpartition(BLOCK_SEPARATOR)[2].replace("\n", " ")
    after = text[end : end + characters + 1].partition(BLOCK_SEPARATOR)[0].replace("\n", " ")
    if len(before) > characters:
        before = before[before.find(" ", 0, characters // 2) + 1 :]
    if len(after) > characters and (cut := after.rfind(" ", characters // 2)) > 0:
        after = after[:cut]
    return before, text[start:end].replace("\n", " "), after


def _with_collocate(
    scope: Scope, matches: Matches, collocate: Collocate, progress: Progress
) -> tuple[Matches, Integers]:
    running = load_subcorpus(scope).running
    vocabulary = running.vocabulary(collocate.cooccurrence.by_lemma)
    is_wanted = np.array([spelling == collocate.word for spelling in vocabulary.spellings], bool)[vocabulary.of_form]
    pairs: list[Integers] = [np.zeros((2, 0), np.int64)]
    for numbers, beside in neighbours(scope, matches, collocate.cooccurrence, progress):
        pairs.append(np.array([numbers, beside])[:, is_wanted[running.index.words[beside]]])
    found = np.concatenate(pairs, axis=1)
    numbers, beside = found[:, np.lexsort(found[::-1])]
    return Matches(matches.firsts[numbers], matches.lasts[numbers]), beside


def _at(running: RunningWords, matches: Matches, position: int) -> Integers:
    """The word so far from each match, or -1 where its paragraph has none."""
    places = matches.lasts + position if position > 0 else matches.firsts + position
    block = running.index.block_of_word[matches.firsts]
    return np.where((running.block_bounds[block] <= places) & (places < running.block_bounds[block + 1]), places, -1)


def _order(running: RunningWords, matches: Matches, position: int, commonest_first: bool) -> Integers:
    way = -1 if position < 0 else 1
    levels = [_at(running, matches, position + way * further) for further in range(FURTHER_WORDS + 1)]
    if position == 0:  # a match of several words is sorted by them
        inner = [matches.firsts + further for further in range(1, FURTHER_WORDS + 1)]
        levels[1:1] = [np.where(places <= matches.lasts, places, -1) for places in inner]
    # Lines that have no word there come last.
    last = len(running.forms)
    keys = [np.where(places >= 0, running.forms.of_form[running.index.words[places]], last) for places in levels]
    if commonest_first:
        keys.insert(0, np.where(keys[0] == last, 0, -np.bincount(keys[0])[keys[0]]))
    return np.lexsort(keys[::-1])


def _commonest_forms(running: RunningWords, matches: Matches) -> list[tuple[str, int]]:
    forms, words = running.forms, running.index.words
    if np.array_equal(matches.firsts, matches.lasts):
        counts = np.bincount(forms.of_form[words[matches.firsts]])
        commonest = np.argsort(-counts, kind="stable")[:MOST_FORMS].tolist()
        return [(forms.spellings[form], int(counts[form])) for form in commonest if counts[form]]
    if len(matches.firsts) > FORMS_COUNTED_UP_TO:
        return []
    spans = zip(matches.firsts.tolist(), matches.lasts.tolist(), strict=True)
    wordings = Counter(" ".join(forms.spelt(forms.of_form[words[first : last + 1]])) for first, last in spans)
    return wordings.most_common(MOST_FORMS)
