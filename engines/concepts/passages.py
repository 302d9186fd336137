"""The passages of a corpus as bags of terms, and the keyword heuristic over them."""

import difflib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from engines.arrays import Flags, Integers, Reals, number
from engines.concepts.positions import Positions, stretch_of, tally
from engines.concepts.runs import Runs, runs_of
from engines.text.commonness import general_frequency
from engines.text.index import Corpus, CorpusIndex, load_index
from engines.text.keys import matching_key
from engines.text.old_spellings import OldSpellings
from engines.text.words import is_stop_word, lemma_key, stem, typed_forms, typed_words

# BM25's constants: how soon repeats stop counting, and how much a passage's length discounts them.
SATURATION, LENGTH_WEIGHT = 1.2, 0.5
# The share of running text from which a word is no misspelling.
A_REAL_WORD = 2e-7


def term(form: str, lemma: str, is_stop: bool) -> str:
    """A word's lemma; but a stop word stays as it is, so that "being" does not find every "is"."""
    return form if is_stop else lemma


def _with_capital(key: str, form: str) -> str:
    """A folded German noun has one: "Macht" is not "macht"."""
    return key.capitalize() if form[0].isupper() else key


def _tf_idf(counts: Any) -> Any:
    """Both are by column. The rows have unit length, and a term of one row only weighs nothing."""
    from scipy import sparse

    holders = np.diff(counts.indptr)
    idf = np.where(holders > 1, np.log(counts.shape[0] / np.maximum(holders, 1)), 0).astype(np.float32)
    weights = (1 + np.log(counts.data)) * np.repeat(idf, holders)
    lengths = np.sqrt(np.bincount(counts.indices, weights**2, counts.shape[0])).astype(np.float32)
    weights /= np.maximum(lengths, 1e-9)[counts.indices]
    return sparse.csc_array((weights, counts.indices, counts.indptr), counts.shape)


@dataclass(frozen=True, eq=False)
class Word:
    """A typed word. The first three arrays have an entry for each of the corpus's forms."""

    typed: str
    forms: Flags
    kin: Flags  # other words with its stem
    old_forms: Flags
    is_in_old_text: Flags | None  # for each passage, if there are old forms: they count only there
    is_stop: bool


@dataclass(frozen=True)
class Mentions:
    """Where a concept's words stand. Each array has an entry for each passage."""

    explicit: Flags  # it holds all the words of one phrase
    kindred: Flags  # the same, or words with their stems: "immortal" for "immortality"
    strength: Reals  # from 0 to below 1
    terms: list[int]
    kindred_terms: list[int]
    forms: frozenset[str]
    spellings: list[list[list[str]]]  # of each word of each phrase
    missing: list[str]  # words that no passage holds


