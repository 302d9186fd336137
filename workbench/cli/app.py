"""The `lectern` command."""

import io
import os
import sys
import traceback
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from engines.errors import LecternError
from workbench.cli import concepts, contours, corpus, genres, keywords, merging, structure, tagset
from workbench.cli.console import say
from workbench.operations.error_log import log_error, log_path
from workbench.project.file import SUFFIX

app = typer.Typer(
    help="Keywords, concepts and complexity contours. With no command, or only a project, opens the window.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command("import")(corpus.import_command)
app.command("documents")(corpus.documents_command)
app.command("merge")(merging.merge_command)
app.add_typer(keywords.app, name="keywords")
app.add_typer(tagset.app, name="tagset")
app.add_typer(concepts.app, name="concepts")
contours.app.add_typer(genres.app)
app.add_typer(contours.app, name="contours")
app.add_typer(structure.app, name="structure")


@app.command("window", hidden=True)
def window(project: Annotated[Path | None, typer.Argument()] = None) -> None:
    from workbench.ui.application import run_window  # no other command loads Qt

    raise typer.Exit(run_window(project))


def run(arguments: Sequence[str]) -> int:
    """The exit status. A failure is one line on standard error."""
    if not arguments or (len(arguments) == 1 and (arguments[0].endswith(SUFFIX) or Path(arguments[0]).is_file())):
        arguments = ["window", *arguments]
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
        # The reader has gone, as with `| head`. Keep Python from reporting that again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    return int(status or 0)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        sys.exit(run(sys.argv[1:]))
    except Exception as error:
        log_error(traceback.format_exc())
        say(f"Error: Something went wrong inside Lectern ({type(error).__name__}). The details are in {log_path()}.")
        sys.exit(1)
