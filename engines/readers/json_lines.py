"""JSON Lines: one record to a line."""

import io
import json
from collections.abc import Iterator

from engines.errors import LecternError
from engines.readers.records import Record, record_from_fields
from engines.readers.source import Source


def read_json_lines(source: Source) -> Iterator[Record]:
    lines = enumerate(io.StringIO(source.text(), newline=None), 1)
    filled = ((number, line.strip().removeprefix("\ufeff")) for number, line in lines if line.strip())
    for row, (number, line) in enumerate(filled, 1):
        try:
            fields = json.loads(line, strict=False)
        except (ValueError, RecursionError) as error:
            raise LecternError(f"Line {number} is not valid JSON. Each line must hold one whole record.") from error
        if not isinstance(fields, dict):
            raise LecternError(f'Line {number} is not a record such as {{"text": "…"}}.')
        yield record_from_fields(fields, row, source.options.sentence_per_line)
