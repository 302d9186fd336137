"""Embase's CSV with its "fields by row": each line holds a field's name and its values, and "TITLE" opens a record."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from itertools import islice

from engines.errors import LecternError
from engines.readers.limits import LONGEST_DOCUMENT
from engines.text.document import one_line

BY_ROW = re.compile(r'(?ims)^[" ]*TITLE[" ]*([,;\t]).*?^[" ]*AUTHOR\sNAMES[" ]*\1')
OPENING_LINES = 20


def with_fields_by_column(read: Callable[[], Iterator[str]]) -> Callable[[], Iterator[str]]:
    """The lines of the same table with a row for each record. Those of any other table stay as they are."""
    if not (found := BY_ROW.search("".join(line[:100] + "\n" for line in islice(read(), OPENING_LINES)))):
        return read
    csv.field_size_limit(2 * LONGEST_DOCUMENT)
    records: list[dict[str, str]] = []
    try:
        for typed, *values in filter(None, csv.reader(read(), delimiter=found[1], skipinitialspace=True)):
            if (name := one_line(typed).upper()) == "TITLE":
                records.append({})
            if records and name and values:
                records[-1][name] = ("; " if "KEYWORDS" in name else ", ").join(filter(None, values))
    except csv.Error as error:
        raise LecternError("This Embase export is damaged. Export it again.") from error
    table = io.StringIO()
    names = dict.fromkeys(name for record in records for name in record)
    writer = csv.DictWriter(table, names, delimiter=found[1], lineterminator="\n")
    writer.writeheader()
    writer.writerows(records)
    return lambda: io.StringIO(table.getvalue())
