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


def test_what_cannot_be_done_is_one_line(lectern, path):
    for command, cause in (
        (("rename", path, "cat", "cats"), "no tag “cat”"),
        (("build", path, "--min-documents", 5), "5 or more"),
    ):
        status, _, messages = lectern("tagset", *command)
        assert status and len(messages) == 1 and cause in messages[0]
