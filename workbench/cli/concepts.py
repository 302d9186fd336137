"""`lectern concepts`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from engines.concepts.concept import Concept
from engines.concepts.methods import DEFAULT_METHOD, METHODS
from engines.concepts.training import MOST_TOPICS
from engines.errors import LecternError
from engines.neural.device import AUTOMATIC
from workbench.cli import console
from workbench.cli.console import DeviceOption, Format, FormatOption, ProjectPath, SeedOption, WhereOption
from workbench.operations import batch
from workbench.operations.concepts import batch as concept_batch
from workbench.operations.concepts import judging
from workbench.operations.concepts.batch import ANSWERS
from workbench.operations.concepts.export import export_passages
from workbench.operations.concepts.finding import ConceptSettings, Hits
from workbench.project.file import Project

app = typer.Typer(help="Browse concepts, find and judge their passages, and compare them.")


@app.command()
def find(
    project: ProjectPath,
    queries: Annotated[list[str], typer.Argument(metavar="QUERY...", help="Words, a claim or a saved concept.")],
    method: Annotated[str, typer.Option(help=f"One of: {', '.join(METHODS)}.")] = DEFAULT_METHOD,
    absent_too: Annotated[bool, typer.Option("--all", help="List every passage, present or not.")] = False,
    definitions: Annotated[bool, typer.Option("--definitions", help="List only those that define the words.")] = False,
    embeddings: Annotated[bool, typer.Option(help="Wait until the passages have been read for meaning.")] = True,
    topics: Annotated[int | None, typer.Option(min=2, max=MOST_TOPICS, help="Else suited to the corpus.")] = None,
    word_classes: Annotated[
        bool, typer.Option("--word-classes", help="Make topics of nouns, verbs, adjectives and adverbs only. Slow.")
    ] = False,
    old_spellings: Annotated[bool, typer.Option(help="In old texts, also find “Libertie” for liberty.")] = True,
    output: Annotated[Path | None, typer.Option(metavar="FILE", help="Export to a .docx, .md or .csv.")] = None,
    where: WhereOption = None,
    form: FormatOption = Format.TABLE,
    device: DeviceOption = AUTOMATIC,
    seed: SeedOption = 0,
) -> None:
    """List the passages where each concept is clearly present, best first."""
    settings = ConceptSettings(method, topics, seed, word_classes, old_spellings=old_spellings, embeddings=embeddings)
    if output and len(queries) > 1:
        raise LecternError("--output takes one concept. Export the others to files of their own.")
    opened = Project.open(project)
    with console.working(device) as work:
        answers, within = concept_batch.find(opened, queries, settings, console.pairs("--where", where), work)
    first = next(iter(answers.values()))
    if output:
        export_passages(output, first, Hits(first, first.places(within, absent_too, definitions)))
        return
    console.emit(*concept_batch.passages(answers, within, absent_too, definitions), form)
    if form == Format.TABLE:
        sys.stdout.flush()
        batch.say(f"Method: {first.scores.provenance}")


@app.command()
def browse(
    project: ProjectPath,
    topics: Annotated[bool, typer.Option("--topics", help="List the topics instead.")] = False,
    where: WhereOption = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """List the concepts that the texts dwell on, the weightiest first."""
    opened = Project.open(project)
    with console.working() as work:
        table = concept_batch.index(opened, console.pairs("--where", where), work, topics)
    console.emit(*table, form)


@app.command()
def compare(
    project: ProjectPath,
    query: Annotated[str, typer.Argument(metavar="QUERY", help="A word, a phrase or a saved concept.")],
    by: Annotated[str, typer.Option(metavar="FIELD", help="author, title, period or any field.")] = "author",
    where: WhereOption = None,
    form: FormatOption = Format.TABLE,
    device: DeviceOption = AUTOMATIC,
) -> None:
    """Give a concept's rate, company, definitions and typical passages in each group of texts."""
    opened = Project.open(project)
    with console.working(device) as work:
        table = concept_batch.compare(opened, query, by, console.pairs("--where", where), work)
    console.emit(*table, form)


@app.command()
def judge(
    project: ProjectPath,
    query: Annotated[str, typer.Argument(metavar="QUERY")],
    passage: Annotated[str, typer.Argument(metavar="PASSAGE", help="The passage's id.")],
    answer: Annotated[str, typer.Argument(metavar="ANSWER", help=f"One of: {', '.join(ANSWERS)}.")],
) -> None:
    """Say whether a concept is present in a passage. The ranking and the cut follow."""
    concept_batch.judge(Project.open(project), query, passage, answer)


@app.command()
def save(
    project: ProjectPath,
    name: Annotated[str, typer.Argument(metavar="NAME")],
    words: Annotated[list[str] | None, typer.Option("--word", help="A word or a phrase. Repeatable.")] = None,
    excluded: Annotated[list[str] | None, typer.Option("--exclude", help="Leave out passages with this.")] = None,
    definition: Annotated[str, typer.Option(help="What the concept means, in a sentence.")] = "",
    examples: Annotated[list[str] | None, typer.Option("--example", help="A passage's id. Repeatable.")] = None,
) -> None:
    """Save a concept, in place of any of that name. Its name then serves as a QUERY."""
    concept = Concept(name, tuple(words or ()), tuple(excluded or ()), definition, tuple(examples or ()))
    judging.save_concept(Project.open(project), concept)
