"""The key by which text is matched. It needs nothing but the standard library, so any search box can use it.

Three steps, each of which includes the one before:

- `lower_case` removes what is only typography. The result is still the word as a dictionary spells it.
- `matching_key` also removes the accents that the language treats as optional. Words with one key are one word.
- `search_key`, for boxes that filter by a part of a word, also removes the accents that people leave out in typing.
"""

import re
import unicodedata
from collections.abc import Callable
from functools import cache

APOSTROPHES = "'’‘ʼ´`′＇׳"
# Letters and signs that keyboards or code pages have two ways of writing.
TWINS = {**dict.fromkeys(APOSTROPHES, "'"), "״": '"', "İ": "i", "ـ": "", "ŀ": "l·"}
DOTLESS_I = frozenset({"tr", "az"})
TWINS_BY_LANGUAGE = {
    **{language: {"I": "ı"} for language in DOTLESS_I},
    "ro": {"ş": "ș", "ţ": "ț"},
    "fa": {"ي": "ی", "ك": "ک"},
    "ur": {"ي": "ی", "ك": "ک"},
    "ru": {"ѐ": "е", "ѝ": "и"},
}
# Hebrew points and cantillation, and Arabic vowel signs.
VOWEL_POINTS = frozenset(
    chr(point)
    for point in (*range(0x591, 0x5C8), *range(0x64B, 0x653), 0x670)
    if unicodedata.category(chr(point)) == "Mn"
)
# An acute or grave that composes with no letter marks stress, except in the languages that write their tones so.
STRESS_MARKS = frozenset("\u0300\u0301")
TONAL = frozenset({"yo", "ig", "ln", "nv"})

# Spellings of one word, of which a dictionary has only one.
VARIANTS = {"ß": "ss", "œ": "oe", "\u200c": "", "\u200d": "", "أ": "ا", "إ": "ا", "آ": "ا", "ٱ": "ا"}
VARIANTS_BY_LANGUAGE = {
    "en": {"æ": "ae"},
    "fr": {"æ": "ae"},
    "la": {"æ": "ae", "v": "u", "j": "i"},
    "ru": {"ё": "е"},
    "ar": {"ى": "ي"},
    "fa": {"آ": "آ"},
    "ur": {"آ": "آ"},
}
# Where no accent on a Latin letter makes another word: "café" is "cafe", and "rosā" is "rosa".
OPTIONAL_ACCENTS = frozenset({"en", "la", "id", "ms", "sw"})
# Where accents do tell words apart, but are often not typed; and the accented letters that are letters of their own.
UNTYPED_ACCENTS = {"": "", "fr": "", "it": "", "pt": "", "ca": "", "nl": "", "es": "ñ", "gl": "ñ", "de": "äöü"}
# For a search box that doesn't know the language.
ANY_LANGUAGE = {"æ": "ae", "ё": "е", "ı": "i", "ø": "o", "ł": "l", "đ": "d", "ي": "ی", "ى": "ی", "ك": "ک"}
# The usual word, for which small letters are all that is needed. Asking is quicker than translating.
PLAIN_LETTERS = re.compile("[A-Za-zА-я0-9]+")
TYPED_PUNCTUATION = {**dict.fromkeys("“”„«»", '"'), **dict.fromkeys("‐‑–—", "-")}


def lower_case(text: str, language: str = "") -> str:
    """Without capitals, ligatures, long s, stress marks and vowel points, and with one kind of apostrophe."""
    if (text.isascii() or PLAIN_LETTERS.fullmatch(text)) and language not in DOTLESS_I:
        return text.lower().replace("`", "'")
    # Capitals go last, as only the whole word tells which sigma to write.
    return unicodedata.normalize("NFC", text).translate(_table(_plain_letter, language)).lower()


def matching_key(text: str, language: str = "") -> str:
    """The same for what a reader of the language takes for the same word. It is for comparing, not for showing."""
    if (text.isascii() or PLAIN_LETTERS.fullmatch(text)) and language not in DOTLESS_I and language != "la":
        return text.lower().replace("`", "'")
    return unicodedata.normalize("NFC", text).translate(_table(_key_letter, language))


def search_key(text: str, language: str = "") -> str:
    """A box finds what it is given if `search_key(typed) in search_key(text)`, in the text's language if known."""
    if text.isascii():
        return matching_key(text, language)
    # For a whole book, replacing the few letters that change is several times faster than translating each one.
    text, table = unicodedata.normalize("NFC", text), _table(_search_letter, language)
    text = text.replace("İ", "i").replace("I", table[ord("I")]).lower()
    for letter in set(text):
        if (key := table[ord(letter)]) != letter:
            text = text.replace(letter, key)
    return text


def without_accents(text: str) -> str:
    """Latin and Greek letters lose theirs."""
    return text if text.isascii() else text.translate(_table(_bare_letter, ""))


def _plain_letter(letter: str, language: str) -> str:
    twins = TWINS | TWINS_BY_LANGUAGE.get(language, {})
    if letter in twins or letter.lower() in twins:
        return twins.get(letter, twins.get(letter.lower(), ""))
    if letter in VOWEL_POINTS or (letter in STRESS_MARKS and language not in TONAL):
        return ""
    # Symbols stay: "™" is not two more letters of its word.
    if unicodedata.category(letter)[0] in "LNZ" and (plain := unicodedata.normalize("NFKC", letter)) != letter:
        return "".join(_plain_letter(part, language) for part in plain)
    return letter


def _key_letter(letter: str, language: str) -> str:
    variants = VARIANTS | VARIANTS_BY_LANGUAGE.get(language, {})
    key = ""
    for plain in _plain_letter(letter, language).lower().replace("ς", "σ"):
        if language in OPTIONAL_ACCENTS or _script(plain) == "GREEK":
            plain = _bare_letter(plain, language)
        key += variants.get(plain, plain)
    return key


def _search_letter(letter: str, language: str) -> str:
    key = TYPED_PUNCTUATION.get(letter) or _key_letter(letter, language)
    if language in UNTYPED_ACCENTS and key not in UNTYPED_ACCENTS[language]:
        key = without_accents(key)
    return key if language else ANY_LANGUAGE.get(key, key)


def _bare_letter(letter: str, language: str) -> str:
    return unicodedata.normalize("NFD", letter)[0] if _script(letter) in ("LATIN", "GREEK") else letter


def _script(letter: str) -> str:
    return unicodedata.name(letter, "").partition(" ")[0]


class _Table(dict[int, str]):
    """For `str.translate`. It works out each letter when it first meets it."""

    def __init__(self, convert: Callable[[str, str], str], language: str) -> None:
        self._convert, self._language = convert, language

    def __missing__(self, point: int) -> str:
        return self.setdefault(point, self._convert(chr(point), self._language))


_table = cache(_Table)
