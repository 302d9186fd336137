"""A user's settings that the window, the commands and scripts all obey. They are kept in one JSON file."""

import getpass
import json
import os
from pathlib import Path
from typing import Any

import platformdirs

from engines.errors import LecternError
from engines.files import cannot_write, replacing

FOLDER_VARIABLE = "LECTERN_CONFIG"
PROJECTS_VARIABLE = "LECTERN_PROJECTS"
DEFAULT_CACHE_MEGABYTES = 5_000
LEAST_CACHE_MEGABYTES = 100


def settings_path() -> Path:
    folder = os.environ.get(FOLDER_VARIABLE) or platformdirs.user_config_path("Lectern", appauthor=False)
    return Path(folder, "settings.json")


def projects_folder() -> Path:
    """For projects that the user has not placed. Not in Documents, which many computers copy to a server unasked."""
    return Path(os.environ.get(PROJECTS_VARIABLE) or Path.home() / "Lectern")


def user_name() -> str:
    """The name that decisions are recorded under: the setting, or else the account's name."""
    name = _load().get("name")
    if isinstance(name, str) and name.strip():
        return " ".join(name.split())
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # an account with no name
        return "unknown"


def set_user_name(name: str) -> None:
    """An empty name goes back to the account's."""
    _store("name", " ".join(name.split()))


def cache_megabytes() -> int:
    """The size that each project's cache is kept within."""
    megabytes = _load().get("cache_megabytes")
    if isinstance(megabytes, int):
        return max(megabytes, LEAST_CACHE_MEGABYTES)
    return DEFAULT_CACHE_MEGABYTES


def set_cache_megabytes(megabytes: int) -> None:
    if megabytes < LEAST_CACHE_MEGABYTES:
        raise LecternError(f"The cache needs at least {LEAST_CACHE_MEGABYTES} MB. Choose a higher limit.")
    _store("cache_megabytes", megabytes)


def text_size() -> int:
    """Of the reader's type, in percent of the usual."""
    percent = _load().get("text_size")
    return percent if isinstance(percent, int) else 100


def set_text_size(percent: int) -> None:
    _store("text_size", percent)


def _load() -> dict[str, Any]:
    """A missing or damaged file gives the defaults, as no work should stop for it."""
    try:
        stored = json.loads(settings_path().read_bytes())
    except (OSError, ValueError):
        return {}
    return stored if isinstance(stored, dict) else {}


def _store(name: str, value: object) -> None:
    path = settings_path()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as partial:
            partial.write_text(json.dumps(_load() | {name: value}, indent=2) + "\n", encoding="utf-8")
    except OSError as error:
        raise cannot_write(path, error) from error
