"""Taking a trained keyword model to another project, as one zip file of arrays and JSON."""

import json
import shutil
import uuid
import zipfile
import zlib
from pathlib import Path
from typing import Any

from engines.errors import LecternError
from engines.files import cannot_write, replacing
from workbench.operations.keywords.models import KIND, usable_models
from workbench.operations.keywords.training import TRAINABLE
from workbench.project import trained_models
from workbench.project.file import Project
from workbench.project.trained_models import TrainedModel

SUFFIX = ".lectern-model"
MANIFEST = "lectern-model.json"
FORMAT = 1
UNREADABLE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, KeyError, TypeError, ValueError)


def export_model(project: Project, method: str, path: Path) -> None:
    stored = usable_models(project).get(method)
    if stored is None:
        raise LecternError(f"This project has no trained {method} to export. Train it first.")
    if path.resolve() == project.path.resolve():
        raise LecternError(f"{path} is the project itself. Choose another name, such as {path.stem}{SUFFIX}.")
    manifest = {"format": FORMAT, "method": method, **_travelling(stored.details)}
    try:
        with (
            replacing(path) as partial,
            zipfile.ZipFile(partial, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        ):
            archive.writestr(MANIFEST, json.dumps(manifest))
            for file in sorted(stored.folder.glob("[!.]*")):
                archive.write(file, file.name)
    except OSError as error:
        raise cannot_write(path, error) from error


def import_model(project: Project, path: Path) -> TrainedModel:
    """Replaces the project's own model of that method. An imported model is never refitted unasked."""
    folder = trained_models.folder_for(project, KIND, uuid.uuid4().hex)
    try:
        method, details = _unpack(path, folder)
        return trained_models.store(project, KIND, method, folder, details | {"imported": path.name})
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        raise


def _unpack(path: Path, folder: Path) -> tuple[str, dict[str, Any]]:
    no_model = LecternError(f"{path} is damaged, or no model that this Lectern can read. Export the model again.")
    try:
        with zipfile.ZipFile(path) as archive:
            manifest = json.loads(archive.read(MANIFEST))
            if manifest["format"] > FORMAT:
                raise LecternError(f"{path} was exported by a newer Lectern. Update Lectern to use it.")
            method, details = manifest["method"], _travelling(manifest)
            if details["preset"] not in TRAINABLE[method].presets:
                raise no_model
            folder.mkdir(parents=True)
            if sum(entry.file_size for entry in archive.infolist()) > shutil.disk_usage(folder).free:
                raise LecternError(f"There is no room on the disk for {path}. Free some space and try again.")
            archive.extractall(folder, [name for name in archive.namelist() if name != MANIFEST])
    except OSError as error:
        if error.filename == str(path):
            raise LecternError(f"Can't read {path}: {error.strerror}. Check its name.") from error
        raise cannot_write(f"to {folder.parent}", error) from error
    except UNREADABLE as error:
        raise no_model from error
    try:
        TRAINABLE[method].read(folder)
    except LecternError as error:
        raise no_model from error
    return method, details


def _travelling(details: Any) -> dict[str, Any]:
    """The details of a model that stay true in another project."""
    kept = {"documents": int(details["documents"]), "preset": str(details["preset"]), "seed": int(details["seed"])}
    return kept | {"parsed": [str(language) for language in details.get("parsed", ())]}
