import pytest

from engines.errors import LecternError
from workbench.operations import projects, starts
from workbench.operations.library.corpus import list_documents
from workbench.operations.work import Work
from workbench.project import backups, user_settings


@pytest.mark.parametrize(
    ("brought", "name"),
    [
        (["essays.2026"], "essays.2026"),
        (["shelf/Leviathan.txt"], "Leviathan"),
        (["shelf/a.txt", "shelf/old/b.txt"], "shelf"),
        (["Downloads/a.txt", "Downloads/b.txt"], "My texts"),
        (["shelf/Why? A: b.txt"], "Why  A  b"),
    ],
)
def test_a_new_project_is_named_after_what_was_brought_and_replaces_nothing(tmp_path, brought, name):
    (tmp_path / "essays.2026").mkdir()
    made = [starts.create_for([tmp_path / path for path in brought]).path for _ in range(2)]
    assert made == [user_settings.projects_folder() / f"{each}.lectern" for each in (name, f"{name} 2")]


@pytest.mark.parametrize(("workspace", "texts"), [("Keywords", 68), ("Concepts", 4), ("Contours", 60)])
def test_every_sample_text_says_that_a_model_wrote_it(tmp_path, workspace, texts):
    listed = list_documents(starts.open_sample(starts.STARTS[workspace], tmp_path, Work()))
    assert [text.metadata["origin"] for text in listed] == ["model-written"] * texts


def test_a_project_moves_with_its_backups_and_never_over_another(project_of, tmp_path):
    project = project_of({"id": "a", "text": "The tide came in."})
    backups.back_up(project)
    (taken := tmp_path / "taken.lectern").write_text("A colleague's work")
    with pytest.raises(LecternError, match="already exists"):
        projects.move(project, taken)
    with pytest.raises(LecternError):
        projects.move(project, tmp_path / "no such folder" / "new.lectern")
    moved = projects.move(project, tmp_path / "Tides.lectern")
    assert [text.id for text in list_documents(moved)] == ["a"] and len(backups.listed(moved)) == 1
    assert not list(tmp_path.glob("test.lectern*")) and taken.read_text() == "A colleague's work"
    assert projects.set_aside_lost_work(moved) is None
