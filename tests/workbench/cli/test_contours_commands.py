import json

from engines.contours.measures import MEASURES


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
