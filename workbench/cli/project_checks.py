"""What every command does for its project: noticing a file that is not the one it was, and trimming the cache."""

from functools import partial
from pathlib import Path

import typer

from workbench.operations import projects
from workbench.operations.batch import warn
from workbench.project.file import Project


def look_after(context: typer.Context, path: Path) -> Path:
    """Called with the PROJECT argument, before the command runs."""
    project = Project(path.absolute())
    if path.is_file():
        warn([projects.lost_work_warning(path)])
    elif not path.exists() and project.data_folder.is_dir():
        context.call_on_close(partial(_warn_if_made_anew, project))
    context.call_on_close(partial(_trim_cache, project))
    return path


def _warn_if_made_anew(project: Project) -> None:
    if project.path.is_file():
        anew = f"{project.path} is a new project. The earlier one of that name was moved, renamed or deleted."
        warn([anew, projects.lost_work_warning(project.path)])


def _trim_cache(project: Project) -> None:
    if project.path.is_file() and (cache := project.cache).has_grown():
        cache.trim()
