"""The append-only log of what people decided. The present state, undo and redo are all read from it."""

import getpass
import json
import uuid
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlite_utils import Database

from workbench.project.file import now

COLUMNS = "uid, at, who, kind, subject, item, value, reverts"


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

    @property
    def question(self) -> tuple[str, str, str]:
        return self.kind, self.subject, self.item


def record(
    db: Database, kind: str, subject: str, item: str, value: Any, reverts: str | None = None, who: str = ""
) -> Decision:
    """`who` is the account's name unless given."""
    uid, at, who = uuid.uuid4().hex, now(), who or _user()
    db.execute(
        f"INSERT INTO decisions ({COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        [uid, at, who, kind, subject, item, json.dumps(value), reverts],
    )
    return Decision(uid, at, who, kind, subject, item, value, reverts)


def record_change(db: Database, kind: str, subject: str, item: str, value: Any) -> None:
    """Records nothing if this answer stands already, so that undo always has something to show."""
    before = next((decision.value for decision in standing(db, kind, subject) if decision.item == item), None)
    if json.loads(json.dumps(value)) != before:
        record(db, kind, subject, item, value)


def history(db: Database, kinds: Sequence[str], subject: str | None = None) -> list[Decision]:
    """Oldest first."""
    condition = f"kind IN ({', '.join('?' * len(kinds))})" + " AND subject = ?" * (subject is not None)
    values = [*kinds] if subject is None else [*kinds, subject]
    rows = db.execute(f"SELECT {COLUMNS} FROM decisions WHERE {condition} ORDER BY number", values)
    return [
        Decision(uid, at, who, kind, subject, item, json.loads(value), reverts)
        for uid, at, who, kind, subject, item, value, reverts in rows
    ]


def standing(db: Database, kind: str, subject: str | None = None) -> list[Decision]:
    """The decisions that hold now, in the order in which their questions were first decided."""
    latest = {(decision.subject, decision.item): decision for decision in history(db, [kind], subject)}
    return [decision for decision in latest.values() if decision.value is not None]


def undo(db: Database, kinds: Sequence[str]) -> Decision | None:
    """Append an entry that restores what stood before the last decision. None if there is nothing to undo."""
    log = history(db, kinds)
    return _revert(db, log, _stacks(log)[0])


def redo(db: Database, kinds: Sequence[str]) -> Decision | None:
    log = history(db, kinds)
    return _revert(db, log, _stacks(log)[1])


def _stacks(log: list[Decision]) -> tuple[list[Decision], list[Decision]]:
    """The entries that undo would revert, and those that redo would."""
    done: list[Decision] = []
    undone: list[Decision] = []
    for entry in log:
        if entry.reverts is None:
            done.append(entry)
            undone.clear()
        elif done and entry.reverts == done[-1].uid:
            done.pop()
            undone.append(entry)
        else:
            undone.pop()
            done.append(entry)
    return done, undone


def _revert(db: Database, log: list[Decision], stack: list[Decision]) -> Decision | None:
    if not stack:
        return None
    entry = stack[-1]
    earlier = [other for other in log[: log.index(entry)] if other.question == entry.question]
    return record(db, entry.kind, entry.subject, entry.item, earlier[-1].value if earlier else None, entry.uid)


def _user() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # an account with no name
        return "unknown"
