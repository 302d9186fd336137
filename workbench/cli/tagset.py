"""`lectern tagset`."""

from pathlib import Path
from typing import Annotated

import typer

from engines.keywords.tagsets.tagset import Duplicate
from engines.text.languages import language_code
from workbench.cli import console
from workbench.cli.console import Format, FormatOption, ProjectPath
from workbench.operations import batch
from workbench.operations.keywords import tagset, tagset_files
from workbench.project.file import Project

app = typer.Typer(help="Import, list and tidy the house's tags.")


@app.command("import")
def import_command(
    project: ProjectPath,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A list, a table, or SKOS in Turtle or RDF/XML.")],
    language: Annotated[str | None, typer.Option(metavar="CODE", help="Of the labels, if there are several.")] = None,
) -> None:
    """Add a file's tags to the tagset, in place of those from an earlier file of that name."""
    opened = Project.open(project)
    with console.working() as work:
        entries = tagset.read_list(opened, file, language_code(language) if language else None, work)
    batch.say(f"Tags imported: {tagset.store_list(opened, file.name, entries):,}.")


@app.command()
def build(
    project: ProjectPath,
    min_documents: Annotated[int, typer.Option(min=1, help="Leave out keywords that fewer documents have.")] = 1,
) -> None:
    """Make the documents' keywords a list of the tagset."""
    batch.say(f"Tags taken from the archive: {tagset.build_from_archive(Project.open(project), min_documents):,}.")


@app.command("list")
def list_command(project: ProjectPath, form: FormatOption = Format.TABLE) -> None:
    """List the tags, the most used first."""
    console.emit(tagset.COLUMNS, map(tagset.as_row, tagset.load_tagset(Project.open(project)).tags.values()), form)


@app.command()
def duplicates(project: ProjectPath, form: FormatOption = Format.TABLE) -> None:
    """List tags that are probably another form of a more used one."""
    with console.working() as work:
        found = tagset.duplicates(Project.open(project), work)
    console.emit(Duplicate._fields, (duplicate._asdict() for duplicate in found), form)


@app.command()
def rename(
    project: ProjectPath,
    tag: Annotated[str, typer.Argument(metavar="TAG")],
    name: Annotated[str, typer.Argument(metavar="NAME")],
) -> None:
    """Rename a tag on every document. If NAME is a tag already, the two merge."""
    tagset.rename(Project.open(project), [tag], name)


@app.command()
def merge(
    project: ProjectPath,
    tags: Annotated[list[str], typer.Argument(metavar="TAG...")],
    into: Annotated[str, typer.Option(metavar="NAME", help="One of them, another tag, or a new name.")],
) -> None:
    """Merge several tags into one, on every document."""
    tagset.rename(Project.open(project), tags, into)


@app.command()
def distinct(
    project: ProjectPath,
    tag: Annotated[str, typer.Argument(metavar="TAG")],
    other: Annotated[str, typer.Argument(metavar="OTHER")],
) -> None:
    """Never list these two as duplicates again."""
    tagset.keep_apart(Project.open(project), [(tag, other)])


@app.command()
def export(
    project: ProjectPath,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A .csv, or SKOS as .ttl or .rdf.")],
) -> None:
    """Write the tags, with their alternative labels, to a file."""
    batch.say(f"Tags exported: {tagset_files.export_tagset(Project.open(project), file):,}.")


@app.command()
def renames(project: ProjectPath, form: FormatOption = Format.TABLE) -> None:
    """List each former name of a tag beside its present one."""
    console.emit(tagset_files.RENAME_COLUMNS, tagset_files.rename_rows(Project.open(project)), form)


@app.command()
def block(
    project: ProjectPath,
    tag: Annotated[str, typer.Argument(metavar="TAG")],
    off: Annotated[bool, typer.Option("--off", help="Allow it again.")] = False,
) -> None:
    """Never suggest this tag or phrase."""
    tagset.block(Project.open(project), tag, not off)


@app.command()
def restrict(
    project: ProjectPath, off: Annotated[bool, typer.Option("--off", help="Suggest any phrase again.")] = False
) -> None:
    """Suggest only tags of the tagset."""
    tagset.restrict(Project.open(project), not off)
