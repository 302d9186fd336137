"""Creating and opening a project, and the transactions through which it is read and written."""

import json
import sqlite3
from collections import Counter
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path, PurePath

from sqlite_utils import Database

from engines.cache import Cache
from engines.errors import LecternError
from engines.files import replacing
from workbench.project import schema

SUFFIX = ".lectern"
LOCK_TIMEOUT_SECONDS = 30
REMEDIES = {
    sqlite3.SQLITE_BUSY: "is in use by another program. Close that and try again",
    sqlite3.SQLITE_FULL: "can't be saved, as the disk is full. Free some space and try again",
    sqlite3.SQLITE_READONLY: "is read-only. Copy it to a folder that you can write to",
    sqlite3.SQLITE_CANTOPEN: "can't be opened. Check that it is still there, in a folder that you can write to",
    sqlite3.SQLITE_IOERR: "can't be read or written. Check the disk that it is on",
}


_own_revisions: Counter[Path] = Counter()


class NotAProject(LecternError):
    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} is not a Lectern project. Choose a {SUFFIX} file that Lectern made.")


class ProjectDamaged(LecternError):
    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} is damaged, and has been left as it is. Open it in the window to restore a backup.")
        self.path = path


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


@dataclass(frozen=True)
class Project:
    """A handle that any thread may use. Each transaction has its own connection, so at rest a project is one file."""

    path: Path

    @classmethod
    def create(cls, path: Path) -> "Project":
        if path.exists():
            raise LecternError(f"{path} already exists. Open it, or choose another name.")
        if not path.parent.is_dir():
            raise LecternError(f"There is no folder {path.parent}. Create it, or choose another place.")
        with _explained(path), replacing(path) as partial:
            with closing(sqlite3.connect(partial)) as connection:
                connection.execute(f"PRAGMA application_id = {schema.APPLICATION_ID}")
                connection.execute("PRAGMA journal_mode = WAL")  # readers and a writer don't wait for each other
            cls(partial.absolute())._migrate()
        return cls(path.absolute())

    @classmethod
    def open(cls, path: Path) -> "Project":
        """Refuses what is no project or is too new. An older one is backed up and then migrated."""
        if not path.exists():
            raise LecternError(f"There is no project at {path}. Check the name, or import texts to create it.")
        if not path.is_file():
            raise NotAProject(path)
        project = cls(path.absolute())
        with project.reading() as db:
            if not _is_project(db):
                raise NotAProject(path)
            version = _version(db)
            if version > len(schema.MIGRATIONS):
                raise LecternError(
                    f"{path} was saved by a newer Lectern (format {version}). Update Lectern to open it."
                )
            if version == len(schema.MIGRATIONS):
                return project
        project.copy_to(path.with_name(f"{path.stem}.format-{version}-backup{SUFFIX}"))
        project._migrate()
        return project

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def data_folder(self) -> Path:
        return self.path.with_name(f"{self.path.name}-data")

    @property
    def weights_folder(self) -> Path:
        return self.data_folder / "models"

    @property
    def cache(self) -> Cache:
        return Cache(self.data_folder / "cache")

    def reading(self) -> AbstractContextManager[Database]:
        """One consistent view of the project."""
        return self._transaction("BEGIN")

    @contextmanager
    def writing(self) -> Iterator[Database]:
        """All of the block is on disk when it ends, or none of it. If it changes anything, it is a new revision."""
        with self.writing_settings() as db:
            db.execute("UPDATE revision SET number = number + 1")
            changes = db.conn.total_changes
            yield db
            if db.conn.total_changes == changes:
                db.conn.rollback()
            else:
                _own_revisions[self.path] += 1

    def writing_settings(self) -> AbstractContextManager[Database]:
        return self._transaction("BEGIN IMMEDIATE")

    def revision(self) -> int:
        with self.reading() as db:
            return int(db.execute("SELECT number FROM revision").fetchone()[0])

    def foreign_revisions(self) -> int:
        """Grows when another program changes the project. It may dip while this one is writing."""
        return self.revision() - _own_revisions[self.path]

    def check(self) -> None:
        """Reads the whole file, and raises ProjectDamaged if it is not sound."""
        with self.reading() as db:
            # To SQLite, an empty file is a sound database.
            if not _is_project(db) or db.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
                raise ProjectDamaged(self.path)
            if not all(is_valid for query in schema.CONTENT_CHECKS for is_valid, _ in db.execute(query)):
                raise ProjectDamaged(self.path)

    def copy_to(self, path: Path) -> None:
        """A consistent copy, even while others write."""
        with (
            _explained(path),
            replacing(path) as partial,
            closing(sqlite3.connect(partial)) as copy,
            self.reading() as db,
        ):
            db.conn.backup(copy)

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[Database]:
        address = f"{sqlite_uri(self.path)}?mode=rw"  # never creates a file
        with _explained(self.path), closing(sqlite3.connect(address, uri=True, timeout=LOCK_TIMEOUT_SECONDS)) as conn:
            db = Database(conn, execute_plugins=False)
            conn.execute("PRAGMA foreign_keys = ON")
            conn.execute("PRAGMA synchronous = FULL")
            conn.execute(begin)
            yield db
            conn.commit()

    def _migrate(self) -> None:
        with self._transaction("BEGIN IMMEDIATE") as db:
            for migration in schema.MIGRATIONS[_version(db) :]:
                for statement in migration:
                    db.execute(statement)
            db.execute(f"PRAGMA user_version = {len(schema.MIGRATIONS)}")


def sqlite_uri(path: PurePath) -> str:
    """SQLite refuses a host in a URI, so the server of a Windows share goes into the path."""
    uri = path.as_uri()
    return uri if uri.startswith("file:///") else uri.replace("file://", "file:////", 1)


def _is_project(db: Database) -> bool:
    return bool(db.execute("PRAGMA application_id").fetchone()[0] == schema.APPLICATION_ID)


def _version(db: Database) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except json.JSONDecodeError as error:
        raise ProjectDamaged(path) from error
    except UnicodeDecodeError as error:
        if error.object.startswith(b"malformed database schema"):  # SQLite's message quotes the damage
            raise ProjectDamaged(path) from error
        raise
    except sqlite3.DatabaseError as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code == sqlite3.SQLITE_CORRUPT or str(error).startswith("Could not decode to UTF-8"):
            raise ProjectDamaged(path) from error
        if code == sqlite3.SQLITE_NOTADB:
            raise NotAProject(path) from error
        if remedy := REMEDIES.get(code):
            raise LecternError(f"{path} {remedy}.") from error
        raise
