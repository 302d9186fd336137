"""`lectern words`."""

from typing import Annotated

import typer

from engines.words.collocations import SCORE_NAMES, USUAL_SPAN, Cooccurrence
from engines.words.frequencies import Counting
from engines.words.grammar import RELATIONS
from workbench.cli import console
from workbench.cli.console import Format, FormatOption, ProjectPath, SeedOption, WhereOption
from workbench.operations.words import batch as words_batch
from workbench.project.file import Project

app = typer.Typer(help="Search for words and phrases, count them, and see their collocates and their keyness.")

LemmasOption = Annotated[bool, typer.Option("--lemmas", help="Pool the forms of each word.")]
NoStopWordsOption = Annotated[bool, typer.Option("--no-stop-words", help="Leave out words such as “the”.")]
FewestOption = Annotated[int, typer.Option("--min-frequency", min=1, help="Leave out what is rarer.")]
TopOption = Annotated[int | None, typer.Option(min=1, metavar="N", help="Only the first rows.")]
OldSpellingsOption = Annotated[bool, typer.Option("--old-spellings", help="In old texts, also find “Libertie”.")]


@app.command()
def find(
    project: ProjectPath,
    query: Annotated[str, typer.Argument(metavar="QUERY", help="Words, with * ? | … and /NOUN as in the manual.")],
    sort: Annotated[str | None, typer.Option(metavar="BY", help="L5 to L1, match, R1 to R5, or a field.")] = None,
    sample: Annotated[int | None, typer.Option(min=1, metavar="N", help="So many lines, drawn at random.")] = None,
    by: Annotated[
        str | None, typer.Option(metavar="FIELD", help="In place of the lines, the rate for each of its values.")
    ] = None,
    old_spellings: OldSpellingsOption = False,
    where: WhereOption = None,
    form: FormatOption = Format.TABLE,
    seed: SeedOption = 0,
) -> None:
    """List each place where a query is found, with the words around it."""
    wanted = words_batch.search_for(query, sort, sample, seed, old_spellings)
    with console.working() as work:
        table = words_batch.find(Project.open(project), console.pairs("--where", where), wanted, work, by)
    console.emit(*table, form)


@app.command("list")
def list_command(
    project: ProjectPath,
    lemmas: LemmasOption = False,
    ngram: Annotated[int, typer.Option(metavar="N", help="Count runs of so many words, from 1 to 5.")] = 1,
    no_stop_words: NoStopWordsOption = False,
    fewest: FewestOption = 1,
    top: TopOption = None,
    where: WhereOption = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """Count words, lemmas or n-grams, the commonest first."""
    counting = Counting(ngram, lemmas, not no_stop_words, fewest)
    with console.working() as work:
        table = words_batch.word_list(Project.open(project), console.pairs("--where", where), counting, work, top)
    console.emit(*table, form)


@app.command()
def collocates(
    project: ProjectPath,
    word: Annotated[str, typer.Argument(metavar="WORD", help="A word, or any query.")],
    span: Annotated[int, typer.Option(help="How many words on either side count.")] = USUAL_SPAN,
    left: Annotated[int | None, typer.Option(help="Another span before the word.")] = None,
    right: Annotated[int | None, typer.Option(help="Another span after the word.")] = None,
    relation: Annotated[str, typer.Option(metavar="NAME", help=f"In place of a span: {', '.join(RELATIONS)}.")] = "",
    score: Annotated[str, typer.Option(help=f"What ranks them: {', '.join(SCORE_NAMES)}.")] = SCORE_NAMES[0],
    lemmas: LemmasOption = False,
    no_stop_words: NoStopWordsOption = False,
    fewest: FewestOption = 1,
    top: TopOption = None,
    old_spellings: OldSpellingsOption = False,
    where: WhereOption = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """List the words that stand near a word in its sentences, the most typical first."""
    cooccurrence = Cooccurrence(span if left is None else left, span if right is None else right, relation, lemmas)
    counting = Counting(stop_words=not no_stop_words, fewest=fewest)
    opened, chosen = Project.open(project), console.pairs("--where", where)
    with console.working() as work:
        table = words_batch.collocates(opened, chosen, word, cooccurrence, counting, work, score, top, old_spellings)
    console.emit(*table, form)


@app.command()
def keyness(
    project: ProjectPath,
    where: WhereOption = None,
    against: Annotated[
        list[str] | None,
        typer.Option(metavar="FIELD=VALUE", help="The texts to compare with, as --where. Else all others."),
    ] = None,
    general: Annotated[bool, typer.Option("--general", help="Compare with the language at large.")] = False,
    lemmas: LemmasOption = False,
    no_stop_words: NoStopWordsOption = False,
    fewest: FewestOption = 1,
    top: TopOption = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """List the words that set some texts apart from others, the clearest difference first."""
    counting = Counting(1, lemmas, not no_stop_words, fewest)
    sides = console.pairs("--where", where), console.pairs("--against", against)
    with console.working() as work:
        table = words_batch.key_words(Project.open(project), *sides, general, counting, work, top)
    console.emit(*table, form)
