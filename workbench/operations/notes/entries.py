"""The quotations and the notes on passages, as they are listed: each with its words, its work and its place."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from sqlite_utils import Database

from engines.citations.quotation import Cited, Quotation
from engines.text.anchors import Anchor
from engines.text.document import Span
from engines.text.keys import search_key
from workbench.operations.notes.citing import sources_in
from workbench.project import decisions, documents
from workbench.project.file import Project
from workbench.project.kinds import HEADINGS, NOTE, QUOTATION

TOPICS = (QUOTATION, NOTE, HEADINGS, *documents.CORPUS)
# Of a quotation that runs over several passages: the characters by which its end is found again after an update.
ENDING, LEAST_ENDING = 80, 12


class Entry(NamedTuple):
    """A quotation or, with no `item`, a note on a whole passage."""

    passage: str
    item: str
    document: str
    span: Span
    cited: Cited
    kept: Quotation
    who: str = ""

    @property
    def key(self) -> str:
        return f"{self.passage} {self.item}"


class Outline(NamedTuple):
    headings: list[str]
    entries: list[Entry]  # by heading, and those under none last
    unplaced: int = 0  # those whose words an update has taken away


class Group(NamedTuple):
    title: str  # empty for those under no heading, or under no concept
    entries: list[Entry]


def outline_of(project: Project) -> Outline:
    with project.reading() as db:
        return outline_in(db)


def outline_in(db: Database) -> Outline:
    found = list(_entries(db))
    entries = list(filter(None, found))
    headings = headings_in(db)
    ranks = {heading: rank for rank, heading in enumerate([*headings, ""])}
    entries.sort(key=lambda entry: (ranks[entry.kept.heading], not entry.item, entry.kept.position, entry.key))
    return Outline(headings, entries, found.count(None))


def headings_in(db: Database) -> list[str]:
    """In their order. One that only a colleague's quotation brought comes last."""
    used = sorted({decision.value.heading for decision in decisions.standing(db, QUOTATION)} - {""})
    return list(dict.fromkeys([*(decisions.value_of(db, HEADINGS) or []), *used]))


def entries_of(project: Project, document_id: str) -> list[Entry]:
    with project.reading() as db:
        return entries_in(db, document_id)


def entries_in(db: Database, document_id: str) -> list[Entry]:
    return list(filter(None, _entries(db, document_id)))


def search(entries: Sequence[Entry], typed: str) -> list[Entry]:
    """Those that have every typed word in their text, their source, their note, their concepts or their heading."""

    def searched(entry: Entry) -> str:
        (words, work, place), kept = entry.cited, entry.kept
        parts = words.text, *map(str, work.authors), work.title, str(place), kept.note, kept.heading, *kept.concepts
        return search_key(" ".join(parts))

    wanted = search_key(typed).split()
    return [entry for entry in entries if not wanted or all(map(searched(entry).__contains__, wanted))]


def by_heading(outline: Outline) -> list[Group]:
    """A heading is listed even while it is empty."""
    groups = {heading: Group(heading, []) for heading in [*outline.headings, ""]}
    for entry in outline.entries:
        groups[entry.kept.heading].entries.append(entry)
    return [group for group in groups.values() if group.title or group.entries]


def by_concept(outline: Outline) -> list[Group]:
    """The earliest work first. An entry stands under each of its concepts."""
    groups: dict[str, Group] = {}
    for entry in sorted(outline.entries, key=_in_order_of_works):
        for name in entry.kept.concepts or ("",):
            groups.setdefault(name.casefold(), Group(name, [])).entries.append(entry)
    return sorted(groups.values(), key=lambda group: (not group.title, search_key(group.title)))


def by_work(outline: Outline) -> list[Group]:
    groups: dict[tuple[str, str], Group] = {}
    for entry in sorted(outline.entries, key=_in_order_of_works):
        groups.setdefault((entry.document, entry.cited.who), Group(entry.cited.who, [])).entries.append(entry)
    return list(groups.values())


GROUPINGS = {"heading": by_heading, "concept": by_concept, "work": by_work}


def _in_order_of_works(entry: Entry) -> tuple[bool, int, str, Span]:
    year = entry.cited.work.year
    return year is None, year or 0, entry.document, entry.span


def _entries(db: Database, only_in: str | None = None) -> Iterator[Entry | None]:
    """None for each that has lost its place. Those of removed texts are left out."""
    kept = [(one.subject, one.item, one.value, one.who) for one in decisions.standing(db, QUOTATION)]
    kept += [(one.subject, "", Quotation(note=one.value), one.who) for one in decisions.standing(db, NOTE)]
    located = documents.locate_blocks(db, [passage for passage, *_ in kept])
    sources = sources_in(db, {id_ for id_, _ in located.values() if only_in in (None, id_)})
    for passage, item, quotation, who in kept:
        if passage not in located:
            yield None
        elif source := sources.get(located[passage][0]):
            span = _span(source.document.text, located[passage][1], item, quotation.rest)
            yield span and Entry(passage, item, source.document.id, span, source.quote(span), quotation, who)


def _span(text: str, passage: Span, item: str, rest: str) -> Span | None:
    if not item:
        return passage
    if not (found := Anchor.from_item(item).find_in(text[passage[0] : passage[1]])):
        return None
    start, end = passage[0] + found[0], passage[0] + found[1]
    return start, end + _length_now(rest, text[end : end + 2 * len(rest)])


def _length_now(rest: str, following: str) -> int:
    """How far the words that ran on into later passages reach, which an update may have changed."""
    if following.startswith(rest):
        return len(rest)
    ending = rest[-ENDING:]
    match = SequenceMatcher(None, ending, following, autojunk=False).find_longest_match()
    return match.b + len(ending) - match.a if match.size >= min(LEAST_ENDING, len(ending.strip())) else 0
