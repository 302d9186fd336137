"""Thesauri in files: a table of words and class codes, or SKOS."""

import csv
import io
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator
from decimal import Decimal
from pathlib import Path
from typing import Any

from engines.errors import LecternError
from engines.keywords.outline.thesaurus import Thesaurus
from engines.keywords.tagsets.skos import SKOS, labels, rdf_xml_graph, turtle_graph
from engines.progress import Progress, silent
from engines.readers.source import Source
from engines.readers.tables import table_rows
from engines.text.document import normalise, one_line

# As the paper cuts the codes of the Bunrui Goi Hyou.
COARSE_DIGITS, FINE_DIGITS = 3, 5
WORD_COLUMNS = ("word", "term", "lemma", "見出し本体", "見出し")
CLASS_COLUMNS = ("class", "code", "class code", "category", "分類番号")
CODE = re.compile(r"[A-Za-z]{0,3}\d[\dA-Za-z.,\- ]*")
WITH_EXPONENT = re.compile(r"\d[.,]\d+E[+-]\d\d")
LEVEL_SEPARATOR = re.compile(r"\s*[/>]\s*")
LONGEST_ENTRY, LARGEST_MEGABYTES = 200, 50
EXPECTED = "Give it a word and its class on each line, under the column names “word” and “class”."

Sense = tuple[str, str, str]  # a word, its coarse class and its fine class


def read_thesaurus(path: Path, progress: Progress = silent) -> Thesaurus:
    source = Source(path, path.name)
    progress(f"Reading {path.name}", 0, 0)
    classes: dict[str, dict[tuple[str, str], None]] = defaultdict(dict)
    try:
        if (read := READERS.get(source.plain_path.suffix.lower())) is None:
            raise LecternError(f"A thesaurus's name ends in one of {', '.join(READERS)}. Save it in such a format.")
        source.size(
            LARGEST_MEGABYTES * 10**6, f"It is over {LARGEST_MEGABYTES} MB. Export only the part that you need."
        )
        for word, coarse, fine in read(source):
            classes[one_line(word)][one_line(coarse), one_line(fine)] = None
        if len(classes) < 2:
            raise LecternError(f"It gives fewer than two words a class. {EXPECTED}")
    except (LecternError, csv.Error) as error:
        raise LecternError(f"Can't load {path.name}. {error}") from error
    return Thesaurus(path.name, {word: [list(sense) for sense in senses] for word, senses in classes.items()})


def _read_table(source: Source) -> Iterator[Sense]:
    pairs = [(word, _plain(code)) for word, code in _pairs(normalise(source.text())) if word.strip() and code.strip()]
    if too_long := [word for word, code in pairs if max(len(word), len(code)) > LONGEST_ENTRY]:
        raise LecternError(f"“{one_line(too_long[0])[:40]}…” is too long for a word and its class. {EXPECTED}")
    uncoded = [(word, code) for word, code in pairs if not CODE.fullmatch(code)]
    if 0 < len(uncoded) < len(pairs) / 2:
        word, code = uncoded[0]
        raise LecternError(
            f"“{word}” has the class “{code}”, where most words have a code. Correct or delete that line, or, if it "
            "names the columns, call them “word” and “class”."
        )
    return ((word, *_levels(code)) for word, code in pairs)


def _pairs(text: str) -> list[tuple[str, str]]:
    """By the names of the columns; without names, a file has just the two."""
    if (rows := table_rows(text, CLASS_COLUMNS)) is not None:
        names = {name for row in rows for name in row}
        word, code = (next((name for name in known if name in names), None) for known in (WORD_COLUMNS, CLASS_COLUMNS))
        if not rows or (word and code):
            return [(row.get(word or "", ""), row.get(code or "", "")) for row in rows]
    lines = [line for line in text.split("\n") if line.strip() and not line.startswith("#")]
    for separator in "\t;,":
        cells = list(csv.reader(io.StringIO("\n".join(lines)), delimiter=separator, skipinitialspace=True))
        if all(len(row) == 2 for row in cells):
            first, second = (sum(bool(CODE.fullmatch(row[column])) for row in cells) for column in (0, 1))
            return [(row[1], row[0]) if first > second else (row[0], row[1]) for row in cells]
    spaced = [line.rsplit(maxsplit=1) for line in lines]
    if all(len(row) == 2 and CODE.fullmatch(row[1]) for row in spaced):
        return [(row[0], row[1]) for row in spaced]
    raise LecternError(f"Its lines don't each hold a word and a class. {EXPECTED}")


def _plain(code: str) -> str:
    """Undoes what a Japanese keyboard or a spreadsheet makes of a code."""
    code = unicodedata.normalize("NFKC", code).strip()
    return f"{Decimal(code.replace(',', '.')):f}" if WITH_EXPONENT.fullmatch(code) else code


def _levels(code: str) -> tuple[str, str]:
    """130 and 13070 for 1.3070.2; "animal" and "animal > bird" for "animal/bird/owl"."""
    if CODE.fullmatch(code):
        digits = "".join(filter(str.isalnum, code))
        return digits[:COARSE_DIGITS], digits[:FINE_DIGITS]
    levels = LEVEL_SEPARATOR.split(code)
    return levels[0], " > ".join(levels[:2])


def _skos_senses(graph: Any) -> Iterator[Sense]:
    """A concept's fine class is the concept above it, and its coarse class the topmost. All its labels count."""
    from rdflib import URIRef

    above = defaultdict(set)
    for concept, parent in graph.subject_objects(URIRef(SKOS + "broader") | ~URIRef(SKOS + "narrower")):
        above[concept].add(parent)
    # A class is named in English if it can be.
    preferred = sorted(labels(graph, "prefLabel"), key=lambda label: (label[1] == "en", *label[1:]))
    names = {concept: text for concept, _, text in preferred}
    if not names:
        raise LecternError("It has no SKOS concepts with a preferred label. Export the thesaurus as SKOS.")
    for concept, _, text in sorted([*preferred, *labels(graph, "altLabel")], key=lambda label: (label[2], label[0])):
        for parent in sorted(above[concept]) or [concept]:
            path = [parent]
            while higher := sorted(above[path[-1]].difference(path)):  # a file may well have a cycle
                path.append(higher[0])
            yield text, names.get(path[-1], str(path[-1])), names.get(parent, str(parent))


READERS: dict[str, Callable[[Source], Iterator[Sense]]] = {
    **dict.fromkeys((".csv", ".tsv", ".txt"), _read_table),
    ".ttl": lambda source: _skos_senses(turtle_graph(source)),
    **dict.fromkeys((".rdf", ".xml"), lambda source: _skos_senses(rdf_xml_graph(source))),
}
