"""CSV and its tab- and semicolon-separated kin."""

import csv
import io
from collections import Counter
from collections.abc import Collection, Iterator
from typing import NamedTuple

from engines.errors import LecternError
from engines.readers.records import BODY_FIELDS, Record, field_name, record_from_fields
from engines.readers.source import LARGEST_FILE, Source
from engines.text.document import OWN_FIELDS

SEPARATORS = ",;\t|"
LINES_ABOVE_HEADER = 20
UNUSED_SEPARATOR = "\0"


class Header(NamedTuple):
    line: int
    separator: str
    names: list[str]


def read_table(source: Source) -> Iterator[Record]:
    rows = table_rows(source.text(), BODY_FIELDS)
    if rows is None:
        raise LecternError("It has no column named “text”. Give that name to the column that holds the texts.")
    for row, fields in enumerate(rows, 1):
        yield record_from_fields(fields, row, source.options.sentence_per_line)


def table_rows(text: str, expected: Collection[str]) -> list[dict[str, str]] | None:
    """The rows under the first line that names an expected column, or None if no line does.

    Columns map by name, so the header settles the separator: it is the one that sets such a name apart.
    """
    csv.field_size_limit(LARGEST_FILE - 1)
    lines = list(io.StringIO(text, newline=None))
    headers = [header for separator in SEPARATORS for header in _headers(lines, separator, expected)]
    if not headers:
        return None
    # The first, as split into most columns. But a line of one cell may be a title that reads "Text".
    header = min(headers, key=lambda header: (_filled(header.names) == 1, header.line, -len(header.names)))
    if repeated := [name for name, count in Counter(filter(None, header.names)).items() if count > 1]:
        raise LecternError(f"Two of its columns are named “{repeated[0]}”. Rename one.")
    # Programs write tab-separated text with no quoting, which shows in every line having all its tabs.
    may_be_unquoted = header.separator == "\t" and all(
        line.count("\t") == len(header.names) - 1 for line in lines[header.line :] if line.strip()
    )
    try:
        return list(_rows(lines, header, quoted=True))
    except LecternError:
        if not may_be_unquoted:
            raise
        return list(_rows(lines, header, quoted=False))


def _headers(lines: list[str], separator: str, expected: Collection[str]) -> Iterator[Header]:
    widest_above = 0
    for number, line in enumerate(lines[:LINES_ABOVE_HEADER], 1):
        names = [field_name(cell) for cell in next(csv.reader([line], delimiter=separator, skipinitialspace=True))]
        known = {*expected, *OWN_FIELDS}.intersection(names)
        # What stands above a header is a title, and narrower. Otherwise this is a row with a cell that reads "text".
        if not known.isdisjoint(expected) and (len(known) > 1 or widest_above < max(2, _filled(names))):
            yield Header(number, separator if len(names) > 1 else UNUSED_SEPARATOR, names)
        widest_above = max(widest_above, _filled(names))


def _filled(cells: list[str]) -> int:
    return sum(map(bool, cells))


def _rows(lines: list[str], header: Header, quoted: bool) -> Iterator[dict[str, str]]:
    skipped, separator, names = header
    quote = '"' if quoted else None
    reader = csv.reader(lines[skipped:], delimiter=separator, quotechar=quote, strict=True, skipinitialspace=True)
    line = skipped + 1
    try:
        for cells in reader:
            if any(cell.strip() for cell in cells[len(names) :]):
                raise LecternError(
                    f"Line {line} has {len(cells)} cells, but the header has {len(names)}. "
                    f"Put quotes around text that holds “{separator}”."
                )
            fields = {name: cell for name, cell in zip(names, cells, strict=False) if name}
            is_header_again = [field_name(cell[:100]) for cell in cells] == names
            if any(cell.strip() for cell in fields.values()) and not is_header_again:
                yield fields
            line = skipped + reader.line_num + 1
    except csv.Error as error:
        raise LecternError(
            f"The row on line {line} has a stray quotation mark. Close it, or double it if it belongs to the text."
        ) from error
