"""Telling the forms of a word from its relatives. A stem also joins "governance" to "government"."""

from functools import lru_cache
from itertools import takewhile

import regex

from engines.text import endings
from engines.text.japanese import JAPANESE
from engines.text.keys import matching_key
from engines.text.words import REMEMBERED_WORDS, folded_words, is_listed, is_stop_word, lemma_key, stem

# What makes a plural, which holds even where the dictionary files it under another word: "données" under "donner".
PLURALS = {
    "en": regex.compile(r"(?<=...)(?:(?<=s|x|z|ch|sh|o)es|(?<!s|ic)s)$"),
    "de": regex.compile(r"(?<=...)(?:e?n|e|e?s)$"),
    "nl": regex.compile(r"(?<=...)s$"),
    **dict.fromkeys(("fr", "es", "pt", "ca"), regex.compile(r"(?<=...)[sx]$")),
}
# For a word that the dictionary lacks: the most letters that an inflection changes. Other languages have no limit.
LONGEST_ENDING = {"en": 1, "fr": 3, "es": 2, "pt": 2, "ca": 2, "it": 1, "de": 3, "nl": 3}
# Their stemmers take off case endings and nothing else.
STEM_IS_ENOUGH = frozenset({*endings.STEMMERS, JAPANESE})


@lru_cache(REMEMBERED_WORDS)
def are_forms(one: str, other: str, language: str) -> bool:
    """Whether two folded words are forms of one word."""
    bases, other_bases = _bases(one, language), _bases(other, language)
    if not bases.isdisjoint(other_bases):
        return True
    if stem(one, language) != stem(other, language):
        return False
    if language in STEM_IS_ENOUGH or (_is_gerund(one, language) and _is_gerund(other, language)):
        return True
    if is_stop_word(one, language) and is_stop_word(other, language):  # "de" and "des"
        return True
    if not (is_listed(one, language) and is_listed(other, language)):
        return _ending_length(one.lower(), other.lower()) <= LONGEST_ENDING.get(language, len(one + other))
    # Where nouns decline, two words often share a form, and the dictionary files it under only one of them.
    return language not in LONGEST_ENDING and any(_ending_length(a, b) <= 1 for a in bases for b in other_bases)


def are_relatives(one: str, other: str, language: str) -> bool:
    """Whether two phrases have the same stems, but are not forms of one phrase."""
    words, other_words = folded_words(one, language), folded_words(other, language)
    if [stem(word, language) for word in words] != [stem(word, language) for word in other_words]:
        return False
    return not all(are_forms(a, b, language) for a, b in zip(words, other_words, strict=True))


def _bases(form: str, language: str) -> set[str]:
    key = matching_key(form, language)
    bases = {key, PLURALS[language].sub("", key)} if language in PLURALS else {key}
    # As a tag, "Accounting" is a noun of its own, and no form of "account".
    return bases if _is_gerund(form, language) else bases | {lemma_key(form, language)}


def _is_gerund(form: str, language: str) -> bool:
    return language == "en" and form.endswith(("ing", "ings"))


def _ending_length(one: str, other: str) -> int:
    """The letters of the longer word that follow what the two share."""
    shared = sum(takewhile(bool, map(str.__eq__, one, other)))
    return max(len(one), len(other)) - shared
