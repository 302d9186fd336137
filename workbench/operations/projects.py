"""Creating and opening projects, the sample among them, and what a project remembers of the window."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from engines.errors import LecternError
from engines.files import cannot_write
from engines.readers.source import Options
from resources import SAMPLE_FOLDER
from workbench.operations.library.importing import import_paths
from workbench.operations.work import Work
from workbench.project import backups, settings
from workbench.project.backups import Backup
from workbench.project.connection import FileState
from workbench.project.errors import NotAProject, ProjectDamaged
from workbench.project.file import SUFFIX, Project

SAMPLE_NAME = f"Sample (model-written){SUFFIX}"
SAMPLE_SETTINGS = {"concepts.query": "memory"}


def open_sample(folder: Path, work: Work) -> Project:
    """Creates the sample project in `folder` on first use. It stays there, with the user's decisions."""
    path = folder / SAMPLE_NAME
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise cannot_write(f"the sample in {folder}", error) from error
    if path.exists() and recall(project := Project.open(path)):
        return project
    report = import_paths(path, [SAMPLE_FOLDER], Options(language="en"), work)
    if report.left_out:
        raise LecternError(f"The sample could not be read. {report.left_out[0].reason}")
    project = Project.open(path)
    remember(project, SAMPLE_SETTINGS)
    return project


def open_checked(path: Path) -> Project:
    """Raises ProjectDamaged for a project that is not sound, and for a wreck that only its backups show to be one."""
    try:
        project = Project.open(path)
    except NotAProject:
        if backups.listed(Project(path)):
            raise ProjectDamaged(path.absolute()) from None
        raise
    project.check()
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
