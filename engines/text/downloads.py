"""Fetching a model: the only code in Lectern that uses the network."""

import os
import shutil
import subprocess
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from engines.errors import LecternError
from engines.progress import Progress
from engines.text.model_store import ENCODER_FILES, scratch_folder
from engines.text.models import Model, locate, models_folder

HUB_FILES = (*ENCODER_FILES, "tokenizer_config.json")  # with which other programs can load the folder too
CONDA_PROGRAMS = ("micromamba", "mamba", "conda")

Report = Callable[[float, float], None]


def fetch(model: Model, progress: Progress) -> Path:
    """Download the model unless it is there. A failed or cancelled download leaves nothing behind."""
    if folder := locate(model):
        return folder

    def report(done: float, total: float) -> None:
        progress(f"Downloading {model}", done, total)

    report(0, 0)
    target = models_folder() / model.name
    with scratch_folder(model) as scratch:
        fetched = _from_hub(model, scratch / "hub", report) or _from_conda(model, scratch / "conda", report)
        if fetched and not target.exists():
            fetched.rename(target)
    if not target.exists():
        raise LecternError(
            f"Lectern needs {model} and could not download it. Connect to the internet and try again, "
            f"or take a copy from a folder, under Edit → Models and device. Its place is {target}."
        )
    return target


def _from_hub(model: Model, folder: Path, report: Report) -> Path | None:
    import httpx2
    import huggingface_hub as hub
    from tqdm import tqdm

    hub.logging.set_verbosity_error()
    done = total = 0

    class Reporter(tqdm):  # type: ignore[type-arg]
        def __init__(self, *args: Any, **options: Any) -> None:
            super().__init__(disable=True)

        def update(self, n: float | None = 1) -> None:
            nonlocal done
            done += int(n or 0)
            report(done, total)

    try:
        sizes = {
            entry.path: entry.size
            for entry in hub.HfApi(token=False).list_repo_tree(model.repository, recursive=True)
            if isinstance(entry, hub.RepoFile)
            and (not entry.path.endswith(".whl") if model.is_pipeline else entry.path in HUB_FILES)
        }
        total = sum(sizes.values())
        for name in sizes:
            hub.hf_hub_download(model.repository, name, local_dir=folder, token=False, tqdm_class=Reporter)
    except (httpx2.HTTPError, ConnectionError, hub.errors.LocalEntryNotFoundError):
        return None
    return folder


def _from_conda(model: Model, prefix: Path, report: Report) -> Path | None:
    program = next(filter(None, map(shutil.which, CONDA_PROGRAMS)), None)
    if not (model.is_pipeline and program) or os.environ.get("HF_HUB_OFFLINE") == "1":
        return None
    command = [program, "create", "-y", "-p", str(prefix), "--no-deps", "--override-channels", "-c", "conda-forge"]
    quiet = subprocess.DEVNULL
    with subprocess.Popen([*command, f"spacy-model-{model.name}"], stdin=quiet, stdout=quiet, stderr=quiet) as conda:
        try:
            while conda.poll() is None:
                report(0, 0)
                with suppress(subprocess.TimeoutExpired):
                    conda.wait(0.2)
        finally:
            conda.kill()
    found = None if conda.returncode else next(prefix.rglob(f"{model.name}-*/config.cfg"), None)
    return found.parent if found else None
