"""`lectern contours`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from engines.contours.measures import MEASURES
from engines.contours.units import OPTIONAL_KINDS, SYNTAX_LANGUAGE
from engines.contours.windows import Windowing
from engines.contours.word_lists import WORD_LISTS
from engines.errors import LecternError
from engines.neural.device import AUTOMATIC
from engines.text.document import Document
from engines.text.models import PIPELINES
from engines.text.parsing import has_given_trees
from workbench.cli import console
from workbench.cli.console import DeviceOption, Format, FormatOption, ProjectPath, SeedOption, WhereOption
from workbench.operations.contours import counting_rules, measuring
from workbench.operations.contours.tables import LEVELS, LU_UNITS, Export, remarks, sentence_rows, window_rows
from workbench.operations.exporting import Row
from workbench.operations.library.corpus import analysable_among, load_documents
from workbench.operations.models import missing_pipelines
from workbench.operations.work import Work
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
        documents, warnings = _documents(opened, where, work)
        counted = list(measuring.count_documents(opened, documents, work, left_out))
    for sentences in counted:
        warnings += remarks(
            {unit: note for unit, note in {**sentences.lacking, **sentences.caveats}.items() if unit in LU_UNITS}
        )
    console.warn(warnings)
    rows = (row for d, found in zip(documents, counted, strict=True) for row in sentence_rows(d.id, found, LU_UNITS))
    console.emit(("document", "sentence", *LU_UNITS), rows, form)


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
        documents, warnings = _documents(opened, where, work)
        measured = list(measuring.measure_documents(opened, documents, windowing, work, seed, left_out))
    pairs = list(zip(documents, measured, strict=True))
    short = [measuring.why_no_windows(document.id, text.sentences, windowing) for document, text in pairs]
    console.warn([*warnings, *short, *(line for text in measured for line in remarks(text.unavailable, text.caveats))])
    rows = (row for document, text in pairs for row in window_rows(document.id, text))
    console.emit(("document", "window", *MEASURES), rows, form)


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
    level, windowing = console.choice("kind of row", by, LEVELS), windowing_of(window, scaled, overlap)
    opened, left_out = Project.open(project), _kinds(leave_out)
    with console.working() as work:
        documents, warnings = _documents(opened, where, work)
        ids = [document.id for document in documents]
        warnings += Export(opened, ids, level, windowing, seed, left_out).save(file, work)
    console.warn(warnings)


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
        counting_rules.load_list(opened, console.choice("list", name.lower(), WORD_LISTS), Path(file) if file else None)
    console.emit(("list", "title", "file", "entries"), _list_rows(opened), form)


def _list_rows(project: Project) -> Iterator[Row]:
    loaded = counting_rules.loaded_lists(project)
    for name, listed in WORD_LISTS.items():
        file, entries = loaded.get(name, (None, None))
        yield {"list": name, "title": listed.title, "file": file, "entries": entries}


def windowing_of(window: int | None, scaled: int | None, overlap: bool) -> Windowing:
    if window and scaled:
        raise LecternError("Give either --window or --scaled, not both.")
    if overlap and not scaled:
        raise LecternError("--overlap goes with --scaled N. Sliding windows always overlap.")
    return Windowing(scaled or window or Windowing().size, bool(scaled), overlap)


def _kinds(typed: list[str] | None) -> list[str]:
    return [console.choice("kind of passage", kind, dict.fromkeys(OPTIONAL_KINDS)) for kind in typed or ()]


def _documents(project: Project, where: list[str] | None, work: Work) -> tuple[list[Document], list[str]]:
    """Those that are selected, with the grammar models that they need fetched."""
    selected, warnings = analysable_among(project, console.pairs("--where", where))
    documents = load_documents(project, [summary.id for summary in selected])
    fetch_grammars(documents, work)
    return documents, warnings


def fetch_grammars(documents: list[Document], work: Work) -> None:
    """Only English can't do without: in another language, a grammar model adds just two measures."""
    for pipeline in missing_pipelines(document.language for document in documents if not has_given_trees(document)):
        if pipeline == PIPELINES[SYNTAX_LANGUAGE]:
            console.download(pipeline, work)
        else:
            console.download_if_possible(pipeline, work)
