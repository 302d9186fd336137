"""What can go wrong with a project's file, in the user's words."""

import errno
import json
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from engines.errors import LecternError
from engines.files import CAUSES, is_disk_full

DISK_FULL = "can't be saved, as the disk is full. Free some space and try again"
READ_ONLY = (
    "is read-only, so nothing can be saved in it. Make it writable, or copy it to a folder that you can write to"
)
RESTORE = "Open it in the window to restore a backup, or use “lectern restore”."
REMEDIES = {
    sqlite3.SQLITE_BUSY: "is in use by another program. Close that and try again",
    sqlite3.SQLITE_FULL: DISK_FULL,
    sqlite3.SQLITE_READONLY: READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: "can't be opened. Check that it is still there, in a folder that you can write to",
    sqlite3.SQLITE_IOERR: "can't be read or written. Check the disk that it is on, and your quota of it",
}


class NotAProject(LecternError):
    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} is not a Lectern project. Choose a .lectern file that Lectern made.")


class ProjectDamaged(LecternError):
    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} is damaged, and has been left as it is. {RESTORE}")
        self.path = path


class ProjectMissing(LecternError):
    def __init__(self, path: Path, has_backups: bool = False) -> None:
        if has_backups:
            super().__init__(f"There is no project at {path} any more. It was moved, renamed or deleted. {RESTORE}")
        else:
            super().__init__(f"There is no project at {path}. Check the name, or import texts to create it.")
        self.path, self.has_backups = path, has_backups


class ProjectVanished(LecternError):
    def __init__(self, path: Path) -> None:
        super().__init__(
            f"{path} was moved, renamed or deleted while it was open. Put it back, or open it where it is."
        )


class ProjectReplaced(LecternError):
    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} was replaced by an older or different copy while it was open. Open it again.")


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turns SQLite's errors into ones that name `path`, the cause and the remedy."""
    try:
        yield
    except (json.JSONDecodeError, msgspec.DecodeError) as error:
        raise ProjectDamaged(path) from error
    except UnicodeDecodeError as error:
        if error.object.startswith(b"malformed database schema"):  # SQLite's message quotes the damage
            raise ProjectDamaged(path) from error
        raise
    except sqlite3.DatabaseError as error:
        code = primary_code(error)
        if code == sqlite3.SQLITE_CORRUPT or str(error).startswith("Could not decode to UTF-8"):
            raise ProjectDamaged(path) from error
        if code == sqlite3.SQLITE_NOTADB:
            raise NotAProject(path) from error
        # SQLite says "full" only of a page that it could not write, and not of a file that it could not make or grow.
        if code in (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN) and is_disk_full(path):
            raise LecternError(f"{path} {DISK_FULL}.") from error
        if code == sqlite3.SQLITE_IOERR and _is_file_size_limited():
            raise LecternError(f"{path} can't be saved. {CAUSES[errno.EFBIG]}") from error
        if remedy := REMEDIES.get(code):
            raise LecternError(f"{path} {remedy}.") from error
        raise


def primary_code(error: sqlite3.Error) -> int:
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def _is_file_size_limited() -> bool:
    if sys.platform == "win32":
        return False
    import resource

    return resource.getrlimit(resource.RLIMIT_FSIZE)[0] != resource.RLIM_INFINITY
