"""Rewrites the log of format 1 for format 2. Two copies of a project get the same entries for what they share."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from sqlite_utils import Database

from engines.text.anchors import Anchor


class OldEntry(NamedTuple):
    uid: str
    at: str
    who: str
    kind: str
    subject: str
    item: str
    value: str
    reverts: str | None  # an undo or redo, whose value is the answer that it restored
    action: int
    dissents: bool  # merged, but not holding

    @property
    def question(self) -> tuple[str, str, str]:
        return self.kind, self.subject, self.item


def rewrite_log(db: Database) -> None:
    """From the table `old_decisions` into the empty new tables."""
    query = f"SELECT {', '.join(OldEntry._fields)} FROM old_decisions ORDER BY number"
    old = [OldEntry(*row) for row in db.execute(query)]
    merges = _merges(old)
    entries = list(_with_new_questions(db, old))
    actions = {entry.uid: entry.action for entry in entries if not entry.reverts}
    db.conn.executemany(
        "INSERT INTO actions VALUES (?, ?, 0)", ((action, action in merges) for action in set(actions.values()))
    )
    reversals: Counter[str] = Counter()
    earlier: dict[Sequence[str], list[OldEntry]] = defaultdict(list)
    for entry in entries:
        common = entry.uid, entry.at, entry.who, *entry.question
        if entry.reverts:
            reversals[entry.reverts] += 1
            action, count = actions[entry.reverts], reversals[entry.reverts]
            db.conn.execute("UPDATE actions SET undone = ? WHERE number = ?", [entry.action * (count % 2), action])
            if action not in merges:  # undoing a merge is no longer an entry, as it must not travel
                _insert(db, [*common, "null", "[]", entry.reverts, count, action])
        else:
            in_effect = [other for other in earlier[entry.question] if reversals[other.uid] % 2 == 0]
            replaces = json.dumps(_replaced_by(entry, in_effect))
            number = _insert(db, [*common, entry.value, replaces, None, 0, entry.action])
            earlier[entry.question].append(entry)
            if entry.action in merges:
                db.conn.execute("INSERT INTO merged VALUES (?, ?)", [number, entry.action])


def _insert(db: Database, row: Sequence[object]) -> int | None:
    return db.conn.execute("INSERT INTO decisions VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", row).lastrowid


def _replaced_by(entry: OldEntry, in_effect: Sequence[OldEntry]) -> list[str]:
    """An answer replaced the one that held and ended all dissent. A dissent replaced only the same person's."""
    last_held = max((place for place, other in enumerate(in_effect) if not other.dissents), default=0)
    current = in_effect[last_held:]
    if entry.dissents:
        return [other.uid for other in current if other.dissents and other.who == entry.who]
    return [other.uid for other in current]


def _merges(old: Sequence[OldEntry]) -> set[int]:
    """Format 1 did not mark merges. They show by a dissent, by a time out of order, or as a stranger's lone action.

    Taking someone's own action for a merge costs little: undoing it then stays in this file.
    """
    actions = [list(entries) for _, entries in groupby(old, lambda entry: entry.action)]
    merges = set()
    for place, entries in enumerate(actions):
        before, after = actions[max(place - 1, 0) : place], actions[place + 1 : place + 2]
        neighbours = {entry.who for action in before + after for entry in action}
        is_stranger = bool(neighbours) and any(entry.who not in neighbours for entry in entries)
        is_out_of_order = bool(before) and entries[0].at < before[0][-1].at
        if is_stranger or is_out_of_order or any(entry.dissents for entry in entries):
            merges.add(entries[0].action)
    return merges


def _with_new_questions(db: Database, old: Sequence[OldEntry]) -> Iterator[OldEntry]:
    """A rename becomes a question for each of its tags, and a sentence break is placed by its words."""
    named: set[str] = set()  # the tags that a rename has named
    by_uid: dict[str, list[OldEntry]] = {}
    by_item: dict[str, list[OldEntry]] = {}
    for entry in old:
        if entry.reverts:
            for reverted in by_uid.get(entry.reverts, ()):
                uid = entry.uid + reverted.uid.removeprefix(entry.reverts)
                yield entry._replace(uid=uid, subject=reverted.subject, item=reverted.item, reverts=reverted.uid)
            continue
        if entry.kind == "tag_rename":
            rewritten = by_item[entry.item] = _renames(entry, named, by_item.get(entry.item, []))
        elif entry.kind == "sentence-break":
            rewritten = [entry._replace(item=_anchor(db, entry.subject, int(entry.item)).as_item())]
        else:
            rewritten = [entry]
        by_uid[entry.uid] = rewritten
        yield from rewritten


def _renames(entry: OldEntry, named: set[str], earlier: Sequence[OldEntry]) -> list[OldEntry]:
    if (value := json.loads(entry.value)) is None:  # a colleague's undo of the earlier ones, merged
        return [entry._replace(uid=f"{entry.uid} {other.subject}", subject=other.subject, item="") for other in earlier]
    tags, to = {tag.casefold(): tag for tag in value["tags"]}, value["to"]
    if to.casefold() in named:  # its own answer ends an earlier rename of it, and fixes its spelling
        tags.setdefault(to.casefold(), to)
    named |= {*tags, to.casefold()}
    return [
        entry._replace(uid=f"{entry.uid} {key}", subject=key, item="", value=json.dumps({"tag": tag, "to": to}))
        for key, tag in tags.items()
    ]


def _anchor(db: Database, passage_id: str, offset: int) -> Anchor:
    query = "SELECT substr(text, start + 1, end - start) FROM blocks JOIN texts USING (document) WHERE id = ?"
    row = db.execute(query, [passage_id]).fetchone()
    if row is None:
        return Anchor(offset, "", "", "")
    return Anchor.of_word_at(row[0], offset)
