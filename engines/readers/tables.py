"""CSV and its tab- and semicolon-separated kin, and what all tables share: finding the header and naming the cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import Any, NamedTuple

from engines.errors import LecternError
from engines.readers.exports.columns import as_reference, export_with
from engines.readers.exports.embase import with_fields_by_column
from engines.readers.limits import LONGEST_DOCUMENT
from engines.readers.records import (
    BODY_FIELDS,
    KEYWORD_SEPARATORS,
    Record,
    no_text_field,
    record_from_fields,
    renamed,
)
from engines.readers.source import EMPTY, Options, Source
from engines.text.document import OWN_FIELDS, field_name

SEPARATORS = ",;\t|"
LINES_ABOVE_HEADER = 20
SAMPLE_LINES = 200
UNUSED_SEPARATOR = "\0"

Fields = dict[str, Any]
Lines = Callable[[], Iterator[str]]  # from the first line, at each call


class Header(NamedTuple):
    line: int
    names: list[str]
    separator: str = ""
    is_certain: bool = True  # it names a column that was looked for


def read_table(source: Source) -> Iterator[Record]:
    lines = with_fields_by_column(source.lines)
    header = csv_header(lines, text_columns(source.options), source.options.separator)
    check_columns(header, source.options)
    return table_records(header, csv_rows(lines, header), source.options)


def table_rows(text: str, expected: Collection[str]) -> list[Fields] | None:
    """The rows under the first line that names an expected column, or None if no line does."""

    def read() -> Iterator[str]:
        return io.StringIO(text, newline=None)

    header = csv_header(read, expected)
    return csv_rows(read, header) if header.is_certain else None


def text_columns(options: Options) -> set[str]:
    return {*BODY_FIELDS, *(column for column, field in options.columns.items() if field in BODY_FIELDS)}


def check_columns(header: Header, options: Options) -> None:
    fields = renamed(dict.fromkeys(header.names, ""), options.columns)
    if fields.keys().isdisjoint(BODY_FIELDS) and not export_with(header.names):
        raise LecternError(no_text_field("column", header.names))
    if missing := [column for column in options.columns if column not in header.names]:
        raise LecternError(f"It has no column “{missing[0]}”. It has: {', '.join(filter(None, header.names))}.")


def table_records(header: Header, rows: Sequence[Fields], options: Options) -> Iterator[Record]:
    """One separator serves the whole column, so that a lone "Washington, D.C." among "tea; milk" stays whole."""
    cells = [cell for row in rows if isinstance(cell := renamed(row, options.columns).get("keywords"), str)]
    used = (separator for separator in KEYWORD_SEPARATORS if any(separator in cell for cell in cells))
    separator = next((separator for separator in used if separator != "\n"), None)
    export = export_with(header.names)
    for number, row in enumerate(rows, 1):
        fields, language = as_reference(row, export, options) if export else (row, "")
        record = record_from_fields(fields, number, options, separator, are_cells=True)
        yield replace(record, likely_language=language) if language else record


def header_among(rows: Iterable[Sequence[Any]], expected: Collection[str], separator: str = "") -> Header | None:
    """The first row that names an expected column, or failing that the first that is as wide as the table."""
    named = [["" if cell is None else field_name(str(cell)[:200]) for cell in row] for row in rows]
    widest_above = 0
    for number, names in enumerate(named[:LINES_ABOVE_HEADER], 1):
        if "abstract" in expected and export_with(names):
            return Header(number, names, separator)
        known = {*expected, *OWN_FIELDS}.intersection(names)
        # Rows above a header are titles, and narrower. If they aren't, this is a data row with a cell "text".
        if not known.isdisjoint(expected) and (len(known) > 1 or widest_above < max(2, _filled(names))):
            below = named[number:LINES_ABOVE_HEADER]
            # But a line of one cell may be a title that reads "Text".
            if _filled(names) > 1 or not any(_filled(row) > 1 and set(row) & set(expected) for row in below):
                return Header(number, names, separator)
        widest_above = max(widest_above, _filled(names))
    widths = Counter(filter(None, map(_filled, named)))
    if not widths:
        return None
    usual = widths.most_common(1)[0][0]
    return next(Header(n, names, separator, False) for n, names in enumerate(named, 1) if _filled(names) >= usual)


def named_cells(header: Header, cells: Sequence[Any]) -> Fields | None:
    """None for an empty row, and for the header where it comes again."""
    fields = {name: cell for name, cell in zip(header.names, cells, strict=False) if name and cell is not None}
    if all(isinstance(cell, str) and not cell.strip() for cell in fields.values()):
        return None
    return None if all(str(cell)[:200].strip().lower() == name for name, cell in fields.items()) else fields


def check_names(header: Header) -> None:
    if repeated := [name for name, count in Counter(filter(None, header.names)).items() if count > 1]:
        raise LecternError(f"Two of its columns are named “{repeated[0]}”. Rename one.")


def csv_header(read: Lines, expected: Collection[str], given_separator: str | None = None) -> Header:
    """Finds the header, and with it the separator: the one that makes an expected column name a cell of its own."""
    csv.field_size_limit(2 * LONGEST_DOCUMENT)
    lines = [line[:100_000] for line in islice(read(), SAMPLE_LINES)]
    candidates = []
    for separator in given_separator or SEPARATORS:
        rows = [next(csv.reader([line], delimiter=separator, skipinitialspace=True), []) for line in lines]
        header = header_among(rows[:LINES_ABOVE_HEADER], expected, separator)
        if header and not header.is_certain:
            header = _regular_header(lines, separator)
        if header:
            candidates.append(header)
    if not candidates:
        raise LecternError(EMPTY)
    best = min(candidates, key=lambda h: (not h.is_certain, _filled(h.names) == 1, h.line, -len(h.names)))
    return best if len(best.names) > 1 else best._replace(separator=UNUSED_SEPARATOR)


def _regular_header(lines: list[str], separator: str) -> Header | None:
    """With no name to go by: the first row that has as many cells as most have, unless prose was cut at its commas."""
    reader = csv.reader(lines, delimiter=separator)
    rows = [(reader.line_num, cells) for cells in reader if any(cells)]
    usual = Counter(len(cells) for _, cells in rows).most_common(1)[0][0] if rows else 0
    for line, cells in rows:
        is_prose = len(cells) > 1 and (cells[-1].rstrip().endswith((".", "?", "!")) or max(map(len, cells)) > 200)
        if len(cells) == usual and _filled(cells) >= min(2, usual) and not is_prose:
            return Header(line, [field_name(cell) for cell in cells], separator, False)
    return next((Header(line, [field_name(lines[line - 1])], separator, False) for line, _ in rows), None)


def csv_rows(read: Lines, header: Header, most: int | None = None) -> list[Fields]:
    check_names(header)
    try:
        return list(islice(_rows(read, header, quoted=True), most))
    except LecternError:
        # Programs write tab-separated text with no quoting, which shows in every line having all its tabs.
        with suppress(LecternError):
            lines = (line for line in islice(read(), header.line, None) if line.strip())
            if header.separator == "\t" and all(line.count("\t") == len(header.names) - 1 for line in lines):
                return list(islice(_rows(read, header, quoted=False), most))
        raise


def _filled(cells: Sequence[str]) -> int:
    return sum(map(bool, cells))


def _rows(read: Lines, header: Header, quoted: bool) -> Iterator[Fields]:
    separator, width = header.separator, len(header.names)
    taken: list[str] = []  # the lines of the row in hand

    def lines() -> Iterator[str]:
        for text in islice(read(), header.line, None):
            taken.append(text)
            yield text

    quote = '"' if quoted else None
    line = header.line + 1
    try:
        for cells in csv.reader(lines(), delimiter=separator, quotechar=quote, strict=True, skipinitialspace=True):
            if _are_rows(taken, separator, width):
                raise csv.Error
            if any(cell.strip() for cell in cells[width:]):
                raise LecternError(
                    f"Line {line} has {len(cells)} cells, but the header has {width}. "
                    f"Put quotes around text that holds “{separator}”."
                )
            if fields := named_cells(header, cells):
                yield fields
            line += len(taken)
            taken.clear()
    except csv.Error as error:
        if "field limit" in str(error):
            raise LecternError(
                f"The row on line {line} is over 20 million characters, or has an open quote."
            ) from error
        raise LecternError(
            f"The row on line {line} has a stray quotation mark. Close it, or double it if it belongs to the text."
        ) from error


def _are_rows(lines: list[str], separator: str, width: int) -> bool:
    """Whether lines that quotes joined into one row are each a whole row. Two stray quotes are still valid CSV.

    A separator in prose has a space after it, or parts the thousands of a number.
    """
    if len(lines) < 2 or width < 2:
        return False
    parting = re.compile(rf"{re.escape(separator)}(?! |(?<=\d.)\d{{3}}[ .\n])")
    filled = [line for line in lines if line.strip()]
    return len(filled) > 1 and all(len(parting.findall(line)) >= width - 1 for line in filled)
