"""`lectern structure`."""

from typing import Annotated

import typer

from engines.errors import LecternError
from engines.keywords.outline.elements import ELEMENTS
from engines.neural.device import AUTOMATIC
from workbench.cli import console
from workbench.cli.console import DeviceOption, Format, FormatOption, ProjectPath, SeedOption, WhereOption
from workbench.operations import batch
from workbench.operations.library.corpus import some_analysable_among
from workbench.operations.structure import batch as structure_batch
from workbench.operations.structure import trials
from workbench.operations.structure.trials import Split
from workbench.project.file import Project

app = typer.Typer(help="See where keywords stand in papers, and which words become keywords.")


@app.command()
def survey(
    project: ProjectPath,
    by: Annotated[str | None, typer.Option(metavar="FIELD", help="A group of rows for each of its values.")] = None,
    where: WhereOption = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """Measure how well titles, headings and abstracts carry the documents' keywords."""
    opened = Project.open(project)
    with console.working() as work:
        table = structure_batch.survey(opened, console.pairs("--where", where), work, by)
    console.emit(*table, form)


@app.command()
def evaluate(
    project: ProjectPath,
    test: Annotated[
        list[str] | None,
        typer.Option(metavar="FIELD=VALUE", help="Test on these papers and train on the rest, not on random halves."),
    ] = None,
    where: WhereOption = None,
    form: FormatOption = Format.TABLE,
    device: DeviceOption = AUTOMATIC,
    seed: SeedOption = 0,
) -> None:
    """Score two classifiers and four baselines at telling which words are part of a keyword."""
    opened = Project.open(project)
    selected, warnings = some_analysable_among(opened, console.pairs("--where", where))
    split = Split(console.pairs("--test", test), seed)
    with console.working(device) as work:
        for model in trials.models_wanted(opened, selected):
            batch.download_if_possible(model, work)
        experiment = trials.run_experiment(opened, selected, split, work)
    if not (records := trials.score_records(experiment)):
        raise LecternError(trials.TOO_FEW)
    batch.warn([*warnings, *experiment.warnings])
    unscored = [ELEMENTS[scope].title for scope, trial in experiment.trials.items() if not trial.scores]
    batch.warn(f"{title}: too few words to learn from." for title in unscored)
    batch.say(str(experiment.provenance))
    console.emit(trials.SCORE_COLUMNS, records, form)
