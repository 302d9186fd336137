import os
import socket
import subprocess
import sys

import pytest

from engines.text import models


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("documents missing.lectern", "no project at"),
        ("documents records.jsonl", "not a Lectern project"),
        ("import records.jsonl records.jsonl", "not a Lectern project"),
        ("import new.lectern nowhere", "no such file"),
        ("import nowhere/new.lectern records.jsonl", "no folder"),
        ("documents test.lectern --where year", "FIELD=VALUE"),
        ("documents test.lectern --format xml", "xml"),
        ("keywords accept test.lectern nobody word", "no document “nobody”"),
        ("keywords suggest test.lectern --method magic", "phrases"),
        ("keywords suggest test.lectern -k 0", "-k"),
        ("keywords export test.lectern --output test.lectern", ".csv"),
        ("concepts find test.lectern ???", "no word"),
        ("concepts judge test.lectern dog p0 present", "no passage “p0”"),
        ("concepts judge test.lectern dog p0 maybe", "unsure"),
        ("concepts save test.lectern dog", "needs a word"),
        ("contours measure test.lectern --window 3 --scaled 3", "not both"),
        ("keyword", "keyword"),
        ("import test.lectern records.jsonl --encoding undefined", "not an encoding"),
        pytest.param(f"documents {'x' * 300}", "xxx", id="a name that is too long"),
    ],
)
def test_a_failure_is_one_line_and_changes_nothing(lectern, path, monkeypatch, arguments, cause):
    monkeypatch.chdir(path.parent)
    before = {file: file.read_bytes() for file in path.parent.iterdir()}
    status, out, messages = lectern(*arguments.split())
    assert status != 0 and out == [] and len(messages) == 1 and cause in messages[0]
    assert {file: file.read_bytes() for file in path.parent.iterdir()} == before


def test_offline_with_no_models(path, tmp_path):
    def offline(*arguments, after=()):
        environment = os.environ | {"HF_HUB_OFFLINE": "1", models.FOLDER_VARIABLE: str(tmp_path / "none")}
        command = [sys.executable, "-m", "workbench", *arguments, path, *after]
        return subprocess.run(command, env=environment, capture_output=True, encoding="utf-8")

    counts, suggest = offline("contours", "counts"), offline("keywords", "suggest")
    _licence, message = counts.stderr.splitlines()
    assert (counts.returncode, counts.stdout) == (1, "") and "en_core_web_sm" in message and "internet" in message
    find = offline("concepts", "find", after=["postman"])
    assert find.returncode == 0 and "rang twice" in find.stdout and "Could not download" in find.stderr
    assert suggest.returncode == 0 and "postman" in suggest.stdout and "Warning" in suggest.stderr


def test_with_its_models_present_no_command_reaches_for_the_network(lectern, sample, encoder, monkeypatch):
    reached = []
    monkeypatch.setattr(socket, "getaddrinfo", lambda *address, **_: reached.append(address) or [])
    monkeypatch.setattr(socket.socket, "connect", lambda _, address: reached.append(address))
    for before, after in [
        ("keywords suggest", "--method meaning"),
        ("concepts find", "memory"),
        ("contours measure", "--scaled 2"),
        ("structure survey", ""),
    ]:
        status, lines, _ = lectern(*before.split(), sample.path, *after.split())
        assert status == 0 and len(lines) > 1
    assert reached == []
