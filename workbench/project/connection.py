"""Connecting to a project's file, and copying it."""

import os
import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path, PurePath
from typing import NamedTuple

from sqlite_utils import Database

from engines.errors import LecternError
from engines.files import cannot_write, replacing
from workbench.project.errors import REMEDIES, explained

LOCK_TIMEOUT_SECONDS = 30
COPY_ATTEMPTS = 20


class FileState(NamedTuple):
    """What the file system says of a project, which changes with every write. Asking for it makes no file."""

    inode: int
    size: int
    modified: float
    log_size: int
    log_modified: float


def file_state(path: Path) -> FileState:
    """Raises OSError if the file is gone."""
    main = path.stat()
    with suppress(FileNotFoundError):
        log = _beside(path, "-wal").stat()
        if log.st_size:  # reading makes an empty one
            return FileState(main.st_ino, main.st_size, main.st_mtime, log.st_size, log.st_mtime)
    return FileState(main.st_ino, main.st_size, main.st_mtime, 0, 0)


@contextmanager
def transaction(path: Path, begin: str) -> Iterator[Database]:
    with explained(path), closing(_connect(path, "mode=rw")) as connection:  # never creates a file
        db = Database(connection, execute_plugins=False)
        connection.execute("PRAGMA foreign_keys = ON")
        _make_durable(connection)
        connection.execute(begin)
        yield db
        connection.commit()


@contextmanager
def reading_untouched(path: Path) -> Iterator[Database]:
    """Takes no lock and makes no file, and so does not see the write-ahead log. For a file that nobody writes."""
    with explained(path), closing(_connect(path, "immutable=1&mode=ro")) as connection:
        yield Database(connection, execute_plugins=False)


def write_copy(db: Database, path: Path) -> None:
    """Writes what the transaction sees."""
    with explained(path), replacing(path) as partial, closing(sqlite3.connect(partial)) as copy:
        _make_durable(copy)
        db.conn.backup(copy)


def copy_untouched(path: Path, copy: Path) -> None:
    """Copies the file and its write-ahead log. Opening them in SQLite would move the log into the file."""
    try:
        for _ in range(COPY_ATTEMPTS):
            before = file_state(path)
            shutil.copyfile(path, copy)
            _beside(copy, "-wal").unlink(missing_ok=True)
            with suppress(FileNotFoundError):
                shutil.copyfile(_beside(path, "-wal"), _beside(copy, "-wal"))
            if file_state(path) == before:
                return
            time.sleep(0.1)
    except OSError as error:
        raise cannot_write(f"a temporary copy of {path} in {copy.parent.parent}", error) from error
    raise LecternError(f"{path} {REMEDIES[sqlite3.SQLITE_BUSY]}.")


def sqlite_uri(path: PurePath) -> str:
    """SQLite refuses a host in a URI, so the server of a Windows share goes into the path."""
    uri = path.as_uri()
    return uri if uri.startswith("file:///") else uri.replace("file://", "file:////", 1)


def _connect(path: Path, parameters: str) -> sqlite3.Connection:
    return sqlite3.connect(f"{sqlite_uri(path.absolute())}?{parameters}", uri=True, timeout=LOCK_TIMEOUT_SECONDS)


def _make_durable(connection: sqlite3.Connection) -> None:
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA fullfsync = ON")  # on macOS, a plain fsync leaves the data in the drive's cache


def _beside(path: Path, suffix: str) -> Path:
    """SQLite keeps its files beside the target of a link."""
    return Path(os.path.realpath(path) + suffix)
