"""The passages of a corpus as bags of terms, and the keyword heuristic over them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from engines.arrays import Integers, number
from engines.text.index import Corpus, CorpusIndex, load_index
from engines.text.words import WORD, fold, is_stop_word, lower_lemma

# BM25's constants: how soon repeats stop counting, and how much a passage's length discounts them.
SATURATION, LENGTH_WEIGHT = 1.2, 0.5


def term(form: str, lemma: str, is_stop: bool) -> str:
    """A word's lemma; but a stop word stays as it is, so that "being" does not find every "is"."""
    return form if is_stop else lemma


@dataclass(frozen=True)
class Mentions:
    """Where a query's words stand."""

    explicit: NDArray[np.bool_]  # for each passage: it holds all of them
    strength: NDArray[np.float64]  # for each passage: from 0 to below 1
    terms: list[int]
    forms: frozenset[str]
    missing: list[str]  # words that no passage holds


class Passages:
    def __init__(self, index: CorpusIndex) -> None:
        self._index = index
        self.numbers, self._term_of_form = number(list(map(term, index.forms, index.lemmas, index.is_stop.tolist())))
        self.terms = list(self.numbers)
        blocks = np.flatnonzero(index.block_is_passage)
        self.document = index.document_of_block[blocks]
        self.position = index.position_of_block[blocks]
        self.lengths = index.block_lengths[blocks]
        self._forms = index.words[index.block_is_passage[index.block_of_word]]
        self._passage_of_word = np.repeat(np.arange(len(blocks), dtype=np.int32), self.lengths)
        self._form_languages = np.array(index.languages)

    def __len__(self) -> int:
        return len(self.lengths)

    def bags(self, word_classes: NDArray[np.bool_] | None = None) -> tuple[Integers, Integers]:
        """The term and the passage of each running word that topics are made from."""
        is_content = ~self._index.is_stop & np.array([any(map(str.isalpha, form)) for form in self._index.forms], bool)
        kept = is_content[self._forms] if word_classes is None else is_content[self._forms] & word_classes
        return self._term_of_form[self._forms[kept]], self._passage_of_word[kept]

    def mentions(self, query: str) -> Mentions:
        """The keyword heuristic. A passage holds a phrase when it holds all its terms, in any order."""
        explicit, strength = np.ones(len(self), bool), np.zeros(len(self))
        discount = 1 - LENGTH_WEIGHT + LENGTH_WEIGHT * self.lengths / max(1.0, self.lengths.mean())
        words = list(dict.fromkeys(WORD.findall(query)))
        found_forms: list[int] = []
        missing = []
        for word in words:
            is_form = self._forms_of(word)
            counts = np.bincount(self._passage_of_word[is_form[self._forms]], minlength=len(self))
            explicit &= counts > 0
            strength += counts / (counts + SATURATION * discount) / len(words)
            found_forms.extend(np.flatnonzero(is_form).tolist())
            if not counts.any():
                missing.append(word)
        content = [form for form in found_forms if not self._index.is_stop[form]]
        return Mentions(
            explicit,
            strength,
            terms=sorted({int(self._term_of_form[form]) for form in content}),
            forms=frozenset(self._index.forms[form] for form in self._worth_marking(found_forms, content)),
            missing=missing,
        )

    def _forms_of(self, word: str) -> NDArray[np.bool_]:
        """Which of the corpus's forms share the word's term, each in its own language."""
        matches = np.zeros(len(self._term_of_form), bool)
        for language in set(self._index.languages):
            # People type queries in lower case, German nouns too.
            forms = {fold(typed, language) for typed in (word, word.capitalize() if language == "de" else word)}
            terms = [term(form, lower_lemma(form, language), is_stop_word(form, language)) for form in forms]
            is_wanted = np.isin(self._term_of_form, [self.numbers.get(wanted, -1) for wanted in terms])
            matches |= is_wanted & (self._form_languages == language)
        return matches

    def _worth_marking(self, forms: Sequence[int], content: Sequence[int]) -> list[int]:
        """The "will" of "free will", but not the "of" of "state of nature"."""
        return [form for form in forms if not content or form in content or len(self._index.forms[form]) > 3]


@lru_cache(1)
def load_passages(corpus: Corpus) -> Passages:
    return Passages(load_index(corpus))
