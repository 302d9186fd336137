"""Against a server of the test's own, which stands for the makers' site, the hub and a proxy."""

import errno
import hashlib
import io
import os
import random
import shutil
import subprocess
import sys
import threading
import zipfile
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace

import huggingface_hub as hub
import pytest
from huggingface_hub import constants

from engines.errors import Cancelled, LecternError
from engines.progress import silent
from engines.text import downloads, model_store, models

WEIGHTS = random.Random(0).randbytes(300_000)
INSIDE = "fr_core_news_sm/fr_core_news_sm-3.8.0"


def wheel_of(version="3.8.0"):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as wheel:
        wheel.writestr("fr_core_news_sm/__init__.py", "raise SystemExit")
        wheel.writestr(f"{INSIDE}/meta.json", f'{{"version": "{version}"}}')
        wheel.writestr(f"{INSIDE}/parser/model", WEIGHTS)
    return content.getvalue()


WHEEL = wheel_of()
PIPELINE = models.spacy_pipeline("fr_core_news_sm", 1, "LGPL-LR", "", hashlib.sha256(WHEEL).hexdigest())
UNPINNED = models.spacy_pipeline("fr_core_news_sm", 1, "LGPL-LR", "")
ENCODER = replace(
    models.ENGLISH_ENCODER, megabytes=1, files=(models.PinnedFile(models.WEIGHTS, hashlib.sha256(WEIGHTS).hexdigest()),)
)
WHEEL_PATH = "/fr_core_news_sm-3.8.0/fr_core_news_sm-3.8.0-py3-none-any.whl"
WEIGHTS_PATH = f"/sentence-transformers/all-MiniLM-L6-v2/resolve/{ENCODER.revision}/model.safetensors"
both = pytest.mark.parametrize("model", [PIPELINE, ENCODER], ids=["pipeline", "encoder"])


class Site(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.answer()

    def do_GET(self):
        body = self.answer()
        self.wfile.write(body[: self.server.cuts.pop(0)] if self.server.cuts else body)

    def answer(self):
        site = self.server
        site.asked.append((self.path, self.headers["Range"]))
        content = site.files.get(self.path.removeprefix(site.url))
        start = int(self.headers.get("Range", "bytes=0-")[6:-1]) if site.resumes else 0
        status = site.status or (404 if content is None else 206 if start else 200)
        body = content[start:] if status < 300 else b""
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("ETag", '"tag"')
        self.send_header("X-Repo-Commit", ENCODER.revision)
        # As on the hub, which offers every large file through Xet as well.
        self.send_header("X-Xet-Hash", "0" * 64)
        self.send_header("X-Xet-Refresh-Route", f"{site.url}/xet")
        self.end_headers()
        return body

    def log_message(self, *arguments):
        pass


@pytest.fixture
def store(tmp_path, monkeypatch):
    monkeypatch.setenv(models.FOLDER_VARIABLE, str(tmp_path / "models"))
    return tmp_path / "models"


@pytest.fixture
def site(store, monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Site) as server:
        server.url = f"http://127.0.0.1:{server.server_port}"
        server.files = {WHEEL_PATH: WHEEL, WEIGHTS_PATH: WEIGHTS}
        server.asked, server.cuts, server.status, server.resumes = [], [], None, True
        server.handle_error = lambda *_: None  # a cancelled download hangs up
        for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
            monkeypatch.delenv(name)
        monkeypatch.delenv("HF_HUB_OFFLINE", raising=False)
        monkeypatch.setenv(downloads.MIRROR_VARIABLE, server.url)
        monkeypatch.setattr(downloads, "CONDA_PROGRAMS", ())
        monkeypatch.setattr("time.sleep", lambda seconds: None)
        template = constants.HUGGINGFACE_CO_URL_TEMPLATE.replace(constants.ENDPOINT, server.url)
        settings = {"ENDPOINT": server.url, "HUGGINGFACE_CO_URL_TEMPLATE": template, "DOWNLOAD_CHUNK_SIZE": 10_000}
        settings |= {"HF_HUB_OFFLINE": False, "HF_HUB_DISABLE_XET": False, "HF_HUB_ETAG_TIMEOUT": 10}
        for name, value in settings.items():
            monkeypatch.setattr(constants, name, value)
        serving = threading.Thread(target=server.serve_forever, args=[0.01])
        serving.start()
        hub.close_session()  # it remembers the proxy
        yield server
        hub.close_session()
        server.shutdown()
        serving.join()


def weights_in(folder):
    return (folder / "parser" / "model" if folder.name == PIPELINE.name else folder / models.WEIGHTS).read_bytes()


def fails(model, store, message):
    with pytest.raises(LecternError, match=message):
        downloads.fetch(model, silent)
    assert list(store.glob("*")) == []


@pytest.mark.parametrize(
    ("model", "path", "kept"),
    [
        (PIPELINE, WHEEL_PATH, {"meta.json", "parser"}),
        (UNPINNED, WHEEL_PATH, {"meta.json", "parser"}),
        (ENCODER, WEIGHTS_PATH, {models.WEIGHTS, models.REVISION_FILE}),
    ],
    ids=["pipeline", "pipeline with no checksum", "encoder"],
)
def test_the_pinned_revision_arrives_without_its_code_and_only_once(site, store, model, path, kept):
    folder = downloads.fetch(model, silent)
    assert list(store.iterdir()) == [folder] and {file.name for file in folder.iterdir()} == kept
    assert weights_in(folder) == WEIGHTS and models.cache_name(folder) == f"{model.name}@{model.revision}"
    assert {asked for asked, _ in site.asked} == {path}
    site.asked.clear()
    assert downloads.fetch(model, silent) == folder and not site.asked


def test_a_pipeline_for_an_earlier_spacy_is_replaced(site, write):
    write("models/fr_core_news_sm/meta.json", '{"version": "3.7.1"}')
    assert models.revision_of(downloads.fetch(PIPELINE, silent)) == "3.8.0"


@both
@pytest.mark.parametrize("resumes", [True, False])
def test_a_cut_connection_is_taken_up_again_and_progress_stays_within_the_whole(site, model, resumes):
    site.cuts, site.resumes, reports = [100_000, 150_000], resumes, []
    folder = downloads.fetch(model, lambda stage, done, total: reports.append((done, total)))
    assert weights_in(folder) == WEIGHTS and (site.asked[-2][1], site.cuts) == ("bytes=100000-", [])
    assert all(0 <= done <= total for done, total in reports) and len(WEIGHTS) <= reports[-1][0] <= len(WHEEL)


@both
def test_a_connection_that_is_always_cut_is_given_up(site, store, model):
    site.cuts = [50_000] + [0] * 20
    fails(model, store, "The connection kept breaking off")


@pytest.mark.parametrize("model", [PIPELINE, UNPINNED, ENCODER], ids=["pipeline", "no checksum", "encoder"])
@pytest.mark.parametrize("spoil", [lambda b: b[:9_000] + b"?" + b[9_001:], lambda b: b"<html>Sign in to the Wi-Fi"])
def test_a_wrong_checksum_is_refused(site, store, model, spoil):
    site.files = {path: spoil(content) for path, content in site.files.items()}
    fails(model, store, "not the file that its makers published")


@pytest.mark.parametrize("model", [PIPELINE, UNPINNED], ids=["pipeline", "no checksum"])
def test_a_sound_wheel_of_another_version_is_refused(site, store, model):
    site.files[WHEEL_PATH] = wheel_of("3.7.0")
    fails(model, store, "not the file that its makers published")


@both
def test_a_disk_with_no_room_is_noticed_before_anything_is_asked_for(site, store, model, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=500_000))
    fails(model, store, r"There is no room for .*, 1 MB\)")
    assert not site.asked


