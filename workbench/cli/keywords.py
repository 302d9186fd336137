"""`lectern keywords`."""

from pathlib import Path
from typing import Annotated

import typer

from engines.keywords.methods import DEFAULT_METHOD, METHODS
from engines.keywords.verdicts import Verdict
from engines.text.device import AUTOMATIC
from engines.text.document import one_line
from workbench.cli import console
from workbench.cli.console import DeviceOption, Format, FormatOption, ProjectPath, SeedOption, WhereOption
from workbench.operations import keyword_decisions, keywords
from workbench.operations.corpus import analysable_among
from workbench.operations.models import missing_pipelines
from workbench.project.file import Project

app = typer.Typer(help="Suggest keywords, decide on them, and export the decisions.")

DocumentId = Annotated[str, typer.Argument(metavar="DOCUMENT", help="The document's id.")]
Keyword = Annotated[str, typer.Argument(metavar="KEYWORD")]


@app.command()
def suggest(
    project: ProjectPath,
    method: Annotated[str, typer.Option(help=f"One of: {', '.join(METHODS)}.")] = DEFAULT_METHOD,
    count: Annotated[int, typer.Option("-k", min=1, help="The most keywords for a document.")] = 10,
    where: WhereOption = None,
    form: FormatOption = Format.TABLE,
    device: DeviceOption = AUTOMATIC,
    seed: SeedOption = 0,
) -> None:
    """Suggest keywords for each document, best first, leaving out those rejected for it."""
    console.choice("keyword method", method, METHODS)
    opened = Project.open(project)
    selected, warnings = analysable_among(opened, console.pairs("--where", where))
    console.warn(warnings)
    with console.working(device) as work:
        for pipeline in [] if METHODS[method].uses_tagset else missing_pipelines(s.language for s in selected):
            console.download_if_possible(pipeline, work)
        ids = [summary.id for summary in selected]
        suggested = console.with_models(lambda: keywords.suggest(opened, ids, method, work, count), work)
    rows = ({"id": id_, "keywords": [s.phrase for s in best]} for id_, best in suggested.by_document.items())
    console.emit(("id", "keywords"), rows, form)


@app.command()
def accept(project: ProjectPath, document: DocumentId, keyword: Keyword) -> None:
    """Accept a keyword for a document, whether it was suggested or not."""
    keyword_decisions.decide(Project.open(project), one_line(document), keyword, Verdict.ACCEPTED)


@app.command()
def reject(project: ProjectPath, document: DocumentId, keyword: Keyword) -> None:
    """Reject a keyword, so that it is not suggested for that document again."""
    keyword_decisions.decide(Project.open(project), one_line(document), keyword, Verdict.REJECTED)


@app.command()
def export(
    project: ProjectPath,
    where: WhereOption = None,
    form: FormatOption = Format.TABLE,
    output: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a .csv for Excel, or a .jsonl.")] = None,
) -> None:
    """List the accepted and rejected keywords of every document that has a decision."""
    rows = keyword_decisions.export_rows(Project.open(project), console.pairs("--where", where))
    console.emit(keyword_decisions.EXPORT_COLUMNS, rows, form, output)
