"""The append-only log of what people decided. The present state, undo and redo are all read from it.

What one transaction records is one action, and is undone as one. An entry is undone by appending one that `reverts`
it and restores the earlier answer, and redone by appending another. So it is in effect while their number is even.
"""

import getpass
import json
import uuid
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlite_utils import Database

from workbench.project.file import now

COLUMNS = "uid, at, who, kind, subject, item, value, reverts, action"
ORIGINAL = "reverts IS NULL AND NOT dissents"
IN_EFFECT = "(SELECT count(*) FROM decisions AS later WHERE later.reverts = decisions.uid) % 2 = 0"
OF_KINDS = "kind IN (SELECT value FROM json_each(?))"
OF_QUESTION = "kind = ? AND subject = ? AND item = ?"


@dataclass(frozen=True)
class Decision:
    """One answer to the question (kind, subject, item). The last answer holds; None leaves it open."""

    uid: str
    at: str
    who: str
    kind: str
    subject: str
    item: str
    value: Any
    reverts: str | None
    action: int

    @property
    def question(self) -> tuple[str, str, str]:
        return self.kind, self.subject, self.item


def record(
    db: Database, kind: str, subject: str, item: str, value: Any, reverts: str | None = None, who: str = ""
) -> Decision:
    """`who` is the account's name unless given."""
    return append(db, Decision(uuid.uuid4().hex, now(), who or _user(), kind, subject, item, value, reverts, 0))


def append(db: Database, entry: Decision, dissents: bool = False) -> Decision:
    """As part of this transaction's action. An entry that `dissents` is kept, but never holds."""
    db.execute(
        f"INSERT INTO decisions ({COLUMNS}, dissents) SELECT ?, ?, ?, ?, ?, ?, ?, ?, number, ? FROM revision",
        [entry.uid, entry.at, entry.who, *entry.question, json.dumps(entry.value), entry.reverts, dissents],
    )
    return _select(db, "uid = ?", [entry.uid])[0]


def record_change(db: Database, kind: str, subject: str, item: str, value: Any) -> None:
    """Records nothing if this answer stands already, so that undo always has something to show."""
    before = latest(db, (kind, subject, item))
    if json.loads(json.dumps(value)) != (before and before.value):
        record(db, kind, subject, item, value)


def latest(db: Database, question: Sequence[str]) -> Decision | None:
    return _last(db, f"{OF_QUESTION} AND NOT dissents", question)


def history(db: Database, kinds: Sequence[str], subject: str | None = None) -> list[Decision]:
    """Oldest first, with the entries of undo and redo."""
    condition = f"NOT dissents AND {OF_KINDS}" + " AND subject = ?" * (subject is not None)
    return _select(db, condition, [json.dumps(list(kinds)), *[subject] * (subject is not None)])


def standing(db: Database, kind: str, subject: str | None = None) -> list[Decision]:
    """The decisions that hold now, in the order in which their questions were first decided."""
    last = {(decision.subject, decision.item): decision for decision in history(db, [kind], subject)}
    return [decision for decision in last.values() if decision.value is not None]


def kinds_in_use(db: Database) -> list[str]:
    return [kind for (kind,) in db.execute("SELECT DISTINCT kind FROM decisions")]


def originals(db: Database) -> list[tuple[Decision, bool]]:
    """All that was decided, oldest first, and whether it is in effect."""
    undone = {entry.uid for entry in _select(db, f"{ORIGINAL} AND NOT {IN_EFFECT}", [])}
    return [(entry, entry.uid not in undone) for entry in _select(db, ORIGINAL, [])]


def open_dissents(db: Database) -> list[Decision]:
    """Colleagues' differing answers to questions that have not been decided again since they were merged."""
    return _select(
        db,
        """dissents AND NOT EXISTS (
            SELECT 1 FROM decisions AS later WHERE later.number > decisions.number
            AND (later.kind, later.subject, later.item) = (decisions.kind, decisions.subject, decisions.item)
            AND (later.who = decisions.who OR NOT later.dissents))""",
        [],
    )


def knows(db: Database, uid: str) -> bool:
    return bool(_select(db, "uid = ?", [uid]))


def undo(db: Database, kinds: Sequence[str]) -> Decision | None:
    """Take back the last action that decided one of these kinds. Returns its last new entry, or None."""
    last = _last(db, f"{ORIGINAL} AND {OF_KINDS} AND {IN_EFFECT}", [json.dumps(list(kinds))])
    return last and undo_action(db, last.action)


def redo(db: Database, kinds: Sequence[str]) -> Decision | None:
    """Repeat what was last undone, unless something has been decided since."""
    undone = _last(
        db,
        f"""{OF_KINDS} AND reverts IS NOT NULL
            AND (SELECT count(*) FROM decisions AS other WHERE other.reverts = decisions.reverts) % 2 = 1
            AND number > (SELECT max(number) FROM decisions WHERE {ORIGINAL} AND {OF_KINDS})
            AND number = (SELECT max(number) FROM decisions AS other WHERE other.reverts = decisions.reverts)""",
        [json.dumps(list(kinds))] * 2,
    )
    return undone and redo_action(db, _select(db, "uid = ?", [undone.reverts])[0].action)


def undo_action(db: Database, action: int) -> Decision | None:
    """An answer that a later one has replaced is left alone."""
    appended = []
    for entry in reversed(_select(db, f"action = ? AND {ORIGINAL} AND {IN_EFFECT}", [action])):
        *earlier, last = _answers_in_effect(db, entry)
        if last.uid == entry.uid:
            appended.append(record(db, *entry.question, earlier[-1].value if earlier else None, entry.uid))
    return appended[0] if appended else None


def redo_action(db: Database, action: int) -> Decision | None:
    appended = [
        record(db, *entry.question, entry.value, entry.uid)
        for entry in _select(db, f"action = ? AND {ORIGINAL} AND NOT {IN_EFFECT}", [action])
        if all(other.action <= action for other in _answers_in_effect(db, entry))
    ]
    return appended[-1] if appended else None


def _answers_in_effect(db: Database, entry: Decision) -> list[Decision]:
    return _select(db, f"{OF_QUESTION} AND {ORIGINAL} AND {IN_EFFECT}", entry.question)


def _last(db: Database, condition: str, values: Sequence[object]) -> Decision | None:
    return next(iter(_select(db, condition, values, "number DESC LIMIT 1")), None)


def _select(db: Database, condition: str, values: Sequence[object], order: str = "number") -> list[Decision]:
    rows = db.execute(f"SELECT {COLUMNS} FROM decisions WHERE {condition} ORDER BY {order}", list(values))
    return [
        Decision(uid, at, who, kind, subject, item, json.loads(value), reverts, action)
        for uid, at, who, kind, subject, item, value, reverts, action in rows
    ]


def _user() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # an account with no name
        return "unknown"
