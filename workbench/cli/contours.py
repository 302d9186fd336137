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
        typer.Option(
            metavar="NAME=FILE", help=f"Load {', '.join(WORD_LISTS)} or a list of your own. NAME= removes it."
        ),
    ] = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """Load word lists into the project, and show which it has."""
    opened = Project.open(project)
    for name, equals, file in (entry.partition("=") for entry in load or ()):
        if not equals:
            raise LecternError(f"--load takes NAME=FILE, such as ngsl=ngsl.txt, not “{name}”.")
        counting_rules.load_list(opened, name, Path(file) if file else None)
    console.emit(("list", "title", "file", "entries"), _list_rows(opened), form)


@app.command()
def span(project: ProjectPath, words: Annotated[int, typer.Argument(help="Else 50.")]) -> None:
    """Set the span of the moving-average type-token ratio."""
    counting_rules.set_span(Project.open(project), words)


@app.command()
def correct(
    project: ProjectPath,
    document: Annotated[str, typer.Argument(help="The document's id.")],
    sentence: Annotated[int, typer.Argument(min=1, help="Its number, as “counts” gives it.")],
    count: Annotated[
        list[str] | None, typer.Option(metavar="UNIT=N", help="Such as C=2. UNIT= takes it back. Repeatable.")
    ] = None,
    leave_out: Annotated[bool, typer.Option("--leave-out", help="Count the sentence nowhere.")] = False,
) -> None:
    """Correct a sentence's counts, or leave it out."""
    opened, counts = Project.open(project), {}
    for unit, equals, number in (entry.partition("=") for entry in count or ()):
        if not equals or not (number.strip().isdecimal() or not number):
            raise LecternError(f"--count takes UNIT=N, such as C=2, not “{unit}{equals}{number}”.")
        counts[unit.strip()] = int(number) if number else None
    with console.working() as work:
        contour_batch.correct(opened, document, sentence, counts, leave_out, work)


@app.command()
def languages(form: FormatOption = Format.TABLE) -> None:
    """List the languages whose clauses and phrases are counted, and how well each has been checked."""
    console.emit(*contour_batch.languages(), form)


def _list_rows(project: Project) -> Iterator[Row]:
    loaded = counting_rules.loaded_lists(project)
    for name, listed in WORD_LISTS.items():
        file, entries = loaded.get(name, (None, None))
        yield {"list": name, "title": listed.title, "file": file, "entries": entries}
    for name in sorted(loaded.keys() - WORD_LISTS.keys()):
        yield {"list": name, "title": name, "file": loaded[name][0], "entries": loaded[name][1]}


def _kinds(typed: list[str] | None) -> list[str]:
    return [batch.choice("kind of passage", kind, dict.fromkeys(OPTIONAL_KINDS)) for kind in typed or ()]
