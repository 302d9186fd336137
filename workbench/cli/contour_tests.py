"""The commands of `lectern contours` that test differences and trends."""

from pathlib import Path
from typing import Annotated

import typer

from engines.errors import LecternError
from workbench.cli import console
from workbench.cli.console import Format, FormatOption, ProjectPath, SeedOption, WhereOption
from workbench.cli.contours import ScaledOption, WindowOption
from workbench.operations import batch
from workbench.operations.contours import batch as contour_batch
from workbench.operations.contours import paper
from workbench.operations.contours.results import pair_rows, result_rows
from workbench.operations.contours.testing import ALONG, GROUP_TESTS, TREND, WELCH, Design
from workbench.operations.contours.write_up import write_up
from workbench.project.file import Project

app = typer.Typer()

WithinOption = Annotated[str | None, typer.Option(metavar="FIELD", help="Test within each value of this field.")]
MeasureOption = Annotated[list[str] | None, typer.Option(metavar="NAME", help="Such as MLT. Else all. Repeatable.")]
ParagraphOption = Annotated[bool, typer.Option("--paragraph", help="Print the methods and results for a paper.")]
SaveOption = Annotated[Path | None, typer.Option(metavar="FILE", help="Also write NAME.docx, NAME.csv or NAME.jsonl.")]


@app.command()
def texts(project: ProjectPath, where: WhereOption = None, form: FormatOption = Format.TABLE) -> None:
    """Give every measure over each whole text, and flag outliers and values that rest on too few words."""
    opened = Project.open(project)
    with console.working() as work:
        table = contour_batch.texts(opened, console.pairs("--where", where), work)
    console.emit(*table, form)


@app.command()
def test(
    project: ProjectPath,
    by: Annotated[str, typer.Option(metavar="FIELD", help="The field that groups the texts.")],
    within: WithinOption = None,
    test: Annotated[str, typer.Option(help=f"The test: {', '.join(GROUP_TESTS)}.")] = WELCH,
    measure: MeasureOption = None,
    pairs: Annotated[bool, typer.Option("--pairs", help="Give a row for each pair of groups.")] = False,
    paragraph: ParagraphOption = False,
    save: SaveOption = None,
    window: WindowOption = None,
    scaled: ScaledOption = None,
    where: WhereOption = None,
    form: FormatOption = Format.TABLE,
    seed: SeedOption = 0,
) -> None:
    """Test whether groups of texts differ, in each measure's value over the whole text or along it."""
    test, windowing = batch.choice("test", test, GROUP_TESTS), contour_batch.windowing_of(window, scaled, False)
    if test != ALONG and (window or scaled):
        raise LecternError("--window and --scaled go with --test along. The other tests take each text whole.")
    if test == ALONG and pairs:
        raise LecternError("The test along the text has no pairs. Choose two groups with --where.")
    design = Design(test, by, within, measure or (), windowing=windowing, seed=seed)
    _report(Project.open(project), where, design, paragraph, save, form, pairs)


@app.command()
def trend(
    project: ProjectPath,
    learner: Annotated[str, typer.Option(metavar="FIELD", help="The field that says who wrote a text.")],
    time: Annotated[str, typer.Option(metavar="FIELD", help="The field that says when: a number, date or stage.")],
    within: WithinOption = None,
    measure: MeasureOption = None,
    paragraph: ParagraphOption = False,
    save: SaveOption = None,
    where: WhereOption = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """Test whether each measure changes over time, with the learner as the unit."""
    _report(Project.open(project), where, Design(TREND, time, within, measure or (), learner), paragraph, save, form)


def _report(
    project: Project,
    where: list[str] | None,
    design: Design,
    paragraph: bool,
    save: Path | None,
    form: Format,
    pairs: bool = False,
) -> None:
    with console.working() as work:
        tested = contour_batch.tests(project, console.pairs("--where", where), design, work)
        if save:
            paper.save(project, tested, save, work, pairs)
        written = write_up(project, tested, work) if paragraph else None
    if written:
        print(written.plain())
    else:
        console.emit(*(pair_rows if pairs else result_rows)(tested), form)
