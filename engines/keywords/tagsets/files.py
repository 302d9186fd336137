"""Tagsets in files: a list with a tag on each line, a table, or SKOS."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from engines.errors import LecternError
from engines.keywords.tagsets.skos import LanguageLacking, read_rdf_xml, read_turtle
from engines.keywords.tagsets.tagset import LONGEST_TAG, Entry
from engines.progress import Progress, silent
from engines.readers.records import FORMULA_GUARD, keyword_list
from engines.readers.source import Source
from engines.readers.tables import table_rows
from engines.text.document import normalise, one_line

TAG_COLUMNS = ("tag", "tags", "keyword", "keywords", "preflabel", "label", "term", "subject", "name")
ALTERNATIVE_COLUMNS = ("alternatives", "alternative labels", "altlabel", "altlabels", "synonyms", "aliases")
# Annif's vocabularies have a URI before each label.
URI_FIRST = re.compile(r"^<?https?://\S+\t")
SEPARATOR_LINE, EMPTY_CELLS = re.compile(r"\Asep=.\n"), re.compile(r"[,;\t]+$", re.MULTILINE)


def read_list(source: Source, language: str) -> Iterator[Entry]:
    """Alternative labels follow their tag, after tabs."""
    for line in normalise(source.text()).split("\n"):
        if URI_FIRST.match(line):
            yield Entry(line.split("\t")[1])
        elif labels := [label for label in line.split("\t") if label.strip()]:
            yield Entry(labels[0], tuple(labels[1:]))


def read_table(source: Source, language: str) -> Iterator[Entry]:
    text = source.text()
    columns = (f"label_{language}", *TAG_COLUMNS)
    rows = table_rows(text, columns)
    if rows is None and URI_FIRST.match(text):
        yield from read_list(source, language)
    elif rows is None:
        yield from _without_header(text)
    elif column := next((name for name in columns if any(name in row for row in rows)), None):
        for guarded in rows:
            row = {name: FORMULA_GUARD.sub("", cell) for name, cell in guarded.items()}
            others = [label for name in ALTERNATIVE_COLUMNS for label in keyword_list(row.get(name, ""))]
            yield Entry(row.get(column, ""), tuple(others))


def _without_header(text: str) -> Iterator[Entry]:
    """One column. A spreadsheet may have saved empty ones beside it, and a line that names its separator."""
    lines = io.StringIO(EMPTY_CELLS.sub("", SEPARATOR_LINE.sub("", normalise(text))))
    rows = [row for row in csv.reader(lines) if "".join(row).strip()]
    if any(len(row) > 1 for row in rows) or any(2 * sum(mark in row[0] for row in rows) > len(rows) for mark in ";\t"):
        raise LecternError("It has no column named “tag”. Give that name to the column that holds the tags.")
    return (Entry(row[0]) for row in rows)


READERS: dict[str, Callable[[Source, str], Iterable[Entry]]] = {
    ".txt": read_list,
    ".csv": read_table,
    ".tsv": read_table,
    ".ttl": read_turtle,
    ".nt": read_turtle,  # N-Triples are Turtle too
    ".rdf": read_rdf_xml,
    ".xml": read_rdf_xml,
}


def read_tags(path: Path, language: str, progress: Progress = silent) -> list[Entry]:
    """Each tag once, in the file's order. `language` chooses among the labels of a file that has several."""
    source = Source(path, path.name)
    progress(f"Reading {path.name}", 0, 0)
    found: dict[str, Entry] = {}
    try:
        if (read := READERS.get(source.plain_path.suffix.lower())) is None:
            raise LecternError(f"A tagset's name ends in one of {', '.join(READERS)}. Save it in one of those formats.")
        for entry in read(source, language):
            if len(name := one_line(entry.name)) > LONGEST_TAG:
                raise LecternError(f"“{name[:40]}…” is too long for a tag. Put each tag on a line of its own.")
            earlier = found.get(name.casefold(), Entry(name))
            labels = dict.fromkeys(filter(None, map(one_line, (*earlier.alternatives, *entry.alternatives))))
            found[name.casefold()] = Entry(earlier.name, tuple(labels))
        if not (entries := [entry for entry in found.values() if entry.name]):
            raise LecternError("It holds no tags. Choose a list of tags, a table with a column “tag”, or a SKOS file.")
    except LanguageLacking as error:
        error.args = (f"Can't import {path.name}. {error}",)
        raise
    except (LecternError, csv.Error) as error:
        raise LecternError(f"Can't import {path.name}. {error}") from error
    return entries
