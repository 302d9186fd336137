"""Names that are written as several words, or with an apostrophe, and of which no part is a keyword."""

from collections import Counter
from collections.abc import Iterator
from functools import cache

import regex

from engines.text.document import Span
from engines.text.words import APOSTROPHE, fold, is_stop_word

# They part words at an apostrophe, and link common nouns with the particles that only stand in names elsewhere.
ELIDING = frozenset({"fr", "it", "ca", "tr", "az"})
PARTICLES = "da das de del della den der di do dos du la las le los van von bin ibn".split()
CAPITALISED = r"\p{Lu}[\p{L}\p{M}]+"
NUMBERED = regex.compile(r"(?<![\w&-])(\p{Lu}[\p{L}&]+)[ \u00a0](\d{1,5}(?:\.\d)?)(?![\w%]|[.,:/-]\d| ?%)")
YEAR = regex.compile(r"(?:1[5-9]|20)\d\d")
# A number after these is a date or points into the text.
COUNTED = regex.compile(
    r"(?i)(?:jan|feb|mar|mär|apr|ma[yi]|ju[nl]|aug|sep|o[ck]t|nov|de[cz])"
    r"(?:uary?|ruary?|ch|z|il|[eiy]|ust|t|t?ember|ober)?"
    r"|fig(?:ure)?s?|tab(?:le|leau|elle)s?|section|chapter|page|part|step|example|equation|algorithm|theorem|lemma"
    r"|definition|experiment|abbildung|kapitel|seite|рис(?:унок)?|таблица|глава"
)


def name_spans(text: str, language: str) -> list[Span]:
    """ "Côte d'Ivoire", "Hawai'i", "Rio de Janeiro", "Marks & Spencer" and "S&P 500", in order. They may overlap."""
    linked = [] if language in ELIDING else [name.span() for name in _linked_names(language).finditer(text)]
    return sorted([*linked, *_numbered_names(text, language)])


@cache
def _linked_names(language: str) -> regex.Pattern[str]:
    particle = "|".join(word for word in PARTICLES if not is_stop_word(word, language))
    link = rf" (?:(?:(?:{particle}) ){{1,2}}|(?:de )?[dl]{APOSTROPHE}|[ae]l-|& )"
    inner_apostrophe = rf"\p{{Lu}}\p{{L}}*{APOSTROPHE}(?!(?i:s|t|d|m|ll|re|ve)\b)\p{{L}}+"
    return regex.compile(rf"\b(?=\p{{Lu}})(?:{CAPITALISED}(?:{link}{CAPITALISED})+|{inner_apostrophe})")


def _numbered_names(text: str, language: str) -> Iterator[Span]:
    """The number is part of the name if it mostly comes with it, or is a long one after an acronym: "ISO 9001"."""
    found = [
        name
        for name in NUMBERED.finditer(text)
        if not (
            YEAR.fullmatch(name[2]) or COUNTED.fullmatch(name[1]) or is_stop_word(fold(name[1], language), language)
        )
    ]
    counts = Counter(name.groups() for name in found)
    words = Counter(regex.findall(r"\p{Lu}[\p{L}&]+", text) if found else ())
    whole = {
        (word, number)
        for (word, number), count in counts.items()
        if (count > 1 or (word.isupper() and len(number) > 2)) and 2 * count > words[word]
    }
    return (name.span() for name in found if name.groups() in whole)
