import pytest

from engines.errors import LecternError
from engines.keywords.verdicts import Verdict
from workbench.operations import history
from workbench.operations.keywords import article_tags, verdicts
from workbench.operations.library import editing
from workbench.operations.library.corpus import Analysable, list_documents, load_documents
from workbench.operations.work import Work

TEXTS = [
    {"id": "a", "title": "One", "text": "The tide came in.", "year": 1900, "genre": "news"},
    {"id": "b", "title": "Two", "text": "The bread rose."},
    {"id": "c", "title": "Three", "text": "The tide came in."},
]


def test_edits_show_everywhere_and_are_undone_as_one(project_of):
    project = project_of(*TEXTS)
    before, analysed_as = list_documents(project), Analysable.of(project).corpus
    editing.edit_metadata(project, ["a", "b"], {" Author ": "<Anon>", "genre": "", "language": "French"})
    first, second = load_documents(project, ["a", "b"])
    assert (first.metadata, second.metadata) == ({"year": 1900, "author": "<Anon>"}, {"author": "<Anon>"})
    assert [summary.id for summary in list_documents(project, [("language", "fr")])] == ["a", "b"]
    assert [summary.id for summary in list_documents(project, search="<anon>")] == ["a", "b"]
    assert Analysable.of(project).corpus != analysed_as
    history.undo(project)
    assert list_documents(project) == before


@pytest.mark.parametrize("values", [{"id": "z"}, {"text": "z"}, {"title": " "}, {"language": "!"}, {" ": "z"}])
def test_what_cannot_be_edited_is_refused(project_of, values):
    project = project_of(*TEXTS)
    with pytest.raises(LecternError):
        editing.edit_metadata(project, ["a"], {"genre": "verse", **values})
    assert history.steps(project) == []


def test_a_removed_document_comes_back_with_its_decisions(project_of):
    project = project_of(*TEXTS)
    verdicts.decide(project, "a", "tide", Verdict.ACCEPTED)
    editing.remove(project, ["a"])
    assert Analysable.of(project).ids == ["b", "c"] and article_tags.export_rows(project) == []
    assert [summary.id for summary in editing.removed(project)] == ["a"]
    editing.bring_back(project, ["a"])
    assert article_tags.export_rows(project)[0]["accepted"] == ["tide"]


def test_duplicates_have_the_same_text_whatever_their_titles(project_of):
    groups = editing.duplicates(project_of(*TEXTS), Work())
    assert [[summary.id for summary in group] for group in groups] == [["a", "c"]]
