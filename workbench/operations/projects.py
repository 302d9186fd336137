"""Opening and moving projects, and what a project remembers of the window."""

import os
import shutil
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from engines.errors import LecternError
from engines.files import cannot_write
from workbench.project import backups, connection, settings
from workbench.project.backups import Backup
from workbench.project.connection import FileState
from workbench.project.errors import NotAProject, ProjectDamaged
from workbench.project.file import SUFFIX, Project

# Checking takes about a second for every 200 MB, which is too long to wait for a first look.
CHECKED_FIRST_BYTES = 30_000_000


def open_checked(path: Path) -> Project:
    """Raises ProjectDamaged for a project that is not sound, and for a ruined file that has backups beside it.

    A large project is still being checked when this returns: see `Project.finish_check`.
    """
    try:
        project = Project.open(path)
    except NotAProject:
        if backups.listed(Project(path)):
            raise ProjectDamaged(path.absolute()) from None
        raise
    project.begin_check()
    if path.stat().st_size < CHECKED_FIRST_BYTES:
        project.finish_check()
    return project


def recall(project: Project) -> dict[str, Any]:
    with project.reading() as db:
        return settings.load(db)


def remember(project: Project, values: Mapping[str, Any]) -> None:
    """A read-only project remembers nothing, and can be read all the same."""
    if not project.is_read_only:
        with project.writing_settings() as db:
            settings.store(db, values)


def set_aside_lost_work(project: Project) -> Backup | None:
    """The backup that has work which the project lacks, if there is one. It is kept for good, and reported once."""
    lost = backups.with_lost_work(project)
    return backups.keep_for_good(lost) if lost else None


def lost_work_warning(path: Path) -> str | None:
    """For commands and scripts."""
    with suppress(LecternError):  # whatever opens the project next says why it can't
        if backups.listed(Project(path)) and (lost := set_aside_lost_work(Project.open(path))):
            return (
                f"{path} lacks work that its newest backup has. Another file has taken its place. "
                f'To get the work back: lectern restore "{path}" "{lost.path}"'
            )
    return None


def find_renamed(project: Project, last_seen: FileState) -> Path | None:
    """Where the file of an open project is now, if it has only been renamed within its folder."""
    for path in project.path.parent.glob(f"*{SUFFIX}"):
        with suppress(OSError, LecternError):
            # The inode of a deleted file is soon given to another, so the content is checked too.
            if path.stat().st_ino == last_seen.inode and Project(path).holds_work_of(project):
                return path
    return None


def open_renamed(project: Project, path: Path) -> Project:
    """Its backups, models and cache take the new name too."""
    folder = Project(path).data_folder
    if project.data_folder.is_dir() and not project.path.exists() and not folder.exists():
        try:
            project.data_folder.rename(folder)
        except OSError as error:
            raise cannot_write(folder, error) from error
    return open_checked(path)


def move(project: Project, path: Path) -> Project:
    """Gives a closed project another name or folder, with its backups, models and cache. It replaces nothing."""
    moved = Project(path.absolute())
    for taken in (moved.path, moved.data_folder):
        if taken.exists():
            raise LecternError(f"{taken} already exists. Choose another name.")
    if project.is_read_only:
        raise LecternError(f"{project.path} is read-only, so it can't be moved. Copy it in your file manager instead.")
    # The first file goes last, so that a failure on the way, such as a full disk, leaves it whole.
    connection.set_log_aside(moved.path)
    project.copy_to(moved.path)
    try:
        if project.data_folder.is_dir():
            shutil.copytree(project.data_folder, moved.data_folder, copy_function=_link_or_copy)
    except OSError as error:
        moved.path.unlink()
        shutil.rmtree(moved.data_folder, ignore_errors=True)
        raise cannot_write(moved.data_folder, error) from error
    with suppress(OSError):  # on Windows another program may hold it, and it then stays as a copy
        project.path.unlink()
        connection.remove_log(project.path)
        shutil.rmtree(project.data_folder, ignore_errors=True)
    return open_checked(moved.path)


def _link_or_copy(source: str, target: str) -> None:
    """On one disk a link takes no time and no room, and a cache can hold gigabytes."""
    try:
        os.link(source, target)
    except OSError:
        shutil.copy2(source, target)
