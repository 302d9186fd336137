"""The words of a paper's title, headings and abstract, each with the paper's eleven features."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

import regex

from engines.keywords.outline.elements import Paper, Part, within
from engines.keywords.outline.places import RunFinder, keyword_words, stemmed_blocks
from engines.keywords.outline.thesaurus import Thesaurus
from engines.text.document import Document, Kind, Span
from engines.text.words import stems

CONTEXT_WORDS = 3
COARSE_CLASS, FINE_CLASS = "coarse class", "fine class"
PUNCTUATION = regex.compile(r"[^\s\p{Pd}'’・]")
HEADING_NUMBER = regex.compile(r"(\d{1,2}(?:[.．]\d{1,2})*)[.．)]?(?:\s+|(?=[\p{Han}\p{Hiragana}\p{Katakana}]))")


class Feature(NamedTuple):
    kind: str
    value: str


@dataclass
class Word:
    """A distinct word of one paper, as the paper counts them. It has the features of all its places."""

    stem: str
    form: str
    spans: list[Span] = field(default_factory=list)
    features: dict[Feature, Span] = field(default_factory=dict)  # each with the first place that has it


class WordClasses:
    """Looks words up in a thesaurus, in any inflection. The words of a listed phrase take its classes."""

    def __init__(self, thesaurus: Thesaurus | None = None) -> None:
        self._entries = thesaurus.classes if thesaurus else {}
        self._stemmed = cache(self._stem_entries)

    def features(self, words: Sequence[str], language: str) -> dict[int, list[Feature]]:
        finder, by_stems = self._stemmed(language)
        found: dict[int, list[Feature]] = defaultdict(list)
        for key, first in finder.find(words):
            for index in range(first, first + len(key)):
                found[index] += by_stems[key]
        return found

    def _stem_entries(self, language: str) -> tuple[RunFinder, dict[tuple[str, ...], list[Feature]]]:
        by_stems: dict[tuple[str, ...], list[Feature]] = defaultdict(list)
        for phrase, senses in self._entries.items():
            if key := stems(phrase, language):
                for coarse, fine in senses:
                    by_stems[key] += [Feature(COARSE_CLASS, coarse), Feature(FINE_CLASS, fine)]
        return RunFinder(by_stems), by_stems


NO_CLASSES = WordClasses()


def words_in(document: Document, scope: str, classes: WordClasses = NO_CLASSES) -> list[Word]:
    """The distinct words, in order of first occurrence. A heading's number is a feature of its words, not a word."""
    words: dict[str, Word] = {}
    section: list[int] = []
    top = min((block.level for block in document.blocks if block.kind == Kind.HEADING), default=1)
    for block, part, spans, block_stems in stemmed_blocks(within(document, scope)):
        text, begin, place = document.text_of(block), 0, [Feature("element", part)]
        if part == Part.HEADINGS:
            if number := HEADING_NUMBER.match(text):
                section, begin = [int(level) for level in regex.split("[.．]", number[1])], number.end()
            else:
                section = _next_section(section, block.level - top)
            place = [Feature("element", "chapter" if len(section) == 1 else "section"), *_numbers(section)]
        for run in _runs(text, spans, begin):
            in_run = block_stems[run.start : run.stop]
            of_class = classes.features(in_run, document.language)
            for index, (start, end) in enumerate(spans[run.start : run.stop]):
                word = words.setdefault(in_run[index], Word(in_run[index], text[start:end]))
                word.spans.append((block.start + start, block.start + end))
                for feature in (*place, *_context(in_run, index), *of_class[index]):
                    word.features.setdefault(feature, word.spans[-1])
    return list(words.values())


def labelled_words(paper: Paper, scope: str, classes: WordClasses = NO_CLASSES) -> list[tuple[Word, bool]]:
    """Each word of the scope, and whether it is a word of one of the paper's keywords."""
    truth = keyword_words(paper)
    return [(word, word.stem in truth) for word in words_in(paper.document, scope, classes)]


def _next_section(section: list[int], depth: int) -> list[int]:
    padded = [*section, *[0] * (depth + 1)]
    return [*padded[:depth], padded[depth] + 1]


def _numbers(section: Sequence[int]) -> list[Feature]:
    return [Feature("number", ".".join(map(str, section[:depth]))) for depth in (1, 2)]


def _runs(text: str, spans: Sequence[Span], begin: int) -> Iterator[range]:
    """The words from `begin` on, split into runs at punctuation."""
    first = sum(start < begin for start, _ in spans)
    for index in range(first + 1, len(spans) + 1):
        if index == len(spans) or PUNCTUATION.search(text, spans[index - 1][1], spans[index][0]):
            yield range(first, index)
            first = index


def _context(words: Sequence[str], index: int) -> Iterator[Feature]:
    """The word, and the one, two and three words on each side. An empty side is a feature too."""
    yield Feature("word", words[index])
    before, after = words[max(0, index - CONTEXT_WORDS) : index], words[index + 1 : index + 1 + CONTEXT_WORDS]
    for length in range(1, max(1, len(before)) + 1):
        yield Feature("before", " ".join(before[-length:]))
    for length in range(1, max(1, len(after)) + 1):
        yield Feature("after", " ".join(after[:length]))
