"""Creating and opening a project, and the transactions through which it is read and written."""

import sqlite3
from collections import Counter
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlite_utils import Database

from engines.cache import Cache
from engines.errors import LecternError
from engines.files import at_any_depth, replacing
from workbench.project import connection, schema
from workbench.project.errors import NotAProject, ProjectDamaged, explained

SUFFIX = ".lectern"

_own_revisions: Counter[Path] = Counter()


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
        with explained(path), replacing(path) as partial:
            with closing(sqlite3.connect(partial)) as new:
                new.execute(f"PRAGMA application_id = {schema.APPLICATION_ID}")
                new.execute("PRAGMA journal_mode = WAL")  # readers and a writer don't wait for each other
            cls(partial.absolute())._migrate()
        return cls(path.absolute())

    @classmethod
    def open(cls, path: Path) -> "Project":
        """Refuses what is no project or is too new. An older one is backed up and then migrated."""
        _require_file(path)
        project = cls(path.absolute())
        with project.reading() as db:
            version = _checked_version(db, path)
            if version == len(schema.MIGRATIONS):
                return project
        project.copy_to(path.with_name(f"{path.stem}.format-{version}-backup{SUFFIX}"))
        project._migrate()
        return project

    @classmethod
    @contextmanager
    def snapshot(cls, path: Path) -> Iterator["Project"]:
        """A checked, temporary copy in the present format. Nothing at `path` or beside it is changed."""
        _require_file(path)
        with connection.reading_untouched(path) as db:
            _checked_version(db, path)  # before a large file that is no project is copied
        with TemporaryDirectory(prefix="lectern-", ignore_cleanup_errors=True) as folder:
            copy = cls(Path(folder, path.name))
            connection.copy_untouched(path, copy.path)
            try:
                with copy.reading() as db:
                    version = _checked_version(db, path)
                    _check_pages(db, path)
                if version < len(schema.MIGRATIONS):
                    copy._migrate()
                copy.check()
            except ProjectDamaged as error:
                raise ProjectDamaged(path.absolute()) from error
            yield copy

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def data_folder(self) -> Path:
        return self.path.with_name(f"{self.path.name}-data")

    @property
    def weights_folder(self) -> Path:
        return at_any_depth(self.data_folder / "models")

    @property
    def cache(self) -> Cache:
        return Cache(at_any_depth(self.data_folder / "cache"))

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
            _check_pages(db, self.path)
            if not all(is_valid for query in schema.CONTENT_CHECKS for is_valid, _ in db.execute(query)):
                raise ProjectDamaged(self.path)

    def copy_to(self, path: Path) -> None:
        """A consistent copy, even while others write."""
        with self.reading() as db:
            connection.write_copy(db, path)

    def _transaction(self, begin: str) -> AbstractContextManager[Database]:
        return connection.transaction(self.path, begin)

    def _migrate(self) -> None:
        with self._transaction("BEGIN IMMEDIATE") as db:
            for migration in schema.MIGRATIONS[_version(db) :]:
                for statement in migration:
                    db.execute(statement)
            db.execute(f"PRAGMA user_version = {len(schema.MIGRATIONS)}")


def _require_file(path: Path) -> None:
    if not path.exists():
        raise LecternError(f"There is no project at {path}. Check the name, or import texts to create it.")
    if not path.is_file():
        raise NotAProject(path)


def _checked_version(db: Database, path: Path) -> int:
    if not _is_project(db):
        raise NotAProject(path)
    version = _version(db)
    if version > len(schema.MIGRATIONS):
        raise LecternError(f"{path} was saved by a newer Lectern (format {version}). Update Lectern to open it.")
    return version


def _check_pages(db: Database, path: Path) -> None:
    # To SQLite, an empty file is a sound database.
    if not _is_project(db) or db.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
        raise ProjectDamaged(path)


def _is_project(db: Database) -> bool:
    return bool(db.execute("PRAGMA application_id").fetchone()[0] == schema.APPLICATION_ID)


def _version(db: Database) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])
