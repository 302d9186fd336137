"""What a project knows of its WordPress site: never the password."""

from collections.abc import Mapping
from typing import Any, Generic, TypeVar

import msgspec
from sqlite_utils import Database

from engines.keywords.wordpress.changes import Difference
from engines.keywords.wordpress.records import Term

V = TypeVar("V")


class Link(msgspec.Struct, frozen=True):
    """From a document to its post."""

    post: int
    guid: str
    version: str = ""  # of the post and the document when its text was last pulled
    # From the tags that came with the document to those on which project and site last agreed. As it is relative to
    # the document, it stays true when a pull is undone.
    sent: Difference = Difference()


class Created(msgspec.Struct, frozen=True, tag=True):
    name: str


class Renamed(msgspec.Struct, frozen=True, tag=True):
    term: Term  # as it was
    to: str


class Retagged(msgspec.Struct, frozen=True, tag=True):
    post: int
    document: str
    title: str
    added: list[int]
    removed: list[int]
    names: Difference
    allows_tidying: bool = False  # what the user allowed for a send holds for taking it back


class Deleted(msgspec.Struct, frozen=True, tag=True):
    term: Term


Step = Created | Renamed | Retagged | Deleted


class Part(Generic[V]):
    """The rows of the table `site` that hold one type of value."""

    def __init__(self, name: str, value_type: Any) -> None:
        self._name, self._decoder = name, msgspec.json.Decoder(value_type)

    def load(self, db: Database) -> dict[str, V]:
        """In the order in which they were stored."""
        rows = db.execute("SELECT key, value FROM site WHERE part = ? ORDER BY rowid", [self._name])
        return {key: self._decoder.decode(value) for key, value in rows}

    def get(self, db: Database, key: str) -> V | None:
        row = db.execute("SELECT value FROM site WHERE part = ? AND key = ?", [self._name, key]).fetchone()
        return self._decoder.decode(row[0]) if row else None

    def store(self, db: Database, values: Mapping[str, V]) -> None:
        rows = [(self._name, key, msgspec.json.encode(value).decode()) for key, value in values.items()]
        db.conn.executemany("REPLACE INTO site VALUES (?, ?, ?)", rows)

    def append(self, db: Database, value: V) -> None:
        (count,) = db.execute("SELECT count(*) FROM site WHERE part = ?", [self._name]).fetchone()
        self.store(db, {str(count): value})

    def drop(self, db: Database, key: str | None = None) -> None:
        """One value, or all."""
        db.execute("DELETE FROM site WHERE part = ? AND key = coalesce(?, key)", [self._name, key])


LINKS: Part[Link] = Part("link", Link)  # by the document's id
TAG_NAMES: Part[str] = Part("tag", str)  # by the tag's id, as last seen
STEPS: Part[Step] = Part("step", Step)  # of the last send, each noted before it is taken
IS_SENDING: Part[bool] = Part("sending", bool)  # under the empty key, until a send has run to its end


def tag_names(db: Database) -> dict[int, str]:
    return {int(id_): name for id_, name in TAG_NAMES.load(db).items()}


def forget(db: Database) -> None:
    db.execute("DELETE FROM site")
