"""Actions: what one transaction decided or merged, which is undone and redone as one.

Undoing a decision appends reversals, which travel to other copies as a decision does. Undoing a merge appends nothing:
it only marks the merge as undone in this file, so that it says nothing against the colleague's work.
"""

import json
import uuid
from collections.abc import Collection, Sequence
from itertools import groupby

from sqlite_utils import Database

from workbench.project import log
from workbench.project.clock import now
from workbench.project.log import Entry, Logged, Question
from workbench.project.resolution import earlier_than
from workbench.project.user_settings import user_name

# For a query on `actions`. The parameter is a JSON list of kinds, or null for any.
OF_KINDS = """(:kinds = 'null' OR NOT is_merge AND EXISTS (
    SELECT 1 FROM decisions WHERE action = actions.number AND kind IN (SELECT value FROM json_each(:kinds))))"""


def current(db: Database, is_merge: bool = False) -> int:
    """The number of this transaction's action, which begins with the first call."""
    (number,) = db.conn.execute("SELECT action FROM revision").fetchone()
    db.conn.execute("INSERT OR IGNORE INTO actions VALUES (?, ?, 0)", [number, is_merge])
    return int(number)


def resume(db: Database, action: int | None) -> int:
    """Make this transaction part of an earlier one's action, unless that was undone. Returns the action's number."""
    query = "UPDATE revision SET action = :action WHERE :action IN (SELECT number FROM actions WHERE NOT undone)"
    db.conn.execute(query, {"action": action})
    return int(db.conn.execute("SELECT action FROM revision").fetchone()[0])


def undo(db: Database, kinds: Collection[str] | None = None) -> list[Question]:
    """Take back the last action, or the last that decided one of these kinds. Returns its questions."""
    query = f"SELECT number FROM actions WHERE NOT undone AND {OF_KINDS} ORDER BY number DESC"
    for (action,) in db.conn.execute(query, _kinds(kinds)).fetchall():
        if questions := reverse(db, action, undone=True):
            return questions
    return []


def redo(db: Database, kinds: Collection[str] | None = None) -> list[Question]:
    """Repeat what was last undone, unless something has been decided since."""
    query = f"""SELECT number FROM actions
        WHERE {OF_KINDS} AND undone > (SELECT max(number) FROM actions WHERE {OF_KINDS}) ORDER BY undone DESC"""
    for (action,) in db.conn.execute(query, _kinds(kinds)).fetchall():
        if questions := reverse(db, action, undone=False):
            return questions
    return []


def reverse(db: Database, action: int, undone: bool) -> list[Question]:
    """Undo or redo one action. Returns the questions that it concerns, or none if there was nothing to do."""
    (is_merge,) = db.conn.execute("SELECT is_merge FROM actions WHERE number = ?", [action]).fetchone()
    if is_merge:
        taken = log.select(db, "decisions.number IN (SELECT entry FROM merged WHERE action = ?)", [action])
        questions = [logged.entry.question for logged in taken]
    else:
        questions = _append_reversals(db, action, undone)
    if questions:
        query = "UPDATE actions SET undone = ? * (SELECT number FROM revision) WHERE number = ?"
        db.conn.execute(query, [undone, action])
        log.refresh(db, questions)
    return list(dict.fromkeys(questions))


def is_overtaken(db: Database, action: int) -> bool:
    """Whether each of its answers has a later one in effect, so that undoing or redoing it would not show."""
    own = log.select(db, "action = ? AND reverts IS NULL AND NOT is_merge", [action])
    return bool(own) and all(_has_later_answer(db, logged) for logged in own)


def take(db: Database, theirs: Sequence[Logged]) -> list[Entry]:
    """Merge a colleague's log, as one action. Returns the entries that are new here, or that are taken again."""
    ours = {logged.entry.uid: logged for logged in log.select(db)}
    skipped = _skipped_by_format_1(theirs, ours.keys())
    taken = []
    for entry, *_, is_taken in theirs:
        known = ours.get(entry.uid)
        if is_taken and entry.uid not in skipped and not (known and known.is_taken):
            action = current(db, is_merge=True)
            number = known.number if known else log.append(db, entry, action)
            db.conn.execute("INSERT INTO merged VALUES (?, ?)", [number, action])
            taken.append(entry)
    log.refresh(db, (entry.question for entry in taken))
    return taken


def last_merges(db: Database) -> dict[int, int]:
    """For each merged entry, by its number, the last action that took it."""
    return dict(db.conn.execute("SELECT entry, max(action) FROM merged GROUP BY entry"))


def _append_reversals(db: Database, action: int, undone: bool) -> list[Question]:
    questions = []
    at, who = now(), user_name()
    for entry, *_ in log.select(db, "action = ? AND reverts IS NULL", [action]):
        count = log.reversals(log.entries_on(db, entry.question)).get(entry.uid, 0)
        if (count % 2 == 1) != undone:
            reversal = Entry(uuid.uuid4().hex, at, who, *entry.question, reverts=entry.uid, reversal=count + 1)
            log.append(db, reversal, action)
            questions.append(entry.question)
    return questions


def _has_later_answer(db: Database, logged: Logged) -> bool:
    outcome = log.outcome_of(db, logged.entry.question)
    return all(answer.number != logged.number for answer in outcome.dissenting) and any(
        answer.number > logged.number for answer in outcome.seen
    )


def _skipped_by_format_1(theirs: Sequence[Logged], known: Collection[str]) -> set[str]:
    """A merge in format 1 took only the last answer to each question. Those that it replaced stay behind."""
    skipped: set[str] = set()
    by_question = sorted(theirs, key=lambda logged: logged.entry.question)
    for _, entries in groupby(by_question, lambda logged: logged.entry.question):
        answers = log.answers_among(list(entries))
        shared = [answer for answer in answers if answer.is_in_effect and answer.uid in known]
        skipped |= earlier_than(shared, {answer.uid: answer for answer in answers})
    return {uid for uid in skipped if uid not in known}


def _kinds(kinds: Collection[str] | None) -> dict[str, str]:
    return {"kinds": json.dumps(None if kinds is None else list(kinds))}
