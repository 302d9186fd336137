"""Tokens and sentences for any language; with a spaCy pipeline, also tags and a dependency parse."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from engines.cache import Cache, digest, versions
from engines.errors import LecternError, NotCached
from engines.progress import Progress, silent
from engines.text.document import Block, Document, batches
from engines.text.sentences import sentence_starts
from engines.text.words import lemma

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

# A document is parsed and cached in parts of about this size: a book fits in memory, and a cancel loses one part.
PART_CHARACTERS = 30_000
# Text with no sentence breaks at all would otherwise reach the parser in one piece.
LONGEST_SENTENCE = 1_000


class Token(NamedTuple):
    """Offsets count from the start of the block. Without a pipeline, the fields after `lemma` are empty."""

    start: int
    end: int
    lemma: str
    pos: str = ""
    tag: str = ""
    dep: str = ""
    head: int = 0  # index within the sentence; the root is its own head


class Sentence(NamedTuple):
    block: Block
    tokens: list[Token]


@dataclass(frozen=True)
class ParsedBlocks:
    """For each block its sentences, and for each sentence its tokens."""

    blocks: list[list[list[Token]]]


class Part(NamedTuple):
    key: str
    blocks: Sequence[Block]


def parse(document: Document, pipeline: Path | None, cache: Cache, progress: Progress = silent) -> Iterator[Sentence]:
    """Every sentence in order, those of the title and headings too."""
    for part in _parts(document, pipeline):
        progress("Analysing sentences", part.blocks[0].start, len(document.text))
        try:
            parsed = cache.load(ParsedBlocks, part.key)
        except NotCached:
            parsed = _parse_blocks(document, part.blocks, pipeline)
            cache.save(part.key, parsed)
        for block, sentences in zip(part.blocks, parsed.blocks, strict=True):
            for tokens in sentences:
                yield Sentence(block, [Token(*token) for token in tokens])


def unparsed_characters(document: Document, pipeline: Path | None, cache: Cache) -> int:
    missing = (part for part in _parts(document, pipeline) if not cache.holds(ParsedBlocks, part.key))
    return sum(part.blocks[-1].end - part.blocks[0].start for part in missing)


def parse_ahead(work: Sequence[tuple[Document, Path | None]], cache: Cache, progress: Progress) -> None:
    """Fill the cache, so that later steps on these documents are quick."""
    total, done = sum(len(document.text) for document, _ in work), 0
    for document, pipeline in work:
        for part in _parts(document, pipeline):
            if not cache.holds(ParsedBlocks, part.key):
                progress("Analysing sentences", done + part.blocks[0].start, total)
                cache.save(part.key, _parse_blocks(document, part.blocks, pipeline))
        done += len(document.text)


def _parts(document: Document, pipeline: Path | None) -> Iterator[Part]:
    settings = document.language, document.sentence_per_line, pipeline and pipeline.name, versions("spacy", "simplemma")
    for run in batches([block.end - block.start for block in document.blocks], PART_CHARACTERS):
        blocks = document.blocks[run]
        yield Part(digest(settings, [document.text_of(block) for block in blocks]), blocks)


def _parse_blocks(document: Document, blocks: Sequence[Block], pipeline: Path | None) -> ParsedBlocks:
    nlp = _load_pipeline(pipeline) if pipeline else _blank(document.language)
    split = [_split(nlp, document.text_of(block), document) for block in blocks]
    if pipeline:
        unparsed = (
            _as_doc(nlp, document.text_of(block), tokens)
            for block, sentences in zip(blocks, split, strict=True)
            for tokens in sentences
        )
        docs = nlp.pipe(unparsed, batch_size=64)
        split = [[_annotated(tokens, next(docs)) for tokens in sentences] for sentences in split]
    return ParsedBlocks(split)


def _split(nlp: "Language", text: str, document: Document) -> list[list[Token]]:
    spans = [(token.idx, token.idx + len(token)) for token in nlp.tokenizer(text) if not token.is_space]
    tokens = [Token(start, end, lemma(text[start:end], document.language)) for start, end in spans]
    starts = list(sentence_starts(text, spans, document.sentence_per_line))
    return [
        tokens[start : min(start + LONGEST_SENTENCE, end)]
        for first, end in zip(starts, [*starts[1:], len(tokens)], strict=True)
        for start in range(first, end, LONGEST_SENTENCE)
    ]


def _as_doc(nlp: "Language", text: str, tokens: Sequence[Token]) -> "Doc":
    """One sentence, marked so that the parser can't break it."""
    from spacy.tokens import Doc

    return Doc(
        nlp.vocab,
        words=[text[token.start : token.end] for token in tokens],
        spaces=[text[token.end : token.end + 1].isspace() for token in tokens],
        sent_starts=[index == 0 for index in range(len(tokens))],
    )


def _annotated(tokens: Sequence[Token], doc: "Doc") -> list[Token]:
    return [
        Token(
            token.start, token.end, parsed.lemma_ or token.lemma, parsed.pos_, parsed.tag_, parsed.dep_, parsed.head.i
        )
        for token, parsed in zip(tokens, doc, strict=True)
    ]


@lru_cache(2)
def _load_pipeline(folder: Path) -> "Language":
    import spacy

    try:
        return spacy.load(folder, exclude=["ner", "senter"])
    except (OSError, ValueError) as error:
        raise LecternError(
            f"The language model in {folder} is damaged. Delete that folder to fetch it anew."
        ) from error


@cache
def _blank(language: str) -> "Language":
    import spacy

    try:
        return spacy.blank(language)
    except ImportError:  # spaCy lacks the language, or needs a further library for it
        return spacy.blank("xx")
