"""`lectern contours`."""

import math
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from engines.contours.counts import SYNTAX_LANGUAGES, SentenceCounts
from engines.contours.measures import MEASURES, contours_of
from engines.contours.syntax import SYNTACTIC_UNITS
from engines.contours.windows import Windowing
from engines.errors import LecternError
from engines.text.device import AUTOMATIC
from workbench.cli import console
from workbench.cli.console import DeviceOption, Format, FormatOption, ProjectPath, SeedOption, WhereOption
from workbench.operations import contours
from workbench.operations.corpus import analysable_among, load_documents
from workbench.operations.exporting import Row
from workbench.operations.models import missing_pipelines
from workbench.project.file import Project

app = typer.Typer(help="Count syntactic units, and measure complexity along each text.")

UNITS = ("W", *SYNTACTIC_UNITS)


@app.command()
def counts(
    project: ProjectPath,
    where: WhereOption = None,
    form: FormatOption = Format.TABLE,
    device: DeviceOption = AUTOMATIC,
    seed: SeedOption = 0,
) -> None:
    """Count the words, clauses, T-units and phrases of each sentence."""
    rows = (
        {"document": id_, "sentence": index + 1}
        | {unit: int(counted.units[unit][index]) if unit in counted.units else None for unit in UNITS}
        for id_, counted in _count(project, where, device).items()
        for index in range(len(counted))
    )
    console.emit(("document", "sentence", *UNITS), rows, form)


@app.command()
def measure(
    project: ProjectPath,
    window: Annotated[int | None, typer.Option(min=1, help="Sentences in each sliding window. Else 10.")] = None,
    scaled: Annotated[int | None, typer.Option(min=1, metavar="N", help="Cut each text into N windows.")] = None,
    where: WhereOption = None,
    form: FormatOption = Format.TABLE,
    device: DeviceOption = AUTOMATIC,
    seed: SeedOption = 0,
) -> None:
    """Give every measure for each window of each text."""
    if window and scaled:
        raise LecternError("Give either --window or --scaled, not both.")
    windowing = Windowing(scaled or window or Windowing().size, scaled=bool(scaled))
    counted = _count(project, where, device)
    console.warn(contours.why_no_windows(id_, len(sentences), windowing) for id_, sentences in counted.items())
    rows = (row for id_, sentences in counted.items() for row in _window_rows(id_, sentences, windowing))
    console.emit(("document", "window", *MEASURES), rows, form)


def _count(path: Path, where: list[str] | None, device: str) -> dict[str, SentenceCounts]:
    project = Project.open(path)
    selected, warnings = analysable_among(project, console.pairs("--where", where))
    ids, languages = [summary.id for summary in selected], {summary.language for summary in selected}
    with console.working(device) as work:
        for pipeline in missing_pipelines(languages):
            console.download(pipeline, work)
        counted = dict(zip(ids, contours.count_documents(project, load_documents(project, ids), work), strict=True))
    console.warn([*warnings, *map(contours.why_uncounted, sorted(languages - SYNTAX_LANGUAGES))])
    return counted


def _window_rows(document: str, counted: SentenceCounts, windowing: Windowing) -> Iterator[Row]:
    measured = contours_of(counted, windowing)
    columns = {name: values.tolist() for name in MEASURES if (values := measured.values(name)) is not None}
    for index in range(len(measured.windows)):
        defined = {name: column[index] for name, column in columns.items() if not math.isnan(column[index])}
        yield {"document": document, "window": index + 1} | dict.fromkeys(MEASURES) | defined
