import csv


def test_suggest_decide_and_export(lectern, rows, path):
    everything = rows("keywords", "suggest", path)
    first, second, *_ = everything[0]["keywords"]
    assert {first, second} == {"dog", "postman"}
    assert rows("keywords", "suggest", path, "--where", "id=long") == everything[:1]
    assert rows("keywords", "suggest", path, "-k", 1)[0] == {"id": "long", "keywords": [first], "chances": [None]}
    assert lectern("keywords", "reject", path, "long", first) == (0, [], [])
    assert lectern("keywords", "accept", path, "long", "café") == (0, [], [])
    assert rows("keywords", "suggest", path, "-k", 1)[0]["keywords"] == [second]
    assert rows("keywords", "export", path) == [
        {"id": "long", "accepted": ["café"], "rejected": [first], "tags": ["dog", "post", "café"]}
    ]


def test_an_exported_sheet_keeps_accents_and_runs_no_formula(lectern, path, tmp_path):
    lectern("keywords", "accept", path, "long", "=1+é")
    lectern("keywords", "accept", path, "long", 'a "b", c')
    assert lectern("keywords", "export", path, "--output", tmp_path / "out.csv")[0] == 0
    lines = (tmp_path / "out.csv").read_text("utf-8").splitlines()
    assert list(csv.reader(lines)) == [
        ["\ufeffid", "accepted", "rejected", "tags"],
        ["long", '\'=1+é; a "b", c', "", 'dog; post; =1+é; a "b", c'],
    ]


def test_train_evaluate_and_carry_a_model(lectern, rows, project_of, archive, tmp_path):
    path = project_of(*archive).path
    assert lectern("keywords", "train", path, "--preset", "fast") == (
        0,
        [],
        ["Trained ranker (fast, seed 0, trained on 40 documents)."],
    )
    (row,) = rows("keywords", "suggest", path, "-k", 1, "--where", "id=r1")
    assert row["keywords"] == ["School Meals"] and 0.8 < row["chances"][0] < 1
    assert rows("keywords", "evaluate", path, "--method", "tagset") == [
        {"method": "tagset"} | dict.fromkeys(["P@5", "R@5", "F1@5", "P@10", "R@10", "F1@10"], 1.0)
    ]
    assert lectern("keywords", "export-model", path, tmp_path / "house.lectern-model")[0] == 0
    assert lectern("keywords", "import-model", path, tmp_path / "house.lectern-model")[0] == 0


def test_too_few_tagged_documents_are_one_line(lectern, path):
    status, printed, (message,) = lectern("keywords", "train", path)
    assert status and not printed and "at least 10 documents" in message
