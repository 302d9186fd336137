"""Keeping quotations, and arranging them and the notes on passages under headings."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from sqlite_utils import Database

from engines.citations.quotation import Cited, Quotation
from engines.citations.sources import Source
from engines.errors import LecternError
from engines.text.anchors import Anchor
from engines.text.document import Span, normalise, one_line
from engines.text.keys import search_key
from workbench.operations.library.corpus import no_such_document
from workbench.operations.notes.citing import sources_in
from workbench.project import decisions, documents
from workbench.project.file import Project
from workbench.project.kinds import HEADINGS, NOTE, QUOTATION

TOPICS = (QUOTATION, NOTE, HEADINGS, *documents.CORPUS)


class Entry(NamedTuple):
    """A quotation or, with no `item`, a note on a whole passage."""

    passage: str
    item: str
    document: str
    span: Span
    cited: Cited
    kept: Quotation

    @property
    def key(self) -> str:
        return f"{self.passage} {self.item}"

    def holds(self, words: Sequence[str]) -> bool:
        """The words are search keys."""
        cited, kept = self.cited, self.kept
        authors = " ".join(map(str, cited.work.authors))
        text = search_key(" ".join([cited.words.text, authors, cited.work.title, kept.note, kept.heading, *kept.concepts]))
        return all(word in text for word in words)


class Outline(NamedTuple):
    headings: list[str]
    entries: list[Entry]  # by heading, and those under none last


def outline_of(project: Project) -> Outline:
    """A quotation whose words an update has taken away is left out. It waits among the decisions to be placed."""
    with project.reading() as db:
        return _outline(db)


def search(entries: Sequence[Entry], typed: str) -> list[Entry]:
    words = search_key(typed).split()
    return [entry for entry in entries if entry.holds(words)]


def keep(project: Project, document_id: str, span: Span, concepts: Sequence[str] = (), note: str | None = None) -> Entry:
    """Words that are kept already gain the concepts, and keep their note unless one is given."""
    with project.writing() as db:
        if not (source := sources_in(db, [document_id]).get(document_id)):
            raise no_such_document(document_id)
        document, entries = source.document, _outline(db).entries
        words = document.text[span[0] : span[1]]
        start, end = span[0] + len(words) - len(words.lstrip()), span[0] + len(words.rstrip())
        if start >= end:
            raise LecternError("Select the words to keep first.")
        entry = next((one for one in entries if one.item and (one.document, one.span) == (document_id, (start, end))), None)
        if entry is None:
            number, block = next((n, block) for n, block in enumerate(document.blocks) if start < block.end)
            anchor = Anchor.of(document.text_of(block), (start - block.start, min(end, block.end) - block.start))
            kept = Quotation(position=_after_last(entries), rest=document.text[block.end : end])
            passage = documents.block_ids(db, [document_id])[document_id][number]
            entry = Entry(passage, anchor.as_item(), document_id, (start, end), source.quote((start, end)), kept)
        changed = replace(entry.kept, concepts=(*entry.kept.concepts, *concepts))
        return _store(db, entry, changed if note is None else replace(changed, note=note))


def change(project: Project, entry: Entry, concepts: Sequence[str], note: str, heading: str) -> Entry:
    with project.writing() as db:
        kept = replace(entry.kept, concepts=tuple(concepts), note=note, heading=heading)
        if one_line(heading) != entry.kept.heading:
            kept = replace(kept, position=_after_last(_outline(db).entries))
        return _store(db, entry, kept)


def move(project: Project, entry: Entry, heading: str, before: Entry | None = None) -> Entry:
    """Under the heading: before one of its entries, or else last."""
    with project.writing() as db:
        others = [one for one in _outline(db).entries if one.kept.heading == heading and one.key != entry.key]
        position = _after_last(others)
        if before is not None and before.item:
            earlier = [one.kept.position for one in others if one.kept.position < before.kept.position]
            position = (max(earlier, default=before.kept.position - 2) + before.kept.position) / 2
        return _store(db, entry, replace(entry.kept, heading=heading, position=position), is_arranged=True)


def remove(project: Project, entry: Entry) -> None:
    with project.writing() as db:
        decisions.record(db, QUOTATION if entry.item else NOTE, entry.passage, entry.item, None)


def set_headings(project: Project, headings: Sequence[str], renamed: tuple[str, str] | None = None) -> None:
    """In this order. The entries of a heading that is gone come to stand under none, unless it was `renamed`."""
    names = list(dict.fromkeys(filter(None, map(one_line, headings))))
    with project.writing() as db:
        for decision in decisions.standing(db, QUOTATION):
            if (heading := decision.value.heading) and heading not in names:
                new = one_line(renamed[1]) if renamed and heading == renamed[0] else ""
                decisions.record(db, QUOTATION, decision.subject, decision.item, replace(decision.value, heading=new))
        decisions.record(db, HEADINGS, "", "", names or None)


def _after_last(entries: Sequence[Entry]) -> float:
    return max((entry.kept.position for entry in entries if entry.item), default=0.0) + 1


def _store(db: Database, entry: Entry, kept: Quotation, is_arranged: bool = False) -> Entry:
    """A note on a passage becomes a quotation of the whole passage once it has a concept or a place of its own."""
    names = {name.casefold(): name for name in reversed(list(filter(None, map(one_line, kept.concepts))))}
    concepts = tuple(sorted(names.values(), key=str.casefold))
    kept = replace(kept, concepts=concepts, note=normalise(kept.note).strip(), heading=one_line(kept.heading))
    if not entry.item:
        stays_a_note = not (kept.concepts or kept.heading or is_arranged)
        decisions.record(db, NOTE, entry.passage, "", kept.note or None if stays_a_note else None)
        if stays_a_note:
            return entry._replace(kept=kept)
        text = sources_in(db, [entry.document])[entry.document].document.text[entry.span[0] : entry.span[1]]
        entry = entry._replace(item=Anchor.of(text, (0, len(text))).as_item())
    decisions.record(db, QUOTATION, entry.passage, entry.item, kept)
    return entry._replace(kept=kept)


def _outline(db: Database) -> Outline:
    entries = list(_entries(db))
    used = sorted({entry.kept.heading for entry in entries} - {""})
    headings = list(dict.fromkeys([*(decisions.value_of(db, HEADINGS) or []), *used]))
    places = {heading: place for place, heading in enumerate([*headings, ""])}
    return Outline(headings, sorted(entries, key=lambda one: (places[one.kept.heading], not one.item, one.kept.position)))


def _entries(db: Database) -> Iterator[Entry]:
    kept = [(decision.subject, decision.item, decision.value) for decision in decisions.standing(db, QUOTATION)]
    kept += [(decision.subject, "", Quotation(note=decision.value)) for decision in decisions.standing(db, NOTE)]
    located = documents.locate_blocks(db, [passage for passage, _, _ in kept])
    sources = sources_in(db, {document_id for document_id, _ in located.values()})
    for passage, item, quotation in kept:
        document_id, whole = located.get(passage, ("", (0, 0)))
        if (source := sources.get(document_id)) and (span := _span(source, whole, item, quotation.rest)):
            yield Entry(passage, item, document_id, span, source.quote(span), quotation)


def _span(source: Source, passage: Span, item: str, rest: str) -> Span | None:
    if not item:
        return passage
    text = source.document.text
    if not (found := Anchor.from_item(item).find_in(text[passage[0] : passage[1]])):
        return None
    start, end = passage[0] + found[0], passage[0] + found[1]
    return start, end + len(rest) if text.startswith(rest, end) else end
