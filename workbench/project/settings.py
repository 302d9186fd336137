"""Named JSON values that belong to a project."""

import json
from collections.abc import Mapping
from typing import Any

from sqlite_utils import Database


def load(db: Database) -> dict[str, Any]:
    """A damaged value is left out, so that its default takes its place."""
    rows = db.execute("SELECT name, value FROM settings WHERE json_valid(value)")
    return {name: json.loads(value) for name, value in rows}


def store(db: Database, values: Mapping[str, Any]) -> None:
    db.table("settings").insert_all(
        ({"name": name, "value": json.dumps(value)} for name, value in values.items()), replace=True
    )
