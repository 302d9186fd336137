"""The table of commands, and running one."""

import os
import sys
from collections.abc import Sequence

import typer

from engines.errors import LecternError
from engines.files import NO_ROOM, cannot_write
from workbench.cli import (
    concepts,
    contour_tests,
    contours,
    corpus,
    genres,
    history,
    keywords,
    structure,
    tagset,
    upkeep,
    wordpress,
    words,
)
from workbench.operations.batch import say

app = typer.Typer(
    help="Keywords, concepts and complexity contours. With no command, or only a project, opens the window.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command("import")(corpus.import_command)
app.command("documents")(corpus.documents_command)
app.command("restore")(upkeep.restore_command)
app.command("cache")(upkeep.cache_command)
app.command("undo")(history.undo_command)
app.command("redo")(history.redo_command)
app.command("history")(history.history_command)
app.command("filters")(corpus.filters_command)
app.command("speakers")(corpus.speakers_command)
app.command("encodings")(corpus.encodings_command)
app.command("merge")(history.merge_command)
app.command("unplaced")(history.unplaced_command)
app.add_typer(keywords.app, name="keywords")
app.add_typer(tagset.app, name="tagset")
app.add_typer(wordpress.app, name="wordpress")
app.add_typer(concepts.app, name="concepts")
contours.app.add_typer(contour_tests.app)
contours.app.add_typer(genres.app)
app.add_typer(contours.app, name="contours")
app.add_typer(words.app, name="words")
app.add_typer(structure.app, name="structure")


def run(arguments: Sequence[str]) -> int:
    """The exit status. A failure is one line on standard error."""
    try:
        status = app(list(arguments), prog_name="lectern", standalone_mode=False)
        sys.stdout.flush()
    except LecternError as error:
        say(f"Error: {error}")
        return 1
    except typer.TyperException as error:
        say(f"Error: {error.format_message()} See “lectern --help”.")
        return 2
    except BrokenPipeError:
        _discard_output()  # the reader has gone, as with `| head`
        return 1
    except OSError as error:
        if error.errno in NO_ROOM:
            say(f"Error: {cannot_write(error.filename or 'the results', error)}")
            _discard_output()
            return 1
        if error.filename is None:
            raise
        say(f"Error: Can't use {error.filename}: {error.strerror}. Check its name, and your rights to its folder.")
        return 1
    return int(status or 0)


def _discard_output() -> None:
    """Keeps Python from failing again on what is left to write, as it exits."""
    if (output := sys.__stdout__) and sys.stdout is output:
        os.dup2(os.open(os.devnull, os.O_WRONLY), output.fileno())
