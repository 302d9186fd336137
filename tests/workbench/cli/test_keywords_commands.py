import csv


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
