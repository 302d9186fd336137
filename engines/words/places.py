"""What Words needs beside the index: where each word stands in its text, and which words open sentences."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import regex

from engines.arrays import Flags, Integers
from engines.cache import digest
from engines.progress import Progress, tracked
from engines.text import japanese
from engines.text.document import Document, Kind, Span
from engines.text.index import Corpus
from engines.text.parsing import RULES_REVISION, sentence_offsets
from engines.text.sentences import BULLETS, TYPED_STOPS
from engines.text.tokens import STOPS
from engines.text.words import words_of

LOCATING = "Finding the sentences"
# The sentence rules look no further from a stop than this many words.
WORDS_BEFORE, WORDS_AFTER = 2, 3
MAY_END = rf"^|[.!?…\n{STOPS}{''.join(sorted(BULLETS))}\p{{Extended_Pictographic}}%s]"
JAPANESE_TOKEN = regex.compile(r"\w+|\S")


@dataclass(frozen=True, eq=False)
class WordPlaces:
    """One entry for each running word of the index."""

    starts: Integers
    ends: Integers
    opens_sentence: Flags


def places_key(shard_key: str) -> str:
    return digest(shard_key, RULES_REVISION)


def locate_shard(shard: Corpus, documents: Sequence[Document], progress: Progress) -> None:
    shard.cache.save(places_key(shard.key), locate(documents, progress))


def locate(documents: Sequence[Document], progress: Progress) -> WordPlaces:
    located = [np.zeros((0, 3), np.int32)]
    for document in tracked(documents, LOCATING, progress):
        spans = word_offsets(document)
        opens = np.zeros(len(spans) + 1, np.int32)
        opens[np.searchsorted(spans[:, 0], list(_sentence_offsets(document)))] = 1
        located.append(np.column_stack([spans, opens[:-1]]))
    starts, ends, flags = np.concatenate(located).T
    return WordPlaces(starts, ends, flags.astype(bool))


def word_offsets(document: Document) -> Integers:
    """A start and an end for each word that the index has of the document."""
    offsets: list[int] = []
    for block in document.blocks:
        if block.kind != Kind.EXCLUDED:
            end = block.start
            for word in words_of(document.text_of(block), document.language):
                start = document.text.index(word, end)
                end = start + len(word)
                offsets += start, end
    return np.array(offsets, np.int32).reshape(-1, 2)


def _sentence_offsets(document: Document) -> Iterator[int]:
    for place, block in enumerate(document.blocks):
        yield block.start
        text = document.text_of(block)
        if document.given_parse:
            offsets = [tokens[0].start for tokens in document.given_parse[place] if tokens]
        elif document.language == japanese.JAPANESE:
            tokens = [token.span() for token in JAPANESE_TOKEN.finditer(text)]
            offsets = [tokens[at][0] for at in japanese.sentence_starts(text, tokens, document.sentence_per_line)]
        else:
            offsets = _offsets_near_stops(text, document)
        yield from (block.start + offset for offset in offsets)


def _offsets_near_stops(text: str, document: Document) -> list[int]:
    """Only the words around each stop are tokenized, which is several times quicker than all of them."""
    stretches = _around_stops(text, document.language)
    shortened = " ".join(text[start:end] for start, end in stretches)
    within = np.cumsum([0, *(end - start + 1 for start, end in stretches)])
    offsets = sentence_offsets(shortened, document.language, document.sentence_per_line)
    holding = np.searchsorted(within, offsets, side="right") - 1
    return [stretches[at][0] + offset - int(within[at]) for offset, at in zip(offsets, holding.tolist(), strict=True)]


def _around_stops(text: str, language: str) -> list[Span]:
    stretches: list[Span] = []
    for stop in regex.finditer(MAY_END % TYPED_STOPS.get(language, ""), text):
        start, end = stop.start(), stop.start()
        for _ in range(WORDS_BEFORE):
            start = max(0, text.rfind(" ", 0, start))
        for _ in range(WORDS_AFTER + 1):
            end = following if (following := text.find(" ", end + 1)) >= 0 else len(text)
        if stretches and start <= stretches[-1][1]:
            start = stretches.pop()[0]
        stretches.append((start, end))
    return stretches
