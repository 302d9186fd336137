"""Opens the window or runs a command, and loads only the one or the other."""

import gc
import io
import signal
import sys
import traceback
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from engines.errors import LecternError
from engines.imports import import_without

INTERRUPTED = 130  # the status that a shell gives for Ctrl+C


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    # Loading makes many objects and no garbage, so collecting meanwhile only costs time.
    gc.disable()
    import_without("sqlite_utils", "pandas")  # it wants pandas only for a column type that Lectern never stores
    from workbench.operations.error_log import log_error, log_path

    try:
        start = _load(sys.argv[1:])
        gc.freeze()
        gc.enable()
        sys.exit(start())
    except LecternError as error:
        sys.exit(f"Error: {error}")
    except Exception as error:
        log_error(traceback.format_exc())
        kind = type(error).__name__
        sys.exit(f"Error: Something went wrong inside Lectern ({kind}). The details are in {log_path()}.")


def _load(arguments: Sequence[str]) -> Callable[[], int]:
    from workbench.project.file import SUFFIX

    if not arguments or (len(arguments) == 1 and (arguments[0].endswith(SUFFIX) or Path(arguments[0]).is_file())):
        from workbench.ui.application import run_window

        return partial(run_window, Path(arguments[0]) if arguments else None)
    from workbench.cli.app import run

    return partial(_interruptible, partial(run, arguments))


def _interruptible(command: Callable[[], int]) -> int:
    """While the command runs, Ctrl+C raises KeyboardInterrupt, so that it can keep what it has done."""
    if signal.getsignal(signal.SIGINT) != signal.SIG_DFL:
        return command()
    was_interrupted = False

    def interrupt(*_: object) -> None:
        nonlocal was_interrupted
        was_interrupted = True
        raise KeyboardInterrupt

    try:
        signal.signal(signal.SIGINT, interrupt)
        return command()
    except BaseException:
        # A library that is interrupted while it loads raises an error of its own.
        if was_interrupted:
            return INTERRUPTED
        raise
    finally:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
