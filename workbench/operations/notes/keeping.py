"""Keeping quotations, and arranging them and the notes on passages under headings."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from sqlite_utils import Database

from engines.citations.quotation import Quotation
from engines.errors import LecternError
from engines.text.anchors import Anchor
from engines.text.document import Span, normalise, one_line
from workbench.operations.library.corpus import no_such_document
from workbench.operations.notes.citing import sources_in
from workbench.operations.notes.entries import Entry, entries_in, headings_in, outline_in
from workbench.project import decisions, documents
from workbench.project.file import Project
from workbench.project.kinds import CONCEPT, HEADINGS, NOTE, QUOTATION


class Draft(NamedTuple):
    """An entry that is about to be edited, with what it could be filed under."""

    entry: Entry
    is_kept: bool
    concepts: list[str]  # the most used first
    headings: list[str]


def keep(project: Project, document_id: str, span: Span, concepts: Sequence[str] = ()) -> Entry:
    """Words that are kept already gain the concepts."""
    with project.writing() as db:
        entry = _draft(db, document_id, span, concepts).entry
        return _store(db, entry, entry.kept)


def draft(project: Project, document_id: str, span: Span, concepts: Sequence[str] = ()) -> Draft:
    """Stores nothing: `change` does."""
    with project.reading() as db:
        return _draft(db, document_id, span, concepts)


def draft_of(project: Project, entry: Entry) -> Draft:
    with project.reading() as db:
        return Draft(_as_it_is_now(db, entry), True, _known_concepts(db), headings_in(db))


def change(project: Project, entry: Entry, concepts: Sequence[str], note: str, heading: str) -> Entry:
    with project.writing() as db:
        entry = _as_it_is_now(db, entry)
        kept = replace(entry.kept, concepts=tuple(concepts), note=note, heading=one_line(heading))
        if kept.heading != entry.kept.heading:
            kept = replace(kept, position=_after_last(db))
            _add_heading(db, kept.heading)
        return _store(db, entry, kept)


def move(project: Project, entries: Sequence[Entry], heading: str, before: Entry | None = None) -> list[Entry]:
    """Under the heading, in this order: before one of its entries, or else last."""
    with project.writing() as db:
        moved, heading = {entry.key for entry in entries}, one_line(heading)
        _add_heading(db, heading)
        others = [one for one in outline_in(db).entries if one.item and one.kept.heading == heading]
        positions = {one.key: one.kept.position for one in others if one.key not in moved}
        high = positions.get(before.key if before else "", _after_last(db) + len(entries))
        low = max((position for position in positions.values() if position < high), default=high - len(entries) - 1)
        step, stored = (high - low) / (len(entries) + 1), []
        for number, entry in enumerate(entries, 1):
            kept = replace(_as_it_is_now(db, entry).kept, heading=heading, position=low + number * step)
            stored.append(_store(db, entry, kept, is_arranged=True))
        return stored


def remove(project: Project, entries: Sequence[Entry]) -> None:
    with project.writing() as db:
        for entry in entries:
            if entry.item:
                decisions.record(db, QUOTATION, entry.passage, entry.item, None)
            else:
                decisions.record(db, NOTE, entry.passage, "", None)


def set_headings(project: Project, headings: Sequence[str], renamed: tuple[str, str] | None = None) -> None:
    """In this order. The entries of a heading that is gone come to stand under none, unless it was `renamed`."""
    names = list(dict.fromkeys(filter(None, map(one_line, headings))))
    with project.writing() as db:
        for decision in decisions.standing(db, QUOTATION):
            if (heading := decision.value.heading) and heading not in names:
                new = one_line(renamed[1]) if renamed and heading == renamed[0] else ""
                decisions.record(db, QUOTATION, decision.subject, decision.item, replace(decision.value, heading=new))
        decisions.record(db, HEADINGS, "", "", names or None)


def _draft(db: Database, document_id: str, span: Span, concepts: Sequence[str]) -> Draft:
    if not (source := sources_in(db, [document_id]).get(document_id)):
        raise no_such_document(document_id)
    document = source.document
    start, end = span = source.trimmed(span)
    entry = kept = next((one for one in entries_in(db, document_id) if one.item and one.span == span), None)
    if entry is None:
        if start >= end:
            raise LecternError("Select the words to keep first.")
        number, block = next((n, block) for n, block in enumerate(document.blocks) if start < block.end)
        anchor = Anchor.of(document.text_of(block), (start - block.start, min(end, block.end) - block.start))
        quotation = Quotation(position=_after_last(db), rest=document.text[block.end : end])
        passage = documents.block_ids(db, [document_id])[document_id][number]
        entry = Entry(passage, anchor.as_item(), document_id, span, source.quote(span), quotation)
    entry = entry._replace(kept=replace(entry.kept, concepts=_tidied([*entry.kept.concepts, *concepts])))
    return Draft(entry, kept is not None, _known_concepts(db), headings_in(db))


def _as_it_is_now(db: Database, entry: Entry) -> Entry:
    """A list may be a few writes behind."""
    stored = decisions.value_of(db, QUOTATION, entry.passage, entry.item) if entry.item else None
    return entry._replace(kept=stored) if stored else entry


def _known_concepts(db: Database) -> list[str]:
    used = Counter(name for decision in decisions.standing(db, QUOTATION) for name in decision.value.concepts)
    names = [*(name for name, _ in used.most_common()), *(one.value.name for one in decisions.standing(db, CONCEPT))]
    return list({name.casefold(): name for name in names}.values())


def _add_heading(db: Database, heading: str) -> None:
    if heading and heading not in (headings := headings_in(db)):
        decisions.record(db, HEADINGS, "", "", [*headings, heading])


def _after_last(db: Database) -> float:
    return max((decision.value.position for decision in decisions.standing(db, QUOTATION)), default=0.0) + 1


def _tidied(concepts: Sequence[str]) -> tuple[str, ...]:
    """Each once, as it was first spelt, in the order of the alphabet."""
    names = {name.casefold(): name for name in map(one_line, reversed(concepts)) if name}
    return tuple(sorted(names.values(), key=str.casefold))


def _store(db: Database, entry: Entry, kept: Quotation, is_arranged: bool = False) -> Entry:
    """A note on a passage becomes a quotation of the whole passage once it has a concept or a place of its own."""
    kept = replace(kept, concepts=_tidied(kept.concepts), note=normalise(kept.note).strip())
    if not entry.item:
        if not (kept.concepts or kept.heading or is_arranged):
            decisions.record(db, NOTE, entry.passage, "", kept.note or None)
            return entry._replace(kept=kept)
        decisions.record(db, NOTE, entry.passage, "", None)
        _, text = documents.block_texts(db, [entry.passage])[entry.passage]
        entry = entry._replace(item=Anchor.of(text, (0, len(text))).as_item())
        if earlier := decisions.value_of(db, QUOTATION, entry.passage, entry.item):
            note = "\n".join(filter(None, dict.fromkeys([earlier.note, kept.note])))
            kept = replace(kept, concepts=_tidied([*earlier.concepts, *kept.concepts]), note=note, rest=earlier.rest)
    decisions.record(db, QUOTATION, entry.passage, entry.item, kept)
    return entry._replace(kept=kept)
