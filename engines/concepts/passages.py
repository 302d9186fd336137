"""The passages of a corpus as bags of terms, and the keyword heuristic over them."""

import difflib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from engines.arrays import Flags, Integers, Reals, number
from engines.concepts.runs import Runs, runs_of
from engines.text.index import Corpus, CorpusIndex, load_index
from engines.text.keys import matching_key
from engines.text.old_spellings import OldSpellings
from engines.text.words import is_stop_word, lemma_key, stem, typed_forms, typed_words

# BM25's constants: how soon repeats stop counting, and how much a passage's length discounts them.
SATURATION, LENGTH_WEIGHT = 1.2, 0.5


def term(form: str, lemma: str, is_stop: bool) -> str:
    """A word's lemma; but a stop word stays as it is, so that "being" does not find every "is"."""
    return form if is_stop else lemma


def _with_capital(key: str, form: str) -> str:
    """A folded German noun has one: "Macht" is not "macht"."""
    return key.capitalize() if form[0].isupper() else key


@dataclass(frozen=True)
class Mentions:
    """Where a concept's words stand. Each array has an entry for each passage."""

    explicit: Flags  # it holds all the words of one phrase
    kindred: Flags  # the same, or words with their stems: "immortal" for "immortality"
    strength: Reals  # from 0 to below 1
    terms: list[int]
    forms: frozenset[str]
    missing: list[str]  # words that no passage holds
    old_spellings: list[str]  # of the words in old documents, the commonest first, whether they were taken or not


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
        self._passage_of_word = np.repeat(np.arange(len(blocks), dtype=np.int32), self.lengths)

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
        return np.unique(self._term_of_form[self._is_content & (np.diff(self._postings.indptr) > 0)])

    @cached_property
    def _postings(self) -> Any:
        """How often each form stands in each passage: a sparse matrix of passages × forms, by column."""
        from scipy import sparse

        starts = np.concatenate([[0], np.cumsum(self.lengths)]).astype(np.int32)
        shape = len(self), len(self._term_of_form)
        counts = sparse.csr_array((np.ones(len(self._forms), np.float32), self._forms, starts), shape).tocsc()
        counts.sum_duplicates()
        return counts

    @cached_property
    def _is_content(self) -> Flags:
        has_letter = np.array([any(map(str.isalpha, form)) for form in self._index.forms], bool)
        return np.where(self._index.is_stop, False, has_letter)

    @cached_property
    def tf_idf(self) -> Any:
        """A sparse matrix of passages × terms, with rows of unit length. A term of one passage only weighs nothing."""
        from scipy import sparse

        forms = np.flatnonzero(self._is_content).astype(np.int32)
        links = np.ones(len(forms), np.float32), (forms, self._term_of_form[forms])
        matrix = (self._postings @ sparse.csc_array(links, (len(self._is_content), len(self.terms)))).tocsr()
        holders = np.bincount(matrix.indices, minlength=len(self.terms))
        idf = np.where(holders > 1, np.log(len(self) / np.maximum(holders, 1)), 0).astype(np.float32)
        matrix.data = (1 + np.log(matrix.data)) * idf[matrix.indices]
        norms = np.sqrt(matrix.multiply(matrix).sum(axis=1))
        return sparse.diags_array(1 / np.maximum(norms, 1e-9)) @ matrix

    def bags(self, word_classes: Flags | None = None) -> tuple[Integers, Integers]:
        """The term and the passage of each running word that topics are made from."""
        kept = self._is_content[self._forms] & (True if word_classes is None else word_classes)
        return self._term_of_form[self._forms[kept]], self._passage_of_word[kept]

    def mentions(self, phrases: Sequence[str], old: OldSpellings | None = None, takes_old: bool = True) -> Mentions:
        """The keyword heuristic. A passage holds a phrase when it holds all its terms, in any order."""
        explicit, kindred, strength = np.zeros(len(self), bool), np.zeros(len(self), bool), np.zeros(len(self))
        discount = 1 - LENGTH_WEIGHT + LENGTH_WEIGHT * self.lengths / max(1.0, self.lengths.sum() / max(1, len(self)))
        marked: list[int] = []
        missing = []
        old_forms = np.zeros(len(self._term_of_form), bool)
        for words in filter(None, (list(dict.fromkeys(typed_words(phrase))) for phrase in phrases)):
            forms = [self._forms_of(word) for word in words]
            counts = np.array([self._count(is_form) for is_form in forms])
            kin = np.array([self._count(self._kin_of(word)) for word in words])
            for place, word in enumerate(words):
                if old and (is_old_form := old.forms_of(word) & ~forms[place]).any():
                    old_forms |= is_old_form
                    if takes_old:
                        counts[place] += self._count(is_old_form) * old.is_old_block[self._index.block_is_passage]
                        forms[place] |= is_old_form
            explicit |= counts.all(axis=0)
            kindred |= (counts + kin).all(axis=0)
            strength = np.maximum(strength, (counts / (counts + SATURATION * discount)).mean(axis=0))
            marked += self._worth_marking(np.flatnonzero(np.any(forms, axis=0)).tolist())
            missing += [word for word, row in zip(words, counts, strict=True) if not row.any()]
        terms = sorted({int(self._term_of_form[form]) for form in marked if not self._index.is_stop[form]})
        marked_forms = frozenset(self._index.forms[form] for form in marked)
        return Mentions(explicit, kindred, strength, terms, marked_forms, missing, self._commonest_first(old_forms))

    def holding_in_a_row(self, phrases: Sequence[str], old: OldSpellings | None = None) -> Flags:
        holds = np.zeros(len(self), bool)
        for words in filter(None, map(typed_words, phrases)):
            forms = [self._forms_of(word) | (old.forms_of(word) if old else False) for word in words]
            starts = np.flatnonzero(forms[0][self._forms[: max(0, len(self._forms) - len(words) + 1)]])
            for offset, is_form in enumerate(forms[1:], 1):
                starts = starts[is_form[self._forms[starts + offset]]]
            first, last = self._passage_of_word[starts], self._passage_of_word[starts + len(words) - 1]
            holds[first[first == last]] = True
        return holds

    def kindred_forms(self, word: str) -> list[str]:
        return [self._index.forms[form] for form in np.flatnonzero(self._forms_of(word) | self._kin_of(word))]

    def forms_of_terms(self, terms: Sequence[int] | Integers) -> frozenset[str]:
        return frozenset(self._index.forms[form] for form in np.flatnonzero(np.isin(self._term_of_form, terms)))

    def near_spellings(self, word: str) -> list[str]:
        known = [self.terms[term] for term in self.content_terms if abs(len(self.terms[term]) - len(word)) <= 2]
        return difflib.get_close_matches(word.lower(), known, n=3, cutoff=0.75)

    def _commonest_first(self, is_form: Flags) -> list[str]:
        forms = np.flatnonzero(is_form)
        holders = np.diff(self._postings.indptr)[forms]
        return [self._index.forms[form] for form in forms[np.argsort(-holders, kind="stable")][: (holders > 0).sum()]]

    def _count(self, is_form: Flags) -> Reals:
        return np.asarray(self._postings[:, np.flatnonzero(is_form)].sum(axis=1))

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
