"""The file in which unexpected errors are kept, for a report."""

import os
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from platform import platform

import platformdirs

from workbench.project.clock import now

FOLDER_VARIABLE = "LECTERN_LOGS"
LARGEST_BYTES = 1_000_000


def log_path() -> Path:
    return Path(os.environ.get(FOLDER_VARIABLE) or platformdirs.user_log_path("Lectern", appauthor=False), "errors.log")


def log_error(trace: str) -> str:
    """Returns the entry. A log that can't be written must not hide the error itself."""
    entry, path = f"{now()} Lectern {version('lectern-workbench')} on {platform()}\n{trace}\n", log_path()
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and path.stat().st_size > LARGEST_BYTES:
            path.replace(path.with_suffix(".old.log"))
        with path.open("a", encoding="utf-8", errors="backslashreplace") as log:
            log.write(entry)
    return entry
