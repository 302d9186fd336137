"""Rows as CSV or JSON Lines."""

import csv
import json
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TextIO

from engines.errors import LecternError
from engines.files import cannot_write, replacing
from engines.text.document import as_texts

Row = Mapping[str, Any]

# Also matches apostrophes before the sign, so that importing can remove exactly the one that exporting added.
FORMULA = re.compile(r"'*[=+@\t\r-]")
# A negative number is no formula, even where it is stored as text, such as the year -375.
NUMBER = re.compile(r"-[0-9]+(?:\.[0-9]+)?")


def write_jsonl(stream: TextIO, columns: Sequence[str], rows: Iterable[Row]) -> None:
    for row in rows:
        stream.write(json.dumps({column: row[column] for column in columns}, ensure_ascii=False) + "\n")


def write_csv(stream: TextIO, columns: Sequence[str], rows: Iterable[Row]) -> None:
    writer = csv.writer(stream, lineterminator="\n")
    writer.writerow(columns)
    writer.writerows([_sheet_cell(row[column]) for column in columns] for row in rows)


WRITERS = {"csv": write_csv, "jsonl": write_jsonl}


def save_rows(path: Path, columns: Sequence[str], rows: Iterable[Row]) -> None:
    """Writes all rows or none, in the format that the suffix names. CSV gets a byte order mark, which Excel needs."""
    file_format = path.suffix.lower().removeprefix(".")
    if file_format not in WRITERS:
        raise LecternError(f"Can't tell which format {path.name} should have. End its name in .csv or .jsonl.")
    encoding = "utf-8-sig" if file_format == "csv" else "utf-8"
    with saving(path) as partial, partial.open("w", encoding=encoding, newline="") as stream:
        WRITERS[file_format](stream, columns, rows)


@contextmanager
def saving(path: Path) -> Iterator[Path]:
    try:
        with replacing(path) as partial:
            yield partial
    except OSError as error:
        raise cannot_write(path, error) from error


def column_for(field: str, taken: Collection[str]) -> str:
    """The column of a user's field, in a table that has columns of its own."""
    return f"metadata_{field}" if field in taken else field


def cell_text(value: Any) -> str:
    return "" if value is None or value == {} else "; ".join(as_texts(value))


def _sheet_cell(value: Any) -> str:
    """Text that a spreadsheet would run as a formula gets an apostrophe in front. Numbers stay numbers."""
    text = cell_text(value)
    is_formula = not isinstance(value, int | float) and FORMULA.match(text) and not NUMBER.fullmatch(text)
    return "'" + text if is_formula else text
