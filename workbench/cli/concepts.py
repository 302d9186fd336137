"""`lectern concepts`."""

import sys
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from engines.concepts.concept import RATINGS, Answer, Concept, Judgement
from engines.concepts.methods import DEFAULT_METHOD, METHODS
from engines.concepts.training import MOST_TOPICS
from engines.errors import LecternError
from engines.neural.device import AUTOMATIC
from engines.text.models import locate
from workbench.cli import console
from workbench.cli.console import DeviceOption, Format, FormatOption, ProjectPath, SeedOption, WhereOption
from workbench.operations.concepts import finding, judging
from workbench.operations.concepts.export import export_passages
from workbench.operations.concepts.finding import ConceptSettings, Found, Hits
from workbench.operations.exporting import Row
from workbench.operations.library.corpus import analysable_among
from workbench.operations.work import Work
from workbench.project.file import Project

app = typer.Typer(help="Find the passages where a concept is present, and judge them.")

COLUMNS = ("query", "document", "passage", "score", "present", "explicit", "judged", "text")
ANSWERS = {str(answer): Judgement(answer) for answer in Answer} | {str(n): Judgement.rated(n) for n in RATINGS}


@app.command()
def find(
    project: ProjectPath,
    queries: Annotated[list[str], typer.Argument(metavar="QUERY...", help="A word, a phrase or a saved concept.")],
    method: Annotated[str, typer.Option(help=f"One of: {', '.join(METHODS)}.")] = DEFAULT_METHOD,
    absent_too: Annotated[bool, typer.Option("--all", help="List every passage, present or not.")] = False,
    topics: Annotated[int | None, typer.Option(min=2, max=MOST_TOPICS, help="Else suited to the corpus.")] = None,
    word_classes: Annotated[
        bool, typer.Option("--word-classes", help="Make topics of nouns, verbs, adjectives and adverbs only. Slow.")
    ] = False,
    output: Annotated[Path | None, typer.Option(metavar="FILE", help="Export to a .docx, .md or .csv.")] = None,
    where: WhereOption = None,
    form: FormatOption = Format.TABLE,
    device: DeviceOption = AUTOMATIC,
    seed: SeedOption = 0,
) -> None:
    """List the passages where each concept is present, best first."""
    settings = ConceptSettings(console.choice("concept method", method, METHODS), topics, seed, word_classes)
    if output and len(queries) > 1:
        raise LecternError("--output takes one concept. Export the others to files of their own.")
    opened = Project.open(project)
    wanted = _concepts(opened, queries)
    selected, warnings = analysable_among(opened, console.pairs("--where", where))
    within = {summary.id for summary in selected}
    with console.working(device) as work:
        answers = _find_all(opened, wanted, settings, work)
    console.warn([*warnings, *(warning for found in answers.values() for warning in found.scores.warnings)])
    first = next(iter(answers.values()))
    if output:
        export_passages(output, first, first.ranked(within, absent_too))
        return
    console.emit(COLUMNS, _rows(answers, within, absent_too), form)
    if form == Format.TABLE:
        sys.stdout.flush()
        console.say(f"Method: {first.scores.provenance}")


@app.command()
def judge(
    project: ProjectPath,
    query: Annotated[str, typer.Argument(metavar="QUERY")],
    passage: Annotated[str, typer.Argument(metavar="PASSAGE", help="The passage's id.")],
    answer: Annotated[str, typer.Argument(metavar="ANSWER", help=f"One of: {', '.join(ANSWERS)}.")],
) -> None:
    """Say whether a concept is present in a passage. The ranking and the cut follow."""
    judgement, opened = ANSWERS[console.choice("answer", answer.lower(), ANSWERS)], Project.open(project)
    judging.judge(opened, judging.concept_named(opened, query), passage, judgement)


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


def _concepts(project: Project, queries: Sequence[str]) -> dict[str, Concept]:
    """A query that holds no word is a warning, unless there is no other."""
    wanted, refusals = {}, []
    for query in queries:
        try:
            wanted[query] = judging.concept_named(project, query)
        except LecternError as refusal:
            refusals.append(refusal)
    if not wanted:
        raise refusals[0]
    console.warn(map(str, refusals))
    return wanted


def _find_all(
    project: Project, wanted: Mapping[str, Concept], settings: ConceptSettings, work: Work
) -> dict[str, Found]:
    def find_one(concept: Concept) -> Found:
        return console.with_models(partial(finding.find, project, concept, settings, work), work)

    encoder = find_one(next(iter(wanted.values()))).awaited_encoder
    if encoder and (locate(encoder) or console.download_if_possible(encoder, work)):
        finding.embed_passages(project, work)
    return {query: find_one(concept) for query, concept in wanted.items()}


def _rows(answers: Mapping[str, Found], within: set[str], absent_too: bool) -> Iterator[Row]:
    for query, found in answers.items():
        for passage, score, present, explicit, judgement, _ in Hits(found, found.places(within, absent_too)):
            values = query, passage.document, passage.id, score, present, explicit, judgement is not None, passage.text
            yield dict(zip(COLUMNS, values, strict=True))
