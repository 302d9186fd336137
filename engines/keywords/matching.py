"""Finding given phrases in a text, however they are inflected."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence

import regex

from engines.keywords.inflection import are_relatives
from engines.keywords.labels import Labels
from engines.progress import Progress, silent
from engines.text.document import Document, Span
from engines.text.words import fold, folded_words, lemma_key, stem, word_spans

Key = tuple[str, ...]
# Matching stems finds more on most corpora, and lemmas catch irregular forms.
REDUCTIONS: Sequence[Callable[[str, str], str]] = (stem, lemma_key)
PHRASE_BREAK = regex.compile(r"[\n。．！？、，]|[.!?;:] ")
BEFORE_BREAK = regex.compile(r"\b(?:\p{Lu}|\p{Lu}\p{Ll})$")  # "U.S. Army" and "St. Louis" are not broken
SMALL_WORD_BEFORE = regex.compile(r"(?<=\b\p{Ll}{3,},? )")
NEARBY = 20  # characters


def key_of(phrase: str, language: str, reduce: Callable[[str, str], str]) -> Key:
    return tuple(reduce(word, language) for word in folded_words(phrase, language))


class PhraseMatcher:
    """Matches phrases of any length. Stems and lemmas find the places, and `Labels` says which of them count."""

    def __init__(self, phrases: Collection[str], language: str, labels: Labels | None = None) -> None:
        """Without `labels`, all words with the same stem count, in any letter case."""
        self._language, self._labels = language, labels
        self._phrases: list[dict[Key, list[str]]] = [defaultdict(list) for _ in REDUCTIONS]
        self._prefixes: list[set[Key]] = [set() for _ in REDUCTIONS]
        for phrase in phrases:
            for reduce, by_key, prefixes in zip(REDUCTIONS, self._phrases, self._prefixes, strict=True):
                key = key_of(phrase, language, reduce)
                by_key[key].append(phrase)
                prefixes.update(key[:length] for length in range(1, len(key) + 1))

    def find(self, text: str) -> dict[str, list[Span]]:
        """The places of each phrase that occurs, in text order."""
        spans = word_spans(text, self._language)
        words = [text[start:end] for start, end in spans]
        found = {}
        for phrase, runs in self._runs(words).items():
            places = {(spans[first][0], spans[last][1]): words[first : last + 1] for first, last in sorted(runs)}
            places = {span: its for span, its in places.items() if _breaks(text[slice(*span)]) <= _breaks(phrase)}
            if kept := _written(phrase, places, text, self._labels) if self._labels else list(places):
                found[phrase] = kept
        return found

    def _runs(self, words: Sequence[str]) -> dict[str, set[tuple[int, int]]]:
        """For each phrase, the first and the last word of each run with its stems or its lemmas."""
        runs = defaultdict(set)
        for reduce, by_key, prefixes in zip(REDUCTIONS, self._phrases, self._prefixes, strict=True):
            reduced = [reduce(fold(word, self._language), self._language) for word in words]
            for first in range(len(words)):
                last = first
                while last < len(words) and (key := tuple(reduced[first : last + 1])) in prefixes:
                    for phrase in by_key.get(key, ()):
                        runs[phrase].add((first, last))
                    last += 1
        return runs


def _written(label: str, places: Mapping[Span, Sequence[str]], text: str, labels: Labels) -> list[Span]:
    kept = [span for span, words in places.items() if labels.is_written(label, words, _in_capitals(text, span))]
    if len(kept) < len(places) and labels.is_name(label):
        # A text that has "apple" has "Apple" too where a sentence or a heading asks for the capital.
        is_common_noun = any(labels.is_inflected(label, places[span]) for span in places.keys() - set(kept))
        if is_common_noun and not any(SMALL_WORD_BEFORE.match(text, start) for start, _ in kept):
            return []
    return kept


def _in_capitals(text: str, span: Span) -> bool:
    """Whether the words on its line are, too."""
    start, end = span
    before = text[max(0, start - NEARBY) : start].rpartition("\n")[2]
    after = text[end : end + NEARBY].partition("\n")[0]
    return (before + after).isupper()


def locate(phrases: Sequence[str], document: Document, progress: Progress = silent) -> dict[str, list[Span]]:
    """Where a document's keywords stand."""
    labels = Labels(phrases, document.language, has_names=False)
    return PhraseMatcher(phrases, document.language, labels).find(document.analysed_text) if phrases else {}


def lists_holding(
    phrases: Sequence[str], lists: Mapping[str, Sequence[str]], language: str, progress: Progress = silent
) -> dict[str, list[str]]:
    """For each phrase, the names of the lists that have it in some inflection."""
    keys = {phrase: key_of(phrase, language, stem) for its in (phrases, *lists.values()) for phrase in its}

    def holds(listed: Sequence[str], phrase: str) -> bool:
        return any(keys[other] == keys[phrase] and not are_relatives(phrase, other, language) for other in listed)

    return {phrase: [name for name, listed in lists.items() if holds(listed, phrase)] for phrase in phrases}


def _breaks(text: str) -> int:
    return sum(
        not BEFORE_BREAK.search(text, 0, mark.start()) or mark[0] == "\n" for mark in PHRASE_BREAK.finditer(text)
    )
