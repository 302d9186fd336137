"""How far the work in a project has come, by which an older copy is told from the project itself."""

from typing import NamedTuple

from sqlite_utils import Database


class Position(NamedTuple):
    """It is read in the same way from every format. A later position compares as greater."""

    format: int = 0
    revision: int = 0
    last_decision: str = ""  # its uid
    last_document: str = ""  # its id

    @classmethod
    def of(cls, db: Database) -> "Position":
        query = """SELECT user_version, number,
                coalesce((SELECT uid FROM decisions ORDER BY number DESC LIMIT 1), ''),
                coalesce((SELECT id FROM documents ORDER BY number DESC LIMIT 1), '')
            FROM revision, pragma_user_version"""
        return cls(*db.execute(query).fetchone())

    def is_reached_by(self, db: Database) -> bool:
        """No decision or document is ever deleted, so a file that lacks one is older, or has gone another way.

        A migration may give decisions new uids, so those are compared only within one format.
        """
        query = """SELECT user_version >= :format AND number >= :revision
                AND (:last_document = '' OR :last_document IN (SELECT id FROM documents))
                AND (:last_decision = '' OR :last_decision IN (SELECT uid FROM decisions) OR user_version > :format)
            FROM revision, pragma_user_version"""
        return bool(db.execute(query, self._asdict()).fetchone()[0])
