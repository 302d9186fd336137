"""The commands that list the documents of a project, their speakers, and saved filters."""

from typing import Annotated

import typer

from engines.errors import LecternError
from workbench.cli.console import Format, FormatOption, ProjectPath, WhereOption, emit, pairs
from workbench.operations.library import batch as library_batch
from workbench.operations.library import filters, sections
from workbench.operations.library.corpus import list_documents
from workbench.project.file import Project

TABLE_COLUMNS = ("id", "title", "language", "metadata")


def documents_command(project: ProjectPath, where: WhereOption = None, form: FormatOption = Format.TABLE) -> None:
    """List the documents of a project."""
    columns, rows = library_batch.documents(Project.open(project), pairs("--where", where))
    emit(TABLE_COLUMNS if form == Format.TABLE else columns, rows, form)


def filters_command(
    project: ProjectPath,
    save: Annotated[str | None, typer.Option(metavar="NAME", help="Save the --where conditions by this name.")] = None,
    delete: Annotated[str | None, typer.Option(metavar="NAME", help="Delete this saved filter.")] = None,
    where: WhereOption = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """List, save or delete named filters, which --where filter=NAME applies."""
    if (save is None) != (not where):
        raise LecternError("To save a filter, give both --save NAME and --where.")
    opened = Project.open(project)
    if save is not None:
        list_documents(opened, pairs("--where", where))  # refuses a field that no document has
        filters.save_filter(opened, save, pairs("--where", where))
    if delete is not None:
        filters.saved_filter(opened, delete)  # refuses a name that is not saved
        filters.save_filter(opened, delete, ())
    saved = filters.saved_filters(opened)
    emit(("name", "where"), ({"name": name, "where": list(map("=".join, saved[name]))} for name in saved), form)


def speakers_command(
    project: ProjectPath,
    exclude: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Leave this speaker out of all analyses. Repeatable.")
    ] = None,
    include: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Take this speaker back in.")] = None,
    where: WhereOption = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """List who speaks in each transcript, and leave speakers out."""
    opened = Project.open(project)
    ids = [summary.id for summary in list_documents(opened, pairs("--where", where))]
    if excluded := dict.fromkeys(exclude or (), True) | dict.fromkeys(include or (), False):
        sections.set_excluded(opened, excluded, ids)
    emit(sections.Speaker._fields, (speaker._asdict() for speaker in sections.list_speakers(opened, ids)), form)
