"""The one document model. Every result refers to a document's text by code-point offsets."""

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import lru_cache
from itertools import groupby
from typing import Any, NamedTuple

from engines.cache import digest

Span = tuple[int, int]

BLOCK_SEPARATOR = "\n\n"
OWN_FIELDS = ("id", "title", "language", "keywords")
LINE_BREAK = re.compile(r"\r\n?|[\v\f\x85\u2028\u2029]")
# Colour codes, control characters, soft hyphens, zero-width spaces, byte-order marks and lone surrogates.
INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f\xad\u200b\ufeff\ud800-\udfff]")


class Kind(StrEnum):
    TITLE = "title"
    ABSTRACT = "abstract"
    HEADING = "heading"
    PARAGRAPH = "paragraph"
    QUOTATION = "quotation"
    TABLE = "table"
    NOTE = "note"
    EXCLUDED = "excluded"  # never stored: a reader's decision lays it over a block's own kind


PAGE = "page"  # the unit of a printed page's number


class Milestone(NamedTuple):
    """Where a printed page begins, or a unit of a standard numbering such as Stephanus's pages of Plato."""

    start: int  # in a document, an offset; in a piece, the number of characters before it that are not white space
    unit: str
    label: str


class Piece(NamedTuple):
    """A block as a reader finds it, before it has a place in a text."""

    kind: Kind
    text: str
    level: int = 0
    page: int = 0  # where it begins, from 1; 0 in a format without pages
    speaker: str = ""
    italics: tuple[Span, ...] = ()  # within its text
    milestones: tuple[Milestone, ...] = ()

    def cut(self, start: int, end: int | None = None) -> "Piece":
        """A stretch of it, which keeps its italics, and the milestones up to its end."""
        end = len(self.text) if end is None else end
        within = ((max(first, start), min(last, end)) for first, last in self.italics)
        italics = tuple((first - start, last - start) for first, last in within if first < last)
        piece = self._replace(text=self.text[start:end], italics=italics)
        if not self.milestones:
            return piece
        before, last = visible_length(self.text[:start]), visible_length(self.text[:end])
        passed = (
            stone._replace(start=max(0, stone.start - before)) for stone in self.milestones if stone.start <= last
        )
        return piece._replace(milestones=tuple(passed))

    def stripped(self) -> "Piece":
        return self.cut(len(self.text) - len(self.text.lstrip()), len(self.text.rstrip()))

    def respaced(self, text: str) -> "Piece":
        """With its text normalised, and with other white space."""
        return self._replace(text=text, italics=_carried(self.italics, self.text, text))


class Block(NamedTuple):
    kind: Kind
    start: int
    end: int
    level: int = 0
    author: str = ""  # if a reader credited it to someone other than the document's
    page: int = 0
    speaker: str = ""  # in a transcript or a play

    @property
    def is_passage(self) -> bool:
        return self.kind not in (Kind.TITLE, Kind.HEADING, Kind.EXCLUDED)


class GivenToken(NamedTuple):
    """A word of a parse that came with the text, in Universal Dependencies. Offsets count from its block's start."""

    start: int
    end: int
    lemma: str
    pos: str
    tag: str
    dep: str
    head: int  # index within the sentence; the root is its own head
    features: str = ""


# For each block its sentences, and for each sentence its tokens.
GivenParse = Sequence[Sequence[Sequence[GivenToken]]]


class Decoding(NamedTuple):
    """How a file that is not in Unicode became text."""

    encoding: str
    is_guess: bool
    file: Mapping[str, Any]  # all that it takes to read the file again


@dataclass(frozen=True)
class Document:
    id: str
    title: str
    language: str
    text: str
    blocks: tuple[Block, ...]
    metadata: Mapping[str, Any] = field(default_factory=dict)
    keywords: tuple[str, ...] = ()
    sentence_per_line: bool = False
    source: str = ""
    given_parse: GivenParse = ()
    italics: tuple[Span, ...] = ()  # the source's, in order and apart
    decoding: Decoding | None = None
    milestones: tuple[Milestone, ...] = ()  # in order
    # For blocks that an update has edited: the id that their words would give them, and the one that they keep.
    carried_ids: Mapping[str, str] = field(default_factory=dict, compare=False)

    def text_of(self, block: Block) -> str:
        return self.text[block.start : block.end]

    @property
    def body(self) -> str:
        """The text without its title."""
        return self.text[next(block.start for block in self.blocks if block.kind != Kind.TITLE) :]

    @property
    def analysed_text(self) -> str:
        """The text with excluded blocks replaced by line breaks, so that offsets stay the same."""
        parts, position = [], 0
        for block in self.blocks:
            if block.kind == Kind.EXCLUDED:
                parts += [self.text[position : block.start], "\n" * (block.end - block.start)]
                position = block.end
        return "".join([*parts, self.text[position:]])

    @property
    def author(self) -> str:
        return ", ".join(as_texts(self.metadata.get("author", [])))

    @property
    def headings(self) -> list[str]:
        return [self.text_of(block) for block in self.blocks if block.kind == Kind.HEADING]

    @property
    def speakers(self) -> list[str]:
        return list(dict.fromkeys(block.speaker for block in self.blocks if block.speaker))

    @property
    def turns(self) -> list[tuple[int, str]]:
        """Where each speaker takes over, and who."""
        runs = groupby((block for block in self.blocks if block.kind != Kind.NOTE), lambda block: block.speaker)
        return [(next(blocks).start, speaker) for speaker, blocks in runs if speaker]

    def fingerprint(self) -> str:
        """Changes whenever anything that analysis depends on changes."""
        layout = [block[:4] for block in self.blocks]
        return digest(self.language, self.text, layout, self.sentence_per_line, self.given_parse)

    def block_ids(self) -> list[str]:
        """Made from the words that a block first had, so that they are the same in a colleague's copy."""
        seen: Counter[str] = Counter()
        ids = []
        for block in self.blocks:
            text = self.text_of(block)
            seen[text] += 1
            # The letter keeps spreadsheets from reading an id as a number.
            ids.append("p" + digest(self.id, text, seen[text])[:15])
        return [self.carried_ids.get(id_, id_) for id_ in ids]

    def section_titles(self) -> list[str]:
        """For each block, the heading that it stands under. Two headings in a row are a number and its name."""
        sections = []
        run: list[str] = []
        after_heading = False
        for block in self.blocks:
            is_heading = block.kind == Kind.HEADING
            if is_heading:
                run = [*(run[-1:] if after_heading else []), self.text_of(block)]
            after_heading = is_heading
            sections.append(" ".join(run))
        return sections


