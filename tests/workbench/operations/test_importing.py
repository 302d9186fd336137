import sys
from pathlib import Path

import pytest

from engines.errors import Cancelled, LecternError
from engines.keywords.verdicts import Verdict
from engines.readers.source import Options
from workbench.operations.keywords import verdicts
from workbench.operations.library.corpus import list_documents, load_documents
from workbench.operations.library.importing import import_paths
from workbench.operations.work import Work
from workbench.project.file import Project


@pytest.fixture
def path(tmp_path):
    return tmp_path / "test.lectern"


def bring(path, *paths, update=False, **options):
    return import_paths(path, paths, Options(**options), Work(), update)


def test_a_folder_comes_in_with_its_metadata_and_bad_files_are_reported(path, write):
    folder = write("texts/a.txt", "The first text.").parent
    for name, content in {
        "sub/b.md": "The second text.",
        "empty.txt": "",
        ".DS_Store": b"\0\1",
        "Metadata.CSV": "File;Title;Author;Keywords\nA.txt;First;Plato;one, two\nsub\\b;;Kant;\ngone.txt;;;\n",
    }.items():
        write(f"texts/{name}", content)
    report = bring(path, folder, folder / "nowhere", fields={"Shelf": "3"})
    assert [(s.id, s.title, s.metadata, s.keywords) for s in list_documents(Project.open(path))] == [
        ("a.txt", "First", {"author": "Plato", "shelf": "3"}, ("one", "two")),
        ("sub/b.md", "b", {"author": "Kant", "shelf": "3"}, ()),
    ]
    assert {Path(source).name: reason for source, reason in report.left_out} == {
        "nowhere": "There is no such file or folder.",
        "Metadata.CSV": "It describes “gone.txt”, which is not there.",
        "empty.txt": "It is empty.",
    }


def test_one_file_gets_its_row_of_the_metadata_beside_it(path, write):
    write("metadata.csv", "file,author\na.txt,Plato\nb.txt,Kant\n")
    assert not bring(path, write("a.txt", "The first text.")).left_out
    assert list_documents(Project.open(path))[0].metadata == {"author": "Plato"}


@pytest.mark.parametrize(
    "options", [{"language": "?"}, {"encoding": "utf-99"}, {"encoding": "hex"}, {"fields": {"ID": "1"}}]
)
def test_bad_options_create_no_project(path, write, options):
    with pytest.raises(LecternError):
        bring(path, write("a.txt", "Words."), **options)
    assert not path.exists()


def test_nothing_to_import_creates_no_project(path, write):
    assert len(bring(path, write("a.txt", "")).left_out) == 1
    assert not path.exists()


def test_the_same_id_is_skipped_refused_or_updated(path, write):
    first, other = write("one/a.txt", "Stays.\n\nGoes."), write("two/a.txt", "New.\n\nStays.")
    bring(path, first)
    project = Project.open(path)
    verdicts.decide(project, "a.txt", "staying", Verdict.ACCEPTED)
    staying = load_documents(project, ["a.txt"])[0].block_ids()[0]
    assert bring(path, first).summary == "Added 0 documents, 1 already there."

    ((source, reason),) = bring(path, other).left_out
    assert source == str(other) and str(first) in reason
    assert load_documents(project, ["a.txt"])[0].text == "Stays.\n\nGoes."

    assert bring(path, other, update=True).updated == 1
    (updated,) = load_documents(project, ["a.txt"])
    assert (updated.text, updated.block_ids()[1]) == ("New.\n\nStays.", staying)
    assert verdicts.decided_on(project, "a.txt").accepted == ["staying"]


def test_an_update_does_not_let_one_record_overwrite_its_neighbour(path, write):
    report = bring(path, write("a.csv", "id,text\n1,First.\n1,Second.\n2,First.\n"), update=True)
    assert (report.added, len(report.left_out)) == (2, 1)
    assert load_documents(Project.open(path), ["1"])[0].text == "First."


def test_a_cancelled_import_is_completed_by_running_it_again(path, write):
    files = [write(f"{number}.txt", f"Text number {number}.") for number in range(4)]

    def cancel_at_the_third(stage, done, total):
        if done == 2:
            raise Cancelled

    with pytest.raises(Cancelled):
        import_paths(path, files, Options(), Work(progress=cancel_at_the_third))
    assert bring(path, *files).summary == "Added 2 documents, 2 already there."


def test_filters_and_search_take_text_as_typed(project_of):
    project = project_of(
        {"id": "a", "year": 1651, "tags": ["x", "y"], "text": 'It\'s 100% "ÉTÉ" OR not.'},
        {"id": "b", "year": "1739", "author": "David Hume", "text": "Plain words."},
    )

    def ids(*where, search=""):
        return [summary.id for summary in list_documents(project, where, search)]

    assert ids(("Year", "1651")) == ids(("tags", "y")) == ids(search='"été" or it\'s') == ids(search="%") == ["a"]
    assert ids(("author", "david hume")) == ids(search="hume plain") == ["b"]
    assert ids(("year", "1651"), ("year", "1739")) == ["a", "b"]
    assert ids(("year", "1651"), ("id", "b")) == ids(search="_") == []
    with pytest.raises(LecternError, match=r"the field “colour”.*author"):
        ids(("colour", "red"))


def test_an_update_takes_new_metadata_and_erases_none(path, write):
    text = write("a.txt", "The first of the texts.")
    bring(path, text, language="de", fields={"batch": "one"})
    assert "only an update" in bring(path, text, fields={"year": "2000"}).summary
    write("metadata.csv", "file,abstract\na.txt,In short.\n")
    bring(path, text, fields={"year": "2000"}, update=True)
    (document,) = load_documents(Project.open(path), ["a.txt"])
    assert (document.language, document.metadata) == ("de", {"batch": "one", "year": "2000"})
    assert document.text == "In short.\n\nThe first of the texts."


def test_a_file_that_breaks_its_reader_costs_only_itself(path, write):
    depth = 700 if sys.version_info < (3, 12) else 1_400  # which the JSON parser takes, and Python's own stack doesn't
    deep = write("deep.jsonl", '{"text": "Hi.", "a": ' + "[" * depth + "]" * depth + "}")
    report = bring(path, deep, write("a.txt", "Kept."))
    assert report.added == 1 and [source for source, _ in report.left_out] == [f"{deep}, record 1"]
