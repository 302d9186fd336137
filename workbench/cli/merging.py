"""`lectern merge`."""

from pathlib import Path
from typing import Annotated

import typer

from workbench.cli.console import Format, FormatOption, ProjectPath, emit
from workbench.operations import merging
from workbench.operations.batch import say
from workbench.project.file import Project

COLUMNS = ("question", "ours", "ours_by", "theirs", "theirs_by")


def merge_command(
    project: ProjectPath,
    copy: Annotated[Path, typer.Argument(metavar="COPY", help="A colleague's copy of the project.")],
    form: FormatOption = Format.TABLE,
) -> None:
    """Take in a colleague's decisions, and list those that disagree with yours."""
    opened = Project.open(project)
    say(merging.merge(opened, copy).summary)
    rows = (
        (ours.question, ours.answer, ours.decision.who, theirs.answer, theirs.decision.who)
        for ours, theirs in merging.disagreements(opened)
    )
    emit(COLUMNS, (dict(zip(COLUMNS, row, strict=True)) for row in rows), form)
