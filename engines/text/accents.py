"""Giving a word back the accents that were left off it, so that the dictionary finds it: "ECOLE" is "école"."""

import unicodedata
from collections.abc import Callable, Iterator
from itertools import combinations, product

from engines.text.keys import without_accents

# The languages in which capitals often go without accents, and the accented letters of each.
RESTORED = {
    "fr": "éèêâîôûçëï",
    "es": "áéíóúü",
    "pt": "áâãçéêíóôõú",
    "it": "àèéìòù",
    "ca": "àçèéíïòóúü",
    "el": "άέήίόύώ",
}
MOST_ACCENTS = {"fr": 3, "pt": 2}
LONGEST = 24
# Polytonic Greek has three accents for the modern one, and also breathings and the iota subscript.
MONOTONIC = str.maketrans({"\u0300": "\u0301", "\u0342": "\u0301", **dict.fromkeys("\u0313\u0314\u0345\u0304\u0306")})


def restored(word: str, lower: str, language: str, is_listed: Callable[[str, str], bool]) -> str:
    """`lower` is the word in lower case. It stays as it is if the dictionary has it so: "COTE" is not "côté"."""
    if language == "el":
        lower = unicodedata.normalize("NFC", unicodedata.normalize("NFD", lower).translate(MONOTONIC))
    if language == "el" or (word.isupper() and len(word) > 3):
        places = len(lower) if lower == without_accents(lower) else 0
    else:
        places = 1 if word[0] in "AEIOU" and len(word) > 2 else 0
    if not places or len(lower) > LONGEST or is_listed(lower, language):
        return lower
    return next((guess for guess in _accented(lower, places, language) if is_listed(guess, language)), lower)


def _accented(word: str, places: int, language: str) -> Iterator[str]:
    """With accents among its first `places` letters, the fewest first."""
    letters = RESTORED[language]
    choices = {place: [a for a in letters if without_accents(a) == word[place]] for place in range(places)}
    open_places = [place for place in choices if choices[place]]
    for count in range(1, MOST_ACCENTS.get(language, 1) + 1):
        for chosen in combinations(open_places, count):
            for accented in product(*(choices[place] for place in chosen)):
                changed = dict(zip(chosen, accented, strict=True))
                yield "".join(changed.get(place, letter) for place, letter in enumerate(word))
