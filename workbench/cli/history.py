"""The commands on decisions of every kind: `undo`, `redo`, `history`, `merge` and `unplaced`."""

from pathlib import Path
from typing import Annotated

import typer

from workbench.cli.console import Format, FormatOption, ProjectPath, emit, pairs
from workbench.operations import history, merging
from workbench.operations.batch import say
from workbench.operations.library import unplaced
from workbench.project.file import Project


def undo_command(project: ProjectPath) -> None:
    """Take back the last action, a merge included."""
    say(str(history.undo(Project.open(project)) or "There is nothing to undo."))


def redo_command(project: ProjectPath) -> None:
    """Repeat the action that was last undone."""
    say(str(history.redo(Project.open(project)) or "There is nothing to redo."))


def history_command(project: ProjectPath, form: FormatOption = Format.TABLE) -> None:
    """List every decision, newest first."""
    emit(history.COLUMNS, (step.as_row() for step in history.steps(Project.open(project))), form)


def merge_command(
    project: ProjectPath,
    copy: Annotated[Path, typer.Argument(metavar="COPY", help="A colleague's copy of the project.")],
    form: FormatOption = Format.TABLE,
) -> None:
    """Take in a colleague's decisions, and list those that disagree with yours."""
    opened = Project.open(project)
    say(merging.merge(opened, copy).summary)
    emit(merging.COLUMNS, (pair.as_row() for pair in merging.disagreements(opened)), form)


def unplaced_command(
    project: ProjectPath,
    place: Annotated[
        list[str] | None, typer.Option(metavar="OLD=NEW", help="Move a lost passage's decisions to another passage.")
    ] = None,
    drop: Annotated[list[str] | None, typer.Option(metavar="OLD", help="Drop a lost passage's decisions.")] = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """List the decisions whose passage an update took away."""
    opened = Project.open(project)
    for old, new in pairs("--place", place):
        unplaced.place(opened, old, new)
    if drop:
        unplaced.drop(opened, drop)
    emit(unplaced.COLUMNS, (lost.as_row() for lost in unplaced.listed(opened)), form)
