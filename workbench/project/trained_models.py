"""Models that the user trained: a record in the project, and weights in a folder beside the cache."""

import json
import shutil
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from engines.cache import digest
from workbench.project import changes
from workbench.project.clock import now
from workbench.project.file import Project


@dataclass(frozen=True)
class TrainedModel:
    kind: str
    name: str
    folder: Path
    details: Mapping[str, Any]
    at: str

    @property
    def is_missing(self) -> bool:
        """As when the project file was copied alone."""
        return not self.folder.is_dir()


def folder_for(project: Project, *identity: object) -> Path:
    """Where to train. The same identity gives the same folder, so that stopped training finds its checkpoint."""
    return _folder(project, digest(*identity))


def listed(project: Project, kind: str | None = None) -> list[TrainedModel]:
    """Oldest first."""
    with project.reading() as db:
        rows = db.execute("SELECT kind, name, folder, details, at FROM trained_models ORDER BY rowid").fetchall()
    return [
        TrainedModel(its_kind, name, _folder(project, folder), json.loads(details), at)
        for its_kind, name, folder, details, at in rows
        if kind in (None, its_kind)
    ]


def find(project: Project, kind: str, name: str) -> TrainedModel | None:
    return next((model for model in listed(project, kind) if model.name == name), None)


def store(project: Project, kind: str, name: str, folder: Path, details: Mapping[str, Any]) -> TrainedModel:
    """Put finished weights, in a folder from `folder_for`, to use. Only then do the earlier ones of that name go."""
    earlier, at = find(project, kind, name), now()
    with project.writing() as db:
        row = [kind, name, folder.name, json.dumps(details), at]
        db.execute("REPLACE INTO trained_models VALUES (?, ?, ?, ?, ?)", row)
        changes.note(db, [(changes.MODELS, "")])
    _discard_weights(project, earlier)
    return TrainedModel(kind, name, folder, details, at)


def remove(project: Project, kind: str, name: str) -> None:
    earlier = find(project, kind, name)
    with project.writing() as db:
        db.execute("DELETE FROM trained_models WHERE kind = ? AND name = ?", [kind, name])
        changes.note(db, [(changes.MODELS, "")])
    _discard_weights(project, earlier)


def _discard_weights(project: Project, model: TrainedModel | None) -> None:
    if model and all(other.folder != model.folder for other in listed(project)):
        shutil.rmtree(model.folder, ignore_errors=True)


def _folder(project: Project, name: str) -> Path:
    # A colleague's project is not trusted to name a folder elsewhere.
    return project.weights_folder / ("".join(filter(str.isalnum, name)) or "unnamed")
