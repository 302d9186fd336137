"""The texts' references: editing them, taking them from a reference manager, and handing them to one."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher
from pathlib import Path

from engines.citations import exchange
from engines.citations.references import FIELDS, NO_TRANSLATOR, YEARS, Name, Reference, fields_of, reference_of, year_in
from engines.citations.title_page import TITLE_PAGE
from engines.errors import LecternError
from engines.readers.source import Source
from engines.text.keys import search_key
from workbench.operations.exporting import saving
from workbench.operations.library.editing import edit_each
from workbench.project import documents
from workbench.project.file import Project

FORMATS = {"bib": "BibTeX", "ris": "RIS", "json": "CSL JSON"}
LARGEST_FILE = 50_000_000  # bytes
TOO_LARGE = "It is too large to be a list of references. Export fewer at a time."
# How alike a reference's title and a text's must be for the one to be taken for the other.
SAME_TITLE = 0.85
NUMERAL = re.compile(r"\b(?:\d+|[ivx]+|first|second|third)\b")

Edits = dict[str, dict[str, str]]  # by document and field


def works_of(project: Project, ids: Sequence[str]) -> dict[str, Reference]:
    with project.reading() as db:
        loaded = (document for id_ in ids for document in documents.load(db, [id_]))
        return {one.id: reference_of(one.title, one.metadata, one.text[:TITLE_PAGE]) for one in loaded}


def set_reference(project: Project, document_id: str, fields: Mapping[str, str]) -> None:
    """A year may be typed as "375 BC"."""
    fields = dict(fields)
    for name in YEARS:
        if typed := fields.get(name, "").strip():
            if (year := year_in(typed)) is None:
                raise LecternError(f"{FIELDS[name]}: “{typed}” is no year. Type one such as 1651 or 375 BC.")
            fields[name] = str(year)
    edit_each(project, {document_id: _changes(works_of(project, [document_id])[document_id], fields)})


def references_in(path: Path) -> list[Reference]:
    try:
        return exchange.read_references(Source(path, path.name).text(LARGEST_FILE, TOO_LARGE))
    except OSError as error:
        raise LecternError(f"Can't read {path}: {error.strerror}.") from error


def likeliest(work: Reference, references: Sequence[Reference]) -> Reference | None:
    """The one with the work's title, author and translator. Of several editions, the first."""
    best = max(references, key=lambda reference: _likeness(work, reference), default=None)
    return best if best and _likeness(work, best) >= SAME_TITLE else None


def merged_fields(own: Reference, taken: Reference) -> dict[str, str]:
    """The taken reference's fields. If it has only its edition's year, the work keeps its earlier one."""
    fields = fields_of(taken)
    if own.year and taken.year and not taken.edition_year and own.year < taken.year:
        fields |= {"year": str(own.year), "edition_year": str(taken.year)}
    return {name: value for name, value in fields.items() if value}


def matched(project: Project, ids: Sequence[str], references: Sequence[Reference]) -> Edits:
    """For each text that has a reference among these, what would change. `edit_each` stores it."""
    by_word: dict[str, list[Reference]] = defaultdict(list)
    for reference in references:
        for word in _longest_words(reference):
            by_word[word].append(reference)
    edits = {}
    for id_, work in works_of(project, ids).items():
        if found := likeliest(work, [reference for word in _longest_words(work) for reference in by_word[word]]):
            edits[id_] = _changes(work, merged_fields(work, found))
    return edits


def export_references(path: Path, references: Sequence[Reference]) -> None:
    if not (writer := exchange.WRITERS.get(path.suffix.lower())):
        raise LecternError(f"Can't tell which format {path.name} should have. End its name in .bib, .ris or .json.")
    with saving(path) as partial:
        partial.write_text(writer(references), encoding="utf-8")


def _changes(work: Reference, fields: Mapping[str, str]) -> dict[str, str]:
    """Only what differs from the reference as it is now cited."""
    now = fields_of(work)
    changed = {name: value.strip() for name, value in fields.items() if value.strip() != now.get(name)}
    # The title or the title page may be all that names the translator.
    if "title" in changed and now["translator"]:
        changed.setdefault("translator", now["translator"])
    if changed.get("translator") == "":
        changed["translator"] = NO_TRANSLATOR
    return changed


def _title_words(work: Reference) -> list[str]:
    return re.findall(r"\w+", search_key(work.short_title))


def _longest_words(work: Reference) -> list[str]:
    """Titles that share none of these are not compared."""
    return sorted(set(_title_words(work)), key=lambda word: (-len(word), word))[:2]


def _likeness(one: Reference, other: Reference) -> float:
    """Of their titles, from 0 to 1. It is 0 for another author's work, another translation or another volume."""
    titles = " ".join(_title_words(one)), " ".join(_title_words(other))
    if _differ(one.authors, other.authors) or _differ(one.translators, other.translators):
        return 0.0
    if NUMERAL.findall(titles[0]) != NUMERAL.findall(titles[1]):
        return 0.0
    return SequenceMatcher(None, *titles).ratio()


def _differ(some: Sequence[Name], others: Sequence[Name]) -> bool:
    """By the last word of each family name, since a particle may be filed with the given names."""
    families = [{word for name in names for word in search_key(name.family).split()[-1:]} for names in (some, others)]
    return all(families) and families[0].isdisjoint(families[1])
