"""Copies of a project that follow its changes, and are thinned as they age."""

import errno
import shutil
import sqlite3
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from itertools import count
from pathlib import Path
from typing import NamedTuple

from engines.errors import LecternError
from engines.files import can_write, cannot_write, nearest_existing
from workbench.project import connection
from workbench.project.errors import NotAProject, ProjectDamaged
from workbench.project.file import SUFFIX, Project
from workbench.project.migration_backup import remove_abandoned
from workbench.project.position import Position

STAMP = "%Y-%m-%dT%H.%M.%SZ"
# For each length of period, by the format that names one: of how many periods the last backup is kept.
KEPT = {STAMP: 3, "%Y %j %H": 3, "%Y %j": 4, "%G %V": 3, "%Y %m": 3}
# Ends the name of a backup that has work which the project has lost. It is never thinned out.
KEPT_FOR_GOOD = " kept"


class Backup(NamedTuple):
    at: datetime
    revision: int
    path: Path

    @property
    def is_kept_for_good(self) -> bool:
        return self.path.stem.endswith(KEPT_FOR_GOOD)


def listed(project: Project) -> list[Backup]:
    """Newest first. The project itself is not read, so it may be damaged or gone."""
    found = []
    for path in project.backups_folder.glob(f"*{SUFFIX}"):
        with suppress(ValueError):  # not one of Lectern's
            stamp, revision = path.stem.removesuffix(KEPT_FOR_GOOD).split(" r")
            found.append(Backup(datetime.strptime(stamp, STAMP).replace(tzinfo=UTC), int(revision), path))
    return sorted(found, reverse=True)


def with_lost_work(project: Project) -> Backup | None:
    """The newest backup, if it has work that the project lacks: an older copy or a new project has taken its place."""
    earlier = listed(project)
    if not earlier or earlier[0].is_kept_for_good:
        return None
    try:
        with connection.reading_untouched(earlier[0].path) as db:
            position = Position.of(db)
    except (LecternError, sqlite3.Error):  # a damaged backup has nothing to offer
        return None
    with project.reading() as db:
        return None if position.is_reached_by(db) else earlier[0]


def keep_for_good(backup: Backup) -> Backup:
    """In a read-only folder it stays as it is, and nothing thins it out there."""
    with suppress(OSError):
        return backup._replace(path=backup.path.rename(backup.path.with_stem(backup.path.stem + KEPT_FOR_GOOD)))
    return backup


def back_up(project: Project, at: datetime | None = None) -> None:
    """Does nothing if the project has not changed, or its folder is read-only.

    Neither a damaged project nor an older copy of it ever pushes out a good backup.
    """
    folder, at = project.backups_folder, at or datetime.now(UTC)
    if project.is_read_only and not can_write(nearest_existing(folder)):
        return
    if lost := with_lost_work(project):
        keep_for_good(lost)
    revision, earlier = project.revision(), listed(project)
    if earlier and earlier[0].is_kept_for_good:
        at = max(at, earlier[0].at + timedelta(seconds=1))  # names count whole seconds, and this must be the newest
    elif not revision or (earlier and earlier[0].revision == revision):
        return
    project.finish_check()  # two checks at once would double the wait for a large project to open
    project.check()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        remove_abandoned(folder)
        project.copy_to(folder / f"{at:{STAMP}} r{revision}{SUFFIX}")
        for backup in superfluous([backup for backup in listed(project) if not backup.is_kept_for_good]):
            backup.path.unlink(missing_ok=True)
    except OSError as error:
        raise cannot_write(f"a backup in {folder}", error) from error


def superfluous(newest_first: Sequence[Backup]) -> set[Backup]:
    kept: set[Backup] = set()
    for period, number in KEPT.items():
        last_of_each: dict[str, Backup] = {}
        for backup in newest_first:
            last_of_each.setdefault(backup.at.strftime(period), backup)
        kept.update(list(last_of_each.values())[:number])
    return set(newest_first) - kept


def newest_good(project: Project) -> Backup | None:
    for backup in listed(project):
        try:
            _check(backup)
        except (ProjectDamaged, NotAProject):
            continue
        return backup
    return None


def restore(project: Project, backup: Backup) -> Project:
    """As a new project beside this one, which is left as it is."""
    endings = (" (restored)" if number == 1 else f" (restored {number})" for number in count(1))
    places = (Project(project.path.with_name(f"{project.name}{ending}{SUFFIX}")) for ending in endings)
    # The folder of a deleted project has backups and models that are not this one's.
    restored = next(place for place in places if not place.path.exists() and not place.data_folder.exists())
    if not can_write(project.path.parent):
        raise cannot_write(restored.path, PermissionError(errno.EACCES, ""))
    with Project.snapshot(backup.path) as source:
        try:
            if project.weights_folder.is_dir():
                shutil.copytree(project.weights_folder, restored.weights_folder)
            source.copy_to(restored.path)
        except OSError as error:
            raise cannot_write(restored.path, error) from error
        finally:
            if not restored.path.exists():
                shutil.rmtree(restored.data_folder, ignore_errors=True)
    return Project.open(restored.path)


def _check(backup: Backup) -> None:
    """Through a snapshot, as the backup may have an older format, which it must keep."""
    with Project.snapshot(backup.path):
        pass
