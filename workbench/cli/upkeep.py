"""`lectern restore` and `lectern cache`."""

from pathlib import Path
from typing import Annotated

import typer

from engines.errors import LecternError
from workbench.cli.console import Format, FormatOption, ProjectPath, emit
from workbench.operations.batch import say
from workbench.project import backups, user_settings
from workbench.project.errors import NotAProject
from workbench.project.file import Project

CACHE_COLUMNS = ("folder", "megabytes", "limit")


def restore_command(
    project: Annotated[Path, typer.Argument(metavar="PROJECT", help="The project, which may be damaged or gone.")],
    backup: Annotated[
        Path | None, typer.Argument(metavar="[BACKUP]", help="One of its backups. Else the newest good one.")
    ] = None,
) -> None:
    """Restore a backup as a new project beside this one, which stays as it is."""
    if project.is_dir():
        raise NotAProject(project)
    original = Project(project.absolute())
    if backup:
        chosen = next((found for found in backups.listed(original) if found.path.name == backup.name), None)
    else:
        chosen = backups.newest_good(original)
    if not chosen:
        wanted = f"backup {backup.name}" if backup else "good backup"
        raise LecternError(f"There is no {wanted} in {original.backups_folder}. Look for a copy elsewhere.")
    restored = backups.restore(original, chosen)
    say(f"Restored the backup of {chosen.at.astimezone():%Y-%m-%d %H:%M} as {restored.path}.")


def cache_command(
    project: ProjectPath,
    limit: Annotated[int | None, typer.Option(metavar="MB", help="Set the limit, for each of your projects.")] = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """Drop what is stale or beyond the size limit from a project's cache, and show its size."""
    opened = Project.open(project)
    if limit is not None:
        user_settings.set_cache_megabytes(limit)
    cache = opened.cache
    cache.trim()
    row = str(cache.folder), round(cache.size() / 1_000_000, 1), user_settings.cache_megabytes()
    emit(CACHE_COLUMNS, [dict(zip(CACHE_COLUMNS, row, strict=True))], form)
