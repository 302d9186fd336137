"""Importing a library without a heavy one that it would load for a feature that Lectern doesn't use."""

import importlib
import sys


def import_without(name: str, unwanted: str) -> None:
    """Imports `name` as if `unwanted` were not installed. `unwanted` can still be imported afterwards."""
    if name in sys.modules or unwanted in sys.modules:
        return
    sys.modules[unwanted] = None  # type: ignore[assignment]
    try:
        importlib.import_module(name)
    finally:
        del sys.modules[unwanted]
