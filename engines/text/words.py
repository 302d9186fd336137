"""Light analysis of single words: where they are, and their lemmas and stems. It needs no download."""

import importlib.util
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Collection
from functools import cache, lru_cache
from importlib.machinery import PathFinder
from itertools import chain, pairwise
from pathlib import Path

import regex

from engines.text import accents, endings, japanese
from engines.text.document import Span
from engines.text.japanese import JAPANESE
from engines.text.keys import APOSTROPHES, lower_case, matching_key, without_accents
from engines.text.languages import NAMES

APOSTROPHE = f"[{APOSTROPHES}]"
RAISED_DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
# Hyphens and apostrophes part words, so "decision-making" matches "decision making" and "l'état" holds "état".
# The signs below are part of the word. No rule may depend on letter case, which a query doesn't keep.
INNER_SIGN = "|".join(
    [
        rf"(?<=[nN]){APOSTROPHE}(?=[tT]\b)",  # doesn't
        rf"(?<=(?<!\p{{L}})[oO]){APOSTROPHE}(?=\p{{L}}{{3}})",  # O'Brien
        # N'Djamena: a word is only elided before a vowel.
        rf"(?<=(?<!\p{{L}})[mnMN]){APOSTROPHE}(?=(?i:[bdgkstz])\p{{L}}{{2}})",
        rf"(?<=\p{{Cyrillic}}){APOSTROPHE}(?=(?i:[яюєїеё]))",  # пам'ять
        r"(?<=(?<!\p{L})\p{L}{1,2})&(?=\p{L}{1,2}(?!\p{L}))",  # S&P, AT&T
        r"(?<=\p{L}{3})(?:(?:[:*_]|/-?)(?=(?i:innen))|[:*](?=(?i:in|[enr])\b))",  # Schüler:innen
        r"(?<=\p{Latin})[·‧](?=\p{Latin})",  # étudiant·es, col·legi
        rf"(?<=\p{{Hebrew}}){APOSTROPHE}(?=\p{{Hebrew}})",
        r"""(?<=\p{Hebrew}{2})["״](?=\p{Hebrew})|(?<=\p{Hebrew})["״](?=\p{Hebrew}\b)""",  # Hebrew acronyms
        r"[\u200c\u200d]",  # the joiners of Persian and the Indic scripts
    ]
)
LETTERS = rf"[^\p{{C}}\p{{P}}\p{{S}}\p{{Z}}ʼ{RAISED_DIGITS}]+"  # letters, their marks, and digits
LEADING_DOT = r"(?<![^\s(“„«])\.(?=(?:[A-Z]{3}|[a-z]{3}|Net)\b)"  # .NET, .gov
# "C++", "C#" and "m²". A raised number after a longer word points to a note.
LAST_SIGN = rf"(?<=(?<!\p{{Latin}})\p{{Latin}})(?:\+\+|\#)|(?<!\p{{L}}{{3}})[{RAISED_DIGITS}]+"
WORD = regex.compile(
    rf"(?:{LEADING_DOT})?(?=[\p{{L}}\p{{N}}]){LETTERS}(?:(?!\s)(?:{INNER_SIGN}){LETTERS})*(?:(?!\s)(?:{LAST_SIGN}))?"
)
GENDER_ENDING = regex.compile(r"(?<=\p{L}{3})(?:[:*_]|/-?)(?=in|[enr]$)")
FEMININE_ENDING = regex.compile(r"(?:[lnst]?e|rice|euse|ère|ve)·?s?")
VARIANT_LETTERS = str.maketrans("ışţيكѐѝ", "ișțیکеи")
SIMPLEMMA_CODES = {"hr": "hbs", "sr": "hbs", "bs": "hbs"}
# In lower case, their dictionaries take "Zagrebu" for a verb and "Liidus" for a word of its own.
NAMES_NEED_CAPITALS = frozenset({"et", "hr", "bs"})
REMEMBERED_WORDS = 2**19
IDEOGRAPH = regex.compile(r"\p{Han}")


def word_spans(text: str, language: str) -> list[Span]:
    """Where the words of a text stand. Japanese needs its extra, and raises a LecternError without."""
    runs = [run.span() for run in WORD.finditer(text)]
    if language != JAPANESE:
        return runs
    breaks = japanese.word_breaks(text)
    return [
        span
        for start, end in runs
        for span in pairwise([start, *breaks[bisect_right(breaks, start) : bisect_left(breaks, end)], end])
    ]


def words_of(text: str, language: str) -> list[str]:
    if language != JAPANESE:
        return list(chain.from_iterable(map(_words_between_spaces, text.split())))
    return [text[start:end] for start, end in word_spans(text, language)]


