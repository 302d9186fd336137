"""`lectern notes`."""

from pathlib import Path
from typing import Annotated

import typer

from workbench.cli import console
from workbench.cli.console import Format, FormatOption, ProjectPath, WhereOption
from workbench.operations import batch
from workbench.operations.notes import batch as notes_batch
from workbench.project.file import Project

app = typer.Typer(help="List and export the quotations and notes, with their citations.")

SearchOption = Annotated[str, typer.Option(metavar="WORDS", help="Only those that have all of these words.")]
StyleOption = Annotated[str | None, typer.Option(metavar="NAME", help="chicago, apa or mla. Else the project's.")]


@app.command("list")
def list_command(
    project: ProjectPath,
    search: SearchOption = "",
    style: StyleOption = None,
    where: WhereOption = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """List each quotation and note, in the order of their headings."""
    console.emit(*notes_batch.listed(Project.open(project), console.pairs("--where", where), search, style), form)


@app.command()
def export(
    project: ProjectPath,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Its name ends in .docx, .md or .csv.")],
    by: Annotated[str, typer.Option(metavar="NAME", help="Arrange them by heading, concept or work.")] = "heading",
    search: SearchOption = "",
    style: StyleOption = None,
    where: WhereOption = None,
) -> None:
    """Write them to a file, with their citations and a bibliography."""
    count = notes_batch.save(Project.open(project), file, console.pairs("--where", where), search, style, by)
    batch.say(f"Wrote {file}. Quotations and notes: {count:,}.")
