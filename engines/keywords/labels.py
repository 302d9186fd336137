"""Whether some words of a text are a tag's label: the same words in any inflection, with the capitals that matter."""

from collections.abc import Collection, Sequence
from enum import Enum, auto
from functools import cached_property

import regex

from engines.keywords.inflection import are_forms
from engines.text.keys import matching_key
from engines.text.words import fold, is_listed, lemma, lemma_key, words_of

ACRONYM = regex.compile(r"\p{Lu}{2,5}s?")
PLAIN = regex.compile(r"[\p{L}\p{M} '’-]+")
LONGEST_ACRONYM_IN_TEXT = 4
# A house that writes common nouns small may still have so many names that are also common words, and a further one
# for each four small tags.
NAMES_ALLOWED, SMALL_TAGS_PER_NAME = 5, 4


class Capitals(Enum):
    """What a word of a label asks of the text. Only one that is also a common word asks anything."""

    ANY = auto()
    FIRST = auto()  # Apple
    ALL = auto()  # AIDS


class Labels:
    """A house's labels. Together they show what its capitals mean: nothing, if it writes every tag with them."""

    def __init__(
        self, labels: Collection[str], language: str, has_names: bool = True, listed: Collection[str] = ()
    ) -> None:
        """`has_names` is off for phrases that are not a house's, whose first capital says nothing.

        `listed` are those that come from a list, which may be in Title Case though the archive's tags are not.
        """
        self._labels, self._language, self._has_names, self._listed = labels, language, has_names, listed
        self._words: dict[str, list[tuple[str, Capitals]]] = {}

    def is_written(self, label: str, written: Sequence[str], in_capitals: bool = False) -> bool:
        """`written` are as many words as the label has. `in_capitals` says that the text around them is so too."""
        return self.is_inflected(label, written) and all(
            self._has_capitals(form, capitals, word, in_capitals)
            for (form, capitals), word in zip(self._described(label), written, strict=True)
        )

    def is_inflected(self, label: str, written: Sequence[str]) -> bool:
        """The same, whatever the capitals."""
        words, language = self._described(label), self._language
        return len(words) == len(written) and all(
            are_forms(form, fold(word, language), language) for (form, _), word in zip(words, written, strict=True)
        )

    def is_name(self, label: str) -> bool:
        return any(capitals == Capitals.FIRST for _, capitals in self._described(label))

    def _has_capitals(self, form: str, capitals: Capitals, word: str, in_capitals: bool) -> bool:
        is_inflected = matching_key(form, self._language) != matching_key(word, self._language)
        if capitals == Capitals.ALL:
            # An ending is small: "RAMs" is a form of "RAM", but "AIDS" is none of "AID".
            return word[:2].isupper() and (in_capitals or not (is_inflected and word.isupper()))
        if capitals == Capitals.FIRST:
            return not word.islower()
        return in_capitals or not (is_inflected and word.isupper() and len(word) <= LONGEST_ACRONYM_IN_TEXT)

    def _described(self, label: str) -> list[tuple[str, Capitals]]:
        if label not in self._words:
            words = words_of(label, self._language)
            self._words[label] = [(fold(word, self._language), self._capitals(word, words, label)) for word in words]
        return self._words[label]

    def _capitals(self, word: str, words: Sequence[str], label: str) -> Capitals:
        # Beside a word that is no common one, a common one is unmistakable.
        if not word[0].isupper() or not all(self._is_common(other) for other in words):
            return Capitals.ANY
        if ACRONYM.fullmatch(word) and not (len(words) > 1 and "".join(words).isupper()) and not self._shouts:
            return Capitals.ALL
        is_name = (
            self._has_names
            and all(other[0].isupper() for other in words)
            and (self._list_writes_small if label in self._listed else self._house_writes_small)
        )
        return Capitals.FIRST if is_name and self._lemmas(words) not in self._small_lemmas else Capitals.ANY

    def _lemmas(self, words: Sequence[str]) -> tuple[str, ...]:
        return tuple(lemma_key(fold(word, self._language), self._language) for word in words)

    @cached_property
    def _small_lemmas(self) -> set[tuple[str, ...]]:
        """A house that has "river" means no name by "Rivers"."""
        return {self._lemmas(words_of(label, self._language)) for label in self._of_common_words if label.islower()}

    def _is_common(self, word: str) -> bool:
        small = word.lower()
        return is_listed(small, self._language) and lemma(small, self._language).islower()

    @cached_property
    def _of_common_words(self) -> list[str]:
        return [label for label in self._labels if all(map(self._is_common, words_of(label, self._language)))]

    @cached_property
    def _house_writes_small(self) -> bool:
        """Many hands tag an archive, so there capitals mark names only while they are the exception."""
        small, capitalised = _by_case(self._of_common_words)
        return _may_be_names(small, capitalised) and (capitalised < small or capitalised == 1)

    @cached_property
    def _list_writes_small(self) -> bool:
        return _may_be_names(*_by_case([label for label in self._of_common_words if label in self._listed]))

    @cached_property
    def _shouts(self) -> bool:
        """Whether it writes ordinary words in capitals, as some thesauri do."""
        shouted = sum(label.isupper() and not ACRONYM.fullmatch(label) for label in self._of_common_words)
        return shouted > sum(label != label.upper() for label in self._labels)


def _by_case(labels: Sequence[str]) -> tuple[int, int]:
    """How many are small, and how many capitalised. One with a sign, such as "Disney+", is a name in any house."""
    plain = [label for label in labels if PLAIN.fullmatch(label)]
    return sum(map(str.islower, plain)), sum(label[0].isupper() and not label[:2].isupper() for label in plain)


def _may_be_names(small: int, capitalised: int) -> bool:
    return small > 0 and capitalised <= min(2 * small, NAMES_ALLOWED + small / SMALL_TAGS_PER_NAME)
