"""Named JSON values that belong to a project."""

import json
from collections.abc import Mapping
from typing import Any

from sqlite_utils import Database


def load(db: Database) -> dict[str, Any]:
    return {row["name"]: json.loads(row["value"]) for row in db["settings"].rows}


def store(db: Database, values: Mapping[str, Any]) -> None:
    db.table("settings").insert_all(
        ({"name": name, "value": json.dumps(value)} for name, value in values.items()), replace=True
    )
