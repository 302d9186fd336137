"""Putting a noun phrase into the nominative, by its endings and a list of lemmas.

Where these leave the answer open, the phrase stays as the text has it.
"""

from collections import Counter
from collections.abc import Callable, Mapping

import regex

from engines.keywords.terms import VERB_OR_ADVERB
from engines.text.commonness import RAREST, general_frequency
from engines.text.words import is_listed, lemma

# Where nouns decline, the text seldom has the form that an editor would write.
DECLINING = frozenset("be bs cs el et fi hr hu is la lt lv pl ru sk sl sr tr uk".split())

# For a noun that the list lacks: an ending, and what may stand in its place in the nominative.
GUESSES = {
    "hr": {
        "om": ("", "a"),
        "em": ("",),
        "u": ("", "a"),
        "a": ("",),
        "e": ("a",),
        "i": ("a",),
        "ama": ("e",),
        "ima": ("i",),
    },
    "lv": {
        "am": ("s",),
        "ai": ("a",),
        "ei": ("e",),
        "iem": ("i",),
        "os": ("i",),
        "ām": ("as",),
        "ās": ("as",),
        "ēm": ("es",),
        "ēs": ("es",),
        "ē": ("e",),
        "ā": ("s", "a"),
        "u": ("s", "a"),
        "a": ("s", "š"),
    },
    "ru": {
        "ом": ("",),
        "ым": ("",),
        "ой": ("а",),
        "ей": ("я",),
        "у": ("", "а"),
        "е": ("", "а"),
        "а": ("",),
        "ы": ("а",),
    },
}
RUSSIAN_ADJECTIVE = regex.compile(r"(..+?)(ого|его|ому|ему|[ыи]ми|[ыио]й|ей|[ыиое]м|[ыи]х|ая|яя|ую|юю|[оеыи]е)")
CROATIAN_ADJECTIVE = regex.compile(r"(..+?)([oe]ga?|[oe]m[ue]?|oj|ih|ima?|[aeiou])")
LATVIAN_ADJECTIVE = regex.compile(r"(..+?)(aj(?:am|ai|ā|iem|ām|os|ās)|ais|ie|ās?|os?)")
ESTONIAN_CASE = regex.compile(r".*?(?:sse|st|lt|le|ks|l|s|d)")


def nominative(forms: Counter[str], language: str) -> str:
    """The nominative of a phrase, given the forms in which the text has it and their counts."""

    def nearness(form: str) -> tuple[int, ...]:
        words = form.split()
        return sum(_noun(word, language) == word for word in words), -len(form), forms[form]

    words = max(forms, key=nearness).split()
    if len(words) == 1:
        return _noun(words[0], language)
    if language not in PHRASES:
        return " ".join(words)
    return " ".join(map(_capitalised_like, words, PHRASES[language](words)))


def _noun(word: str, language: str) -> str:
    if word.isupper() or not word[-1].isalpha():
        return word
    first, hyphen, last = word.rpartition("-")
    base = lemma(last, language)
    if regex.fullmatch(VERB_OR_ADVERB.get(language, ""), base) and not base.endswith(("ость", "lt")):
        base = regex.sub("šanās$", "šanas", last)
    elif language == "ru" and base + "а" == last and _is_feminine_too(last):
        base = last
    elif base == last and not is_listed(last, language):
        endings = GUESSES.get(language, {})
        guesses = [last.removesuffix(old) + new for old in endings if last.endswith(old) for new in endings[old]]
        base = max([last, *guesses], key=lambda guess: _attestation(guess, last, language))
    return first + hyphen + _capitalised_like(last, base)


def _is_feminine_too(word: str) -> bool:
    """Whether the form is also a feminine noun: "политика" usually is, while "банка" is usually a genitive."""
    return lemma(word[:-1] + "ой", "ru") == word and _is_commoner(word, word[:-1], "ru")


def _is_commoner(word: str, other: str, language: str) -> bool:
    return general_frequency(word.lower(), language) > general_frequency(other.lower(), language)


