"""What people decided about the tagset, as the log holds it."""

from sqlite_utils import Database

from engines.keywords.tagsets.tagset import Entry, Rename, Spellings, spellings_of
from workbench.project.decisions import standing

KINDS = LIST, RENAME, BLOCK, RESTRICTION = "tag_list", "tag_rename", "tag_block", "tag_restriction"

# Every decision on a keyword reads the spellings, and a list can hold tens of thousands of tags.
_remembered: tuple[object, Spellings] = [], Spellings()


def spellings(db: Database) -> Spellings:
    global _remembered
    made_from = db.execute("SELECT uid FROM decisions WHERE kind IN (?, ?) ORDER BY number", [LIST, RENAME]).fetchall()
    if (known := _remembered)[0] != made_from:
        known = _remembered = made_from, spellings_of(entries(db), renames(db))
    return known[1]


def entries(db: Database) -> list[Entry]:
    return [Entry(name, tuple(others)) for held in standing(db, LIST) for name, others in held.value["tags"]]


def renames(db: Database) -> list[Rename]:
    """Oldest first."""
    return [Rename(held.value["tags"], held.value["to"]) for held in standing(db, RENAME)]


def blocked(db: Database) -> list[str]:
    return [held.value for held in standing(db, BLOCK)]


def is_restricted(db: Database) -> bool:
    return bool(standing(db, RESTRICTION))
