"""Creating and opening projects, the sample among them, and what a project remembers of the window."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from engines.errors import LecternError
from engines.readers.source import Options
from resources import SAMPLE_FOLDER
from workbench.operations.library.importing import import_paths
from workbench.operations.work import Work
from workbench.project import backups, settings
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
        raise LecternError(f"Can't create the sample in {folder}: {error.strerror}.") from error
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
    with project.writing_settings() as db:
        settings.store(db, values)
