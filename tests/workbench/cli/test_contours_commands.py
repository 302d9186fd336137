import csv
import json

import pytest

from engines.contours.measures import MEASURES
from engines.errors import LecternError
from engines.text import models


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
    assert "“short” has 1 sentence" in messages[0] and "NAWL: This needs" in messages[1]


def test_what_a_language_cannot_support_is_null_and_explained(lectern, project_of):
    project = project_of({"language": "fr", "text": "Je pense. Je suis là."}, {"language": "ja", "text": "猫である。"})
    status, lines, messages = lectern("contours", "measure", project.path, "--scaled", 2, "--format", "jsonl")
    assert status == 0 and [(row["MLS"], row["MLT"]) for row in map(json.loads, lines)] == [(2, None), (3, None)]
    assert "too short" in messages[0] and "MLT, " in messages[1] and "none for French" in messages[1]


def test_a_list_is_loaded_once_and_can_be_removed(lectern, rows, path, write):
    listed = write("academic.csv", "Postman;12\r\nbark;7\r\n".encode("utf-16"))
    assert rows("contours", "lists", path, "--load", f"nawl={listed}")[2]["entries"] == 2
    assert rows("contours", "measure", path)[0]["NAWL"] == 2 / 7
    status, _, messages = lectern("contours", "lists", path, "--load", f"afl={listed}")
    assert status == 1 and "academic.csv" in messages[0] and "no formulas" in messages[0]
    rows("contours", "lists", path, "--load", "nawl=")
    assert rows("contours", "measure", path)[0]["NAWL"] is None


@pytest.mark.parametrize(
    ("options", "length", "expected"),
    [
        (
            ["--by", "sentence"],
            13,
            {"sentence": "1", "DC": "1", "NAWL": "", "text": "The dog barked because the postman came."},
        ),
        (["--scaled", 3, "--overlap"], 3, {"window": "1", "first_sentence": "1", "last_sentence": "10", "MLS": "7.0"}),
        (["--by", "text"], 2, {"sentences": "12", "TTR": str(6 / 84)}),
    ],
)
def test_tidy_tables_carry_the_metadata(lectern, path, tmp_path, options, length, expected):
    assert lectern("contours", "export", path, tmp_path / "t.csv", *options)[0] == 0
    table = list(csv.DictReader((tmp_path / "t.csv").read_text("utf-8-sig").splitlines()))
    assert len(table) == length and table[0].items() >= (expected | {"document": "long", "year": "1900"}).items()


def test_leaving_out_quotations(rows, project_of):
    path = project_of({"text": 'He spoke. "We are late today."'}).path
    assert [row["W"] for row in rows("contours", "counts", path, "--leave-out", "quotation")] == [2]


@pytest.mark.parametrize(
    ("level", "expected"),
    [
        ("window", {"sentences": "many", "window": 1, "metadata_window": "bay"}),
        ("text", {"sentences": 2, "metadata_sentences": "many", "window": "bay"}),
    ],
)
def test_metadata_named_like_a_column_keeps_its_values(lectern, project_of, tmp_path, level, expected):
    path = project_of({"text": "We left. It rained.", "sentences": "many", "window": "bay"}).path
    assert lectern("contours", "export", path, tmp_path / "t.jsonl", "--by", level, "--window", 2)[0] == 0
    assert json.loads((tmp_path / "t.jsonl").read_text("utf-8")).items() >= expected.items()


def test_german_is_measured_when_its_grammar_model_cannot_be_fetched(lectern, project_of, tmp_path, monkeypatch):
    def offline(model, work):
        raise LecternError("No connection.")

    monkeypatch.setenv(models.FOLDER_VARIABLE, str(tmp_path / "none"))
    monkeypatch.setattr("workbench.operations.batch.fetch_model", offline)
    path = project_of({"language": "de", "text": "Der Hund bellt laut."}).path
    status, (line,), messages = lectern("contours", "measure", path, "--window", 1, "--format", "jsonl")
    assert (status, json.loads(line)["MLS"], json.loads(line)["LD"]) == (0, 4, None)
    assert messages[0] == "The licence of de_core_news_sm is MIT."
    assert "Could not download the German grammar model" in messages[1]
