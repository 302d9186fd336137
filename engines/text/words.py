"""Light analysis of single words: where they are, and their lemmas and stems. It needs no download."""

import importlib
from collections.abc import Callable, Collection
from functools import cache, lru_cache

import regex

from engines.text.document import Span
from engines.text.languages import NAMES

# Hyphens and apostrophes part words, so "decision-making" matches "decision making" and "l'état" holds "état".
WORD = regex.compile(r"[\p{L}\p{M}\p{N}]+(?:(?<=[nN])['’][tT]\b)?")
SIMPLEMMA_CODES = {"hr": "hbs", "sr": "hbs", "bs": "hbs"}
REMEMBERED_WORDS = 2**19


def lower_words(text: str) -> list[str]:
    return [word.lower() for word in WORD.findall(text)]


def spans_of(forms: Collection[str], text: str, offset: int = 0) -> list[Span]:
    """Where any of these lower-case word forms stands."""
    return [(offset + m.start(), offset + m.end()) for m in WORD.finditer(text) if m[0].lower() in forms]


@lru_cache(REMEMBERED_WORDS)
def lemma(form: str, language: str) -> str:
    """The dictionary form, or the word itself in a language that has no dictionary."""
    import simplemma
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    code = SIMPLEMMA_CODES.get(language, language)
    return simplemma.lemmatize(form, code) if code in SUPPORTED_LANGUAGES else form


def lower_lemma(form: str, language: str) -> str:
    """The lemma for matching: the same whatever the letter case."""
    return lemma(form.lower(), language).lower()


@lru_cache(REMEMBERED_WORDS)
def stem(form: str, language: str) -> str:
    """The Snowball stem of a lower-case word, or its lemma where Snowball lacks the language."""
    stemmer = _stemmer(language)
    return stemmer(form) if stemmer else lower_lemma(form, language)


def stems(phrase: str, language: str) -> tuple[str, ...]:
    return tuple(stem(word, language) for word in lower_words(phrase))


def is_stop_word(form: str, language: str) -> bool:
    """For a lower-case word. Single letters count, as they are mostly what an apostrophe left."""
    return len(form) == 1 or form.endswith(("n't", "n’t")) or form in _stop_words(language)


@cache
def _stemmer(language: str) -> Callable[[str], str] | None:
    import Stemmer

    name = NAMES.get(language, "").lower()
    return Stemmer.Stemmer(name).stemWord if name in Stemmer.algorithms() else None


@cache
def _stop_words(language: str) -> frozenset[str]:
    try:
        listed = importlib.import_module(f"spacy.lang.{language}.stop_words").STOP_WORDS
    except ImportError:
        return frozenset()
    return frozenset(word.strip("'’‘") for word in listed)
