"""The three things that a newcomer may have come to do, each with its sample, and where their project is put."""

import re
from collections.abc import Callable, Mapping, Sequence
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from engines.errors import LecternError
from engines.files import cannot_write
from resources import SAMPLES_FOLDER
from workbench.operations.projects import open_checked, recall, remember
from workbench.operations.work import Work
from workbench.project import user_settings
from workbench.project.file import SUFFIX, Project

LONGEST_NAME = 60
UNTITLED = "My texts"
# Windows refuses these in a file's name, and a project should be able to travel there.
UNFIT_FOR_A_NAME = re.compile(r'[<>:"/\\|?*\x00-\x1f]')
# Folders whose name says nothing of what was picked from them.
GENERAL_FOLDERS = {"desktop", "documents", "downloads"}
SHORT_WINDOWS = {"contours.windowing": {"size": 3}}
ESSAY_SETTINGS = {
    **SHORT_WINDOWS,
    "document": "L07-1",
    "contours.classifier": {"label": "level", "together": "learner", "window": 3},
}


class Start(NamedTuple):
    workspace: str
    page: str  # to which the user's own texts lead
    sample: str  # its folder in resources/samples
    sample_settings: Mapping[str, Any]  # with which the sample first opens
    prepare_sample: Callable[[Project, Work], object] = lambda project, work: None


def _learn_tags(project: Project, work: Work) -> None:
    """So that the sample's first suggestions are the learned ones. The import would slow the start screen down."""
    from workbench.operations.keywords import training

    training.refit(project, work)


STARTS = {
    start.workspace: start
    for start in (
        Start("Keywords", "Review", "newspaper", {}, _learn_tags),
        Start("Concepts", "Browse", "treatises", {"concepts.page": "Browse", "concepts.query": "liberty"}),
        Start("Contours", "One text", "essays", ESSAY_SETTINGS),
    )
}


def open_sample(start: Start, folder: Path, work: Work) -> Project:
    """Creates the sample's project in `folder` on first use. It stays there, with the user's decisions."""
    # Every reader is loaded with these, which would slow the start screen down.
    from engines.readers.source import Options
    from workbench.operations.library.importing import import_paths

    path = _made(folder) / f"Sample {start.sample} (model-written){SUFFIX}"
    if path.exists() and recall(project := open_checked(path)):
        return project
    report = import_paths(path, [SAMPLES_FOLDER / start.sample], Options(language="en"), work)
    if report.left_out:
        raise LecternError(f"The sample could not be read. {report.left_out[0].reason}")
    project = Project.open(path)
    start.prepare_sample(project, work)
    remember(project, {"workspace": start.workspace, **start.sample_settings})
    return project


def create_for(paths: Sequence[Path]) -> Project:
    """An empty project, named after the files that it is to hold."""
    return create_named(_name_for(paths))


def create_named(name: str) -> Project:
    """In the user's folder of projects, with a number if the name is taken."""
    folder = _made(user_settings.projects_folder())
    candidates = (Project(folder / f"{name}{f' {number}' if number > 1 else ''}{SUFFIX}") for number in count(1))
    # A data folder that has lost its project holds that project's backups.
    return Project.create(next(new.path for new in candidates if not (new.path.exists() or new.data_folder.exists())))


def _name_for(paths: Sequence[Path]) -> str:
    if len(paths) == 1:
        name = paths[0].name if paths[0].is_dir() else paths[0].stem
    else:
        folder = paths[0].absolute().parent  # what is dropped or chosen at once lies in one folder
        name = "" if folder.name.casefold() in GENERAL_FOLDERS or folder == Path.home() else folder.name
    return UNFIT_FOR_A_NAME.sub(" ", name)[:LONGEST_NAME].strip(" .") or UNTITLED


def _made(folder: Path) -> Path:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise cannot_write(f"a project in {folder}", error) from error
    return folder
