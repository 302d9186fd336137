"""`lectern keywords`."""

from pathlib import Path
from typing import Annotated

import typer

from engines.keywords.methods import DEFAULT_METHOD, LEARNED_METHOD, METHODS
from engines.keywords.verdicts import Verdict
from engines.neural.device import AUTOMATIC
from engines.text.document import one_line
from workbench.cli import console
from workbench.cli.console import DeviceOption, Format, FormatOption, ProjectPath, SeedOption, WhereOption
from workbench.operations import batch
from workbench.operations.keywords import acceptance as keyword_acceptance
from workbench.operations.keywords import article_tags, evaluation, model_files, verdicts
from workbench.operations.keywords import batch as keyword_batch
from workbench.operations.keywords.models import described
from workbench.operations.keywords.training import TRAINABLE
from workbench.project.file import Project

app = typer.Typer(help="Train on keywords, suggest them, decide on them, and export the decisions.")

DocumentId = Annotated[str, typer.Argument(metavar="DOCUMENT", help="The document's id.")]
Keyword = Annotated[str, typer.Argument(metavar="KEYWORD")]
Trained = Annotated[str, typer.Option("--method", help=f"One of: {', '.join(TRAINABLE)}.")]
ModelFile = Annotated[Path, typer.Argument(metavar="FILE", help=f"The model's file, NAME{model_files.SUFFIX}.")]
PRESETS = "; ".join(f"{name}: {' or '.join(trainable.presets)}" for name, trainable in TRAINABLE.items())


@app.command()
def train(
    project: ProjectPath,
    method: Trained = LEARNED_METHOD,
    preset: Annotated[str | None, typer.Option(help=f"For {PRESETS}.")] = None,
    where: WhereOption = None,
    device: DeviceOption = AUTOMATIC,
    seed: SeedOption = 0,
) -> None:
    """Learn from the keywords that came with documents or were accepted. A stopped tagger goes on where it was."""
    with console.working(device) as work:
        stored = keyword_batch.train(Project.open(project), method, work, preset, seed, console.pairs("--where", where))
    batch.say(f"Trained {described(stored)}.")


@app.command()
def suggest(
    project: ProjectPath,
    method: Annotated[
        str | None,
        typer.Option(help=f"One of: {', '.join(METHODS)}. By default the ranker, if it has enough to learn from."),
    ] = None,
    count: Annotated[int, typer.Option("-k", min=1, help="The most keywords for a document.")] = 10,
    is_in_text_only: Annotated[bool, typer.Option("--in-text", help="Only keywords that the text holds.")] = False,
    where: WhereOption = None,
    form: FormatOption = Format.TABLE,
    device: DeviceOption = AUTOMATIC,
    seed: SeedOption = 0,
) -> None:
    """Suggest keywords for each document, best first, leaving out those rejected for it."""
    opened, chosen = Project.open(project), console.pairs("--where", where)
    with console.working(device) as work:
        table = keyword_batch.suggestions(opened, chosen, work, method, count, seed, is_in_text_only)
    console.emit(*table, form)


@app.command()
def apply(
    project: ProjectPath,
    chance: Annotated[float, typer.Option(metavar="P", help="The least chance that a tag is right, such as 0.8.")],
    where: WhereOption = None,
    is_dry_run: Annotated[bool, typer.Option("--dry-run", help="List the tags, and apply none.")] = False,
    form: FormatOption = Format.TABLE,
    device: DeviceOption = AUTOMATIC,
) -> None:
    """Tag documents in bulk. The tags are marked as the machine's, teach nothing, and go with one undo."""
    opened, chosen = Project.open(project), console.pairs("--where", where)
    with console.working(device) as work:
        table = keyword_batch.apply(opened, chosen, chance, work, is_dry_run)
    console.emit(*table, form)


@app.command()
def evaluate(
    project: ProjectPath,
    method: Annotated[list[str] | None, typer.Option(help="Repeatable. By default, all that are ready.")] = None,
    is_every_tag: Annotated[bool, typer.Option("--all", help="Also count tags that the text doesn't hold.")] = False,
    where: WhereOption = None,
    form: FormatOption = Format.TABLE,
    device: DeviceOption = AUTOMATIC,
    seed: SeedOption = 0,
) -> None:
    """Precision, recall and F1 at 5 and 10 on held-out documents: those that --where selects, or else a fifth."""
    methods = [batch.choice("keyword method", name, METHODS) for name in dict.fromkeys(method or ())]
    opened, chosen = Project.open(project), console.pairs("--where", where)
    with console.working(device) as work:
        for name in methods or [DEFAULT_METHOD]:
            keyword_batch.fetch_pipelines(opened, name, work)
        found = batch.with_models(lambda: evaluation.evaluate(opened, work, chosen, methods, seed, is_every_tag), work)
    batch.warn(found.notes)
    which = "" if is_every_tag else " with a keyword that occurs in their text"
    batch.say(f"Held-out documents{which}: {found.documents}.")
    console.emit(evaluation.COLUMNS, found.rows, form)


@app.command()
def acceptance(
    project: ProjectPath,
    period: Annotated[str, typer.Option(help=f"One of: {', '.join(keyword_acceptance.PERIODS)}.")] = "day",
    form: FormatOption = Format.TABLE,
) -> None:
    """The share of suggestions that were accepted, over time."""
    batch.choice("period", period, keyword_acceptance.PERIODS)
    console.emit(keyword_acceptance.COLUMNS, keyword_acceptance.acceptance(Project.open(project), period), form)


@app.command()
def export_model(project: ProjectPath, file: ModelFile, method: Trained = LEARNED_METHOD) -> None:
    """Write a trained model to a file, for use in another project."""
    model_files.export_model(Project.open(project), batch.choice("trainable method", method, TRAINABLE), file)


@app.command()
def import_model(project: ProjectPath, file: ModelFile) -> None:
    """Use a model that another project exported, in place of this project's own."""
    batch.say(f"Imported {described(model_files.import_model(Project.open(project), file))}.")


@app.command()
def accept(project: ProjectPath, document: DocumentId, keyword: Keyword) -> None:
    """Accept a keyword for a document, whether it was suggested or not."""
    verdicts.decide(Project.open(project), one_line(document), keyword, Verdict.ACCEPTED)


@app.command()
def reject(project: ProjectPath, document: DocumentId, keyword: Keyword) -> None:
    """Reject a keyword, so that it is not suggested for that document again."""
    verdicts.decide(Project.open(project), one_line(document), keyword, Verdict.REJECTED)


@app.command()
def export(
    project: ProjectPath,
    where: WhereOption = None,
    form: FormatOption = Format.TABLE,
    output: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a .csv for Excel, or a .jsonl.")] = None,
    is_every_document: Annotated[bool, typer.Option("--all", help="Also documents without a decision.")] = False,
) -> None:
    """List the tags of every document that has a decision, and what was accepted and rejected."""
    rows = article_tags.export_rows(
        Project.open(project), console.pairs("--where", where), is_every_document=is_every_document
    )
    console.emit(article_tags.EXPORT_COLUMNS, rows, form, output)
