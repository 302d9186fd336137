import json
import os
import sqlite3
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from engines.errors import LecternError
from engines.keywords.verdicts import Verdict
from engines.readers.folders import gather
from engines.readers.source import Options
from tests.benchmarks.migration_kills import Trials
from workbench.operations.keywords import verdicts
from workbench.operations.library.corpus import list_documents
from workbench.project.file import Project

ROOT = Path(__file__).parents[3]
NOBODY = 65534

on_posix = pytest.mark.skipif(os.name != "posix", reason="needs fork and file modes")


@on_posix
def test_kills_lose_no_acknowledged_decision():
    command = [sys.executable, "-m", "tests.benchmarks.kills", "--kills", "9"]
    outcome = json.loads(subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, check=True).stdout)
    assert outcome["kills"] == 9 and outcome["acknowledged and kept"] > 0


def test_a_full_disk_gives_a_message_and_the_import_can_be_completed(project_of, monkeypatch):
    project, connect = project_of({"id": "first", "text": "The tide came in."}), sqlite3.connect
    long_text = {"id": "second", "text": "The bread rose. " * 20_000}

    def connect_with_no_room(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.execute("PRAGMA max_page_count = 1")  # SQLite then allows the pages that it has
        return connection

    with monkeypatch.context() as patch, pytest.raises(LecternError, match="disk is full"):
        patch.setattr(sqlite3, "connect", connect_with_no_room)
        project_of(long_text)
    project.check()
    assert [summary.id for summary in list_documents(project)] == ["first"]
    assert len(list_documents(project_of(long_text))) == 2


@on_posix
def test_a_read_only_folder_gives_a_message_and_leaves_the_project_alone(project_of):
    content = project_of({"id": "a", "text": "The tide came in."}).path.read_bytes()
    with tempfile.TemporaryDirectory() as folder:
        path, user = Path(folder, "locked.lectern"), os.geteuid()
        path.write_bytes(content)
        path.parent.chmod(0o555)
        os.seteuid(user or NOBODY)  # root may write anywhere
        try:
            with pytest.raises(LecternError, match="folder that you can write to"):
                verdicts.decide(Project.open(path), "a", "tide", Verdict.ACCEPTED)
        finally:
            os.seteuid(user)
        assert list(path.parent.iterdir()) == [path] and path.read_bytes() == content


@on_posix
def test_a_folder_that_cannot_be_entered_costs_only_its_files():
    with tempfile.TemporaryDirectory() as name:
        folder, user = Path(name), os.geteuid()
        for file in ("open/a.txt", "listed/b.txt", "shut/c.txt"):
            (folder / file).parent.mkdir()
            (folder / file).write_text("The tide came in.")
        for inner, mode in {".": 0o755, "open": 0o755, "listed": 0o444, "shut": 0}.items():
            (folder / inner).chmod(mode)
        os.seteuid(user or NOBODY)
        try:
            sources, left_out = gather([folder, folder / "shut/c.txt"], Options())
        finally:
            os.seteuid(user)
    assert [source.name for source in sources] == ["open/a.txt"]
    assert [(Path(path).name, "denied" in why) for path, why in left_out] == [
        (name, True) for name in ("b.txt", "shut", "c.txt")
    ]


@on_posix
@pytest.mark.filterwarnings("ignore:This process .* is multi-threaded")
def test_a_kill_before_any_statement_of_a_migration_loses_nothing(tmp_path):
    trials, statement = Trials(tmp_path), 0
    while trials.kill(statement):
        statement += 1
    assert set(trials.outcomes) == {"format 1, no backup yet", "format 1, backed up", "format 2, backed up"}
