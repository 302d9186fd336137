"""Places to work in, for a project whose own folder can't be written."""

import os
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import platformdirs

from engines.files import can_write, cannot_write, nearest_existing

CACHE_VARIABLE = "LECTERN_CACHE"


def shared_cache_folder() -> Path:
    """Entries are named by their content, so all read-only projects share one folder, and one size limit."""
    default = platformdirs.user_cache_path("Lectern", appauthor=False) / "analyses"
    folder = Path(os.environ.get(CACHE_VARIABLE) or default)
    return folder if can_write(nearest_existing(folder)) else Path(_cache_for_this_run().name)


def temporary_folder() -> "TemporaryDirectory[str]":
    try:
        return TemporaryDirectory(prefix="lectern-", ignore_cleanup_errors=True)
    except OSError as error:
        raise cannot_write("to the folder for temporary files", error) from error


_cache_for_this_run = cache(temporary_folder)
