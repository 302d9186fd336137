import json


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


def test_a_row_has_its_tier_sentence_and_place_and_definitions_can_be_listed_alone(rows, project_of, two_themes):
    text = "CHAPTER II.\n\nMuch is disputed. By tide I mean the rise and fall of the water."
    path = project_of({"id": "book", "text": text}, *two_themes).path
    (row,) = rows("concepts", "find", path, "tide", "--definitions", "--no-embeddings")
    assert (row["document"], row["present"], row["possible"], row["defines"]) == ("book", True, False, True)
    assert (row["sentence"], row["place"]) == ("By tide I mean the rise and fall of the water.", "ch. 2, ¶ 1")
    clear, everything = (
        rows("concepts", "find", path, "sea storm", "--no-embeddings", *more) for more in ([], ["--all"])
    )
    assert clear == [row for row in everything if row["present"]] and any(row["possible"] for row in everything)
    assert not any(row["possible"] for row in clear)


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


def test_browse_lists_concepts_and_compare_gives_their_rates(lectern, rows, project_of, two_themes, encoder):
    path = project_of(*two_themes).path
    index = {row["concept"]: row for row in rows("concepts", "browse", path, "--where", "theme=sea")}
    assert (index["sea"]["passages"], index["sea"]["texts"]) == (10, 10) and "bread" not in index
    assert any("tide" in row["related"] for row in rows("concepts", "browse", path, "--topics"))
    bread, sea = rows("concepts", "compare", path, "sea", "--by", "Theme")
    assert (bread["group"], bread["rate"], bread["typical"]) == ("bread", 0, [])
    assert sea["low"] < sea["rate"] == 10_000 * sea["passages"] / sea["words"] < sea["high"]
    status, _, messages = lectern("concepts", "compare", path, "sea", "--by", "colour")
    assert status and "theme" in messages[-1]
