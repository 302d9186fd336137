"""Copies of a project that follow its changes, and are thinned as they age."""

import shutil
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from typing import NamedTuple

from engines.errors import LecternError
from workbench.project.file import SUFFIX, Project

STAMP = "%Y-%m-%dT%H.%M.%SZ"
# For each length of period, by the format that names one: of how many periods the last backup is kept.
KEPT = {STAMP: 3, "%Y %j %H": 3, "%Y %j": 4, "%G %V": 3, "%Y %m": 3}


class Backup(NamedTuple):
    at: datetime
    revision: int
    path: Path


def listed(project: Project) -> list[Backup]:
    """Newest first. The project itself is not read, so it may be damaged or gone."""
    found = []
    for path in _folder(project).glob(f"*{SUFFIX}"):
        with suppress(ValueError):  # not one of Lectern's
            stamp, revision = path.stem.split(" r")
            found.append(Backup(datetime.strptime(stamp, STAMP).replace(tzinfo=UTC), int(revision), path))
    return sorted(found, reverse=True)


def back_up(project: Project, at: datetime | None = None) -> None:
    """Does nothing if the project has not changed. A damaged project never pushes out a good backup."""
    revision, earlier = project.revision(), listed(project)
    if not revision or (earlier and earlier[0].revision == revision):
        return
    project.check()
    try:
        _folder(project).mkdir(parents=True, exist_ok=True)
        project.copy_to(_folder(project) / f"{at or datetime.now(UTC):{STAMP}} r{revision}{SUFFIX}")
        for backup in superfluous(listed(project)):
            backup.path.unlink(missing_ok=True)
    except OSError as error:
        raise LecternError(f"Can't keep a backup in {_folder(project)}: {error.strerror}.") from error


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
        with suppress(LecternError):
            Project(backup.path).check()
            return backup
    return None


def restore(project: Project, backup: Backup) -> Project:
    """As a new project beside this one, which is left as it is."""
    source = Project(backup.path)
    source.check()
    names = (f"{project.name} (restored{f' {number}' * (number > 1)}){SUFFIX}" for number in count(1))
    restored = Project(next(path for name in names if not (path := project.path.with_name(name)).exists()))
    try:
        if project.weights_folder.is_dir():
            shutil.copytree(project.weights_folder, restored.weights_folder, dirs_exist_ok=True)
        source.copy_to(restored.path)
    except OSError as error:
        raise LecternError(f"Can't write {restored.path}. Free some space and try again.") from error
    return Project.open(restored.path)


def _folder(project: Project) -> Path:
    return project.data_folder / "backups"
