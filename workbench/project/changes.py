"""What each write changed, by topic and document. Views and memory caches follow this, whichever process wrote."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from sqlite_utils import Database

from workbench.project.decision_kind import DecisionKind

# The topics that are no kind of decision.
DOCUMENTS, MODELS = "documents", "trained models"

Topic = DecisionKind[Any] | str


@dataclass(frozen=True)
class Changes:
    revision: int  # the last one that they cover
    documents_by_topic: Mapping[str, Collection[str]] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.documents_by_topic)

    def touch(self, *topics: Topic) -> bool:
        return any(name in self.documents_by_topic for name in _names(topics))

    def documents(self, *topics: Topic) -> set[str]:
        """The ids of those that the changes of these topics are about."""
        return {id_ for name in _names(topics) for id_ in self.documents_by_topic.get(name, ()) if id_}


def note(db: Database, touched: Collection[tuple[str, str]]) -> None:
    """Pairs of a topic's name and a document's id. The row with no id stands for the topic as a whole."""
    rows = {*touched, *((topic, "") for topic, _ in touched)}
    db.conn.executemany("REPLACE INTO changes SELECT ?, ?, number, random() FROM revision", rows)


def since(db: Database, revision: int) -> Changes:
    found = defaultdict(set)
    for topic, document in db.execute("SELECT topic, document FROM changes WHERE revision > ?", [revision]):
        found[topic].add(document)
    return Changes(db.execute("SELECT number FROM revision").fetchone()[0], dict(found))


def stamps(db: Database, topics: Iterable[Topic]) -> list[tuple[str, int]]:
    """The same for as long as nothing of these topics changes. Stamps are random, so no other project shares them."""
    query = "SELECT topic, stamp FROM changes WHERE topic IN (SELECT value FROM json_each(?)) AND document = ''"
    return sorted(db.conn.execute(query, [json.dumps(_names(topics))]))


def stamps_by_document(db: Database, topic: Topic) -> dict[str, int]:
    query = "SELECT document, stamp FROM changes WHERE topic = ? AND document != ''"
    return dict(db.conn.execute(query, _names([topic])))


def _names(topics: Iterable[Topic]) -> list[str]:
    return [topic if isinstance(topic, str) else topic.name for topic in topics]
