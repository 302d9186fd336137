"""How far the work in a project has come, by which an older copy is told from the project itself."""

from typing import NamedTuple

from sqlite_utils import Database


class Position(NamedTuple):
    """It is read in the same way from every format."""

    revision: int
    last_decision: str = ""  # its uid
    last_document: str = ""  # its id

    @classmethod
    def of(cls, db: Database) -> "Position":
        return cls(
            *db.execute(
                """SELECT number,
                    coalesce((SELECT uid FROM decisions ORDER BY number DESC LIMIT 1), ''),
                    coalesce((SELECT id FROM documents ORDER BY number DESC LIMIT 1), '')
                FROM revision"""
            ).fetchone()
        )

    def is_reached_by(self, db: Database) -> bool:
        """No decision or document is ever deleted, so a file that lacks one is older, or has gone another way."""
        return bool(
            db.execute(
                """SELECT number >= :revision
                    AND (:last_decision = '' OR EXISTS (SELECT 1 FROM decisions WHERE uid = :last_decision))
                    AND (:last_document = '' OR EXISTS (SELECT 1 FROM documents WHERE id = :last_document))
                FROM revision""",
                self._asdict(),
            ).fetchone()[0]
        )