def _attestation(guess: str, form: str, language: str) -> float:
    """A guess must be a word of the language, and not a much rarer one than the form that it replaces."""
    frequency = general_frequency(guess.lower(), language)
    if guess == form:
        return frequency / 5
    return frequency if frequency > RAREST and len(guess) > 3 else 0.0


def _capitalised_like(word: str, changed: str) -> str:
    return word[0] + changed[1:] if word[0].lower() == changed[0].lower() else changed


def _is_person(words: list[str], language: str) -> bool:
    first = lemma(words[0], language)
    return all(word[0].isupper() and not word.isupper() for word in words) and first[0].isupper()


def _person(words: list[str], language: str) -> list[str]:
    """A person's name stays as it is unless the first name shows it is declined: "Медведева" may be a woman."""
    first = _noun(words[0], language)
    if first == words[0]:
        return words
    if first.endswith(("а", "я", "a")):
        return [first, *(regex.sub(r"(?<=[вн])(?:ой|у)$", "а", regex.sub(r"к(?:ой|ую)$", "кая", w)) for w in words[1:])]
    return [first, *(regex.sub("(?<=ić)(?:a|u|em)$", "", _noun(word, language)) for word in words[1:])]


def _leading(words: list[str], is_adjective: Callable[[str], object]) -> int:
    """The place of the head, in a language that puts it after its adjectives and before all else."""
    return next((place for place, word in enumerate(words[:-1]) if not is_adjective(word)), len(words) - 1)


def _russian(words: list[str]) -> list[str]:
    head = _leading(
        words, lambda w: RUSSIAN_ADJECTIVE.fullmatch(w) and regex.search("..[ыио]й$", lemma(w.lower(), "ru"))
    )
    if not head and _is_person(words, "ru"):
        return _person(words, "ru")
    if not head and words[1].istitle() and not is_listed(words[1], "ru"):
        return words  # "Ангела Меркель" is no angel
    parts = [match.groups() for word in words[:head] if (match := RUSSIAN_ADJECTIVE.fullmatch(word))]
    ending, noun = parts[-1][1] if parts else "", _noun(words[head], "ru")
    is_plural = ending in ("ые", "ие", "ых", "их", "ыми", "ими") or regex.search(
        "(?:[ая](?:м|ми|х)|[ое]в)$", words[head]
    )
    is_mostly_plural = not head and words[0] == _russian_plural(noun) and _is_commoner(words[0], noun, "ru")
    if ending in ("ые", "ие") or is_mostly_plural:
        return words
    if noun.endswith(("ы", "и", "ые")) or (is_plural and noun != words[head] and (noun := _russian_plural(noun))):
        hard, soft = "ые", "ие"
    elif not noun:
        return words
    elif noun.endswith(("о", "е", "ё", "мя")):
        hard, soft = "ое", "ее"
    elif ending in ("ая", "яя", "ую", "юю", "ей") or (ending == "ой" and noun != words[head]):
        hard, soft = "ая", "яя"
    else:
        return [*(lemma(word.lower(), "ru") for word in words[:head]), noun, *words[head + 1 :]]

    def agreeing(root: str, word: str) -> str:
        base = lemma(word.lower(), "ru")
        is_soft = base.endswith("ний") or (hard == "ые" and root[-1] in "гкхжшчщ")
        return root + (soft if is_soft or (hard == "ое" and base.endswith(("жий", "ший", "чий", "щий"))) else hard)

    return [*(agreeing(root, word) for (root, _), word in zip(parts, words, strict=False)), noun, *words[head + 1 :]]


def _russian_plural(noun: str) -> str:
    """The nominative plural, or an empty text if the list of lemmas confirms none."""
    root = regex.sub("[аяоеьй]$", "", noun)
    guesses = (root + ending for ending in ("ая" if noun.endswith(("о", "е")) else "ыи"))
    return next((g for g in guesses if is_listed(g, "ru") and lemma(g, "ru").lower() == noun.lower()), "")


