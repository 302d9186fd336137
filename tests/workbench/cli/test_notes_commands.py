from workbench.operations.notes import keeping
from workbench.project.file import Project


def test_notes_are_listed_and_exported_in_a_style(lectern, rows, path, tmp_path):
    assert rows("notes", "list", path) == []
    project = Project.open(path)
    keeping.change(project, keeping.keep(project, "short", (2, 9)), ["post"], "Who?", "Callers")
    (row,) = rows("notes", "list", path, "--style", "APA", "--where", "year=1934")
    assert (row["text"], row["note"], row["concepts"], row["heading"]) == ("postman", "Who?", ["post"], "Callers")
    assert row["citation"].endswith(", 1934, para. 1)")
    assert rows("notes", "list", path, "--where", "year=1900") == []
    assert lectern("notes", "export", path, tmp_path / "out.md", "--by", "concept")[0] == 0
    assert "## post\n\n> postman[^1]" in (tmp_path / "out.md").read_text("utf-8")
    status, _, errors = lectern("notes", "list", path, "--style", "harvard")
    assert status == 1 and "chicago, apa, mla" in errors[0]
