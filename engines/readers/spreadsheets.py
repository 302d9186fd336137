"""Excel workbooks: the rows of every visible sheet that has a column of texts."""

import datetime
import re
import warnings
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from engines.errors import LecternError
from engines.readers.archives import DAMAGED, Package
from engines.readers.markup import refuse_entities
from engines.readers.records import Record
from engines.readers.source import EMPTY, Source
from engines.readers.tables import (
    LINES_ABOVE_HEADER,
    Fields,
    Header,
    check_columns,
    check_names,
    header_among,
    named_cells,
    table_records,
    text_columns,
)

# How Excel stores a control character, such as the carriage return of pasted text.
ESCAPE = re.compile(r"_x(00[01][0-9A-F])_")


def read_xlsx(source: Source) -> Iterator[Record]:
    header, rows = sheet_rows(source)
    check_columns(header, source.options)
    return table_records(header, rows, source.options)


def sheet_rows(source: Source, most: int | None = None) -> tuple[Header, list[Fields]]:
    """If no sheet names a column of texts, the first sheet's header and rows."""
    import openpyxl

    with source.seekable() as file, warnings.catch_warnings(action="ignore"):
        package = Package(file)
        for name in package:
            if name.endswith((".xml", ".rels")):
                refuse_entities(package.opening(name))
        try:
            book = openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)
            sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            tables = list(filter(None, (_table(source, sheet) for sheet in sheets)))
            if not tables:
                raise LecternError(EMPTY)
            tables = [table for table in tables if table[0].is_certain] or tables[:1]
            for header, _ in tables:
                check_names(header)
            names = list(dict.fromkeys(name for header, _ in tables for name in header.names))
            rows = filter(None, (named_cells(header, cells) for header, below in tables for cells in below))
            return tables[0][0]._replace(names=names), list(islice(rows, most))
        except (LecternError, MemoryError):
            raise
        except Exception as error:  # openpyxl has no error of its own for a broken file
            raise LecternError(DAMAGED) from error


def _table(source: Source, sheet: Any) -> tuple[Header, Iterator[list[str]]] | None:
    sheet.reset_dimensions()  # some programs state a wrong size, which would cut the table short

    def rows() -> Iterator[list[str]]:
        for row in sheet.iter_rows(values_only=True):
            source.keep_alive()
            yield [_as_typed(cell) for cell in row]

    below = rows()
    top = list(islice(below, LINES_ABOVE_HEADER))
    header = header_among(top, text_columns(source.options))
    return (header, chain(top[header.line :], below)) if header else None


def _as_typed(cell: Any) -> str:
    """The text that a CSV file of the sheet would hold."""
    if isinstance(cell, datetime.datetime) and cell.time() == datetime.time():
        return cell.date().isoformat()
    if isinstance(cell, float):
        return f"{cell:.15g}"
    return "" if cell is None else ESCAPE.sub(lambda code: chr(int(code[1], 16)), str(cell))