def _croatian(words: list[str]) -> list[str]:
    def is_adjective(word: str) -> object:
        base = lemma(word.lower(), "hr")
        if base != word.lower() or is_listed(base, "hr"):
            is_like_one = regex.search(r"(?:[sčšć]k|[^aeiou]n|nj|iv)i$|..an$|ok$|^nov$|^velik$", base)
        else:
            is_like_one = regex.search(r"(?:[sčš]k|[^aeiou]n)(?:[aeiou]|[oi][gmjh]a?)$", base)
        return is_like_one and CROATIAN_ADJECTIVE.fullmatch(word)

    head = _leading(words, is_adjective)
    if (
        not head
        and all(word.istitle() for word in words)
        and (_is_person(words, "hr") or not is_listed(words[0].lower(), "hr"))
    ):
        return _person(words, "hr")
    parts = [match.groups() for word in words[:head] if (match := CROATIAN_ADJECTIVE.fullmatch(word))]
    old, noun = parts[-1][1] if parts else "", _noun(words[head], "hr")
    is_feminine = noun.endswith(("a", "ost")) or old in ("oj", "a", "u", "e")
    if old == "ih" or (old in ("im", "ima") and words[head].endswith("ma")):
        if noun.endswith(("a", "o")):
            noun, new = (noun[:-1] + "e", "e") if is_feminine else (noun[:-1] + "a", "a")
        elif noun.endswith(("e", "ost")):
            noun, new = (noun + "i", "e") if is_feminine else (noun[:-1] + "a", "a")
        else:
            noun, new = regex.sub("(?:ima|a)$", "i", words[head]), "i"
    elif old == "e" and _is_commoner(noun + "ma", noun[:-1] + "om", "hr"):
        return words  # the plural of a noun that mostly stands in it, rather than the genitive
    elif old in ("i", "a", "o") and not (old == "i" and noun.endswith("a")):
        return words
    else:
        new = "a" if is_feminine and not noun.endswith(("o", "e")) else "o" if noun.endswith(("o", "e")) else "i"
    agreeing = [root + ("e" if new == "o" and root.endswith(("j", "ć")) else new) for root, _ in parts]
    return [*agreeing, noun, *words[head + 1 :]]


def _latvian(words: list[str]) -> list[str]:
    """The head comes last. Nouns before it are genitives, and stay."""
    noun = _noun(words[-1], "lv")
    if len(words) == 2 and all(word.istitle() for word in words) and regex.search("(?:am|ai|ei|im)$", words[0]):
        return [_noun(words[0], "lv"), noun]
    match = LATVIAN_ADJECTIVE.fullmatch(words[-2])
    if not match or not (match[2].startswith("a") or regex.search("(?:isk|īg|ēj|[āī][lv]|āk|jaun|liel)$", match[1])):
        return [*words[:-1], noun]
    if match[2] in ("ais", "ie"):
        return words
    is_feminine = noun.endswith(("a", "e", "as", "es", "valsts")) or match[2] in ("ajai", "ajām", "ajās", "ās")
    if match[2] in ("ajiem", "ajos", "os"):
        return [*words[:-2], match[1] + "ie", regex.sub("(?:iem|os|us)$", "i", words[-1])]
    if match[2] in ("ajām", "ajās") or noun.endswith(("as", "es")):
        return [*words[:-2], match[1] + "ās", regex.sub("ē[ms]$", "es", regex.sub("ā[ms]$", "as", words[-1]))]
    return [*words[:-2], match[1] + ("ā" if is_feminine else "ais"), noun]


def _estonian(words: list[str]) -> list[str]:
    """The head comes last. A word before it agrees if it is an adjective or bears a case; else it is a genitive."""

    def agrees(word: str) -> object:
        return lemma(word, "et").endswith(("lik", "line", "aalne", "iivne", "lane")) or ESTONIAN_CASE.fullmatch(word)

    start = len(words) - 1
    while start and agrees(words[start - 1]):
        start -= 1
    if start < len(words) - 1 and all(word.endswith("d") for word in words[start:]):
        return words
    return [*words[:start], *(_noun(word, "et") for word in words[start:])]


PHRASES: Mapping[str, Callable[[list[str]], list[str]]] = {
    "ru": _russian,
    "hr": _croatian,
    "lv": _latvian,
    "et": _estonian,
}
