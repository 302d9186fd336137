"""The first rows of a table, or lines of a text, as they would be read."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import islice

from engines.errors import LecternError
from engines.progress import Progress
from engines.readers.exports.columns import export_with, fields_of
from engines.readers.exports.embase import with_fields_by_column
from engines.readers.records import BODY_FIELDS
from engines.readers.source import Source
from engines.readers.spreadsheets import sheet_rows
from engines.readers.tables import UNUSED_SEPARATOR, Fields, csv_header, csv_rows, text_columns

SHEET_SUFFIXES = (".xlsx", ".xlsm")
CSV_SUFFIXES = (".csv", ".tsv", ".tab")
SHOWN_ROWS = 30
SHOWN_CHARACTERS = 300
# What other tables call these columns. Only proposed, never assumed.
OTHER_NAMES = {
    "text": ("body", "content", "full text", "fulltext"),
    "title": ("headline", "article title", "document title"),
    "abstract": ("abstract note", "summary"),
    "keywords": ("author keywords", "manual tags", "tags", "keyword", "key words"),
    "language": ("lang",),
    "author": ("authors", "creator"),
    "id": (),
    "sections": (),
}


@dataclass(frozen=True)
class Preview:
    columns: list[str] = field(default_factory=list)
    rows: list[list[str]] = field(default_factory=list)
    proposed: dict[str, str] = field(default_factory=dict)  # from a column to its field; the others are metadata
    encoding: str = ""  # empty for a workbook, as is the separator
    separator: str = ""
    problem: str = ""
    export: str = ""  # whose export it is, if its columns are known: then what is proposed needs no mapping


def is_table(source: Source) -> bool:
    return source.plain_path.suffix.lower() in (*CSV_SUFFIXES, *SHEET_SUFFIXES)


def is_workbook(source: Source) -> bool:
    return source.plain_path.suffix.lower() in SHEET_SUFFIXES


def preview_table(source: Source, progress: Progress) -> Iterator[Preview]:
    """Reports a fault in the file as part of the preview, since other options may put it right."""
    source, preview = replace(source, progress=progress), Preview()
    rows: list[Fields] = []
    try:
        if is_workbook(source):
            header, rows = sheet_rows(source, SHOWN_ROWS)
            preview = Preview(list(filter(None, header.names)))
        else:
            source.size()
            preview = Preview(encoding=source.encoding())
            source = replace(source, options=replace(source.options, encoding=preview.encoding))
            lines = with_fields_by_column(source.lines)
            header = csv_header(lines, text_columns(source.options), source.options.separator)
            separator = header.separator.replace(UNUSED_SEPARATOR, "")
            preview = replace(preview, columns=list(filter(None, header.names)), separator=separator)
            rows = csv_rows(lines, header, SHOWN_ROWS)
    except LecternError as error:
        preview = replace(preview, problem=str(error))
    cells = [[row.get(column, "")[:SHOWN_CHARACTERS] for column in preview.columns] for row in rows]
    export = export_with(preview.columns)
    yield replace(preview, rows=cells, proposed=_proposed(preview.columns, rows), export=export.name if export else "")


def telling_lines(source: Source, progress: Progress) -> Iterator[str]:
    """The first few that are not plain ASCII, each from just before its first such letter."""
    lines = (line.strip() for line in replace(source, progress=progress).lines() if not line.isascii())
    starts = ((line, next((n for n, letter in enumerate(line) if not letter.isascii()), 0)) for line in lines)
    shown = (line[max(0, start - SHOWN_CHARACTERS // 3) :][:SHOWN_CHARACTERS] for line, start in starts)
    yield "\n".join(islice(shown, SHOWN_ROWS))


def _proposed(columns: list[str], rows: list[Fields]) -> dict[str, str]:
    if export := export_with(columns):
        given = {column: column for column in columns if column in OTHER_NAMES and column != "id"}
        given |= {column: name for column, name in fields_of(export, columns).items() if name in OTHER_NAMES}
        return given | ({"id": "id"} if "id" in columns and "id" not in given.values() else {})
    proposed = {}
    for name, others in OTHER_NAMES.items():
        if column := next((column for column in (name, *others) if column in columns), None):
            proposed[column] = name
    free = [column for column in columns if column not in proposed]
    if free and not set(proposed.values()) & set(BODY_FIELDS):
        proposed[max(free, key=lambda column: sum(len(row.get(column, "")) for row in rows))] = "text"
    return proposed
