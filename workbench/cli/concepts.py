"""`lectern concepts`."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated

import typer

from engines.concepts.methods import DEFAULT_METHOD, METHODS
from engines.concepts.training import MOST_TOPICS
from engines.text.device import AUTOMATIC
from workbench.cli import console
from workbench.cli.console import DeviceOption, Format, FormatOption, ProjectPath, SeedOption, WhereOption
from workbench.operations import concepts
from workbench.operations.corpus import analysable_among
from workbench.operations.exporting import Row
from workbench.project.file import Project

app = typer.Typer(help="Find the passages where a concept is present.")

COLUMNS = ("query", "document", "passage", "score", "present", "explicit", "judged", "text")


@app.command()
def find(
    project: ProjectPath,
    queries: Annotated[list[str], typer.Argument(metavar="QUERY...", help="Each is a concept of its own.")],
    method: Annotated[str, typer.Option(help=f"One of: {', '.join(METHODS)}.")] = DEFAULT_METHOD,
    absent_too: Annotated[bool, typer.Option("--all", help="List every passage, present or not.")] = False,
    topics: Annotated[int | None, typer.Option(min=2, max=MOST_TOPICS, help="Else suited to the corpus.")] = None,
    word_classes: Annotated[
        bool, typer.Option("--word-classes", help="Make topics of nouns, verbs, adjectives and adverbs only. Slow.")
    ] = False,
    where: WhereOption = None,
    form: FormatOption = Format.TABLE,
    device: DeviceOption = AUTOMATIC,
    seed: SeedOption = 0,
) -> None:
    """List the passages where each concept is present, best first."""
    settings = concepts.ConceptSettings(console.choice("concept method", method, METHODS), topics, seed, word_classes)
    if wordless := [query for query in queries if not concepts.holds_word(query)]:
        queries = [query for query in queries if query not in wordless]
        if not queries:
            raise concepts.no_word_in(wordless[0])
        console.warn(str(concepts.no_word_in(query)) for query in wordless)
    opened = Project.open(project)
    selected, warnings = analysable_among(opened, console.pairs("--where", where))
    within = [summary.id for summary in selected]
    with console.working(device) as work:
        answers = {
            query: console.with_models(partial(concepts.find, opened, query, settings, work, within, absent_too), work)
            for query in dict.fromkeys(queries)
        }
    console.warn([*warnings, *(warning for found in answers.values() for warning in found.warnings)])
    console.emit(COLUMNS, _rows(answers), form)
    if form == Format.TABLE:
        console.say(f"Method: {answers[queries[0]].provenance}")


def _rows(answers: dict[str, concepts.Found]) -> Iterator[Row]:
    for query, found in answers.items():
        for hit in found.hits:
            # Passages can't be judged yet; the field is part of the output that scripts rely on.
            yield hit._asdict() | {"query": query, "judged": False}
