"""Finding a query among the running words."""

import fnmatch
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from engines.arrays import Flags, Integers
from engines.progress import Progress
from engines.text.keys import lower_case, matching_key
from engines.text.words import is_stop_word, lower_lemma, typed_forms
from engines.words.corpus import RunningWords, Scope, Subcorpus, Vocabulary, load_subcorpus
from engines.words.grammar import CLASS_NUMBERS, load_grammar
from engines.words.lemmas import counted_lemma, shared_forms
from engines.words.query import Match, Phrase, Query, Slot, Word

SEARCHING = "Searching"
# A phrase is followed from this many places at a time, so that `* ... *` stays within memory and can be cancelled.
AT_ONCE = 100_000

# Takes positions, or a slice of them, and says which of those words fit.
Test = Callable[[Integers | slice], Flags]


@dataclass(frozen=True)
class SearchQuery:
    phrases: Query
    old_spellings: bool = False


class Matches(NamedTuple):
    """The positions of each match's first and last word, in the order of the corpus."""

    firsts: Integers
    lasts: Integers


def find(scope: Scope, query: SearchQuery, progress: Progress) -> Matches:
    """Gaps are as short as they can be. Matches may overlap, but one that lies within another does not count."""
    found = [_find_phrase(scope, phrase, query.old_spellings, progress) for phrase in query.phrases]
    if len(found) == 1:
        return found[0]
    firsts, lasts = map(np.concatenate, zip(*found, strict=True))
    order = np.lexsort((-lasts, firsts))
    firsts, lasts = firsts[order], lasts[order]
    goes_further = np.diff(np.maximum.accumulate(lasts), prepend=-1) > 0
    return Matches(firsts[goes_further], lasts[goes_further])


def forms_matching(running: RunningWords, word: Word) -> Flags:
    """Which of the index's forms a word of a query stands for, in each language by that language's rules."""
    matches = np.zeros(len(running.index.forms), bool)
    for language, is_its in running.languages.items():
        if word.match == Match.PATTERN:
            matches[is_its] = _fitting_pattern(running, word.text, language, np.flatnonzero(is_its).tolist())
        elif word.match == Match.LEMMA:
            matches |= is_its & _with_keys(running.lemmas, {matching_key(word.text, language)})
        else:
            typed = typed_forms(word.text, language)
            found = is_its & _with_keys(running.forms, {matching_key(form, language) for form in typed})
            matches |= is_its & _inflected(running, typed, found, language) if word.match == Match.FORMS else found
    return matches


def _inflected(running: RunningWords, typed: set[str], found: Flags, language: str) -> Flags:
    """The forms of the typed word's lemma, and those that have the word itself as their lemma."""
    lemmas = running.lemmas
    # Asking the index, where it has the word, saves loading the dictionary.
    bases = set(lemmas.spelt(lemmas.of_form[found])) or {
        counted_lemma(form, lower_lemma(form, language), language, is_stop_word(form, language)) for form in typed
    }
    shared = {form for base in bases for form in shared_forms(base, language)}
    keys = {matching_key(form, language) for form in bases | typed}
    return found | _with_keys(lemmas, keys) | _with_keys(running.forms, shared)


def _with_keys(vocabulary: Vocabulary, keys: set[str]) -> Flags:
    return np.isin(vocabulary.of_form, [vocabulary.numbers.get(key, -1) for key in keys])


def _fitting_pattern(running: RunningWords, pattern: str, language: str, forms: list[int]) -> list[bool]:
    """By the key, or else as it is spelt, where "ß" is one letter."""
    by_key = re.compile(fnmatch.translate(matching_key(pattern, language))).match
    as_spelt = re.compile(fnmatch.translate(lower_case(pattern, language)), re.IGNORECASE).match
    keys, spellings = running.index.keys, running.index.forms
    return [bool(by_key(keys[form]) or (keys[form] != spellings[form] and as_spelt(spellings[form]))) for form in forms]


def _find_phrase(scope: Scope, phrase: Phrase, old_spellings: bool, progress: Progress) -> Matches:
    subcorpus = load_subcorpus(scope)
    tests = []
    for slot in phrase:
        progress(SEARCHING, 0, 0)
        tests.append(_test_for(scope, subcorpus, slot, old_spellings))
    openings = np.flatnonzero(tests[0](slice(None)) & subcorpus.is_within)
    if len(phrase) == 1 or not len(openings):
        return Matches(openings, openings)
    found = []
    for done in range(0, len(openings), AT_ONCE):
        matches = Matches(openings[done : done + AT_ONCE], openings[done : done + AT_ONCE])
        for slot, test in zip(phrase[1:], tests[1:], strict=True):
            progress(SEARCHING, done, len(openings))
            matches = _extended(matches, slot, test, subcorpus.running.words_around[1])
        is_shortest = np.diff(matches.firsts, prepend=-1) > 0
        found.append((matches.firsts[is_shortest], matches.lasts[is_shortest]))
    firsts, lasts = map(np.concatenate, zip(*found, strict=True))
    # Of "free and free will", `free ... will` matches only the last two words.
    holds_none = np.diff(np.minimum.accumulate(lasts[::-1])[::-1], append=np.iinfo(np.int32).max) > 0
    return Matches(firsts[holds_none], lasts[holds_none])


def _extended(matches: Matches, slot: Slot, test: Test, room_after: Integers) -> Matches:
    """Every way in which the matches go on to this slot within their sentences, sorted and without repeats."""
    room, ways = room_after[matches.lasts], []
    for step in range(slot.gap.fewest + 1, slot.gap.most + 2):
        firsts, lasts = matches.firsts[room >= step], matches.lasts[room >= step] + step
        fits = test(lasts)
        ways.append(firsts[fits] << 32 | lasts[fits])
    packed = np.sort(np.concatenate(ways))
    packed = packed[np.diff(packed, prepend=-1) > 0]
    return Matches(packed >> 32, packed & 0xFFFFFFFF)


def _test_for(scope: Scope, subcorpus: Subcorpus, slot: Slot, old_spellings: bool) -> Test:
    index = subcorpus.running.index
    # The forms that fit, by the word class that they need and by whether they count only in old texts.
    wanted: dict[tuple[str, bool], Flags] = {}
    for word in slot.words:
        found = {False: forms_matching(subcorpus.running, word)}
        if old_spellings and word.match == Match.FORMS:
            found[True] = subcorpus.old_spellings.forms_of(word.text)
        for is_old, forms in found.items():
            wanted[word.word_class, is_old] = forms | wanted.get((word.word_class, is_old), False)

    def test(positions: Integers | slice) -> Flags:
        words = index.words[positions]
        fits = np.zeros(len(words), bool)
        for (word_class, is_old), forms in wanted.items():
            its = forms.take(words)
            if word_class:
                its &= load_grammar(scope).classes[positions] == CLASS_NUMBERS[word_class]
            if is_old:
                its[its] = subcorpus.old_spellings.is_old_block[index.block_of_word[positions][its]]
            fits |= its
        return fits

    return test
