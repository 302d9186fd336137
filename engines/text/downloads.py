"""Fetching a model from its makers, in the revision that Lectern was tested with."""

import errno
import os
import shutil
import ssl
import subprocess
import time
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from http import HTTPStatus
from pathlib import Path
from typing import Any, BinaryIO

from engines.errors import LecternError
from engines.progress import Progress
from engines.text.model_store import put_in_place, scratch_folder, sha256_of
from engines.text.models import REVISION_FILE, Model, PinnedFile, locate, models_folder, suits_spacy

PIPELINE_RELEASES = "https://github.com/explosion/spacy-models/releases/download"
MIRROR_VARIABLE = "LECTERN_PIPELINE_MIRROR"
CONDA_PROGRAMS = ("micromamba", "mamba", "conda")
SILENCE_SECONDS = 20
# Of a download that keeps breaking off and gets no further.
ATTEMPTS = 3
PAUSE_SECONDS = 1
DAMAGED = "What arrived is not the file that its makers published. Try again, if you can on another network"

Report = Callable[[float, float], None]


class NotFetched(Exception):
    """The message is the cause and the remedy."""


def fetch(model: Model, progress: Progress) -> Path:
    """Download the model unless it is there. A failed or cancelled download leaves nothing behind."""
    if folder := locate(model):
        return folder

    def report(done: float, total: float) -> None:
        progress(f"Downloading {model}", min(done, total), total)

    report(0, 0)
    try:
        if os.environ.get("HF_HUB_OFFLINE", "").upper() in ("1", "ON", "YES", "TRUE"):
            raise NotFetched("HF_HUB_OFFLINE keeps Lectern off the internet. Unset it")
        with scratch_folder(model) as scratch:
            if shutil.disk_usage(scratch).free < _room_needed(model):
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
            fetched = (_pipeline if model.is_pipeline else _encoder)(model, scratch, report)
            # Another process may have been quicker, and be reading its copy.
            return locate(model) or put_in_place(model, fetched)
    except NotFetched as reason:
        raise LecternError(
            f"Lectern needs {model} and could not download it. {reason}, or take a copy from a folder, under "
            f"Settings → Models. Its place is {models_folder() / model.name}."
        ) from reason


def _room_needed(model: Model) -> int:
    """In bytes. A pipeline lies there twice for a moment, packed and unpacked."""
    return model.megabytes * 10**6 * (2 if model.is_pipeline else 1)


def _encoder(model: Model, scratch: Path, report: Report) -> Path:
    import huggingface_hub as hub
    from huggingface_hub import constants
    from tqdm import tqdm

    hub.logging.set_verbosity_error()
    # Xet transfers run in threads of their own: they can't be cancelled, and keep a second copy in the hub's cache.
    constants.HF_HUB_DISABLE_XET = True
    constants.HF_HUB_DISABLE_TELEMETRY = True
    done = 0

    class Reporter(tqdm):  # type: ignore[type-arg]
        def __init__(self, *args: Any, **options: Any) -> None:
            super().__init__(disable=True)

        def update(self, n: float | None = 1) -> None:
            nonlocal done
            done += int(n or 0)
            report(done, model.megabytes * 1e6)

    folder = scratch / "new"
    for file in model.files:
        with _explained():
            hub.hf_hub_download(
                f"{model.publisher}/{model.name}",
                file.name,
                revision=model.revision,
                local_dir=folder,
                token=False,
                tqdm_class=Reporter,
            )
        _check(file, folder)
    shutil.rmtree(folder / ".cache", ignore_errors=True)
    (folder / REVISION_FILE).write_text(model.revision, "utf-8")
    return folder


def _pipeline(model: Model, scratch: Path, report: Report) -> Path:
    try:
        return _from_release(model, scratch, report)
    except NotFetched:
        if folder := _from_conda(model, scratch / "conda", report):
            return folder
        raise


