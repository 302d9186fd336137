"""Creating and opening a project, and the transactions through which it is read and written."""

import atexit
import errno
import sqlite3
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from sqlite_utils import Database

from engines.cache import Cache
from engines.errors import LecternError
from engines.files import at_any_depth, can_write, cannot_write, nearest_existing, replacing
from workbench.project import changes, connection, log, schema, scratch, user_settings
from workbench.project.changes import Changes
from workbench.project.connection import READ, WRITE, FileState
from workbench.project.errors import NotAProject, ProjectDamaged, ProjectMissing, ProjectReplaced, explained
from workbench.project.migration_backup import keep_before_migrating
from workbench.project.position import Position

SUFFIX = ".lectern"

_own_revisions: Counter[Path] = Counter()

# Temporary copies that are read in place of read-only projects which need migrating. They last as long as the program.
_readable_copies: dict[tuple[Path, FileState], Path] = {}
_copies_in_use = ExitStack()
atexit.register(_copies_in_use.close)


@dataclass
class _Known:
    """What one handle has learned of its file."""

    position: Position = field(default=Position())
    copy: Path | None = None  # what is read in its place
    check: Future[None] | None = None  # which every write waits for


@dataclass(frozen=True)
class Project:
    """A handle that any thread may use. Each transaction has its own connection, so at rest a project is one file."""

    path: Path
    _known: _Known = field(default_factory=_Known, init=False, compare=False, repr=False)

    @classmethod
    def create(cls, path: Path) -> "Project":
        if path.exists():
            raise LecternError(f"{path} already exists. Open it, or choose another name.")
        if not path.parent.is_dir():
            raise LecternError(f"There is no folder {path.parent}. Create it, or choose another place.")
        if not can_write(path.parent):
            raise cannot_write(path, PermissionError(errno.EACCES, ""))
        connection.set_log_aside(path)
        with explained(path), replacing(path) as partial:
            with closing(sqlite3.connect(partial)) as new:
                new.execute(f"PRAGMA application_id = {schema.APPLICATION_ID}")
                new.execute("PRAGMA journal_mode = WAL")  # readers and a writer don't wait for each other
            try:
                cls(partial.absolute())._migrate()
            except LecternError as error:
                raise LecternError(str(error).replace(str(partial.absolute()), str(path))) from error
            finally:
                connection.remove_log(partial)
        return cls(path.absolute())

    @classmethod
    def open(cls, path: Path) -> "Project":
        """Refuses what is no project or is too new.

        An older one is backed up and then migrated. If it is read-only, a migrated copy is read in its place.
        """
        _require_file(path)
        project = cls(path.absolute())
        if project.is_read_only and _needs_copy(project.path):
            project._known.copy = _readable_copy(project.path)
        with project.reading() as db:
            version = _checked_version(db, path)
            if version < len(schema.MIGRATIONS):
                _check_pages(db, project.path)
                keep_before_migrating(db, project.path, version)
            project._known.position = Position.of(db)
        if version < len(schema.MIGRATIONS):
            project._migrate()
            project.check_not_replaced()  # which also learns its position in the new format
        return project

    @classmethod
    @contextmanager
    def snapshot(cls, path: Path) -> Iterator["Project"]:
        """A checked, temporary copy in the present format. Nothing at `path` or beside it is changed."""
        _require_file(path)
        with connection.reading_untouched(path) as db:
            _checked_version(db, path)  # before a large file that is no project is copied
        with scratch.temporary_folder() as folder:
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
    def backups_folder(self) -> Path:
        return self.data_folder / "backups"

    @property
    def cache(self) -> Cache:
        own, limit = at_any_depth(self.data_folder / "cache"), user_settings.cache_megabytes() * 1_000_000
        if can_write(nearest_existing(own)):
            return Cache(own, limit)
        return Cache(scratch.shared_cache_folder(), limit, read_only_folder=own)

    @property
    def is_read_only(self) -> bool:
        return self.path.exists() and not connection.is_writable(self.path)

    def reading(self) -> AbstractContextManager[Database]:
        """One consistent view of the project."""
        return self._transaction(READ)

    @contextmanager
    def writing(self) -> Iterator[Database]:
        """All of the block is on disk when it ends, or none of it. If it changes anything, it is a new revision."""
        with self.writing_settings() as db:
            db.execute("UPDATE revision SET number = number + 1, action = number + 1")
            rows_changed = db.conn.total_changes
            yield db
            if db.conn.total_changes == rows_changed:
                db.conn.rollback()
            else:
                _own_revisions[self.path] += 1

    @contextmanager
    def writing_settings(self) -> Iterator[Database]:
        self.finish_check()
        known = self._known.position
        with self._transaction(WRITE) as db:
            if not known.is_reached_by(db):
                raise ProjectReplaced(self.path)
            yield db
            position = Position.of(db)
        self._known.position = max(self._known.position, position)

    def check_not_replaced(self) -> None:
        """Raises ProjectReplaced if the file lacks work that this handle has seen in it. Every write checks that."""
        known = self._known.position
        with self.reading() as db:
            if not known.is_reached_by(db):
                raise ProjectReplaced(self.path)
            self._known.position = max(self._known.position, Position.of(db))

    def holds_work_of(self, other: "Project") -> bool:
        """Whether this file holds all that the other handle has seen."""
        with self.reading() as db:
            return other._known.position.is_reached_by(db)

    def revision(self) -> int:
        with self.reading() as db:
            return int(db.execute("SELECT number FROM revision").fetchone()[0])

    def changes_since(self, revision: int) -> Changes:
        """What this program or another has written after that revision."""
        with self.reading() as db:
            return changes.since(db, revision)

    def foreign_revisions(self) -> int:
        """Grows when another program changes the project. It may dip while this one is writing."""
        return self.revision() - _own_revisions[self.path]

    def check(self) -> None:
        """Reads the whole file, and raises ProjectDamaged if it is not sound."""
        with self.reading() as db:
            _check_pages(db, self.path)
            if not all(is_valid for query in schema.CONTENT_CHECKS for is_valid, _ in db.execute(query)):
                raise ProjectDamaged(self.path)

    def begin_check(self) -> None:
        """Checks in the background. Meanwhile the project can be read, but nothing is written through this handle."""
        checker = ThreadPoolExecutor(1)
        self._known.check = checker.submit(self.check)
        checker.shutdown(wait=False)

    def finish_check(self) -> None:
        """Waits for a check that was begun, and raises ProjectDamaged if it found that."""
        if (check := self._known.check) and isinstance(error := check.exception(), ProjectDamaged):
            raise error

    def copy_to(self, path: Path) -> None:
        """A consistent copy, even while others write."""
        with self.reading() as db:
            connection.write_copy(db, path)

    def _transaction(self, begin: str) -> AbstractContextManager[Database]:
        if self._known.copy and self.path.exists():
            # By now the file may have been made writable, or have changed.
            is_current = self.is_read_only and _readable_copies.get(_copy_key(self.path)) == self._known.copy
            if not is_current:
                self._known.copy = Project.open(self.path)._known.copy
        if (copy := self._known.copy) and begin == READ:
            return connection.transaction(copy, READ)
        return connection.transaction(self.path, begin)

    def _migrate(self) -> None:
        with self._transaction(WRITE) as db:
            for migration in schema.MIGRATIONS[_version(db) :]:
                for step in migration:
                    if isinstance(step, str):
                        db.execute(step)
                    else:
                        step(db)
            log.rebuild(db)
            db.execute(f"PRAGMA user_version = {len(schema.MIGRATIONS)}")


def _require_file(path: Path) -> None:
    if not path.exists():
        raise ProjectMissing(path, has_backups=any(Project(path).backups_folder.glob(f"*{SUFFIX}")))
    if not path.is_file():
        raise NotAProject(path)


def _needs_copy(read_only: Path) -> bool:
    if connection.has_log_without_index(read_only):
        return True
    with connection.transaction(read_only, READ) as db:
        return _checked_version(db, read_only) < len(schema.MIGRATIONS)


def _readable_copy(path: Path) -> Path:
    if (key := _copy_key(path)) not in _readable_copies:
        _readable_copies[key] = _copies_in_use.enter_context(Project.snapshot(path)).path
    return _readable_copies[key]


def _copy_key(path: Path) -> tuple[Path, FileState]:
    return path, connection.file_state(path)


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
