"""Plain text, including Project Gutenberg downloads."""

import re
from collections.abc import Iterator

from engines.readers.imprint import with_labelled_parts
from engines.readers.prose import prose_pieces
from engines.readers.records import Record
from engines.readers.source import Source
from engines.text.document import Piece, normalise

GUTENBERG_START = re.compile(
    r"(?im)^[ \t]*\*+ ?(?:START OF TH(?:E|IS) PROJECT GUTENBERG[^*]*\*+|END\*THE SMALL PRINT.*)"
)
GUTENBERG_END = re.compile(r"(?im)^[ \t]*(?:\*+ ?)?END OF (?:TH(?:E|IS) )?PROJECT GUTENBERG")
GUTENBERG_FIELD = re.compile(r"(?m)^(Title|Author): +(.+(?:\n +\S.*)*)")
GUTENBERG_CREDIT = re.compile(r"\A\s*(?:Produced|E-?text prepared|Transcribed) by.*(?:\n.*\S.*){0,5}\n\s*\n")
UNDERSCORED = re.compile(r"(?<![\w/])_(?=[^\s_])[^_]+(?<=\S)_(?!_)")


def read_plain(source: Source) -> Iterator[Record]:
    text = normalise(source.document_text())
    fields = {}
    if start := GUTENBERG_START.search(text):
        fields = dict(GUTENBERG_FIELD.findall(text, 0, start.start()))
        text = GUTENBERG_CREDIT.sub("", text[start.end() :])
    if (end := GUTENBERG_END.search(text)) and (start or "*" in end[0]):
        text = text[: end.start()]
    pieces = prose_pieces(text, source.options.sentence_per_line, may_be_speech=True)
    record = Record(list(map(_with_italics, pieces))).described(fields)
    yield record if source.options.sentence_per_line else with_labelled_parts(record)


def _with_italics(piece: Piece) -> Piece:
    """The underscores stay in the text, within the span."""
    if "_" not in piece.text:
        return piece
    return piece._replace(italics=tuple(found.span() for found in UNDERSCORED.finditer(piece.text)))


def without_gutenberg(pieces: list[Piece]) -> list[Piece]:
    """The blocks between Project Gutenberg's header and its licence, in a web page or an e-book."""
    start = next((place + 1 for place, piece in enumerate(pieces) if GUTENBERG_START.search(piece.text)), 0)
    ends = (place for place in range(start, len(pieces)) if GUTENBERG_END.search(pieces[place].text))
    return pieces[start : next(ends, None)] if start else pieces
