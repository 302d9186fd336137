"""The user's folder of models: what is in it, taking a model from elsewhere, and removing one."""

import errno
import hashlib
import json
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum
from pathlib import Path

from engines.errors import LecternError
from engines.progress import Progress
from engines.text.models import (
    PIPELINE_VERSION,
    REVISION_FILE,
    WEIGHTS,
    Model,
    PinnedFile,
    built_in,
    locate,
    models_folder,
    revision_of,
    suits_spacy,
)
from engines.text.pipelines import load_whole

ENCODER_FILES = ("config.json", WEIGHTS, "tokenizer.json")
# People pick the model's folder or one a little above it: an unpacked package, or the hub's `snapshots/<commit>`.
DEPTHS = ("", "*/", "*/*/")
SCRATCH = ".partial"


class State(Enum):
    ABSENT = "Not downloaded"
    STORED = "Ready"
    BUILT_IN = "Built in"


def state_of(model: Model) -> State:
    return State.BUILT_IN if built_in(model) else State.STORED if locate(model) else State.ABSENT


@contextmanager
def scratch_folder(model: Model) -> Iterator[Path]:
    """Beside the models, so that one rename puts a model in place or takes it away whole."""
    try:
        models_folder().mkdir(parents=True, exist_ok=True)
        remove_leftovers()
        prefix = f"{SCRATCH}-{os.getpid()}-"
        with tempfile.TemporaryDirectory(prefix=prefix, dir=models_folder(), ignore_cleanup_errors=True) as scratch:
            yield Path(scratch)
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            message = f"There is no room for {model} in {models_folder()}. Free some space, and try again."
        else:
            message = f"Can't change {model} in {models_folder()}: {error.strerror or error}."
        raise LecternError(message) from error


def remove_leftovers() -> None:
    """The scratch folders of processes that were killed before they could tidy up."""
    import psutil

    for scratch in models_folder().glob(f"{SCRATCH}-*"):
        owner = scratch.name.split("-")[1]
        if not (owner.isdecimal() and psutil.pid_exists(int(owner))):
            shutil.rmtree(scratch, ignore_errors=True)


def put_in_place(model: Model, whole: Path) -> Path:
    """Move a model from a scratch folder to its place, in exchange for any earlier copy."""
    remove(model)
    return whole.rename(models_folder() / model.name)


def sha256_of(file: Path) -> str:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def take(model: Model, folder: Path, progress: Progress) -> None:
    """Copy the model from a folder. An earlier copy is replaced only by one that is whole."""
    source = _find(model, folder)
    if model.is_pipeline and not suits_spacy(source):
        raise LecternError(
            f"The copy of {model} in {source} is version {revision_of(source)}, which was made for another spaCy. "
            f"Get version {PIPELINE_VERSION}."
        )
    files = [file for file in source.rglob("*") if file.is_file()] if model.is_pipeline else _encoder_files(source)
    with scratch_folder(model) as scratch:
        copy = scratch / "new"
        for done, file in enumerate(files):
            progress(f"Copying {model}", done, len(files))
            target = copy / file.relative_to(source)
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, target)
        progress(f"Checking {model}", 0, 0)
        try:
            _load(model, copy)
        except Exception as error:  # each library and each kind of damage raises its own
            raise LecternError(f"The copy of {model} in {source} is damaged or incomplete. Copy it again.") from error
        if not model.is_pipeline:
            checksum = sha256_of(copy / WEIGHTS)
            is_pinned = PinnedFile(WEIGHTS, checksum) in model.files
            (copy / REVISION_FILE).write_text(model.revision if is_pinned else checksum, "utf-8")
        put_in_place(model, copy)


def remove(model: Model) -> None:
    if (folder := models_folder() / model.name).exists():
        with scratch_folder(model) as scratch:
            folder.rename(scratch / "old")


def _find(model: Model, folder: Path) -> Path:
    description = "meta.json" if model.is_pipeline else "config.json"
    for depth in DEPTHS:
        for file in sorted(folder.glob(depth + description)):
            if _describes(file, model):
                return file.parent
    wanted = "config.cfg and meta.json" if model.is_pipeline else ", ".join(ENCODER_FILES)
    raise LecternError(f"{folder} does not hold {model}. Choose the folder that has that model's {wanted}.")


def _describes(file: Path, model: Model) -> bool:
    try:
        said = json.loads(file.read_bytes())
        if model.is_pipeline:  # a package has a second meta.json, a level above the pipeline
            return f"{said['lang']}_{said['name']}" == model.name and file.with_name("config.cfg").is_file()
        return (said["num_hidden_layers"], said["vocab_size"]) == model.shape
    except (OSError, ValueError, LookupError, TypeError):
        return False


def _encoder_files(source: Path) -> list[Path]:
    if lacking := [name for name in ENCODER_FILES if not (source / name).is_file()]:
        raise LecternError(f"The model in {source} lacks {' and '.join(lacking)}. Copy the whole model, and try again.")
    return [source / name for name in ENCODER_FILES]


def _load(model: Model, folder: Path) -> None:
    if model.is_pipeline:
        load_whole(folder)
    else:
        from safetensors import safe_open
        from tokenizers import Tokenizer

        Tokenizer.from_buffer((folder / "tokenizer.json").read_bytes())
        with safe_open(folder / WEIGHTS, "numpy") as weights:
            weights.keys()
