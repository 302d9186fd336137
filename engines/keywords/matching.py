"""Finding given phrases in a text, however they are inflected."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence

import regex

from engines.progress import Progress, silent
from engines.text.document import Document, Span
from engines.text.words import fold, folded_words, lower_lemma, stem, word_spans

Key = tuple[str, ...]
# Matching stems finds more on most corpora, and lemmas catch irregular forms.
REDUCTIONS: Sequence[Callable[[str, str], str]] = (stem, lower_lemma)
PHRASE_BREAK = regex.compile(r"[\n。．！？、，]|[.!?;:] ")
BEFORE_BREAK = regex.compile(r"\b(?:\p{Lu}|\p{Lu}\p{Ll})$")  # "U.S. Army" and "St. Louis" are not broken


def key_of(phrase: str, language: str, reduce: Callable[[str, str], str]) -> Key:
    return tuple(reduce(word, language) for word in folded_words(phrase, language))


class PhraseMatcher:
    """Matches phrases of any length, by stems and by lemmas."""

    def __init__(self, phrases: Iterable[str], language: str) -> None:
        self._language = language
        self._phrases: list[dict[Key, list[str]]] = [defaultdict(list) for _ in REDUCTIONS]
        self._prefixes: list[set[Key]] = [set() for _ in REDUCTIONS]
        for phrase in phrases:
            for reduce, by_key, prefixes in zip(REDUCTIONS, self._phrases, self._prefixes, strict=True):
                key = key_of(phrase, language, reduce)
                by_key[key].append(phrase)
                prefixes.update(key[:length] for length in range(1, len(key) + 1))

    def find(self, text: str) -> dict[str, list[Span]]:
        """The places of each phrase that occurs, in text order."""
        words = word_spans(text, self._language)
        found: dict[str, set[Span]] = defaultdict(set)
        for reduce, by_key, prefixes in zip(REDUCTIONS, self._phrases, self._prefixes, strict=True):
            reduced = [reduce(fold(text[start:end], self._language), self._language) for start, end in words]
            for first in range(len(words)):
                last = first
                while last < len(words) and (key := tuple(reduced[first : last + 1])) in prefixes:
                    span = words[first][0], words[last][1]
                    for phrase in by_key.get(key, ()):
                        if _breaks(text[span[0] : span[1]]) <= _breaks(phrase):
                            found[phrase].add(span)
                    last += 1
        return {phrase: sorted(spans) for phrase, spans in found.items()}


def locate(phrases: Sequence[str], document: Document, progress: Progress = silent) -> dict[str, list[Span]]:
    return PhraseMatcher(phrases, document.language).find(document.analysed_text) if phrases else {}


def lists_holding(
    phrases: Sequence[str], lists: Mapping[str, Sequence[str]], language: str, progress: Progress = silent
) -> dict[str, list[str]]:
    """For each phrase, the names of the lists that have it in some inflection."""
    keys = {name: {key_of(phrase, language, stem) for phrase in its} for name, its in lists.items()}
    return {phrase: [name for name in lists if key_of(phrase, language, stem) in keys[name]] for phrase in phrases}


def _breaks(text: str) -> int:
    return sum(
        not BEFORE_BREAK.search(text, 0, mark.start()) or mark[0] == "\n" for mark in PHRASE_BREAK.finditer(text)
    )
