"""The table of file formats, and the step from a file to its documents."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from engines.errors import LecternError
from engines.progress import Progress, silent
from engines.readers.json_lines import read_json_lines
from engines.readers.markdown import read_markdown
from engines.readers.plain import read_plain
from engines.readers.records import Record
from engines.readers.source import Source
from engines.readers.tables import read_table
from engines.text.document import Document, Kind, Piece, assemble, normalise, one_line
from engines.text.languages import detect_languages, language_code

LONGEST_DOCUMENT = 20_000_000
STAND_IN_TITLE_WORDS = 10
STAGE = "Importing"


@dataclass(frozen=True)
class Format:
    name: str
    suffixes: tuple[str, ...]
    read: Callable[[Source], Iterator[Record]]


FORMATS = (
    Format("Plain text", (".txt", ".text", ""), read_plain),
    Format("Markdown", (".md", ".markdown"), read_markdown),
    Format("CSV", (".csv", ".tsv"), read_table),
    Format("JSON Lines", (".jsonl", ".ndjson"), read_json_lines),
)


class LeftOut(NamedTuple):
    source: str
    reason: str


class Contents(NamedTuple):
    documents: list[Document]
    left_out: list[LeftOut]  # the records that make no document
    detected: set[str]  # the ids of the documents whose language no one gave


def read_documents(source: Source, progress: Progress = silent) -> Contents:
    """Raises LecternError if the file itself is at fault."""
    contents = Contents([], [], set())
    records = []
    for record in _format_of(source).read(source):
        progress(STAGE, 0, 0)
        try:
            records.append(_completed(record, source))
        except LecternError as error:
            contents.left_out.append(LeftOut(_origin(source, record), str(error)))
    if not records and not contents.left_out:
        raise LecternError("It has no records.")
    unknown = ["\n".join(piece.text for piece in record.pieces) for record in records if not record.language]
    detected = iter(detect_languages(unknown))
    for record in records:
        contents.documents.append(document := _document(source, record, record.language or next(detected)))
        if not record.language:
            contents.detected.add(document.id)
    return contents


def _completed(record: Record, source: Source) -> Record:
    """The record with what `metadata.csv` and the user said about it. Raises LecternError if it is of no use."""
    if sum(len(piece.text) for piece in record.pieces) > LONGEST_DOCUMENT:
        raise LecternError("It is longer than 20 million characters. Split it.")
    pieces = [piece for piece in record.pieces if normalise(piece.text).strip()]
    if not pieces:
        raise LecternError(record.fault or "It has no text.")
    # A description speaks for a whole file, but can't give many records one id, title or abstract.
    shared = {k: v for k, v in source.description.items() if record.row is None or k not in ("id", "title", "abstract")}
    record = replace(record, pieces=pieces).described(shared).described(source.options.fields)
    return replace(record, language=source.options.language or (record.language and language_code(record.language)))


def _format_of(source: Source) -> Format:
    suffix = source.plain_path.suffix.lower()
    for known in FORMATS:
        if suffix in known.suffixes:
            return known
    readable = ", ".join(known.suffixes[0] for known in FORMATS)
    raise LecternError(f"Lectern can't read {suffix} files. Save it as one of: {readable}.")


def _origin(source: Source, record: Record) -> str:
    return one_line(str(source.path)) + ("" if record.row is None else f", record {record.row}")


def _document(source: Source, record: Record, language: str) -> Document:
    pieces = record.pieces
    if len(pieces) > 1 and _plain(pieces[0].text) == _plain(record.title) and not source.options.sentence_per_line:
        pieces = pieces[1:]
    text, blocks = assemble([Piece(Kind.TITLE, record.title), *pieces])
    return Document(
        id=record.id or (source.name if record.row is None else f"{source.name}#{record.row}"),
        title=record.title or (one_line(source.plain_path.stem) if record.row is None else _opening_words(text)),
        language=language,
        text=text,
        blocks=blocks,
        metadata=record.metadata,
        keywords=record.keywords,
        sentence_per_line=source.options.sentence_per_line,
        source=_origin(source, record),
    )


def _plain(text: str) -> str:
    return one_line(text).casefold().rstrip(".")


def _opening_words(text: str) -> str:
    words = text[:200].split()
    return " ".join(words[:STAND_IN_TITLE_WORDS]) + ("…" if len(words) > STAND_IN_TITLE_WORDS else "")
