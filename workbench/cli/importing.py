"""The commands that read files into a project."""

from pathlib import Path
from typing import Annotated

import typer

from engines.errors import LecternError
from engines.readers.name_fields import NameFields
from engines.readers.source import Options
from workbench.cli.console import Format, FormatOption, ProjectPath, emit, pairs, with_wildcards, working
from workbench.operations.library import batch as library_batch
from workbench.operations.library import encodings
from workbench.operations.library.importing import import_paths
from workbench.project.file import Project


def import_command(
    project: ProjectPath,
    paths: Annotated[list[Path], typer.Argument(metavar="PATH...", help="Files, folders and zip archives.")],
    language: Annotated[str | None, typer.Option(metavar="CODE", help="The texts' language. Else detected.")] = None,
    fields: Annotated[
        list[str] | None, typer.Option("--set", metavar="FIELD=VALUE", help="Metadata for every text. Repeatable.")
    ] = None,
    encoding: Annotated[str | None, typer.Option(metavar="NAME", help="The files' encoding. Else detected.")] = None,
    columns: Annotated[
        list[str] | None,
        typer.Option(
            "--column",
            metavar="FIELD=COLUMN",
            help="Read a table's column as text, title, keywords or any other field, or skip it. Repeatable.",
        ),
    ] = None,
    separator: Annotated[
        str | None, typer.Option(metavar="CHARACTER", help="What parts a table's columns, or tab. Else detected.")
    ] = None,
    keyword_separator: Annotated[
        str | None, typer.Option(metavar="TEXT", help="What parts the keywords in a cell. Else detected.")
    ] = None,
    folder_fields: Annotated[
        str, typer.Option(metavar="FIELD,...", help="What the subfolders' names stand for, from the outermost.")
    ] = "",
    name_fields: Annotated[
        str, typer.Option(metavar="FIELD,...", help="What the parts of a file's name stand for, or skip.")
    ] = "",
    name_separator: Annotated[str, typer.Option(metavar="TEXT", help="What parts a file's name. Else detected.")] = "",
    sentence_per_line: Annotated[bool, typer.Option("--sentence-per-line", help="Each line is one sentence.")] = False,
    update: Annotated[bool, typer.Option("--update", help="Replace documents that have the same id.")] = False,
) -> None:
    """Add files and folders to a project, creating it if need be."""
    mapped = {column: name for name, column in pairs("--column", columns)}
    described = dict(pairs("--set", fields))
    options = Options(language, described, encoding, sentence_per_line, mapped, separator, keyword_separator)
    folders, parts = (typed.split(",") if typed else [] for typed in (folder_fields, name_fields))
    meaning = NameFields(folders, parts, name_separator) if folders or parts else None
    with working() as work:
        paths = list(with_wildcards(paths))
        report = import_paths(project, paths, options, work, update, isolate=True, name_fields=meaning)
    library_batch.announce(report)
    if report.left_out:
        raise typer.Exit(1)


def encodings_command(
    project: ProjectPath,
    files: Annotated[
        list[str] | None, typer.Argument(metavar="[FILE]...", help="As this command lists them, or a document's id.")
    ] = None,
    encoding: Annotated[str | None, typer.Option(metavar="NAME", help="Read these files again with it.")] = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """List the files that were not in Unicode, or read some again with another encoding."""
    if bool(files) != bool(encoding):
        raise LecternError("To read a file again, give both its name and --encoding.")
    opened = Project.open(project)
    if files and encoding:
        for file in [encodings.file_of(opened, name) for name in files]:
            with working() as work:
                report = encodings.read_again(opened, file, encoding, work)
            library_batch.announce(report)
    rows = (
        {"file": file.source.name, "encoding": file.encoding, "guessed": file.is_guess, "documents": len(file.ids)}
        for file in encodings.decoded_files(opened)
    )
    emit(("file", "encoding", "guessed", "documents"), rows, form)
