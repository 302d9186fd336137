def test_a_tagset_is_imported_tidied_and_listed(lectern, rows, path, write):
    assert lectern("tagset", "import", path, write("tags.csv", "tag,synonyms\ndogs,hound\n"))[0] == 0
    assert rows("tagset", "duplicates", path) == [{"tag": "dog", "of": "dogs", "reason": "inflection"}]
    for change in (("rename", path, "dog", "dogs"), ("block", path, "post"), ("restrict", path)):
        assert lectern("tagset", *change)[0] == 0
    assert rows("tagset", "list", path) == [
        {"tag": "dogs", "documents": 1, "alternatives": ["hound", "dog"], "in_tagset": True, "blocked": False},
        {"tag": "post", "documents": 1, "alternatives": [], "in_tagset": False, "blocked": True},
    ]
    assert rows("keywords", "suggest", path, "--method", "tagset", "--where", "id=long")[0]["keywords"] == ["dogs"]


def test_tags_are_merged_kept_apart_and_exported(lectern, rows, path, write, tmp_path):
    assert lectern("tagset", "import", path, write("tags.txt", "dogs\nposts"))[0] == 0
    for change in (("distinct", path, "post", "posts"), ("merge", path, "dog", "dogs", "--into", "Hounds")):
        assert lectern("tagset", *change)[0] == 0
    assert rows("tagset", "duplicates", path) == []
    assert rows("tagset", "renames", path) == [{"old": "dog", "new": "Hounds"}, {"old": "dogs", "new": "Hounds"}]
    assert lectern("tagset", "export", path, tmp_path / "out.ttl")[0] == 0
    assert 'prefLabel "Hounds"' in (tmp_path / "out.ttl").read_text("utf-8")


def test_what_cannot_be_done_is_one_line(lectern, path):
    for command, cause in (
        (("rename", path, "cat", "cats"), "no tag “cat”"),
        (("build", path, "--min-documents", 5), "5 or more"),
    ):
        status, _, messages = lectern("tagset", *command)
        assert status and len(messages) == 1 and cause in messages[0]
