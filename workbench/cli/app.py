"""The table of commands, and running one."""

import os
import sys
from collections.abc import Sequence
from importlib import import_module

import typer

from engines.errors import LecternError
from engines.files import NO_ROOM, cannot_write
from workbench.operations.batch import say

# A command's module is imported only when the command is run, since importing them all takes longer than most do.
# Each of these is the function NAME_command in its module.
COMMANDS = {
    "import": "importing",
    "documents": "corpus",
    "restore": "upkeep",
    "cache": "upkeep",
    "undo": "history",
    "redo": "history",
    "history": "history",
    "filters": "corpus",
    "speakers": "corpus",
    "encodings": "importing",
    "merge": "history",
    "unplaced": "history",
}
# Each of these has the commands of its modules' `app`. The first module describes the group.
GROUPS = {
    "keywords": ["keywords"],
    "tagset": ["tagset"],
    "wordpress": ["wordpress"],
    "concepts": ["concepts"],
    "contours": ["contours", "contour_tests", "genres"],
    "words": ["words"],
    "structure": ["structure"],
    "notes": ["notes"],
}


def application(wanted: str = "") -> typer.Typer:
    """With only the wanted command or group, or with all if there is none of that name."""
    app = typer.Typer(
        help="Keywords, concepts and complexity contours. With no command, or only a project, opens the window.",
        callback=lambda: None,  # or Typer would take a lone command for the whole program
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    names = [*COMMANDS, *GROUPS]
    for name in [wanted] if wanted in names else names:
        if name in COMMANDS:
            app.command(name)(getattr(import_module(f"workbench.cli.{COMMANDS[name]}"), f"{name}_command"))
        else:
            parts = [import_module(f"workbench.cli.{module}").app for module in GROUPS[name]]
            group = typer.Typer(help=parts[0].info.help)
            for part in parts:
                group.add_typer(part)
            app.add_typer(group, name=name)
    return app


def run(arguments: Sequence[str]) -> int:
    """The exit status. A failure is one line on standard error."""
    try:
        app = application(*arguments[:1])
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
