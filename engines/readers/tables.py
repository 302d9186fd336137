"""CSV and its tab- and semicolon-separated kin."""

import csv
import io
from collections import Counter
from collections.abc import Collection, Iterator
from itertools import islice

from engines.errors import LecternError
from engines.readers.records import BODY_FIELDS, Record, field_name, record_from_fields
from engines.readers.source import LARGEST_FILE, Source

SEPARATORS = ",;\t|"
LINES_ABOVE_HEADER = 20
UNUSED_SEPARATOR = "\0"


def read_table(source: Source) -> Iterator[Record]:
    rows = table_rows(source.text(), BODY_FIELDS)
    if rows is None:
        raise LecternError("It has no column named “text”. Give that name to the column that holds the texts.")
    for row, fields in enumerate(rows, 1):
        yield record_from_fields(fields, row, source.options.sentence_per_line)


def table_rows(text: str, expected: Collection[str]) -> Iterator[dict[str, str]] | None:
    """The rows under the first line that names an expected column, or None if no line does.

    Columns map by name, so the header settles the separator: it is the one that sets such a name apart.
    """
    csv.field_size_limit(LARGEST_FILE - 1)
    lines = list(io.StringIO(text, newline=None))
    headers = [
        (-len([name for name in names if name]), above, -len(names), separator, names)
        for above, line in enumerate(islice(lines, LINES_ABOVE_HEADER))
        for separator in SEPARATORS
        for names in [
            [field_name(cell) for cell in next(csv.reader([line], delimiter=separator, skipinitialspace=True))]
        ]
        if any(name in expected for name in names)
    ]
    if not headers:
        return None
    # A title of one cell may read "Text"; otherwise the first such line is the header.
    _, above, _, separator, names = min(headers, key=lambda header: (header[0] == -1, header[1], header[2]))
    if repeated := [name for name, count in Counter(filter(None, names)).items() if count > 1]:
        raise LecternError(f"Two of its columns are named “{repeated[0]}”. Rename one.")
    return _rows(lines, above + 1, separator if len(names) > 1 else UNUSED_SEPARATOR, names)


def _rows(lines: list[str], skipped: int, separator: str, names: list[str]) -> Iterator[dict[str, str]]:
    reader = csv.reader(lines[skipped:], delimiter=separator, strict=True, skipinitialspace=True)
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