# Looking a run up is several times faster than matching it again.
@lru_cache(REMEMBERED_WORDS // 4)
def _words_between_spaces(run: str) -> list[str]:
    # Most runs are letters with a mark at their edge, which is quicker to strip than to match.
    letters = run.lstrip('"“«(').rstrip('.,;:!?"”»)')
    return [letters] if letters.isalpha() and "ʼ" not in letters else WORD.findall(run)


def typed_words(phrase: str) -> list[str]:
    """The words of a query, whose language nobody has said."""
    return words_of(phrase, _language_by_script(phrase))


def _language_by_script(text: str) -> str:
    return JAPANESE if japanese.SCRIPT.search(text) and japanese.is_installed() else ""


@lru_cache(REMEMBERED_WORDS)
def fold(word: str, language: str) -> str:
    """The word in lower case, as a dictionary spells it.

    A German noun keeps the capital that tells "Haus" from a form of "hausen".
    """
    lower = _lower(word, language)
    if language in accents.RESTORED:
        return accents.restored(word, lower, language, is_listed)
    is_noun = language == "de" and word[0].isupper() and lemma(_ungendered(lower).capitalize(), language)[0].isupper()
    return lower.capitalize() if is_noun else lower


def folded_words(text: str, language: str) -> list[str]:
    return [fold(word, language) for word in words_of(text, language)]


def typed_forms(word: str, language: str) -> set[str]:
    """The folded words that a typed one may stand for. People type in lower case, and often without accents."""
    if language in accents.RESTORED:
        return {fold(word, language), fold(word.upper(), language)}
    return {fold(word, language), fold(word.capitalize(), language)} if language == "de" else {fold(word, language)}


def spans_of(forms: Collection[str], text: str, offset: int = 0) -> list[Span]:
    """Where any of these folded forms stands. It needs no language, and loads no list of lemmas."""
    wanted = {_key_in_any_language(form) for form in forms}
    wanted_in_capitals = wanted | {without_accents(key) for key in wanted}
    return [
        (offset + start, offset + end)
        for start, end in word_spans(text, _language_by_script(text))
        if _key_in_any_language(text[start:end]) in (wanted_in_capitals if text[start].isupper() else wanted)
    ]


def _key_in_any_language(word: str) -> str:
    return matching_key(_lower(word, "")).translate(VARIANT_LETTERS)


def _lower(word: str, language: str) -> str:
    # A word of nothing but a sign that is left out, such as the Arabic tatweel, stays as it is.
    lower = lower_case(word, language) or word
    return lower if lower.isalnum() else GENDER_ENDING.sub(":", lower)


def _ungendered(form: str) -> str:
    """ "Schüler" for "Schüler:innen", "Kollegen" for "Kolleg:innen" and "étudiant" for "étudiant·es"."""
    if form.isalnum():
        return form
    base, _, ending = form.partition(":")
    if ending in ("in", "innen"):
        return base if base.endswith("er") else base + "en"
    base, _, ending = form.partition("·")
    return base if FEMININE_ENDING.fullmatch(ending) else form


@lru_cache(REMEMBERED_WORDS)
def lemma(form: str, language: str) -> str:
    """The dictionary form, or the word itself in a language that has no dictionary."""
    import simplemma
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    if language == JAPANESE:
        return japanese.dictionary_form(form) if japanese.SCRIPT.search(form) else japanese.narrow(form)
    code = SIMPLEMMA_CODES.get(language, language)
    return simplemma.lemmatize(form, code) if code in SUPPORTED_LANGUAGES else form


def is_listed(form: str, language: str) -> bool:
    """Whether the dictionary has the word, so that its lemma is no guess."""
    import simplemma
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    code = SIMPLEMMA_CODES.get(language, language)
    return code in SUPPORTED_LANGUAGES and simplemma.is_known(form, code)


def lower_lemma(form: str, language: str) -> str:
    """The lemma of a folded word, in lower case. The shortest are left alone: the dictionary takes "AI" for "be"."""
    form = _ungendered(form)
    found = lemma(form, language) if len(form) > 2 or language == JAPANESE else form
    if language in NAMES_NEED_CAPITALS and (found == form or found.endswith("ti")):
        name = lemma(form.capitalize(), language)
        found = name if name[0].isupper() and name.lower() != form else found
    return _lower(found, language) if found != form else form.lower()


@lru_cache(REMEMBERED_WORDS)
def lemma_key(form: str, language: str) -> str:
    """The matching key of a folded word's lemma."""
    return matching_key(lower_lemma(form, language), language)


@lru_cache(REMEMBERED_WORDS)
def stem(form: str, language: str) -> str:
    """The Snowball stem of a folded word, or its lemma, less any case ending, where Snowball lacks the language."""
    if language == JAPANESE:
        return japanese.standard_spelling(form) if japanese.SCRIPT.search(form) else stem(japanese.narrow(form), "en")
    if language in endings.STEMMERS:
        return endings.STEMMERS[language](form, lower_lemma(form, language))
    stemmer = _stemmer(language)
    if stemmer is None:
        return lemma_key(form, language)
    # The English stemmer takes an accented vowel for a consonant; the others need their accents.
    stemmed = stemmer(matching_key(form, language) if language == "en" else _ungendered(form).lower())
    return stemmed if stemmed.isascii() else matching_key(stemmed, language)


def stems(phrase: str, language: str) -> tuple[str, ...]:
    return tuple(stem(word, language) for word in folded_words(phrase, language))


def is_stop_word(form: str, language: str) -> bool:
    """Takes a folded word. Single letters count as stop words, since most are what remains after an apostrophe."""
    is_letter = len(form) == 1 and not IDEOGRAPH.match(form)
    return is_letter or form.endswith("n't") or form in _stop_words(language)


@cache
def _stemmer(language: str) -> Callable[[str], str] | None:
    import Stemmer

    name = NAMES.get(language, "").lower()
    return Stemmer.Stemmer(name).stemWord if name in Stemmer.algorithms() else None


@cache
def _stop_words(language: str) -> frozenset[str]:
    """spaCy's list, loaded alone: importing spaCy takes seconds, longer than most light analysis."""
    package = importlib.util.find_spec("spacy")
    assert package and package.origin
    folder = Path(package.origin).parent / "lang" / language
    spec = PathFinder.find_spec(f"spacy.lang.{language}.stop_words", [str(folder)])
    if not spec or not spec.loader:
        return frozenset()
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    return frozenset(word.strip("'’‘") for word in module.STOP_WORDS)