class Passages:
    def __init__(self, index: CorpusIndex) -> None:
        self._index = index
        is_stop = index.is_stop.tolist()
        self._term_numbers, self._term_of_form = number(list(map(term, index.keys, index.lemma_keys, is_stop)))
        first_forms = np.unique(self._term_of_form, return_index=True)[1].tolist()
        self.terms = [term(index.forms[form], index.lemmas[form], is_stop[form]) for form in first_forms]
        self._key_numbers, self._key_of_form = number(list(map(_with_capital, index.keys, index.forms)))
        self._stem_numbers, self._stem_of_form = number(index.stems)
        self._language_numbers, self._language_of_form = number(index.languages)
        blocks = np.flatnonzero(index.block_is_passage)
        self.lengths = index.block_lengths[blocks]
        self.is_table = index.block_is_table[blocks]
        self._forms = index.words[np.repeat(index.block_is_passage, index.block_lengths)]
        self._starts = np.concatenate([[0], np.cumsum(self.lengths)]).astype(np.int32)

    def __len__(self) -> int:
        return len(self.lengths)

    @cached_property
    def runs(self) -> Runs:
        blocks = np.flatnonzero(self._index.block_is_passage)
        documents = self._index.document_of_block[blocks]
        return runs_of(self.lengths, (np.diff(blocks, prepend=-2) == 1) & (np.diff(documents, prepend=-1) == 0))

    @cached_property
    def by_language(self) -> dict[str, Integers]:
        language = np.zeros(len(self), np.int32)
        has_words = self.lengths > 0
        language[has_words] = self._language_of_form[self._forms[np.cumsum(self.lengths)[has_words] - 1]]
        groups = {code: np.flatnonzero(language == place) for code, place in self._language_numbers.items()}
        return {code: members for code, members in groups.items() if len(members)}

    @cached_property
    def content_terms(self) -> Integers:
        """In the order of their first appearance."""
        return np.unique(self._term_of_form[self._is_content & (self._positions.frequencies > 0)])

    @cached_property
    def _positions(self) -> Positions:
        return Positions(self._forms, len(self._term_of_form))

    @cached_property
    def _passage_of_word(self) -> Integers:
        return np.repeat(np.arange(len(self), dtype=np.int32), self.lengths)

    @cached_property
    def _is_content(self) -> Flags:
        has_letter = np.array([any(map(str.isalpha, form)) for form in self._index.forms], bool)
        return np.where(self._index.is_stop, False, has_letter)

    @cached_property
    def run_languages(self) -> Integers:
        languages = np.zeros(len(self), np.int32)
        for place, members in enumerate(self.by_language.values()):
            languages[members] = place
        return languages[self.runs.main_passages]

    @cached_property
    def tf_idf(self) -> Any:
        """A sparse matrix of passages × terms, with rows of unit length."""
        return _tf_idf(self._term_counts(self._starts)).tocsr()

    @cached_property
    def run_counts(self) -> Any:
        """A sparse matrix of runs × terms, by column."""
        return self._term_counts(self.runs.starts)

    @cached_property
    def run_tf_idf_by_term(self) -> Any:
        return _tf_idf(self.run_counts)

    @cached_property
    def run_tf_idf(self) -> Any:
        return self.run_tf_idf_by_term.tocsr()

    def _term_counts(self, starts: Integers) -> Any:
        from scipy import sparse

        kept = np.flatnonzero(self._is_content[self._forms])
        terms, firsts = self._term_of_form[self._forms[kept]], np.searchsorted(kept, starts).astype(np.int32)
        shape = len(starts) - 1, len(self.terms)
        counts = sparse.csr_array((np.ones(len(terms), np.float32), terms, firsts), shape).tocsc()
        counts.sum_duplicates()
        return counts

    def terms_of(self, forms: Integers) -> Integers:
        return self._term_of_form[forms]

    def running_words(self) -> tuple[Integers, Integers, Flags]:
        """Each running word's form and passage, and for each form whether it is no stop word."""
        return self._forms, self._passage_of_word, self._is_content

    def bags(self, word_classes: Flags | None = None) -> tuple[Integers, Integers]:
        """The term and the passage of each running word that topics are made from."""
        kept = self._is_content[self._forms] & (True if word_classes is None else word_classes)
        return self._term_of_form[self._forms[kept]], self._passage_of_word[kept]

    def words_of(self, phrase: str, old: OldSpellings | None = None) -> list[Word]:
        """With their old spellings, if these are given. A word that is repeated is the same object each time."""
        typed = typed_words(phrase)
        words = {word: self._word(word, old) for word in typed}
        return [words[word] for word in typed]

    def _word(self, typed: str, old: OldSpellings | None) -> Word:
        forms = self._forms_of(typed)
        old_forms = old.forms_of(typed) & ~forms if old else np.zeros(len(forms), bool)
        in_old = old.is_old_block[self._index.block_is_passage] if old and old_forms.any() else None
        is_stop = bool(forms.any() and self._index.is_stop[forms].all())
        return Word(typed, forms, self._kin_of(typed) & ~forms & ~old_forms, old_forms, in_old, is_stop)

    def places_of(self, word: Word) -> Integers:
        """Its places among the running words, in order."""
        places = self._positions.of(word.forms)
        if word.is_in_old_text is None:
            return places
        old = self._positions.of(word.old_forms)
        return np.sort(np.concatenate([places, old[word.is_in_old_text[stretch_of(old, self._starts)]]]))

    def places_of_kin(self, word: Word) -> Integers:
        return self._positions.of(word.kin)

    def mentions(self, phrases: Sequence[Sequence[Word]]) -> Mentions:
        """The keyword heuristic. A passage holds a phrase when it holds all its terms, in any order."""
        explicit, kindred, strength = np.zeros(len(self), bool), np.zeros(len(self), bool), np.zeros(len(self))
        usual_length = max(1.0, len(self._forms) / max(1, len(self)))
        marked: list[int] = []
        missing, spellings = [], []
        for words in filter(None, phrases):
            counts = np.array([tally(self.places_of(word), self._starts) for word in words])
            explicit |= counts.all(axis=0)
            kindred |= (counts + [tally(self.places_of_kin(word), self._starts) for word in words]).all(axis=0)
            holders = np.flatnonzero(counts.any(axis=0))
            held, discount = counts[:, holders], 1 - LENGTH_WEIGHT * (1 - self.lengths[holders] / usual_length)
            strength[holders] = np.maximum(strength[holders], (held / (held + SATURATION * discount)).mean(axis=0))
            forms = [word.forms | word.old_forms for word in words]
            marked += self._worth_marking(np.flatnonzero(np.any(forms, axis=0)).tolist())
            missing += [word.typed for word, row in zip(words, counts, strict=True) if not row.any()]
            spellings.append([self.spelt(is_form) for is_form in forms])
        terms = sorted({int(self._term_of_form[form]) for form in marked if not self._index.is_stop[form]})
        kin = [int(one) for words in phrases if len(words) == 1 for one in self._term_of_form[words[0].kin]]
        marked_forms = frozenset(self._index.forms[form] for form in marked)
        return Mentions(explicit, kindred, strength, terms, kin, marked_forms, spellings, missing)

    def old_spellings(self, phrases: Sequence[str], old: OldSpellings) -> list[str]:
        """Those of the phrases' words that the corpus has, the commonest first."""
        is_form = np.zeros(len(self._term_of_form), bool)
        for word in (word for phrase in phrases for word in typed_words(phrase)):
            if (is_old_form := old.forms_of(word)).any():
                is_form |= is_old_form & ~self._forms_of(word)
        return self._commonest_first(is_form)

    def holding_in_a_row(self, phrases: Sequence[str], old: OldSpellings | None = None, exactly: bool = False) -> Flags:
        """`exactly` asks for the very forms that were typed, and not their inflections."""
        holds = np.zeros(len(self), bool)
        forms_of = self._same_forms if exactly else self._forms_of
        for words in filter(None, map(typed_words, phrases)):
            forms = [forms_of(word) | (old.forms_of(word) if old else False) for word in words]
            holds[stretch_of(self.in_a_row(forms), self._starts)] = True
        return holds

    def in_a_row(self, forms: Sequence[Flags]) -> Integers:
        """The places where one of the first forms is followed by one of the second, and so on, within a passage."""
        rarest = int(np.argmin([self._positions.frequencies[is_form].sum() for is_form in forms]))
        starts = self._positions.of(forms[rarest]) - rarest
        starts = starts[(starts >= 0) & (starts + len(forms) <= len(self._forms))]
        for offset, is_form in enumerate(forms):
            starts = starts[is_form[self._forms[starts + offset]]]
        is_within: Flags = stretch_of(starts, self._starts) == stretch_of(starts + len(forms) - 1, self._starts)
        return starts[is_within]

    def spelt(self, is_form: Flags) -> list[str]:
        return [self._index.forms[form] for form in np.flatnonzero(is_form)]

    def commonest_form(self, term: int) -> str:
        return self._commonest_first(self._term_of_form == term)[0]

    def kindred_forms(self, word: str) -> list[str]:
        return [self._index.forms[form] for form in np.flatnonzero(self._forms_of(word) | self._kin_of(word))]

    def forms_of_terms(self, terms: Sequence[int] | Integers) -> frozenset[str]:
        return frozenset(self.spelt(np.isin(self._term_of_form, terms) & self._is_content))

    def near_spellings(self, word: str) -> list[str]:
        """None for a word that is spelt rightly: a term that the corpus doesn't use is no typo."""
        if any(general_frequency(word, language) >= A_REAL_WORD for language in self._language_numbers):
            return []
        known = [self.terms[term] for term in self.content_terms if abs(len(self.terms[term]) - len(word)) <= 2]
        return difflib.get_close_matches(word.lower(), known, n=3, cutoff=0.82)

    def _commonest_first(self, is_form: Flags) -> list[str]:
        forms = np.flatnonzero(is_form)
        counts = self._positions.frequencies[forms]
        return [self._index.forms[form] for form in forms[np.argsort(-counts, kind="stable")][: (counts > 0).sum()]]

    def _forms_of(self, word: str) -> Flags:
        """Which of the corpus's forms share the word's term, each in its own language."""
        matches = np.zeros(len(self._term_of_form), bool)
        for language, place in self._language_numbers.items():
            in_language = self._language_of_form == place
            for form in typed_forms(word, language):
                key = matching_key(form, language)
                its_term = term(key, lemma_key(form, language), is_stop_word(form, language))
                # The dictionary may know the word only as the corpus spells it.
                is_same = (self._key_of_form == self._key_numbers.get(_with_capital(key, form), -1)) & in_language
                wanted = [self._term_numbers.get(its_term, -1), *self._term_of_form[is_same].tolist()]
                matches |= np.isin(self._term_of_form, wanted) & in_language
        return matches

    def _same_forms(self, word: str) -> Flags:
        keys = {
            _with_capital(matching_key(form, language), form)
            for language in self._language_numbers
            for form in typed_forms(word, language)
        }
        return np.isin(self._key_of_form, [self._key_numbers.get(key, -1) for key in keys])

    def _kin_of(self, word: str) -> Flags:
        matches = np.zeros(len(self._stem_of_form), bool)
        for language, place in self._language_numbers.items():
            wanted = [self._stem_numbers.get(stem(form, language), -1) for form in typed_forms(word, language)]
            matches |= np.isin(self._stem_of_form, wanted) & (self._language_of_form == place)
        return matches & ~self._index.is_stop

    def _worth_marking(self, forms: list[int]) -> list[int]:
        """Whether to mark the word: yes for the "will" of "free will", no for the "of" of "state of nature"."""
        if self._index.is_stop[forms].all():
            return forms
        return [form for form in forms if not self._index.is_stop[form] or len(self._index.forms[form]) > 3]


@lru_cache(1)
def load_passages(corpus: Corpus) -> Passages:
    return Passages(load_index(corpus))


@lru_cache(1)
def load_old_spellings(corpus: Corpus, dated: tuple[int, ...]) -> OldSpellings:
    return OldSpellings(load_index(corpus), dated)
