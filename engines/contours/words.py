"""What a word is, and what is counted of a single one."""

from collections.abc import Sequence
from functools import lru_cache
from math import log10
from typing import NamedTuple

import regex

from engines.text.commonness import RAREST, general_frequency
from engines.text.keys import lower_case
from engines.text.parsing import Token

HYPHENS = frozenset("-‐‑")
SPOKEN_SIGNS = frozenset("$%&£€")
UNLEXICAL_VERBS = frozenset("be have sein haben être avoir ser estar haber essere avere ter haver".split())
FLAT_ADVERBS = frozenset("deep early fast hard high late long loud low quick slow straight tight wide wrong".split())
# The languages in which adverbs that come from adjectives can be recognised.
ADVERB_LANGUAGES = frozenset({"en", "de", "fr", "es", "it", "pt", "ca"})
ADVERB_ENDINGS, NOT_FROM_ADJECTIVES = ("ly", "ment", "mente"), ("only", "comment")

# What makes a syllable in writing: a vowel, or those that the language says as one.
NUCLEI = {
    "en": r"(?<=[^cgstx])i(?=[aou])|(?<=[^qg])u(?=a)|[aeiouy](?=ing)|[aeiouyàâäéèêëïöü]+",
    "de": r"aa|ee|oo|ie|[ae][iuy]|äu|(?<!q)u|[aeioyäöüé]",
    "es": r"[iuü]?[aeoáéó][iuy]?|[íú]|[iuü]+|y",
    "fi": r"([aeiouyäö])\1|[aeouyäö]i|[aeio]u|[äö]y|ie|uo|yö|[aeiouyäö]",
    "fr": r"[aeiouyàâèêîôùûœ]+|i?ée?|[ëïü]",
    "it": r"[iu]?[aeoàèéòó][iu]?|[iuìù]+",
    "nl": r"[aeiouy]+|[äëïöüé]",
    "et": r"[aeiouõäöü]{1,2}",
    "lv": r"a[iu]|ei|ie|ui|[aeiouāēīū]",
    "pl": r"i?[aeouyąęó]|i",
    "tr": r"[aeıioöuüâîû]",
    **dict.fromkeys(("hr", "bs"), r"[aeiou]|(?<![aeiou])r(?![aeiou])"),
    **dict.fromkeys(("ru", "uk"), r"[аеёиоуыэюяєії]"),
    "bg": r"[аеиоуъюя]",
}
# Endings that are written with a vowel but add no syllable: "made", "walked" and "makes", unlike "table" or "wanted".
SILENT = {
    "en": r"(?<=[aeiouy].*)(?<![^aeiouyl]l|[aeiouy])(?:e(?=(?:ly|ful|less|ments?)?$)|(?<![td])e(?=d$)"
    r"|(?<![scxzg]|[cs]h)e(?=s$))|(?<=[qg])ue(?=s?$)",
    "fr": r"(?<=[^aeiouy]|[qg]u)e(?=s?$)",
}
CLITICS = frozenset({"n't", "'s", "'m", "'re", "'ve", "'d", "'ll"})


class Word(NamedTuple):
    """Form and lemma are in lower case."""

    tokens: range  # within the sentence
    form: str
    lemma: str


def words_of(tokens: Sequence[Token], forms: Sequence[str]) -> list[Word]:
    """Any token but punctuation. A clitic is a word, and the parts of a hyphenated compound are one."""
    words: list[Word] = []
    for index, (token, form) in enumerate(zip(tokens, forms, strict=True)):
        if any(map(str.isalnum, form)) or form in SPOKEN_SIGNS:
            word = Word(range(index, index + 1), plain(form), plain(token.lemma or form))
            if words and forms[index - 1] in HYPHENS and tokens[words[-1].tokens[-1]].end + 1 == token.start:
                before = words.pop()
                word = Word(
                    range(before.tokens[0], index + 1), f"{before.form}-{word.form}", f"{before.lemma}-{word.lemma}"
                )
            words.append(word)
    return words


def plain(form: str) -> str:
    return lower_case(form).replace(" ", "_")


def is_lexical(token: Token) -> bool:
    """Lu's definition: nouns, adjectives, full verbs, and adverbs that are or come from adjectives."""
    lemma = token.lemma.lower()
    if token.pos == "ADV":
        return (
            token.tag == "ADJD"
            or lemma in FLAT_ADVERBS
            or (lemma.endswith(ADVERB_ENDINGS) and lemma not in NOT_FROM_ADJECTIVES)
        )
    return token.pos in ("NOUN", "PROPN", "ADJ") or (token.pos == "VERB" and lemma not in UNLEXICAL_VERBS)


def characters(form: str) -> int:
    """Letters and digits. A sign such as "%" is one."""
    return len(form) if form.isalnum() else sum(map(str.isalnum, form)) or 1


@lru_cache(2**16)
def syllables(form: str, language: str) -> int:
    """Estimated from the spelling. Each part of a compound has at least one, and a clitic none."""
    if language == "en" and form in CLITICS:
        return 0
    parts = [regex.sub(SILENT[language], "", part) if language in SILENT else part for part in form.split("-")]
    return sum(max(1, len(regex.findall(NUCLEI[language], part))) for part in parts if part)


@lru_cache(2**16)
def zipf_hundredths(form: str, language: str) -> int:
    """The logarithm of its uses in a billion words (van Heuven et al. 2014), times 100.

    It is 0 for a number, and for a word that wordfreq doesn't know, which in a learner's text is mostly a misspelling.
    """
    frequency = general_frequency(form, language) if any(map(str.isalpha, form)) else 0
    return round(100 * (9 + log10(frequency))) if frequency > RAREST else 0


def dependency_distances(words: Sequence[Word], tokens: Sequence[Token]) -> list[int]:
    """For each word, how many words away its head is (Liu 2008); 0 for the root."""
    places = {index: place for place, word in enumerate(words) for index in word.tokens}
    return [
        next((away for index in word.tokens if (away := abs(places.get(tokens[index].head, place) - place))), 0)
        for place, word in enumerate(words)
    ]
