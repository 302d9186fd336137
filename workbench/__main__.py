"""Where `lectern` starts. Every engine process imports this module again, so it imports nothing of the application."""

import importlib
import multiprocessing
import sys


def main() -> None:
    multiprocessing.freeze_support()
    _import_without_pandas("sqlite_utils")
    from workbench.cli import app

    app.main()


def _import_without_pandas(name: str) -> None:
    """sqlite-utils imports pandas only to learn a column type that Lectern never stores: a third of a launch."""
    sys.modules["pandas"] = None  # type: ignore[assignment]
    importlib.import_module(name)
    del sys.modules["pandas"]


if __name__ == "__main__":
    main()
