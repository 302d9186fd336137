"""`lectern contours`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from engines.contours.units import OPTIONAL_KINDS
from engines.contours.word_lists import WORD_LISTS
from engines.errors import LecternError
from engines.neural.device import AUTOMATIC
from workbench.cli import console
from workbench.cli.console import DeviceOption, Format, FormatOption, ProjectPath, SeedOption, WhereOption
from workbench.operations import batch
from workbench.operations.contours import batch as contour_batch
from workbench.operations.contours import counting_rules
from workbench.operations.contours.batch import windowing_of
from workbench.operations.contours.tables import LEVELS, Export
from workbench.operations.exporting import Row
from workbench.project.file import Project

app = typer.Typer(help="Count syntactic units, and measure complexity along each text.")

WindowOption = Annotated[int | None, typer.Option(min=1, help="Sentences in each sliding window. Else 10.")]
ScaledOption = Annotated[int | None, typer.Option(min=1, metavar="N", help="Cut each text into N windows.")]
OverlapOption = Annotated[bool, typer.Option("--overlap", help="Let the scaled windows overlap.")]
LeaveOutOption = Annotated[
    list[str] | None, typer.Option(metavar="KIND", help=f"Don't count this: {', '.join(OPTIONAL_KINDS)}. Repeatable.")
]


@app.command()
def counts(
    project: ProjectPath,
    leave_out: LeaveOutOption = None,
    where: WhereOption = None,
    form: FormatOption = Format.TABLE,
    device: DeviceOption = AUTOMATIC,
    seed: SeedOption = 0,
) -> None:
    """Count the words, clauses, T-units and phrases of each sentence."""
    opened, left_out = Project.open(project), _kinds(leave_out)
    with console.working(device) as work:
        table = contour_batch.counts(opened, console.pairs("--where", where), work, left_out)
    console.emit(*table, form)


@app.command()
def measure(
    project: ProjectPath,
    window: WindowOption = None,
    scaled: ScaledOption = None,
    overlap: OverlapOption = False,
    leave_out: LeaveOutOption = None,
    where: WhereOption = None,
    form: FormatOption = Format.TABLE,
    device: DeviceOption = AUTOMATIC,
    seed: SeedOption = 0,
) -> None:
    """Give every measure for each window of each text."""
    windowing, left_out, opened = windowing_of(window, scaled, overlap), _kinds(leave_out), Project.open(project)
    with console.working(device) as work:
        table = contour_batch.measures(opened, console.pairs("--where", where), windowing, work, seed, left_out)
    console.emit(*table, form)


@app.command()
def export(
    project: ProjectPath,
    file: Annotated[Path, typer.Argument(help="Where to write: NAME.csv or NAME.jsonl.")],
    by: Annotated[str, typer.Option(help=f"A row for each: {', '.join(LEVELS)}.")] = "window",
    window: WindowOption = None,
    scaled: ScaledOption = None,
    overlap: OverlapOption = False,
    leave_out: LeaveOutOption = None,
    where: WhereOption = None,
    seed: SeedOption = 0,
) -> None:
    """Write a tidy table, with each document's metadata in every row."""
    level, windowing = batch.choice("kind of row", by, LEVELS), windowing_of(window, scaled, overlap)
    opened, left_out = Project.open(project), _kinds(leave_out)
    with console.working() as work:
        documents, warnings = contour_batch.selected_documents(opened, console.pairs("--where", where), work)
        ids = [document.id for document in documents]
        warnings += Export(opened, ids, level, windowing, seed, left_out).save(file, work)
    batch.warn(warnings)


@app.command()
def lists(
    project: ProjectPath,
    load: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=FILE", help=f"Load a list: {', '.join(WORD_LISTS)}. NAME= removes it. Repeatable."),
    ] = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """Load word lists into the project, and show which it has."""
    opened = Project.open(project)
    for name, equals, file in (entry.partition("=") for entry in load or ()):
        if not equals:
            raise LecternError(f"--load takes NAME=FILE, such as ngsl=ngsl.txt, not “{name}”.")
        counting_rules.load_list(opened, batch.choice("list", name.lower(), WORD_LISTS), Path(file) if file else None)
    console.emit(("list", "title", "file", "entries"), _list_rows(opened), form)


def _list_rows(project: Project) -> Iterator[Row]:
    loaded = counting_rules.loaded_lists(project)
    for name, listed in WORD_LISTS.items():
        file, entries = loaded.get(name, (None, None))
        yield {"list": name, "title": listed.title, "file": file, "entries": entries}


def _kinds(typed: list[str] | None) -> list[str]:
    return [batch.choice("kind of passage", kind, dict.fromkeys(OPTIONAL_KINDS)) for kind in typed or ()]