def _from_release(model: Model, scratch: Path, report: Report) -> Path:
    """Only the wheel's data is unpacked, so none of its code can run."""
    (wheel,) = model.files
    release = f"{model.name}-{model.revision}"
    site = os.environ.get(MIRROR_VARIABLE, "").rstrip("/") or PIPELINE_RELEASES
    with (scratch / wheel.name).open("wb") as stream, _explained():
        _download(f"{site}/{release}/{wheel.name}", stream, report)
    _check(wheel, scratch)
    inside = f"{model.name}/{release}/"
    try:
        with zipfile.ZipFile(scratch / wheel.name) as archive:
            archive.extractall(scratch, [name for name in archive.namelist() if name.startswith(inside)])
    except (zipfile.BadZipFile, zlib.error, EOFError) as error:
        raise NotFetched(DAMAGED) from error
    if not suits_spacy(scratch / inside):
        raise NotFetched(DAMAGED)
    return scratch / inside


def _download(url: str, stream: BinaryIO, report: Report) -> None:
    """A cut connection is taken up where it broke off."""
    import httpx2

    failures = furthest = 0
    while True:
        headers = {"Range": f"bytes={stream.tell()}-"} if stream.tell() else {}
        try:
            with httpx2.stream("GET", url, headers=headers, follow_redirects=True, timeout=SILENCE_SECONDS) as reply:
                reply.raise_for_status()
                if reply.status_code != HTTPStatus.PARTIAL_CONTENT:
                    stream.seek(0)
                    stream.truncate()
                length = int(reply.headers.get("Content-Length", 0))
                total = stream.tell() + length if length else 0
                for chunk in reply.iter_bytes():
                    stream.write(chunk)
                    report(stream.tell(), total)
            return
        except (httpx2.ReadError, httpx2.ReadTimeout, httpx2.RemoteProtocolError):
            failures = 1 if stream.tell() > furthest else failures + 1
            furthest = max(furthest, stream.tell())
            if failures == ATTEMPTS:
                raise
            time.sleep(PAUSE_SECONDS)


def _from_conda(model: Model, prefix: Path, report: Report) -> Path | None:
    program = next(filter(None, map(shutil.which, CONDA_PROGRAMS)), None)
    if not program:
        return None
    command = [program, "create", "-y", "-p", str(prefix), "--no-deps", "--override-channels", "-c", "conda-forge"]
    package, quiet = f"spacy-model-{model.name}={model.revision}", subprocess.DEVNULL
    with subprocess.Popen([*command, package], stdin=quiet, stdout=quiet, stderr=quiet) as conda:
        try:
            while conda.poll() is None:
                report(0, 0)
                with suppress(subprocess.TimeoutExpired):
                    conda.wait(0.2)
        finally:
            conda.kill()
    found = None if conda.returncode else next(prefix.rglob(f"{model.name}-{model.revision}/config.cfg"), None)
    return found.parent if found else None


def _check(file: PinnedFile, folder: Path) -> None:
    if file.sha256 and sha256_of(folder / file.name) != file.sha256:
        raise NotFetched(DAMAGED)


@contextmanager
def _explained() -> Iterator[None]:
    """Turns the network's errors into NotFetched. Those of the disk pass."""
    import httpx2

    try:
        yield
    except ImportError as error:  # httpx2 speaks SOCKS only with a further library
        raise NotFetched("Lectern can't use this computer's SOCKS proxy. Set HTTPS_PROXY to an HTTP proxy") from error
    except (httpx2.HTTPError, OSError) as error:
        if isinstance(error, OSError) and error.errno:
            raise
        raise NotFetched(_reason(error)) from error


def _reason(error: BaseException) -> str:
    """The hub's client wraps the error that it met, so the whole chain is read."""
    import httpx2

    chain = [error]
    while cause := chain[-1].__cause__ or chain[-1].__context__:
        chain.append(cause)
    statuses = [each.response.status_code for each in chain if isinstance(each, httpx2.HTTPStatusError)]

    def met(*kinds: type[BaseException]) -> bool:
        return any(isinstance(each, kinds) for each in chain)

    if met(httpx2.ProxyError) or HTTPStatus.PROXY_AUTHENTICATION_REQUIRED in statuses:
        return "This network's proxy refused. Set HTTPS_PROXY to http://NAME:PASSWORD@PROXY:PORT and try again"
    if met(ssl.SSLCertVerificationError):
        return "This computer doesn't trust the site's certificate. Check its clock, or try on another network"
    if statuses:
        return f"The site answered with error {statuses[0]}. Try again later"
    if met(httpx2.ReadError, httpx2.ReadTimeout, httpx2.RemoteProtocolError):
        return "The connection kept breaking off. Try again"
    return "Connect to the internet and try again"
