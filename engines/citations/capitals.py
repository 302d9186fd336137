"""The capitals of a title: on every main word, as Chicago and MLA have them, or as in a sentence, for APA."""

from collections.abc import Collection

import regex

SMALL_WORDS = frozenset("a an and as at but by for from in into nor of on or the to upon with".split())
WORD = regex.compile(r"\p{L}+(?:['’]\p{L}+)?")
OPENS_A_PART = regex.compile(r"(?:^|[:.?!—])\W*$")
ROMAN_NUMERAL = regex.compile(r"[IVX]+")
# Older books give many common nouns a capital, while a name is hardly ever written without one.
MOST_CAPITALS_TO_ONE = 10


def in_title_case(capitals: str) -> str:
    def cased(word: regex.Match[str]) -> str:
        if ROMAN_NUMERAL.fullmatch(word[0]):
            return word[0]
        is_small = word[0].lower() in SMALL_WORDS and not _opens_a_part(word)
        return word[0].lower() if is_small else word[0].capitalize()

    return WORD.sub(cased, capitals)


def common_words(title: str, text: str) -> frozenset[str]:
    """The title's words that are no names, since the work itself writes them without a capital."""

    def is_common(word: str) -> bool:
        small = text.count(f" {word.lower()}")
        return small > 0 and small * MOST_CAPITALS_TO_ONE >= text.count(f" {word}")

    return frozenset(word for word in WORD.findall(title) if word[1:].islower() and is_common(word))


def in_sentence_case(title: str, common: Collection[str]) -> str:
    """A title that has a main word without a capital is in sentence case already, and stays as it was typed."""
    if any(word.islower() and word not in SMALL_WORDS for word in regex.findall(r"(?<!\S)\p{L}{4,}", title)):
        return title
    return WORD.sub(lambda word: word[0].lower() if word[0] in common and not _opens_a_part(word) else word[0], title)


def _opens_a_part(word: regex.Match[str]) -> bool:
    """Whether it is the first of the title or of its subtitle."""
    return bool(OPENS_A_PART.search(word.string[: word.start()]))