class Summary(NamedTuple):
    """A document without its text, for lists and filters."""

    id: str
    title: str
    language: str
    metadata: Mapping[str, Any]
    keywords: tuple[str, ...]
    fingerprint: str
    characters: int

    def values(self, name: str) -> list[str]:
        """What a filter on this field compares with."""
        return as_texts(getattr(self, name) if name in OWN_FIELDS else self.metadata.get(name, []))


def as_texts(value: Any) -> list[str]:
    """A field's value as text. A list gives each of its items."""
    if type(value) in (str, int):  # the usual case, which a filter meets once for each document
        return [str(value)]
    items = value if isinstance(value, list | tuple) else [value]
    return [item if isinstance(item, str) else json.dumps(item, ensure_ascii=False) for item in items]


def normalise(text: str) -> str:
    """NFC with \\n line ends and no invisible characters."""
    if not text.replace("\n", "").isprintable():  # rare, and much quicker to ask than to search for
        text = INVISIBLE.sub("", LINE_BREAK.sub("\n", text))
    return unicodedata.normalize("NFC", text)


def one_line(text: str) -> str:
    """A title, keyword, id or query as it is stored, however it was typed."""
    return single_spaced(normalise(text))


@lru_cache(1024)
def field_name(typed: str) -> str:
    return one_line(typed).lower()


def single_spaced(text: str) -> str:
    return text.strip() if text.isprintable() and "  " not in text else " ".join(text.split())


def shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"


def assemble(pieces: Iterable[Piece]) -> tuple[str, tuple[Block, ...]]:
    """Lay pieces end to end. Empty ones are dropped."""
    return assemble_with_italics(pieces)[:2]


def assemble_with_italics(pieces: Iterable[Piece]) -> tuple[str, tuple[Block, ...], tuple[Span, ...]]:
    texts, blocks, start = [], [], 0
    italics: list[Span] = []
    for piece in pieces:
        if text := "\n".join(filter(None, map(single_spaced, normalise(piece.text).split("\n")))):
            texts.append(text)
            end = start + len(text)
            blocks.append(Block(piece.kind, start, end, piece.level, page=piece.page, speaker=piece.speaker))
            italics += [(start + first, start + last) for first, last in _carried(piece.italics, piece.text, text)]
            start = end + len(BLOCK_SEPARATOR)
    return BLOCK_SEPARATOR.join(texts), tuple(blocks), tuple(italics)


def visible_length(text: str) -> int:
    return sum(map(len, normalise(text).split()))


def placed_milestones(pieces: Iterable[Piece], text: str, blocks: Sequence[Block]) -> tuple[Milestone, ...]:
    """The pieces' milestones, at their offsets in the text that was assembled from them."""
    pieces = list(pieces)
    if not any(piece.milestones for piece in pieces):
        return ()
    placed = []
    for piece, block in zip((piece for piece in pieces if visible_length(piece.text)), blocks, strict=True):
        if piece.milestones:
            offsets = [offset for offset in range(block.start, block.end) if not text[offset].isspace()] + [block.end]
            placed += [stone._replace(start=offsets[min(stone.start, len(offsets) - 1)]) for stone in piece.milestones]
    return tuple(placed)


def _carried(spans: Sequence[Span], old: str, new: str) -> tuple[Span, ...]:
    """The spans in the new text, found by counting what is not white space. Those that touch become one."""
    if not spans:
        return ()

    places = [place for place, character in enumerate(new) if not character.isspace()]
    counted: list[Span] = []
    position = last = 0
    for start, end in spans:
        first = last + visible_length(old[position:start])
        position, last = end, min(first + visible_length(old[start:end]), len(places))
        if counted and counted[-1][1] == first:
            counted[-1] = counted[-1][0], last
        elif first < last:
            counted.append((first, last))
    return tuple((places[first], places[last - 1] + 1) for first, last in counted)


def batches(sizes: Sequence[int], limit: int) -> Iterator[slice]:
    """Cut a sequence into runs of about `limit` in size. Appending to the sequence changes the last run only."""
    start = size = 0
    for end, item_size in enumerate(sizes, 1):
        size += item_size
        if size >= limit or end == len(sizes):
            yield slice(start, end)
            start, size = end, 0
