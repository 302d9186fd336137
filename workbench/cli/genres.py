"""The commands of `lectern contours` that compare and classify many texts."""

from typing import Annotated

import typer

from engines.contours.classification.models import DEFAULT_MODEL, MODELS
from engines.contours.windows import Windowing
from engines.neural.device import AUTOMATIC
from engines.text.document import Summary, field_name
from workbench.cli import console
from workbench.cli.console import DeviceOption, Format, FormatOption, ProjectPath, SeedOption, WhereOption
from workbench.cli.contours import ScaledOption, WindowOption
from workbench.operations import batch
from workbench.operations.contours import classifiers as contour_classifiers
from workbench.operations.contours.batch import selected_texts, windowing_of
from workbench.operations.contours.classes import SCORE_COLUMNS, Study, Task
from workbench.operations.contours.classifiers import APPLIED_COLUMNS, CLASSIFIER_COLUMNS
from workbench.operations.contours.groups import CURVE_COLUMNS, MEAN_COLUMNS, compare_texts
from workbench.operations.contours.tables import remarks
from workbench.operations.contours.text_sets import left_out_warnings
from workbench.operations.work import Work
from workbench.project.file import Project

app = typer.Typer()

NameArgument = Annotated[str, typer.Argument(metavar="NAME", help="The classifier's name.")]
LabelOption = Annotated[str, typer.Option(metavar="FIELD", help="The field whose values are told apart.")]
ModelOption = Annotated[str, typer.Option(help=f"The classifier: {', '.join(MODELS)}.")]
TogetherOption = Annotated[
    str | None, typer.Option(metavar="FIELD", help="Keep texts that share this, such as author, in one fold.")
]
WithoutLengthOption = Annotated[
    bool, typer.Option("--without-length", help="Hide the measures that change with a text's length.")
]


@app.command()
def compare(
    project: ProjectPath,
    by: Annotated[str, typer.Option(metavar="FIELD", help="The field that groups the texts.")],
    curves: Annotated[bool, typer.Option("--curves", help="Give every point of the mean contours.")] = False,
    window: WindowOption = None,
    scaled: ScaledOption = None,
    where: WhereOption = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """Give each group's mean of every measure, taken over windows, with its interval and effect size."""
    opened, windowing = Project.open(project), windowing_of(window, scaled, False)
    with console.working() as work:
        compared = compare_texts(opened, _texts(opened, where, work), by, windowing, work)
    measures = remarks(compared.unavailable, compared.caveats)
    batch.warn([*left_out_warnings(compared.left_out), *compared.cautions, *measures])
    batch.say("These are means of windows. “contours test” and “contours export --by text” take each text whole.")
    columns, rows = (CURVE_COLUMNS, compared.curve_rows) if curves else (MEAN_COLUMNS, compared.mean_rows)
    console.emit(columns, rows(), form)


@app.command()
def evaluate(
    project: ProjectPath,
    label: LabelOption,
    model: ModelOption = DEFAULT_MODEL,
    together: TogetherOption = None,
    without_length: WithoutLengthOption = False,
    repeats: Annotated[int | None, typer.Option(min=1, max=100, help="Else 10, or 1 for a network.")] = None,
    window: WindowOption = None,
    where: WhereOption = None,
    form: FormatOption = Format.TABLE,
    device: DeviceOption = AUTOMATIC,
    seed: SeedOption = 0,
) -> None:
    """Cross-validate a classifier of the texts' contours."""
    opened, model = Project.open(project), batch.choice("model", model, MODELS)
    with console.working(device) as work:
        task = _task(opened, _texts(opened, where, work), label, together, window, seed, without_length)
        study = task.evaluate(model, work, repeats)
    _warn(task, study)
    console.emit(SCORE_COLUMNS, [study.scores], form)


@app.command()
def train(
    project: ProjectPath,
    name: NameArgument,
    label: LabelOption,
    model: ModelOption = DEFAULT_MODEL,
    together: TogetherOption = None,
    without_length: WithoutLengthOption = False,
    window: WindowOption = None,
    where: WhereOption = None,
    form: FormatOption = Format.TABLE,
    device: DeviceOption = AUTOMATIC,
    seed: SeedOption = 0,
) -> None:
    """Evaluate a classifier, train it on all the texts, and keep it under a name."""
    opened, model = Project.open(project), batch.choice("model", model, MODELS)
    with console.working(device) as work:
        task = _task(opened, _texts(opened, where, work), label, together, window, seed, without_length)
        classifier = contour_classifiers.train(task, model, name, work)
        study = task.evaluate(model, work)
    _warn(task, study)
    console.emit(CLASSIFIER_COLUMNS, [contour_classifiers.described(classifier)], form)


@app.command()
def classify(
    project: ProjectPath,
    name: NameArgument,
    where: WhereOption = None,
    form: FormatOption = Format.TABLE,
    device: DeviceOption = AUTOMATIC,
) -> None:
    """Apply a trained classifier."""
    opened = Project.open(project)
    with console.working(device) as work:
        applied = contour_classifiers.apply(opened, name, _texts(opened, where, work), work)
    batch.warn([*left_out_warnings(applied.left_out), *applied.cautions])
    console.emit(APPLIED_COLUMNS, applied.rows, form)


@app.command()
def classifiers(
    project: ProjectPath,
    remove: Annotated[str | None, typer.Option(metavar="NAME", help="Delete this classifier.")] = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """List the trained classifiers."""
    opened = Project.open(project)
    if remove is not None:
        contour_classifiers.remove(opened, remove)
    console.emit(CLASSIFIER_COLUMNS, map(contour_classifiers.described, contour_classifiers.classifiers(opened)), form)


def _texts(project: Project, where: list[str] | None, work: Work) -> list[Summary]:
    return selected_texts(project, console.pairs("--where", where), work)


def _task(
    project: Project,
    texts: list[Summary],
    label: str,
    together: str | None,
    window: int | None,
    seed: int,
    without_length: bool,
) -> Task:
    together = field_name(together) if together else None
    return Task(project, texts, field_name(label), together, window or Windowing().size, seed, without_length)


def _warn(task: Task, study: Study) -> None:
    measures = remarks(study.evaluation.unavailable, study.evaluation.caveats)
    batch.warn([*left_out_warnings(study.left_out), *task.cautions(study), *measures])
