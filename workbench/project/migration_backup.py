"""The copy that is made of a project before it is migrated."""

import time
from contextlib import suppress
from itertools import count
from pathlib import Path

from sqlite_utils import Database

from engines.errors import LecternError
from engines.files import PARTIAL_NAME
from workbench.project import connection
from workbench.project.position import Position

ABANDONED_AFTER_SECONDS = 3_600


def keep_before_migrating(db: Database, path: Path, version: int) -> None:
    """Never replaces an earlier copy, which may hold more than the file now does. The same copy is not made twice."""
    remove_abandoned(path.parent)
    for number in count(1):
        ending = "" if number == 1 else f"-{number}"
        copy = path.with_name(f"{path.stem}.format-{version}-backup{ending}.lectern")
        if not copy.exists():
            connection.write_copy(db, copy)
            return
        with suppress(LecternError), connection.reading_untouched(copy) as earlier:
            if _is_sound(earlier, version) and Position.of(earlier) == Position.of(db):
                return


def remove_abandoned(folder: Path) -> None:
    """The half-written copies that a killed program left."""
    for partial in folder.glob(".*"):
        with suppress(OSError):
            if PARTIAL_NAME.fullmatch(partial.name) and time.time() - partial.stat().st_mtime > ABANDONED_AFTER_SECONDS:
                partial.unlink()


def _is_sound(db: Database, version: int) -> bool:
    found = [db.execute(f"PRAGMA {pragma}").fetchone()[0] for pragma in ("user_version", "quick_check(1)")]
    return found == [version, "ok"]
