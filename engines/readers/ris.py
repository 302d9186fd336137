"""RIS, as Zotero, EndNote, Scopus and publishers export it. A reference's text is its abstract."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from engines.errors import LecternError
from engines.readers.imprint import iso_date, reference_of
from engines.readers.records import Record, keyword_list
from engines.readers.source import Source

TAGGED = re.compile(r"([A-Z][A-Z0-9])\s{1,2}[-–—](?:\s(.*))?")  # a word processor changes spaces and dashes
# Some publishers put a few lines about themselves first.
RIS_OPENING = re.compile(r"\A\s*+(?:.*\n){0,8}?TY {1,2}- [A-Za-z]+\s+[A-Z][A-Z\d] {1,2}-")


def read_ris(source: Source) -> Iterator[Record]:
    firsts: dict[str, dict[str, list[str]]] = {}
    for row, entry in enumerate(entries_in(source.lines()), 1):
        record = _record(entry, row)
        # Files that were joined each numbered their references from 1.
        yield record if firsts.setdefault(record.id, entry) == entry else replace(record, id="")


def entries_in(file_lines: Iterable[str]) -> list[dict[str, list[str]]]:
    """Each reference's values, by tag."""
    entries: list[dict[str, list[list[str]]]] = [{}]
    lines: list[str] = []  # of the value in hand
    for line in file_lines:
        if tagged := TAGGED.fullmatch(line.strip()):
            # "TY" should come first, but R's packages write it anywhere, and some databases leave out "ER".
            if tagged[1] == "ER" or (tagged[1] == "TY" and "TY" in entries[-1]):
                entries.append({})
            lines = [tagged[2] or ""]
            if tagged[1] != "ER":
                entries[-1].setdefault(tagged[1], []).append(lines)
        else:
            lines.append(line.strip())
    if not (entries := [entry for entry in entries if not entry.keys().isdisjoint(("TY", "TI", "T1"))]):
        raise LecternError("It has no line that begins with “TY  -”, as each reference in RIS does. Export it again.")
    return [{tag: list(map("\n".join, values)) for tag, values in entry.items()} for entry in entries]


def _record(entry: dict[str, list[str]], row: int) -> Record:
    def every(*tags: str) -> list[str]:
        return next((values for tag in tags if (values := [v.strip() for v in entry.get(tag, []) if v.strip()])), [])

    def first(*tags: str) -> str:
        return "".join(every(*tags)[:1])

    # EndNote puts one keyword on each line under one tag, and some databases part them by semicolons.
    keywords = [keyword for value in every("KW") for keyword in keyword_list(value.replace("\n", ";"), ";")]
    return reference_of(
        first("TI", "T1", "CT", "BT"),
        "\n\n".join(every("AB", "N2")),
        row=row,
        id=first("ID"),
        authors=every("AU", "A1"),
        date=max((iso_date(first(tag)) for tag in ("PY", "Y1", "DA")), key=len),
        likely_language=first("LA"),
        keywords=keywords,
        journal=first("JF", "T2", "JO", "JA"),
        publisher=first("PB"),
        doi=first("DO"),
        url=first("UR"),
        type=first("TY"),
    )
