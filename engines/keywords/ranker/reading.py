"""A batch of documents in one language as arrays, with an entry for each running word."""

import math
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import lru_cache
from itertools import pairwise, takewhile
from pathlib import Path

import numpy as np
import regex
from numpy.typing import NDArray

from engines.arrays import Integers, number
from engines.cache import Cache
from engines.keywords.names import name_spans
from engines.keywords.ranker.keys import Keys, word_key
from engines.keywords.terms import LINKS, Role, guessed_role
from engines.text.commonness import general_frequency
from engines.text.document import Document, Kind, Span
from engines.text.keys import matching_key
from engines.text.parsing import parse
from engines.text.words import APOSTROPHE, REMEMBERED_WORDS, fold, is_stop_word, lemma_key, stem, word_spans

# Keywords first occur early, so parsing only the opening gives most of the gain at a bounded cost.
PARSED_CHARACTERS = 2_000
KINDS = list(Kind)


class Gap(IntEnum):
    """What stands before a word, from the tightest bond to the loosest."""

    HYPHEN = 0
    SPACE = 1
    SLASH = 2
    QUOTE = 3
    OPENING_BRACKET = 4
    COMMA = 5
    FULL_STOP = 6
    BLOCK = 7


GAPS = {
    Gap.HYPHEN: r"[-‐‑&.]",
    Gap.SPACE: rf"[ \u00a0・]?|{APOSTROPHE} ?",
    Gap.SLASH: r"/| & ",
    Gap.QUOTE: r"""[ "'‘’“”„«»]+""",
    Gap.BLOCK: r"(?s).*\n.*",
    Gap.FULL_STOP: r".*[.!?:。．！？].*",
    Gap.OPENING_BRACKET: r" ?[(（]",
}
FORM = np.dtype(
    [
        *((name, np.uint64) for name in ("stem", "lemma", "ending", "guess")),
        *((name, bool) for name in ("is_stop", "is_link", "is_number", "is_capital", "is_upper", "is_lemma")),
        ("role", np.int8),
        ("zipf", np.float32),
    ]
)


@dataclass(frozen=True, eq=False)
class Words:
    """Each array has one extra entry at the end. It serves as the word after the last and, at -1, before the first."""

    forms: NDArray[np.void]  # the fields of FORM
    written: list[str]
    spellings: Integers  # the same number for words that are written alike
    starts: Integers
    ends: Integers
    gaps: Integers
    kinds: Integers  # places in KINDS
    documents: Integers  # places in the batch
    positions: Integers  # in the document
    tags: Keys  # the part of speech, parsed or guessed
    relations: Keys  # the dependency; 0 where there is no parse
    lengths: Integers  # of each document


def opening_of(document: Document) -> Document:
    """The part that is parsed."""
    blocks = takewhile(lambda block: block.start < PARSED_CHARACTERS, document.blocks)
    longest = PARSED_CHARACTERS * 2
    return replace(document, blocks=tuple(block._replace(end=min(block.end, longest)) for block in blocks))


def read_words(documents: Sequence[Document], pipelines: Sequence[Path | None], cache: Cache) -> Words:
    language = documents[0].language
    forms: list[str] = []
    gaps: list[str] = []
    spans, kinds = [], []
    for document in documents:
        text = document.analysed_text
        found = word_spans(text, language)
        forms += [text[start:end] for start, end in found]
        gaps += _gaps(text, found, language)
        spans.append(np.array(found, np.int32).reshape(-1, 2))
        block_of_word = np.searchsorted([block.start for block in document.blocks], spans[-1][:, 0], "right") - 1
        kinds.append(np.array([KINDS.index(block.kind) for block in document.blocks], np.int8)[block_of_word])
    distinct_forms, of_word = number([*forms, "0"])
    distinct_gaps, of_gap = number([*gaps, "\n"])
    described = np.array([_describe(form, language) for form in distinct_forms], FORM)[of_word]
    lengths = np.array([len(its) for its in spans])
    firsts = np.cumsum(lengths) - lengths
    tags, relations = described["guess"].copy(), np.zeros(len(described), np.uint64)
    for document, pipeline, first, its in zip(documents, pipelines, firsts, spans, strict=True):
        for start, tag, relation in _parsed(document, pipeline, cache) if pipeline else ():
            if (place := its[:, 0].searchsorted(start)) < len(its) and its[place, 0] == start:
                tags[first + place], relations[first + place] = word_key(tag), word_key(relation)
    starts, ends = np.concatenate([*spans, [(0, 0)]]).T
    return Words(
        forms=described,
        written=forms,
        spellings=of_word,
        starts=starts,
        ends=ends,
        gaps=np.array([_gap(gap) for gap in distinct_gaps], np.int8)[of_gap],
        kinds=np.concatenate([*kinds, [0]]),
        documents=np.repeat(np.arange(len(documents) + 1), [*lengths, 1]),
        positions=np.append(np.arange(len(forms)) - np.repeat(firsts, lengths), 0),
        tags=tags,
        relations=relations,
        lengths=lengths,
    )


def _gaps(text: str, words: Sequence[Span], language: str) -> list[str]:
    """What stands before each word. The words of a name are bound as if by hyphens."""
    gaps = ["\n", *(text[a[1] : b[0]] for a, b in pairwise(words))] if words else []
    for start, end in name_spans(text, language):
        for inner in range(bisect_left(words, (start + 1, 0)), bisect_left(words, (end, 0))):
            gaps[inner] = "-"
    return gaps


def _parsed(document: Document, pipeline: Path | None, cache: Cache) -> Iterator[tuple[int, str, str]]:
    for block, tokens in parse(opening_of(document), pipeline, cache):
        for token in tokens:
            yield block.start + token.start, token.tag, token.dep


@lru_cache(REMEMBERED_WORDS)
def _describe(form: str, language: str) -> tuple[object, ...]:
    folded = fold(form, language)
    its_lemma, is_upper = lemma_key(folded, language), form.isupper() and len(form) > 1
    is_stop = is_stop_word(folded, language) and not is_upper and not form.isdigit()
    is_number = not any(map(str.isalpha, form))
    role = Role.OTHER if is_stop or is_number else guessed_role(folded, language, opens_sentence=True)
    is_lemma = its_lemma == matching_key(folded, language)
    shape = "number" if is_number else f"{role.name} {form[0].isupper()} {'' if is_lemma else folded[-1]}"
    return (
        word_key(stem(folded, language)),
        word_key(its_lemma),
        word_key(folded[-3:]),
        word_key(folded if is_stop else shape),
        is_stop,
        folded in LINKS.get(language, ()) or (language == "en" and form == "s"),
        is_number,
        form[0].isupper(),
        is_upper,
        is_lemma,
        role.value,
        math.log10(1 + 1e9 * general_frequency(folded, language)),
    )


@lru_cache(4_096)
def _gap(text: str) -> Gap:
    return next((gap for gap, pattern in GAPS.items() if regex.fullmatch(pattern, text)), Gap.COMMA)