@both
def test_a_disk_that_fills_up_meanwhile_is_not_taken_for_the_network(site, store, model, monkeypatch):
    class Cramped(io.FileIO):
        def write(self, content):
            if self.tell() + len(content) > 50_000:
                raise OSError(errno.ENOSPC, "No space left on device")
            return super().write(content)

    def cramped(path, mode="r", *arguments, real=Path.open, **options):
        return Cramped(path, mode) if mode == "wb" else real(path, mode, *arguments, **options)

    monkeypatch.setattr(Path, "open", cramped)
    fails(model, store, "There is no room")


@both
def test_the_proxy_of_the_environment_is_used(site, model, monkeypatch):
    monkeypatch.setenv("HTTP_PROXY", site.url)
    assert weights_in(downloads.fetch(model, silent)) == WEIGHTS
    assert all(asked.startswith("http://") for asked, _ in site.asked)  # only a proxy is told the whole address


@both
@pytest.mark.parametrize(("status", "message"), [(407, "proxy refused"), (404, "error 404"), (503, "error 503")])
def test_a_refusal_is_named(site, store, model, status, message):
    site.status = status
    fails(model, store, message)


@both
def test_with_no_connection_the_other_way_is_named(site, store, model):
    site.shutdown()
    site.server_close()
    fails(model, store, "Connect to the internet and try again, or take a copy from a folder")


@both
def test_downloads_can_be_switched_off(site, store, model, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    fails(model, store, "HF_HUB_OFFLINE")
    assert not site.asked


@both
def test_a_cancelled_download_leaves_nothing(site, store, model):
    def cancel_once_bytes_arrive(stage, done, total):
        assert "1 MB" in stage
        if done:
            raise Cancelled

    with pytest.raises(Cancelled):
        downloads.fetch(model, cancel_once_bytes_arrive)
    assert list(store.iterdir()) == []


def test_what_a_killed_download_left_is_removed_and_a_running_ones_is_not(store, write):
    with subprocess.Popen([sys.executable, "-c", ""]) as ended:
        pass
    owners = [ended.pid, "tmp", os.getpid()]
    del ended  # on Windows, a process lasts as long as a handle to it
    for owner in owners:
        write(f"models/.partial-{owner}-x/model.safetensors", "half")
    model_store.remove_leftovers()
    assert [folder.name for folder in store.iterdir()] == [f".partial-{os.getpid()}-x"]


def test_conda_forge_stands_in_with_the_same_version(site, write, monkeypatch):
    conda = f"""import pathlib, sys
assert sys.argv[-1] == "spacy-model-fr_core_news_sm=3.8.0"
folder = pathlib.Path(sys.argv[sys.argv.index("-p") + 1], "site-packages/{INSIDE}")
folder.mkdir(parents=True)
(folder / "config.cfg").write_text("from conda")
"""
    site.status = 503
    monkeypatch.chdir(write("create", conda).parent)  # so that “python create …” runs it
    monkeypatch.setattr(downloads, "CONDA_PROGRAMS", [sys.executable])
    assert (downloads.fetch(PIPELINE, silent) / "config.cfg").read_text() == "from conda"
