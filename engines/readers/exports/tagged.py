"""The text exports of Web of Science and PubMed. A reference's text is its abstract."""

import csv
import re
from collections.abc import Iterator
from typing import Any

from engines.errors import LecternError
from engines.readers.imprint import reference_of
from engines.readers.limits import LONGEST_DOCUMENT
from engines.readers.records import Record, keyword_list
from engines.readers.source import Source
from engines.text.document import normalise

WEB_OF_SCIENCE_OPENING = re.compile(r"\A\s*(?:FN.*\s+VR ?\d|PT [A-Z]\s+[A-Z][A-Z\d] |PT(?:\t[A-Z][A-Z\d]){4})")
MEDLINE_OPENING = re.compile(r"\A\s*PMID- *\d")
MEDLINE_TAG = re.compile(r"(?=.{4}[-–])([A-Z]{2,4}) *[-–] ?(.*)")  # a word processor changes the dash
HEADER = ("FN Web of Science\n", "VR 1.0\n")


def read_web_of_science(source: Source) -> Iterator[Record]:
    from wosfile.read import PlainTextReader, ReadError, TabDelimitedReader

    csv.field_size_limit(LONGEST_DOCUMENT)
    lines: Any = _lines(source)
    try:
        if "\t" in next(_lines(source), "").strip():
            # Its cells are never quoted, and a title may open with a quotation mark.
            entries = TabDelimitedReader(lines, quoting=csv.QUOTE_NONE)
        else:
            lines = _as_one_export(lines)
            entries = PlainTextReader(lines)
        for row, entry in enumerate((entry for entry in entries if entry.get("PT") != "PT"), 1):
            yield _citation({tag: value.strip() for tag, value in entry.items() if value}, row)
    except (ReadError, ValueError, LookupError, csv.Error) as error:
        raise LecternError("This Web of Science export is damaged or cut short. Export it again.") from error


def _lines(source: Source) -> Iterator[str]:
    return (normalise(line).replace("\xa0", " ").rstrip(" \n") for line in source.lines() if line.strip())


def _as_one_export(lines: Iterator[str]) -> Iterator[str]:
    """The site gives 500 records at a time, so people join its files, or cut their first and last lines off."""
    yield from HEADER
    for line in lines:
        is_empty_field = len(line.rstrip()) == 2 and not line.startswith("ER")
        if not (line.startswith(("FN ", "VR ", "EF")) or is_empty_field):
            yield line
    yield "EF\n"


def _citation(entry: dict[str, str], row: int) -> Record:
    def value(*tags: str) -> str:
        return next((entry[tag] for tag in tags if tag in entry), "")

    return reference_of(
        value("TI"),
        value("AB"),
        row=row,
        id=value("UT"),
        authors=[value("AF", "AU")],
        date=f"{value('PD')} {value('PY')}" if "PY" in entry else value("EA"),
        likely_language=value("LA"),
        keywords=keyword_list(value("DE"), ";"),
        journal=value("SO"),
        publisher=value("PU"),
        doi=value("DI"),
        type=value("DT"),
        categories=list(keyword_list(value("WC"), ";")),
    )


def read_medline(source: Source) -> Iterator[Record]:
    entries: list[dict[str, list[list[str]]]] = []
    lines: list[str] = []  # of the value in hand
    for line in _lines(source):
        if tagged := MEDLINE_TAG.fullmatch(line):
            if tagged[1] == "PMID":
                entries.append({})
            lines = [tagged[2].strip()]
            if entries:
                entries[-1].setdefault(tagged[1], []).append(lines)
        else:
            lines.append(line.strip())
    if not entries:
        raise LecternError("It has no line that begins with “PMID-”, as each of PubMed's does. Export it again.")
    for row, entry in enumerate(entries, 1):
        yield _article({tag: [" ".join(lines).strip() for lines in values] for tag, values in entry.items()}, row)


def _article(entry: dict[str, list[str]], row: int) -> Record:
    def every(*tags: str) -> list[str]:
        return next((entry[tag] for tag in tags if tag in entry), [])

    def first(*tags: str) -> str:
        return "".join(every(*tags)[:1])

    dois = [place.removesuffix(" [doi]") for place in every("AID") + every("LID") if place.endswith(" [doi]")]
    return reference_of(
        first("TI", "BTI"),
        first("AB"),
        row=row,
        id=f"PMID:{first('PMID')}",
        authors=every("FAU", "AU", "CN"),
        date=first("DP"),
        likely_language=first("LA"),
        keywords=[keyword.lstrip("*") for keyword in every("OT")],  # a star marks a major topic
        mesh=[heading.partition("/")[0].lstrip("*") for heading in every("MH")],
        journal=first("JT", "TA"),
        doi="".join(dois[:1]),
        type=first("PT"),
    )
