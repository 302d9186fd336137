"""The ranker's candidates: runs of words between stop words and punctuation, and known tags in any inflection."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from engines.arrays import Flags, Integers, Reals
from engines.keywords.labels import Labels
from engines.keywords.matching import key_of
from engines.keywords.ranker.keys import Keys, joined, look_up, phrase_key
from engines.keywords.ranker.reading import Gap, Words
from engines.text.words import REMEMBERED_WORDS, lemma_key, stem

LONGEST_RUN = 5
LONGEST_TAG = 12
# A phrase that is no known tag, and occurs once after so many words, can't make the list.
OPENING = 300


@lru_cache(REMEMBERED_WORDS)
def tag_key(tag: str, language: str) -> int:
    return phrase_key(key_of(tag, language, stem))


@dataclass(frozen=True, eq=False)
class KnownTags:
    """For stems and then for lemmas: the sorted keys of labels, and the keys of the tags that they stand for."""

    labels: tuple[Keys, Keys]
    tags: tuple[Keys, Keys]
    longest: int
    spellings: Mapping[int, Sequence[tuple[str, str]]]  # by a tag's key: labels and their tags, the most used first
    written: Labels

    @classmethod
    def of(cls, labels: Mapping[str, str], language: str) -> "KnownTags":
        by_stem, by_lemma, longest = {}, {}, 0
        spellings: dict[int, list[tuple[str, str]]] = defaultdict(list)
        # Names come last, so that they win over another tag's label.
        for label, tag in sorted(labels.items(), key=lambda pair: pair[0] == pair[1]):
            if stems := key_of(label, language, stem):
                key = tag_key(tag, language)
                by_stem[phrase_key(stems)] = by_lemma[phrase_key(key_of(label, language, lemma_key))] = key
                longest = max(longest, len(stems))
                spellings[key].insert(0, (label, tag))
        stemmed, lemmatised = (
            np.array(sorted(t.items()), np.uint64).reshape(-1, 2).T.copy() for t in (by_stem, by_lemma)
        )
        label_keys, tag_keys = (stemmed[0], lemmatised[0]), (stemmed[1], lemmatised[1])
        return cls(label_keys, tag_keys, min(longest, LONGEST_TAG), spellings, Labels(labels.keys(), language))

    def tag_written(self, key: int, words: Sequence[str]) -> str | None:
        """Of the tags with this key, the one that these words are a form of. "government" is none of "Governance"."""
        return next((tag for label, tag in self.spellings[key] if self.written.is_written(label, words)), None)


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


def find_phrases(words: Words, known: KnownTags, parts_relatives: bool = False) -> Phrases:
    """`parts_relatives` is off in training, where the parting would give away which tags a document has."""
    found = _occurrences(words, known, parts_relatives)
    keys, firsts, lasts, is_run, is_tag = (np.concatenate(c) for c in zip(*found, strict=True))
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


def _relatives(words: Words, known: KnownTags, keys: Keys, firsts: Integers, length: int, tags: Integers) -> Integers:
    """Those of the runs with a tag's stems or lemmas that are no form of it. Each spelling is looked at once."""
    spellings = joined(*(words.spellings[firsts[tags] + step] for step in range(length)))
    _, examples, which = np.unique(spellings, return_index=True, return_inverse=True)
    is_relative = [
        known.tag_written(key, words.written[first : first + length]) is None
        for key, first in zip(keys[tags[examples]].tolist(), firsts[tags[examples]].tolist(), strict=True)
    ]
    return np.compress(np.array(is_relative, bool)[which], tags)


def _occurrences(
    words: Words, known: KnownTags, parts_relatives: bool
) -> list[tuple[Keys, Integers, Integers, Flags, Flags]]:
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
        if parts_relatives:
            relatives = _relatives(words, known, keys, firsts, length, np.flatnonzero(is_tag))
            # Under a key of their own, they share nothing of the tag's record.
            keys[relatives], is_tag[relatives] = joined(stems[relatives], stems[relatives]), False
        kept = is_run | is_tag
        found.append((keys[kept], firsts[kept], lasts[kept], is_run[kept], is_tag[kept]))

        nexts = lasts + 1
        goes_on = (gaps[nexts] < Gap.FULL_STOP) | follows_initial[nexts]
        runs_on &= gaps[nexts] <= Gap.SLASH
        stems, lemmas = joined(stems, forms["stem"][nexts])[goes_on], joined(lemmas, forms["lemma"][nexts])[goes_on]
        firsts, runs_on, fillers = firsts[goes_on], runs_on[goes_on], fillers[goes_on]
        has_letters, tells = has_letters[goes_on], tells[goes_on]
    return found
