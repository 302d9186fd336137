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
from engines.files import can_write, cannot_write, replacing
from workbench.project.errors import READ_ONLY, REMEDIES, ProjectVanished, explained, primary_code

LOCK_TIMEOUT_SECONDS = 30
COPY_ATTEMPTS = 20
READ, WRITE = "BEGIN", "BEGIN IMMEDIATE"
# SQLite's write-ahead log and its index. They lie beside the file while it is in use, or after a kill.
LOG, LOG_INDEX = "-wal", "-shm"
# With these parameters SQLite takes no lock and makes no file, and so does not see the log.
UNTOUCHED = "immutable=1&mode=ro"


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
        log = _beside(path, LOG).stat()
        if log.st_size:  # reading makes an empty one
            return FileState(main.st_ino, main.st_size, main.st_mtime, log.st_size, log.st_mtime)
    return FileState(main.st_ino, main.st_size, main.st_mtime, 0, 0)


def is_writable(path: Path) -> bool:
    """The folder counts too, as the log is made there."""
    return can_write(path) and can_write(path.resolve().parent)


def has_log_without_index(path: Path) -> bool:
    """As when a project was copied in use. SQLite can read that only where it can write."""
    return _has_log(path) and not _beside(path, LOG_INDEX).exists()


@contextmanager
def transaction(path: Path, begin: str) -> Iterator[Database]:
    """Never creates the file, and leaves nothing beside one that is read-only."""
    with explained(path), closing(_connect_for(path, begin)) as connection:
        db = Database(connection, execute_plugins=False)
        connection.execute(begin)
        yield db
        connection.commit()


@contextmanager
def reading_untouched(path: Path) -> Iterator[Database]:
    """For a file that nobody writes."""
    with explained(path), closing(_connect(path, UNTOUCHED)) as connection:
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
            _beside(copy, LOG).unlink(missing_ok=True)
            with suppress(FileNotFoundError):
                shutil.copyfile(_beside(path, LOG), _beside(copy, LOG))
            if file_state(path) == before:
                return
            time.sleep(0.1)
    except OSError as error:
        if error.filename == str(path) and not error.filename2:
            raise LecternError(f"Can't read {path}: {error.strerror}.") from error
        raise cannot_write(f"a temporary copy of {path} in {copy.parent.parent}", error) from error
    raise LecternError(f"{path} {REMEDIES[sqlite3.SQLITE_BUSY]}.")


def set_log_aside(path: Path) -> None:
    """Before a new file takes the name. SQLite would apply the earlier project's log to it."""
    if _has_log(path):
        _beside(path, LOG).replace(_beside(path, f"{LOG}-earlier"))


def remove_log(path: Path) -> None:
    """Of a file that nobody uses. SQLite leaves these if it fails while it makes them."""
    for suffix in (LOG, LOG_INDEX):
        _beside(path, suffix).unlink(missing_ok=True)


def sqlite_uri(path: PurePath) -> str:
    """SQLite refuses a host in a URI, so the server of a Windows share goes into the path."""
    uri = path.as_uri()
    return uri if uri.startswith("file:///") else uri.replace("file://", "file:////", 1)


def _connect_for(path: Path, begin: str) -> sqlite3.Connection:
    if not path.exists():
        raise ProjectVanished(path)
    if is_writable(path):
        _make_log_writable(path)
        parameters = "mode=rw"
    elif begin == WRITE:
        raise LecternError(f"{path} {READ_ONLY}.")
    elif _beside(path, LOG).exists() and _beside(path, LOG_INDEX).exists():
        parameters = "mode=ro"  # someone who may write is using it
    else:
        parameters = UNTOUCHED
    try:
        return _connect(path, parameters)
    except sqlite3.OperationalError as error:
        # Even reading makes the log's index, for which a full disk has no room.
        has_no_index = primary_code(error) in (sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_READONLY)
        if begin == READ and has_no_index and not _has_log(path):
            return _connect(path, UNTOUCHED)
        raise


def _connect(path: Path, parameters: str) -> sqlite3.Connection:
    connection = sqlite3.connect(f"{sqlite_uri(path.absolute())}?{parameters}", uri=True, timeout=LOCK_TIMEOUT_SECONDS)
    try:
        connection.execute("PRAGMA foreign_keys = ON")
        _make_durable(connection)
        connection.execute("PRAGMA schema_version").fetchone()  # the first read opens the log
    except BaseException:
        connection.close()
        raise
    return connection


def _make_log_writable(path: Path) -> None:
    """A program that read the project while it was read-only has left these files, and read-only too."""
    for leftover in (_beside(path, LOG), _beside(path, LOG_INDEX)):
        # On Windows, even looking fails while another connection is deleting the file.
        with suppress(OSError):
            if leftover.exists() and not can_write(leftover):
                shutil.copymode(path, leftover)


def _has_log(path: Path) -> bool:
    with suppress(FileNotFoundError):
        return _beside(path, LOG).stat().st_size > 0
    return False


def _make_durable(connection: sqlite3.Connection) -> None:
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA fullfsync = ON")  # on macOS, a plain fsync leaves the data in the drive's cache


def _beside(path: Path, suffix: str) -> Path:
    """SQLite keeps its files beside the target of a link."""
    return Path(os.path.realpath(path) + suffix)
