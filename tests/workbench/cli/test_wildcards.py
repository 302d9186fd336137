import pytest


@pytest.mark.parametrize(
    ("pattern", "ids"),
    [("*.txt", ["a.txt", "b [2].txt"]), ("? [2].txt", ["b [2].txt"]), ("../*/c.*", ["c.md"])],
)
def test_a_wildcard_that_no_shell_expanded_names_its_files(lectern, rows, write, tmp_path, pattern, ids):
    for name in ("a.txt", "b [2].txt", "b 2.text", "c.md"):
        write(f"texts [old]/{name}", f"The text of {name} is short.")
    status, _, _ = lectern("import", tmp_path / "new.lectern", tmp_path / "texts [old]" / pattern)
    assert status == 0 and [row["id"] for row in rows("documents", tmp_path / "new.lectern")] == ids


def test_a_wildcard_that_matches_nothing_is_named(lectern, tmp_path):
    status, _, said = lectern("import", tmp_path / "new.lectern", tmp_path / "*.txt")
    assert status == 1 and "*.txt: There is no such file or folder." in said[-1]
