"""Rows as CSV or JSON Lines."""

import csv
import json
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, TextIO

from engines.errors import LecternError
from engines.files import replacing
from engines.text.document import as_texts
from workbench.project.file import SUFFIX

Row = Mapping[str, Any]

FORMULA_OPENERS = ("=", "+", "-", "@", "\t", "\r")


def write_jsonl(stream: TextIO, columns: Sequence[str], rows: Iterable[Row]) -> None:
    for row in rows:
        stream.write(json.dumps({column: row[column] for column in columns}, ensure_ascii=False) + "\n")


def write_csv(stream: TextIO, columns: Sequence[str], rows: Iterable[Row]) -> None:
    writer = csv.writer(stream, lineterminator="\n")
    writer.writerow(columns)
    writer.writerows([_sheet_cell(row[column]) for column in columns] for row in rows)


WRITERS = {"csv": write_csv, "jsonl": write_jsonl}


def save_rows(path: Path, file_format: str, columns: Sequence[str], rows: Iterable[Row]) -> None:
    """The file is whole or untouched. CSV gets the byte-order mark by which Excel knows UTF-8."""
    if path.suffix == SUFFIX:
        raise LecternError(f"{path} is the name of a project. Choose a name that ends in .{file_format}.")
    encoding = "utf-8-sig" if file_format == "csv" else "utf-8"
    try:
        with replacing(path) as partial, partial.open("w", encoding=encoding, newline="") as stream:
            WRITERS[file_format](stream, columns, rows)
    except OSError as error:
        raise LecternError(f"Can't write {path}: {error.strerror}. Choose another place.") from error


def cell_text(value: Any) -> str:
    return "" if value is None or value == {} else "; ".join(as_texts(value))


def _sheet_cell(value: Any) -> str:
    """Text that a spreadsheet would run as a formula gets an apostrophe in front. Numbers stay numbers."""
    text = cell_text(value)
    return "'" + text if text.startswith(FORMULA_OPENERS) and not isinstance(value, int | float) else text
