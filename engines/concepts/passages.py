"""The passages of a corpus as bags of terms, and the keyword heuristic over them."""

import difflib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from engines.arrays import Flags, Integers, Reals, number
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
    """With rows of unit length. A term of one row only weighs nothing."""
    from scipy import sparse

    holders = np.bincount(counts.indices, minlength=counts.shape[1])
    idf = np.where(holders > 1, np.log(counts.shape[0] / np.maximum(holders, 1)), 0).astype(np.float32)
    matrix = sparse.csr_array(
        ((1 + np.log(counts.data)) * idf[counts.indices], counts.indices, counts.indptr), counts.shape
    )
    return sparse.diags_array(1 / np.maximum(np.sqrt(matrix.multiply(matrix).sum(axis=1)), 1e-9)) @ matrix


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
    def run_languages(self) -> Integers:
        languages = np.zeros(len(self), np.int32)
        for place, members in enumerate(self.by_language.values()):
            languages[members] = place
        return languages[self.runs.main_passages]

    @cached_property
    def tf_idf(self) -> Any:
        """A sparse matrix of passages × terms, with rows of unit length."""
        return _tf_idf(self._term_counts(self._passage_of_word, len(self)))

    @cached_property
    def run_counts(self) -> Any:
        """A sparse matrix of runs × terms, by column."""
        return self._term_counts(self.runs.of_word, len(self.runs)).tocsc()

    @cached_property
    def run_tf_idf(self) -> Any:
        return _tf_idf(self.run_counts.tocsr())

    def _term_counts(self, owner_of_word: Integers, owners: int) -> Any:
        from scipy import sparse

        kept = self._is_content[self._forms]
        starts = np.concatenate([[0], np.cumsum(np.bincount(owner_of_word[kept], minlength=owners))]).astype(np.int32)
        terms = self._term_of_form[self._forms[kept]]
        counts = sparse.csr_array((np.ones(len(terms), np.float32), terms, starts), (owners, len(self.terms)))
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
        """Each of them once, with its old spellings if these are given."""
        return [self._word(word, old) for word in dict.fromkeys(typed_words(phrase))]

    def _word(self, typed: str, old: OldSpellings | None) -> Word:
        forms = self._forms_of(typed)
        old_forms = old.forms_of(typed) & ~forms if old else np.zeros(len(forms), bool)
        in_old = old.is_old_block[self._index.block_is_passage] if old and old_forms.any() else None
        is_stop = bool(forms.any() and self._index.is_stop[forms].all())
        return Word(typed, forms, self._kin_of(typed) & ~forms & ~old_forms, old_forms, in_old, is_stop)

    def places_of(self, words: Sequence[Word]) -> list[tuple[Integers, Flags]]:
        """For each word, its places among the running words, and which of those only share its stem."""
        wanted = np.any([word.forms | word.kin | word.old_forms for word in words], axis=0)
        positions = np.flatnonzero(wanted[self._forms])
        forms, found = self._forms[positions], []
        for word in words:
            is_here = (word.forms | word.kin)[forms]
            if word.is_in_old_text is not None:
                is_here |= word.old_forms[forms] & word.is_in_old_text[self._passage_of_word[positions]]
            found.append((positions[is_here], word.kin[forms[is_here]]))
        return found

    def mentions(self, phrases: Sequence[Sequence[Word]]) -> Mentions:
        """The keyword heuristic. A passage holds a phrase when it holds all its terms, in any order."""
        explicit, kindred, strength = np.zeros(len(self), bool), np.zeros(len(self), bool), np.zeros(len(self))
        discount = 1 - LENGTH_WEIGHT + LENGTH_WEIGHT * self.lengths / max(1.0, self.lengths.sum() / max(1, len(self)))
        marked: list[int] = []
        missing, spellings = [], []
        for words in filter(None, phrases):
            counts = np.array([self._count(word.forms) for word in words])
            for row, word in zip(counts, words, strict=True):
                if word.is_in_old_text is not None:
                    row += self._count(word.old_forms) * word.is_in_old_text
            explicit |= counts.all(axis=0)
            kindred |= (counts + np.array([self._count(word.kin) for word in words])).all(axis=0)
            strength = np.maximum(strength, (counts / (counts + SATURATION * discount)).mean(axis=0))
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
            starts = np.flatnonzero(forms[0][self._forms[: max(0, len(self._forms) - len(words) + 1)]])
            for offset, is_form in enumerate(forms[1:], 1):
                starts = starts[is_form[self._forms[starts + offset]]]
            first, last = self._passage_of_word[starts], self._passage_of_word[starts + len(words) - 1]
            holds[first[first == last]] = True
        return holds

    def spelt(self, is_form: Flags) -> list[str]:
        return [self._index.forms[form] for form in np.flatnonzero(is_form)]

    def commonest_form(self, term: int) -> str:
        return self._commonest_first(self._term_of_form == term)[0]

    def kindred_forms(self, word: str) -> list[str]:
        return [self._index.forms[form] for form in np.flatnonzero(self._forms_of(word) | self._kin_of(word))]

    def forms_of_terms(self, terms: Sequence[int] | Integers) -> frozenset[str]:
        return frozenset(self._index.forms[form] for form in np.flatnonzero(np.isin(self._term_of_form, terms)))

    def near_spellings(self, word: str) -> list[str]:
        """None for a word that is spelt rightly: a term that the corpus doesn't use is no typo."""
        if any(general_frequency(word, language) >= A_REAL_WORD for language in self._language_numbers):
            return []
        known = [self.terms[term] for term in self.content_terms if abs(len(self.terms[term]) - len(word)) <= 2]
        return difflib.get_close_matches(word.lower(), known, n=3, cutoff=0.82)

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
