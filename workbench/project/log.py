"""The append-only log of what people decided, and the table of what holds now, which is made from it.

An entry is an answer, or else a reversal: the undo or redo of the answer that it `reverts`. Entries are the same in
every copy of a project. Which of them count in this file also depends on its merges, as a merge can be undone here
alone.
"""

import json
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from sqlite_utils import Database

from workbench.project import changes
from workbench.project.decision_kind import Names
from workbench.project.kinds import kind_named
from workbench.project.resolution import Answer, Outcome, resolve

# For a query on `decisions JOIN actions`: the entry was made in this file, or taken by a merge that stands.
IS_TAKEN = """(NOT actions.is_merge OR EXISTS (
    SELECT 1 FROM merged JOIN actions AS merge ON merge.number = merged.action
    WHERE merged.entry = decisions.number AND NOT merge.undone))"""
WITH_ACTIONS = "decisions JOIN actions ON actions.number = decisions.action"


class Question(NamedTuple):
    kind: str
    subject: str
    item: str


class Entry(NamedTuple):
    uid: str
    at: str
    who: str
    kind: str
    subject: str
    item: str
    value: str = "null"  # JSON
    replaces: str = "[]"  # JSON: the uids of the answers that its author saw
    reverts: str | None = None
    reversal: int = 0  # counts an answer's undos and redos. The answer is in effect while the highest is even

    @property
    def question(self) -> Question:
        return Question(self.kind, self.subject, self.item)


class Logged(NamedTuple):
    """An entry, and how it stands in this file."""

    entry: Entry
    number: int
    action: int  # the one that first brought it
    is_own: bool
    is_taken: bool


def append(db: Database, entry: Entry, action: int) -> int:
    """Returns its number. Call `refresh` for its question afterwards."""
    query = f"INSERT INTO decisions ({', '.join(Entry._fields)}, action) VALUES ({'?, ' * len(entry)}?)"
    return int(db.conn.execute(query, [*entry, action]).lastrowid or 0)


def select(db: Database, condition: str = "1", values: Sequence[object] = ()) -> list[Logged]:
    """Oldest first."""
    columns = ", ".join(f"decisions.{name}" for name in (*Entry._fields, "number", "action"))
    rows = db.conn.execute(
        f"SELECT {columns}, NOT is_merge, {IS_TAKEN} FROM {WITH_ACTIONS} WHERE {condition} ORDER BY decisions.number",
        values,
    )
    return [Logged(Entry(*row[:-4]), *row[-4:]) for row in rows]


def entries_on(db: Database, question: Question) -> list[Logged]:
    return select(db, "kind = ? AND subject = ? AND item = ?", question)


def reversals(entries: Iterable[Logged]) -> dict[str, int]:
    """How often each answer has been undone and redone, by its uid."""
    counts: dict[str, int] = {}
    for logged in entries:
        if logged.is_taken and (uid := logged.entry.reverts):
            counts[uid] = max(counts.get(uid, 0), logged.entry.reversal)
    return counts


def answers_among(entries: Sequence[Logged]) -> list[Answer]:
    counts = reversals(entries)
    return [
        Answer(
            number,
            entry.uid,
            entry.at,
            entry.value,
            json.loads(entry.replaces),
            is_own,
            is_in_effect=is_taken and counts.get(entry.uid, 0) % 2 == 0,
        )
        for entry, number, _, is_own, is_taken in entries
        if entry.reverts is None
    ]


def outcome_of(db: Database, question: Question) -> Outcome:
    return resolve(kind_named(question.kind), answers_among(entries_on(db, question)))


def refresh(db: Database, questions: Iterable[Question]) -> None:
    """Bring the table of what holds up to date for these questions, and note the change."""
    touched = set()
    for question in dict.fromkeys(questions):
        _store_outcome(db, question, entries_on(db, question))
        touched.add((question.kind, document_of(db, question)))
    changes.note(db, touched)


def rebuild(db: Database) -> None:
    """Make the whole table of what holds anew from the log."""
    db.execute("DELETE FROM standing")
    touched = {(changes.DOCUMENTS, "")}
    by_question = sorted(select(db), key=lambda logged: logged.entry.question)
    for question, entries in groupby(by_question, lambda logged: logged.entry.question):
        _store_outcome(db, question, list(entries))
        touched.add((question.kind, document_of(db, question)))
    changes.note(db, touched)


def document_of(db: Database, question: Question) -> str:
    """The id of the document that the question is about. Empty if there is none, or if its passage is gone."""
    kind = kind_named(question.kind)
    for names, name in ((kind.subject, question.subject), (kind.item, question.item)):
        if names == Names.DOCUMENT:
            return name
        if names == Names.PASSAGE:
            query = "SELECT documents.id FROM blocks JOIN documents ON number = document WHERE blocks.id = ?"
            return next((str(id_) for (id_,) in db.conn.execute(query, [name])), "")
    return ""


def _store_outcome(db: Database, question: Question, entries: Sequence[Logged]) -> None:
    kind = kind_named(question.kind)
    outcome = resolve(kind, answers_among(entries))
    if outcome.holding is None:
        db.conn.execute("DELETE FROM standing WHERE kind = ? AND subject = ? AND item = ?", question)
    else:
        combined = None if outcome.combined is None else kind.encode(outcome.combined)
        row = [*question, entries[0].number, outcome.holding.number, combined, bool(outcome.dissenting)]
        db.conn.execute("REPLACE INTO standing VALUES (?, ?, ?, ?, ?, ?, ?)", row)
    if kind.apply:
        value = outcome.combined
        if value is None and outcome.holding:
            value = kind.decode(outcome.holding.value)
        kind.apply(db, question.subject, value)
