"""Where keywords and their words stand in a paper. A keyword is found where its stems stand in a row."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from engines.keywords.outline.elements import KeywordPlaces, Paper, Part, part_of
from engines.text.document import Block, Document, Span
from engines.text.words import REMEMBERED_WORDS, fold, folded_words, is_stop_word, lower_lemma, stem, stems, word_spans

Stems = tuple[str, ...]


class StemmedBlock(NamedTuple):
    block: Block
    part: Part
    spans: list[Span]  # from the start of the block
    stems: list[str]


@lru_cache(REMEMBERED_WORDS)
def stem_of(form: str, language: str) -> str:
    return stem(fold(form, language), language)


def stemmed_blocks(document: Document) -> Iterator[StemmedBlock]:
    """The blocks that have words and are not excluded, with their stems."""
    language = document.language
    for block in document.blocks:
        text = document.text_of(block)
        if (part := part_of(block.kind)) and (spans := word_spans(text, language)):
            yield StemmedBlock(block, part, spans, [stem_of(text[start:end], language) for start, end in spans])


def distinct_keywords(paper: Paper) -> dict[Stems, str]:
    """Counts the inflections of one keyword once, and drops keywords that hold no word."""
    distinct: dict[Stems, str] = {}
    for keyword in paper.keywords:
        if key := stems(keyword, paper.document.language):
            distinct.setdefault(key, keyword)
    return distinct


def keyword_words(paper: Paper) -> set[str]:
    return {word for key in distinct_keywords(paper) for word in key}


class RunFinder:
    def __init__(self, keys: Iterable[Stems]) -> None:
        self._by_first_word = defaultdict(list)
        for key in keys:
            self._by_first_word[key[0]].append(key)

    def find(self, words: Sequence[str]) -> Iterator[tuple[Stems, int]]:
        """Each key that stands among the words, with the index at which it begins."""
        for first, word in enumerate(words):
            for key in self._by_first_word.get(word, ()):
                if tuple(words[first : first + len(key)]) == key:
                    yield key, first


def keyword_places(paper: Paper) -> list[KeywordPlaces]:
    """Matches words by lemma as well as stem, so that "criterion" is found in a paper on "criteria"."""
    document, language, keywords = paper.document, paper.document.language, distinct_keywords(paper)
    forms = {key: folded_words(keyword, language) for key, keyword in keywords.items()}
    content = {key: {stem(w, language) for w in words if not is_stop_word(w, language)} for key, words in forms.items()}
    own = {word for key in keywords for word in key}
    by_lemma = {lower_lemma(word, language): stem(word, language) for words in forms.values() for word in words}
    finder = RunFinder({*keywords, *((word,) for words in content.values() for word in words)})
    found: dict[tuple[Stems, Part], list[Span]] = defaultdict(list)
    for block, part, spans, words in stemmed_blocks(document) if keywords else ():
        text = document.text_of(block)
        lemmas = (lower_lemma(fold(text[start:end], language), language) for start, end in spans)
        words = [w if w in own else by_lemma.get(lemma, w) for w, lemma in zip(words, lemmas, strict=True)]
        for key, first in finder.find(words):
            found[key, part].append((block.start + spans[first][0], block.start + spans[first + len(key) - 1][1]))
    return [
        KeywordPlaces(
            keyword,
            {part: found[key, part] for part in Part},
            {part: sorted(span for word in content[key] for span in found[(word,), part]) for part in Part},
        )
        for key, keyword in keywords.items()
    ]
