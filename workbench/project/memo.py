"""Keeping what was read from a project in memory, until a write changes it. Callers must not modify what they get."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar

from sqlite_utils import Database

from workbench.project import changes, decisions
from workbench.project.changes import Topic
from workbench.project.decision_kind import DecisionKind
from workbench.project.decisions import Decision

P = ParamSpec("P")
T = TypeVar("T")
V = TypeVar("V")

# From this many changed documents on, reading all of them at once is quicker.
READ_SINGLY = 1_000


class Memo(Generic[P, T]):
    """A function of a transaction, with its last result."""

    def __init__(self, read: Callable[Concatenate[Database, P], T], topics: tuple[Topic, ...]) -> None:
        self._read, self._topics = read, topics
        self._last: tuple[object, T] | None = None

    def __call__(self, db: Database, /, *arguments: P.args, **named: P.kwargs) -> T:
        key = changes.stamps(db, self._topics), arguments, named
        if (last := self._last) is None or last[0] != key:
            self._last = None  # so that two large results are not held at once
            last = self._last = key, self._read(db, *arguments, **named)
        return last[1]

    def at_hand(self, db: Database) -> T | None:
        """The last result, with whatever arguments, if nothing has changed it. Never reads."""
        last: Any = self._last
        return last[1] if last and last[0][0] == changes.stamps(db, self._topics) else None


def memo(*topics: Topic) -> Callable[[Callable[Concatenate[Database, P], T]], Memo[P, T]]:
    """The topics are all that the function's result depends on, besides its arguments."""
    return lambda read: Memo(read, topics)


class MemoByDocument(Generic[V, T]):
    """A result for each document with decisions of a kind. After a write, only its documents are read again."""

    def __init__(self, kind: DecisionKind[V], read: Callable[[Database, list[Decision[V]]], T], *topics: Topic) -> None:
        """The topics are what else the results depend on."""
        self._kind, self._read, self._topics = kind, read, topics
        self._last: tuple[object, Mapping[str, int], Mapping[str, T]] = None, {}, {}

    def __call__(self, db: Database) -> Mapping[str, T]:
        last_key, last_stamps, last = self._last
        key, stamps = changes.stamps(db, self._topics), changes.stamps_by_document(db, self._kind)
        changed = {id_ for id_, stamp in stamps.items() if last_stamps.get(id_) != stamp}
        if key == last_key and len(changed) < READ_SINGLY:
            found = {id_: result for id_, result in last.items() if id_ in stamps and id_ not in changed}
            standing = [decision for id_ in sorted(changed) for decision in decisions.standing(db, self._kind, id_)]
        else:
            found, standing = {}, decisions.standing(db, self._kind)
        by_document = defaultdict(list)
        for decision in standing:
            by_document[decision.subject].append(decision)
        found |= {id_: self._read(db, its) for id_, its in by_document.items()}
        self._last = key, stamps, found
        return found
