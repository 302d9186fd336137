"""Recording a decision, and reading those that hold now."""

import json
import uuid
from collections.abc import Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from sqlite_utils import Database

from workbench.project import actions, log
from workbench.project.clock import now
from workbench.project.decision_kind import DecisionKind
from workbench.project.kinds import kind_named
from workbench.project.log import Entry, Question
from workbench.project.user_settings import user_name

V = TypeVar("V")


class Decision(NamedTuple, Generic[V]):
    kind: DecisionKind[V]
    subject: str
    item: str
    value: V  # None in the history, where an answer was taken back
    who: str = ""
    at: str = ""

    @property
    def question(self) -> Question:
        return Question(self.kind.name, self.subject, self.item)


def record(db: Database, kind: DecisionKind[V], subject: str, item: str, value: V | None, who: str = "") -> bool:
    """As part of this transaction's action. `who` is the user unless given.

    An answer that holds already is not recorded, so that undo always has something to show. Returns whether it was.
    """
    stored = kind.encode(value)
    if kind.decode(stored) == value_of(db, kind, subject, item):
        return False
    question = Question(kind.name, subject, item)
    _append(db, question, stored, [answer.uid for answer in log.outcome_of(db, question).seen], who)
    return True


def settle(db: Database, chosen: Decision[Any]) -> None:
    """Decide its question anew with its answer, in place of all that disagreed."""
    outcome = log.outcome_of(db, chosen.question)
    answers = log.answers_among(log.entries_on(db, chosen.question))
    if outcome.dissenting:
        in_effect = [answer.uid for answer in answers if answer.is_in_effect]
        _append(db, chosen.question, chosen.kind.encode(chosen.value), in_effect)


def value_of(db: Database, kind: DecisionKind[V], subject: str = "", item: str = "") -> V | None:
    held = _standing(db, kind, "AND standing.subject = ? AND standing.item = ?", [subject, item])
    return held[0].value if held else None


def standing(db: Database, kind: DecisionKind[V], subject: str | None = None) -> list[Decision[V]]:
    """The decisions that hold now, in the order in which their questions were first decided."""
    if subject is None:
        return _standing(db, kind, "", [])
    return _standing(db, kind, "AND standing.subject = ?", [subject])


def all_standing(db: Database) -> dict[Question, Decision[Any]]:
    kinds = [kind_named(name) for (name,) in db.execute("SELECT DISTINCT kind FROM standing").fetchall()]
    return {decision.question: decision for kind in kinds for decision in standing(db, kind)}


def holding(db: Database, question: Question) -> Decision[Any]:
    """With the value None if the question is open."""
    kind = kind_named(question.kind)
    held = _standing(db, kind, "AND standing.subject = ? AND standing.item = ?", question[1:])
    return held[0] if held else Decision(kind, question.subject, question.item, None)


def disagreements(db: Database) -> list[tuple[Decision[Any], Decision[Any]]]:
    """For each answer that disagrees: the one that holds, and itself."""
    pairs = []
    for row in db.execute("SELECT kind, subject, item FROM standing WHERE is_disputed ORDER BY position").fetchall():
        question = Question(*row)
        entries = {logged.number: logged.entry for logged in log.entries_on(db, question)}
        for answer in log.outcome_of(db, question).dissenting:
            pairs.append((holding(db, question), decision_of(entries[answer.number])))
    return pairs


def decision_of(entry: Entry) -> Decision[Any]:
    kind = kind_named(entry.kind)
    return Decision(kind, entry.subject, entry.item, kind.decode(entry.value), entry.who, entry.at)


def _append(db: Database, question: Question, value: str, replaces: Sequence[str], who: str = "") -> None:
    entry = Entry(uuid.uuid4().hex, now(), who or user_name(), *question, value, json.dumps(replaces))
    log.append(db, entry, actions.current(db))
    log.refresh(db, [question])


def _standing(db: Database, kind: DecisionKind[Any], condition: str, values: Sequence[str]) -> list[Decision[Any]]:
    rows = db.conn.execute(
        f"""SELECT standing.subject, standing.item, coalesce(combined, value), who, at
            FROM standing JOIN decisions ON number = entry WHERE standing.kind = ? {condition} ORDER BY position""",
        [kind.name, *values],
    )
    return [Decision(kind, subject, item, kind.decode(value), who, at) for subject, item, value, who, at in rows]
