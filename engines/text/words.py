"""Light analysis of single words: where they are, and their lemmas and stems. It needs no download."""

import importlib.util
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Collection
from functools import cache, lru_cache
from importlib.machinery import PathFinder
from itertools import chain, pairwise
from pathlib import Path

import regex

from engines.text import endings, japanese
from engines.text.document import Span
from engines.text.japanese import JAPANESE
from engines.text.languages import NAMES

# Hyphens and apostrophes part words, so "decision-making" matches "decision making" and "l'état" holds "état".
# "doesn't", "C++" and "C#" stay whole.
WORD = regex.compile(r"[\p{L}\p{M}\p{N}]+(?:(?<=[nN])['’][tT]\b|(?<=(?<!\p{Latin})\p{Latin})(?:\+\+|#))?")
SIMPLEMMA_CODES = {"hr": "hbs", "sr": "hbs", "bs": "hbs"}
DOTLESS_I_LANGUAGES = frozenset({"tr", "az"})
# In lower case, their dictionaries take "Zagrebu" for a verb and "Liidus" for a word of its own.
NAMES_HIDE_BEHIND = frozenset({"et", "hr", "bs"})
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
_words_between_spaces = lru_cache(REMEMBERED_WORDS // 4)(WORD.findall)


def typed_words(phrase: str) -> list[str]:
    """The words of a query, whose language nobody has said."""
    return words_of(phrase, _language_by_script(phrase))


def _language_by_script(text: str) -> str:
    return JAPANESE if japanese.SCRIPT.search(text) and japanese.is_installed() else ""


@lru_cache(REMEMBERED_WORDS)
def fold(word: str, language: str) -> str:
    """The word in lower case; but a German noun keeps the capital that tells "Haus" from a form of "hausen"."""
    lower = _lower(word.replace("I", "ı") if language in DOTLESS_I_LANGUAGES else word)
    is_noun = language == "de" and word[0].isupper() and lemma(lower.capitalize(), language)[0].isupper()
    return lower.capitalize() if is_noun else lower


def folded_words(text: str, language: str) -> list[str]:
    return [fold(word, language) for word in words_of(text, language)]


def spans_of(forms: Collection[str], text: str, offset: int = 0) -> list[Span]:
    """Where any of these folded forms stands. It needs no language, and loads no list of lemmas."""
    wanted = {_lower(form).replace("ı", "i") for form in forms}
    return [
        (offset + start, offset + end)
        for start, end in word_spans(text, _language_by_script(text))
        if _lower(text[start:end]).replace("ı", "i") in wanted
    ]


def _lower(word: str) -> str:
    return word.replace("İ", "i").replace("’", "'").lower()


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
    """The lemma of a folded word, for matching. The shortest are left alone: the dictionary takes "AI" for "be"."""
    found = lemma(form, language) if len(form) > 2 or language == JAPANESE else form
    if language in NAMES_HIDE_BEHIND and (found == form or found.endswith("ti")):
        name = lemma(form.capitalize(), language)
        found = name if name[0].isupper() and name.lower() != form else found
    return _lower(found)


@lru_cache(REMEMBERED_WORDS)
def stem(form: str, language: str) -> str:
    """The Snowball stem of a folded word, or its lemma, less any case ending, where Snowball lacks the language."""
    if language == JAPANESE:
        return japanese.standard_spelling(form) if japanese.SCRIPT.search(form) else stem(japanese.narrow(form), "en")
    if language in endings.STEMMERS:
        return endings.STEMMERS[language](form, lower_lemma(form, language))
    stemmer = _stemmer(language)
    return stemmer(form.lower()) if stemmer else lower_lemma(form, language)


def stems(phrase: str, language: str) -> tuple[str, ...]:
    return tuple(stem(word, language) for word in folded_words(phrase, language))


def is_stop_word(form: str, language: str) -> bool:
    """For a folded word. Single letters count, as they are mostly what an apostrophe left."""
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
