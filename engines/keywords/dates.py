"""When an article appeared."""

from collections.abc import Mapping
from datetime import date
from typing import Any


def date_of(metadata: Mapping[str, Any]) -> date | None:
    """A year or a month alone stands for its first day."""
    written = str(metadata.get("date") or metadata.get("year") or "")[:10]
    try:
        return date.fromisoformat(written + "0000-01-01"[len(written) :])
    except ValueError:
        return None
