import csv
import json
import os
import subprocess
import sys

import pytest

from engines.contours.measures import MEASURES
from engines.text import models
from workbench.cli.app import run

STORY = "The dog barked because the postman came. " * 12


@pytest.fixture
def lectern(capsys):
    """Gives the exit status, the lines of standard output, and the lines of standard error."""

    def command(*arguments):
        status = run([str(argument) for argument in arguments])
        printed = capsys.readouterr()
        return status, printed.out.splitlines(), printed.err.splitlines()

    return command


@pytest.fixture
def rows(lectern):
    def command(*arguments):
        status, lines, _ = lectern(*arguments, "--format", "jsonl")
        assert status == 0
        return [json.loads(line) for line in lines]

    return command


@pytest.fixture
def path(project_of):
    return project_of(
        {"id": "long", "title": "Dogs", "text": f"CHAPTER I\n\n{STORY}", "keywords": "dog; post", "year": 1900},
        {"id": "short", "text": "A postman rang twice.", "year": 1934},
    ).path


def test_import_reports_what_it_left_out_and_keeps_the_rest(lectern, rows, write, tmp_path):
    project, good, bad = tmp_path / "new.lectern", write("good.txt", "Un texte."), write("bad.txt", "")
    status, out, messages = lectern("import", project, good, bad, "--language", "fr", "--set", "shelf=a=b")
    assert (status, out, messages) == (1, [], ["Added 1 document, 1 left out.", f"Left out {bad}: It is empty."])
    assert [(row["language"], row["metadata"]) for row in rows("documents", project)] == [("fr", {"shelf": "a=b"})]


def test_documents(rows, path):
    assert rows("documents", path, "--where", "year=1900") == [
        {
            "id": "long",
            "title": "Dogs",
            "language": "en",
            "text": f"CHAPTER I\n\n{STORY.strip()}",
            "keywords": ["dog", "post"],
            "headings": ["CHAPTER I"],
            "metadata": {"year": 1900},
        }
    ]


def test_suggest_decide_and_export(lectern, rows, path):
    everything = rows("keywords", "suggest", path)
    first, second, *_ = everything[0]["keywords"]
    assert {first, second} == {"dog", "postman"}
    assert rows("keywords", "suggest", path, "--where", "id=long") == everything[:1]
    assert rows("keywords", "suggest", path, "-k", 1)[0] == {"id": "long", "keywords": [first]}
    assert lectern("keywords", "reject", path, "long", first) == (0, [], [])
    assert lectern("keywords", "accept", path, "long", "café") == (0, [], [])
    assert rows("keywords", "suggest", path, "-k", 1)[0]["keywords"] == [second]
    assert rows("keywords", "export", path) == [{"id": "long", "accepted": ["café"], "rejected": [first]}]


def test_an_exported_sheet_keeps_accents_and_runs_no_formula(lectern, path, tmp_path):
    lectern("keywords", "accept", path, "long", "=1+é")
    lectern("keywords", "accept", path, "long", 'a "b", c')
    assert lectern("keywords", "export", path, "--output", tmp_path / "out.csv")[0] == 0
    lines = (tmp_path / "out.csv").read_text("utf-8").splitlines()
    assert list(csv.reader(lines)) == [["\ufeffid", "accepted", "rejected"], ["long", '\'=1+é; a "b", c', ""]]


def test_an_unknown_word_is_a_warning_and_the_other_queries_are_answered(lectern, path):
    status, lines, messages = lectern(
        "concepts", "find", path, "unicorn", "Dogs", "--method", "keyword", "--format=jsonl"
    )
    (row,) = map(json.loads, lines)
    assert (status, row["query"], row["document"], row["present"], row["judged"]) == (0, "Dogs", "long", True, False)
    assert len(messages) == 1 and "“unicorn” is not in the corpus" in messages[0]


def test_all_lists_every_passage_and_ids_survive_an_import(rows, path, project_of):
    before = rows("concepts", "find", path, "rang", "--all", "--method", "keyword")
    assert [(row["document"], row["present"]) for row in before] == [("short", True), ("long", False)]
    project_of({"id": "more", "text": "It rang."})
    assert rows("concepts", "find", path, "rang", "--where", "year=1934")[0]["passage"] == before[0]["passage"]


def test_a_saved_concept_is_found_judged_and_exported(lectern, rows, path, encoder, tmp_path):
    assert lectern("concepts", "save", path, "Noise", "--word", "bark", "--word", "ring") == (0, [], [])
    found = rows("concepts", "find", path, "noise")
    assert {(row["document"], row["explicit"], row["judged"]) for row in found} == {
        ("long", True, False),
        ("short", True, False),
    }
    assert lectern("concepts", "judge", path, "NOISE", found[0]["passage"], "absent") == (0, [], [])
    after = {
        row["passage"]: (row["present"], row["judged"]) for row in rows("concepts", "find", path, "noise", "--all")
    }
    assert after == {found[0]["passage"]: (False, True), found[1]["passage"]: (True, False)}
    assert lectern("concepts", "find", path, "noise", "--output", tmp_path / "noise.md")[0] == 0
    assert "encoder all-MiniLM-L6-v2" in (tmp_path / "noise.md").read_text("utf-8")


def test_counts(rows, path):
    counted = rows("contours", "counts", path)
    assert len(counted) == 13
    assert counted[0] == {
        "document": "long",
        "sentence": 1,
        "W": 7,
        "C": 2,
        "T": 1,
        "DC": 1,
        "CT": 1,
        "CP": 0,
        "CN": 0,
        "VP": 2,
    }


def test_a_text_shorter_than_the_window_is_a_warning(lectern, path):
    status, lines, messages = lectern("contours", "measure", path, "--format", "jsonl")
    windows = [json.loads(line) for line in lines]
    assert status == 0 and [row["window"] for row in windows] == [1, 2, 3]
    assert list(windows[0]) == ["document", "window", *MEASURES]
    assert (windows[0]["MLS"], windows[0]["DC_C"], windows[0]["NDW"]) == (7, 0.5, 6)
    assert len(messages) == 1 and "“short” has 1 sentence" in messages[0]


def test_what_a_language_cannot_support_is_null_and_explained(lectern, project_of):
    project = project_of({"language": "fr", "text": "Je pense. Je suis là."}, {"language": "ja", "text": "猫である。"})
    status, lines, messages = lectern("contours", "measure", project.path, "--scaled", 2, "--format", "jsonl")
    assert status == 0 and [(row["MLS"], row["MLT"]) for row in map(json.loads, lines)] == [(2, None), (3, None)]
    assert "Japanese" in messages[0] and "French" in messages[1]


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
    (message,) = counts.stderr.splitlines()
    assert (counts.returncode, counts.stdout) == (1, "") and "en_core_web_sm" in message and "internet" in message
    find = offline("concepts", "find", after=["postman"])
    assert find.returncode == 0 and "rang twice" in find.stdout and "Could not download" in find.stderr
    assert suggest.returncode == 0 and "postman" in suggest.stdout and "Warning" in suggest.stderr


@pytest.mark.parametrize(
    ("module", "absent"), [("workbench.cli.app", "PySide6"), ("workbench.ui.application", "gensim")]
)
def test_starting_loads_no_heavy_library(module, absent):
    code = f"import sys, {module}; print(*sorted({{'torch', 'spacy', '{absent}'}} & sys.modules.keys()))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout.strip() == b""
