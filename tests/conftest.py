import ctypes
import json
import os
import shutil
import sys
from pathlib import Path

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
# Whichever pipelines this computer has, the tests see and fetch only these.
os.environ["LECTERN_PIPELINES"] = "en,de"
os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")  # or, on a busy machine, the networks' tests crawl

import pytest
from hypothesis import settings

from engines.cache import Cache
from engines.progress import silent
from engines.readers.formats import read_documents
from engines.readers.source import Options, Source
from engines.text import downloads, models
from tests.sample_texts import SAMPLE_FOLDER
from workbench.operations.library.importing import import_paths
from workbench.operations.work import Work
from workbench.project.file import Project

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def pipeline():
    return downloads.fetch(models.PIPELINES["en"], silent)


@pytest.fixture(scope="session")
def encoder():
    return downloads.fetch(models.ENGLISH_ENCODER, silent)


@pytest.fixture(autouse=True)
def error_log(monkeypatch, tmp_path):
    monkeypatch.setenv("LECTERN_LOGS", str(tmp_path / "logs"))
    return tmp_path / "logs" / "errors.log"


@pytest.fixture(autouse=True)
def own_user_settings(monkeypatch, tmp_path_factory):
    """No test reads or changes the settings of whoever runs it."""
    monkeypatch.setenv("LECTERN_CONFIG", str(tmp_path_factory.mktemp("config")))
    monkeypatch.setenv("LECTERN_PROJECTS", str(tmp_path_factory.mktemp("projects")))
    monkeypatch.setenv("LECTERN_CACHE", str(tmp_path_factory.getbasetemp() / "analyses"))


@pytest.fixture
def file_modes_apply(tmp_path):
    """Root may write anywhere. For the test, it gives up that right, in this thread and those that it starts."""
    if os.name != "posix" or (os.geteuid() == 0 and sys.platform != "linux"):
        pytest.skip("needs file modes")
    if os.geteuid():
        yield
    else:
        libc, header, rights = ctypes.CDLL(None), (ctypes.c_uint32 * 2)(0x20080522, 0), (ctypes.c_uint32 * 6)()
        assert libc.capget(header, rights) == 0
        effective = rights[0]
        rights[0] &= ~(1 << 1)  # CAP_DAC_OVERRIDE
        assert libc.capset(header, rights) == 0
        yield
        rights[0] = effective
        libc.capset(header, rights)
    for folder in (tmp_path, *(path for path in tmp_path.rglob("*") if path.is_dir())):
        folder.chmod(0o700)


@pytest.fixture
def release_1(tmp_path):
    """The path of a copy of the project that release 1 stored, with its models, in a folder of its own."""
    formats, folder = Path(__file__).parent / "workbench/project/formats", tmp_path / "release-1"
    shutil.copytree(formats / "version-1.lectern-data", folder / "version-1.lectern-data")
    return Path(shutil.copyfile(formats / "version-1.lectern", folder / "version-1.lectern"))


@pytest.fixture
def make_read_only(file_modes_apply):
    """Of a file, or of a folder and all that is in it."""

    def change_modes(place):
        for path in (place, *place.rglob("*")):
            path.chmod(0o555 if path.is_dir() else 0o444)

    return change_modes


@pytest.fixture
def cache(tmp_path):
    return Cache(tmp_path / "cache")


@pytest.fixture
def write(tmp_path):
    """Writes a file under the test's folder: text as UTF-8, bytes as they are, a list as JSON Lines."""

    def write_file(name, content):
        if isinstance(content, list):
            content = "".join(json.dumps(record) + "\n" for record in content)
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write_file


@pytest.fixture
def read(write):
    """The documents of a file with this name and content."""
    return lambda name, content, **options: read_documents(Source(write(name, content), name, Options(**options)))[0]


@pytest.fixture
def project_of(write, tmp_path):
    """Imports records into the test's project. They are English unless they say otherwise."""

    def import_records(*records, **options):
        path = tmp_path / "test.lectern"
        source = write("records.jsonl", [{"language": "en", **record} for record in records])
        report = import_paths(path, [source], Options(), Work(), **options)
        assert not report.left_out
        return Project.open(path)

    return import_records


@pytest.fixture
def two_themes():
    """Sixty passages, the even ones about the sea and the odd ones about bread. A third of each name their theme."""
    themes = [
        ("sea", "wave tide harbour sailor anchor gull storm mast".split()),
        ("bread", "flour oven yeast baker dough crust wheat loaf".split()),
    ]
    records = []
    for number in range(60):
        name, words = themes[number % 2]
        chosen = [words[(number // 2 + step) % len(words)] for step in range(6)] * 3 + [name] * 3 * (number % 3 == 0)
        records.append({"id": f"{name}-{number}", "theme": name, "text": "The " + " and the ".join(chosen) + "."})
    return records


@pytest.fixture
def journal():
    """Twelve model-written papers. Each has the subject of its title as a keyword, and one that occurs nowhere."""
    kinds, things = ["solar", "tidal", "thermal", "optical"], ["pump", "sensor", "battery"]
    return [
        {
            "id": f"{kind}-{thing}",
            "title": f"A study of {kind} {thing}s",
            "abstract": f"We built a {kind} {thing} and measured it.",
            "sections": [
                {"heading": "1 Introduction", "text": f"Every {kind} {thing} needs a copper coil."},
                {"heading": "2 Copper coil", "text": "The copper coil is cheap. A copper coil lasts."},
            ],
            "keywords": [f"{kind} {thing}", "engineering"],
            "year": 2020 + (kind == "optical"),
        }
        for kind in kinds
        for thing in things
    ]


@pytest.fixture
def sample(tmp_path):
    """A project of the sample texts."""
    path = tmp_path / "sample.lectern"
    import_paths(path, [SAMPLE_FOLDER], Options(), Work())
    return Project.open(path)


@pytest.fixture
def archive():
    """Forty tagged reports. The house tags the topic that each mentions once, and never the council that it repeats."""
    topics = ["flood wall", "school meal", "bus lane", "wind farm"]
    things = "bridge market library harbour garden museum tunnel station clinic theatre stadium".split()
    return [
        {
            "id": f"r{number}",
            "title": f"Report on the {things[number % 11]}",
            "text": f"The town council met at the {things[number % 7]}. The town council heard of the "
            f"{things[number % 5 + 6]}, and of a petition. Someone asked about the {topics[number % 4]} afterwards.",
            "keywords": [topics[number % 4].title() + "s"],
        }
        for number in range(40)
    ]


@pytest.fixture
def two_genres():
    """Six tales in sentences of 3 to 8 words, and six tracts in sentences of 12 to 17. Each has twelve alike."""
    openings = {"tale": "The dog barked", "tract": "We stayed inside because the rain and the wind would not stop"}
    tail = "so very very very loudly".split()
    return [
        {
            "id": f"{genre}-{number}",
            "title": f"{genre} {number}",
            "genre": genre,
            "author": f"Author {number // 2}",
            "text": (" ".join([opening, *tail[5 - number :]]) + ". ") * 12,
        }
        for genre, opening in openings.items()
        for number in range(6)
    ]
