"""The ranker's candidates: runs of words between stop words and punctuation, and known tags in any inflection."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engines.arrays import Flags, Integers, Reals
from engines.keywords.matching import key_of
from engines.keywords.ranker.keys import Keys, joined, look_up, phrase_key
from engines.keywords.ranker.reading import Gap, Words
from engines.text.words import lower_lemma, stem

LONGEST_RUN = 5
LONGEST_TAG = 12
# A phrase that is no known tag, and occurs once after so many words, can't make the list.
OPENING = 300


def tag_key(tag: str, language: str) -> int:
    return phrase_key(key_of(tag, language, stem))


@dataclass(frozen=True, eq=False)
class KnownTags:
    """For stems and then for lemmas: the sorted keys of labels, and the keys of the tags that they stand for."""

    labels: tuple[Keys, Keys]
    tags: tuple[Keys, Keys]
    longest: int

    @classmethod
    def of(cls, labels: Mapping[str, str], language: str) -> "KnownTags":
        by_stem, by_lemma, longest = {}, {}, 0
        # Names come last, so that they win over another tag's label.
        for label, tag in sorted(labels.items(), key=lambda pair: pair[0] == pair[1]):
            if stems := key_of(label, language, stem):
                key = tag_key(tag, language)
                by_stem[phrase_key(stems)] = by_lemma[phrase_key(key_of(label, language, lower_lemma))] = key
                longest = max(longest, len(stems))
        stemmed, lemmatised = (
            np.array(sorted(t.items()), np.uint64).reshape(-1, 2).T.copy() for t in (by_stem, by_lemma)
        )
        return cls((stemmed[0], lemmatised[0]), (stemmed[1], lemmatised[1]), min(longest, LONGEST_TAG))


@dataclass(frozen=True, eq=False)
class Phrases:
    """The candidates, in document order, and their occurrences, grouped by candidate and in text order."""

    words: Words
    keys: Keys
    counts: Integers
    is_run: Flags  # whether it would be a candidate without being a tag
    firsts: Integers  # of each occurrence: its first word, and its last
    lasts: Integers

    @cached_property
    def offsets(self) -> Integers:
        """Each candidate's first occurrence."""
        return np.cumsum(self.counts) - self.counts

    @cached_property
    def documents(self) -> Integers:
        return self.words.documents[self.firsts[self.offsets]]

    @cached_property
    def owners(self) -> Integers:
        """Each occurrence's candidate."""
        return np.repeat(np.arange(len(self.keys)), self.counts)

    def total(self, of_occurrences: Reals | Flags) -> Reals:
        return np.bincount(self.owners, of_occurrences, len(self.keys)).astype(float)

    def mean(self, of_occurrences: Reals | Flags) -> Reals:
        return self.total(of_occurrences) / self.counts

    def most(self, of_occurrences: Reals) -> Reals:
        return np.maximum.reduceat(of_occurrences, self.offsets)

    def only(self, kept: Flags) -> "Phrases":
        places = kept[self.owners]
        return Phrases(
            self.words, self.keys[kept], self.counts[kept], self.is_run[kept], self.firsts[places], self.lasts[places]
        )


def find_phrases(words: Words, known: KnownTags) -> Phrases:
    keys, firsts, lasts, is_run, is_tag = (np.concatenate(c) for c in zip(*_occurrences(words, known), strict=True))
    documents = words.documents[firsts]
    order = np.lexsort((firsts, keys, documents))
    keys, firsts, lasts, documents = keys[order], firsts[order], lasts[order], documents[order]
    is_first = np.ones(len(keys), bool)
    is_first[1:] = (keys[1:] != keys[:-1]) | (documents[1:] != documents[:-1])
    offsets = np.flatnonzero(is_first)
    counts = np.diff(offsets, append=len(keys))
    may_matter = (counts > 1) | (words.positions[firsts[offsets]] < OPENING)
    stands = np.logical_or.reduceat(is_run[order], offsets) & may_matter
    return Phrases(words, keys[offsets], counts, stands, firsts, lasts).only(stands | is_tag[order][offsets])


def _occurrences(words: Words, known: KnownTags) -> list[tuple[Keys, Integers, Integers, Flags, Flags]]:
    """For each length: keys, first words, last words, whether they are runs, and whether they are tags."""
    forms, gaps = words.forms, words.gaps
    is_stop = forms["is_stop"]
    is_bound = (gaps == Gap.HYPHEN) | (np.roll(gaps, -1) == Gap.HYPHEN)
    is_content = ~is_stop | is_bound
    # The tag "IT" is not the word "it", but the tag "C" is the letter.
    is_telling = ~is_stop | (forms["is_capital"] & (gaps < Gap.FULL_STOP))
    follows_initial = (gaps == Gap.FULL_STOP) & np.roll(forms["is_capital"] & (words.ends - words.starts <= 2), 1)

    firsts = np.arange(len(gaps) - 1)
    stems, lemmas = forms["stem"][firsts], forms["lemma"][firsts]
    runs_on = is_content[firsts] & (gaps[firsts] != Gap.HYPHEN)
    has_letters, tells = np.zeros((2, len(firsts)), bool)
    fillers = np.zeros(len(firsts), np.int8)
    found = []
    for length in range(1, max(LONGEST_RUN, known.longest) + 1):
        lasts = firsts + length - 1
        has_letters |= ~forms["is_number"][lasts] & ~is_stop[lasts]
        tells |= is_telling[lasts]
        fillers += np.where(is_content[lasts], 0, np.where(forms["is_link"][lasts], 1, 3)).astype(np.int8)
        is_run = runs_on & has_letters & is_content[lasts] & (gaps[lasts + 1] != Gap.HYPHEN) & (fillers <= 2)
        is_run &= length <= LONGEST_RUN
        keys, is_tag = stems.copy(), np.zeros(len(firsts), bool)
        for reduced, labels, tags in zip((stems, lemmas), known.labels, known.tags, strict=True):
            places, matches = look_up(labels, reduced)
            matches &= tells & ~is_tag
            keys[matches] = tags[places[matches]]
            is_tag |= matches
        kept = is_run | is_tag
        found.append((keys[kept], firsts[kept], lasts[kept], is_run[kept], is_tag[kept]))

        nexts = lasts + 1
        goes_on = (gaps[nexts] < Gap.FULL_STOP) | follows_initial[nexts]
        runs_on &= gaps[nexts] <= Gap.SLASH
        stems, lemmas = joined(stems, forms["stem"][nexts])[goes_on], joined(lemmas, forms["lemma"][nexts])[goes_on]
        firsts, runs_on, fillers = firsts[goes_on], runs_on[goes_on], fillers[goes_on]
        has_letters, tells = has_letters[goes_on], tells[goes_on]
    return found
