"""Reading "CHAPTER XXI." or "Second Part" as a kind of division and its number."""

from collections.abc import Mapping
from enum import Enum, auto
from typing import NamedTuple

import regex

# From the widest to the narrowest, as they are cited, each with the words that name it.
DIVISIONS = {
    "vol.": "volume|vol|tome|band|tomo|том",
    "bk.": "book|livre|buch|libro|liber|книга",
    "part": "part|partie|teil|theil|parte|pars|часть",
    "div.": "division|abteilung|abtheilung",
    "act": "act|acte|akt|aufzug",
    "canto": "canto|chant|gesang",
    "lect.": "lecture|leçon|vorlesung",
    "essay": "essay|essai|treatise|abhandlung",
    "letter": "letter|epistle|lettre|brief|письмо",
    "meditation": "meditation|méditation",
    "dialogue": "dialogue",
    "q.": "question|quaestio",
    "ch.": "chapter|chap|chapitre|kapitel|hauptstück|cap[ií]tulo|capitolo|caput|глава|peatükk|nodaļa|poglavlje",
    "sect.": "section|sect|abschnitt|sección|sezione|раздел",
    "scene": "scene|scène|szene|auftritt",
    "art.": "article|articulus",
    "§": "§",
}
RANKS = {kind: rank for rank, kind in enumerate(DIVISIONS)}
NUMBER_WORDS = [
    "one|first|premi(?:er|ère)|erste[rs]?|prim[oa]|primer[oa]|перв(?:ая|ый|ое)",
    "two|second[eoa]?|deuxième|zweite[rs]?|segund[oa]|втор(?:ая|ой|ое)",
    "three|third|troisième|dritte[rs]?|terz[oa]|tercer[oa]|трет(?:ья|ий|ье)",
    "four(?:th)?|quatrième|vierte[rs]?|[qc]uart[oa]",
    "five|fifth|cinquième|fünfte[rs]?|quint[oa]",
    "six(?:th|ième)?|sechste[rs]?|se[sx]t[oa]",
    "seven(?:th)?|septième|sieb(?:en)?te[rs]?",
    "eighth?|huitième|achte[rs]?",
    "nine|ninth|neuvième|neunte[rs]?",
    "ten(?:th)?|dixième|zehnte[rs]?",
    "eleven(?:th)?|onzième|elfte[rs]?",
    "twelve|twelfth|douzième|zwölfte[rs]?",
    *(f"{ten}teen(?:th)?" for ten in ("thir", "four", "fif", "six", "seven", "eigh", "nine")),
    "twenty|twentieth",
]
ROMAN_VALUES = {"I": 1, "V": 5, "X": 10, "L": 50, "C": 100}
NUMERAL = r"\d{1,4}(?:\.\d{1,4})*|(?-i:[IVXLC]{1,9})"
IN_WORDS = "|".join(NUMBER_WORDS)
KIND = "|".join(DIVISIONS.values())
# A label opens a heading, or follows a dash in it: "TRANSCENDENTAL DIALECTIC—BOOK I". A § may also end it.
LABEL = regex.compile(
    rf"(?i)(?:^|—\s?)(?:(?P<kind>{KIND})\.? ?(?:the )?(?P<number>{NUMERAL}|{IN_WORDS})\b(?!-\w)"
    rf"|(?:the )?(?P<ordinal>{IN_WORDS}) (?P<kind>{KIND})\b(?! \w))"
    r"|(?P<kind>§) ?(?P<number>\d+)\.?$"
)


class Form(Enum):
    CARDINAL = auto()  # "Book I"
    ORDINAL = auto()  # "The First Book", which may as well be the name of a subject
    NUMBER = auto()  # "I.", alone
    STANDARD_NAME = auto()  # "Preface"
    OWN_NAME = auto()  # "Transcendental Doctrine of Method"


class Label(NamedTuple):
    kind: str  # empty for one that has only a name
    number: str  # or that name
    form: Form = Form.CARDINAL

    def __str__(self) -> str:
        return f"{self.kind} {self.number}".strip()


def label_in(heading: str) -> Label | None:
    if not (found := LABEL.search(heading)):
        return None
    kind = kind_of(found["kind"], DIVISIONS)
    if found["ordinal"]:
        return Label(kind, arabic(found["ordinal"]), Form.ORDINAL)
    return Label(kind, arabic(found["number"]))


def kind_of(word: str, kinds: Mapping[str, str]) -> str:
    return next((kind for kind, words in kinds.items() if regex.fullmatch(words, word, regex.IGNORECASE)), "")


def arabic(number: str) -> str:
    """ "21" for "XXI", and "2" for "Second"."""
    if number[0].isdecimal():
        return number
    if set(number.upper()) <= ROMAN_VALUES.keys():
        values = [ROMAN_VALUES[letter] for letter in number.upper()]
        return str(sum(-v if v < after else v for v, after in zip(values, [*values[1:], 0], strict=True)))
    return str(next(n for n, words in enumerate(NUMBER_WORDS, 1) if regex.fullmatch(words, number, regex.IGNORECASE)))


def sort_key(number: str) -> tuple[int, ...]:
    return tuple(map(int, regex.findall(r"\d+", number)))
