"""A decision follows its words when a text is updated."""

import shutil

import pytest

from engines.concepts.concept import Answer, Concept, Judgement
from engines.errors import LecternError
from engines.readers.source import Options
from engines.text.sections import Attribution
from workbench.operations import history, merging
from workbench.operations.concepts import judging
from workbench.operations.concepts.passages import passages_of
from workbench.operations.contours import counting_rules
from workbench.operations.library import editing, importing, sections, storing, unplaced
from workbench.operations.library.corpus import load_documents
from workbench.operations.work import Work
from workbench.project.file import Project

BOOK = """# Tides

## Prefce

The editor thanks the harbour master for the loan of his tables.

## The sea

The tide came in over teh sand; nobody saw it go out again.

Gulls followed the boats as far as the last buoy.
"""
SEA, PRESENT = Concept("Sea", ("sea",)), Judgement(Answer.PRESENT)


@pytest.fixture
def update(write, tmp_path):
    def import_text(text, path=tmp_path / "book.lectern", update=True):
        return importing.import_paths(path, [write("book.md", text)], Options(language="en"), Work(), update)

    return import_text


@pytest.fixture
def book(update, tmp_path):
    """With a judgement, a note, an example and a sentence break on the tide, and the preface excluded."""
    update(BOOK)
    project = Project.open(tmp_path / "book.lectern")
    tide = passage(project, "The tide").id
    judging.judge(project, SEA, tide, PRESENT)
    judging.write_note(project, tide, "Quote this.")
    judging.add_example(project, SEA, tide)
    counting_rules.correct_break(project, document(project), document(project).text.index("nobody"), True)
    preface = sections.list_sections(project, "book.md")[0][0]
    sections.attribute(project, "book.md", [preface.id], Attribution(excluded=True))
    return project


def document(project):
    return load_documents(project, ["book.md"])[0]


def passage(project, words):
    (found,) = (passage for passage in passages_of(project).passages if words in passage.text)
    return found


def assert_all_is_on(project, words):
    tide = passage(project, words)
    assert judging.judgements_and_notes(project, SEA) == ({tide.id: PRESENT}, {tide.id: "Quote this."})
    assert judging.saved_concepts(project)[0].examples == (tide.id,)
    (rules,) = counting_rules.rules_for(project, [document(project)])
    assert list(rules.counting.breaks.values()) == [{tide.text.index("nobody"): True}]
    assert not any("editor" in passage.text for passage in passages_of(project).passages)
    assert unplaced.listed(project) == []


def test_all_stays_when_typos_are_fixed_and_a_paragraph_is_added(book, update):
    fixed = (
        BOOK.replace("Prefce", "Preface").replace("teh sand", "the wet sand").replace("sea\n", "sea\n\nIt is dawn.\n")
    )
    assert update(fixed).summary == "Added 0 documents, 1 updated."
    assert_all_is_on(book, "the wet sand")
    assert update(fixed).unchanged == 1
    history.undo(book)
    assert_all_is_on(book, "teh sand")
    history.redo(book)
    assert_all_is_on(book, "the wet sand")


def test_what_finds_no_place_is_listed_with_its_old_text_to_be_placed_or_dropped(book, update):
    tide = passage(book, "The tide")
    longer = f"{' '.join(f'word{number}' for number in range(60))} {tide.text} Boats bobbed."
    report = update(BOOK.replace(tide.text, longer))
    assert report.unplaced == 4 and "wait to be placed" in report.summary
    (lost,) = unplaced.listed(book)
    assert (lost.text, lost.likeliest) == (tide.text, passage(book, "The tide").id)
    assert f"Note on “{tide.text}”: Quote this." in lost.as_row()["decisions"]

    unplaced.drop(book, [lost.passage])
    assert unplaced.listed(book) == [] and judging.saved_concepts(book) == [SEA]
    history.undo(book)
    unplaced.place(book, lost.passage, lost.likeliest)
    assert_all_is_on(book, "Boats bobbed")


def test_placing_never_overwrites_another_answer(book, update):
    gulls = passage(book, "Gulls").id
    judging.judge(book, SEA, gulls, Judgement(Answer.ABSENT))
    update(BOOK.replace(passage(book, "The tide").text, ""))
    (lost,) = unplaced.listed(book)
    with pytest.raises(LecternError, match="another answer already"):
        unplaced.place(book, lost.passage, gulls)
    assert unplaced.listed(book) == [lost]


def test_a_text_replaced_under_a_removed_documents_id_comes_back_by_undo(book, update):
    before = document(book)
    editing.remove(book, ["book.md"])
    assert update("Quite another text.", update=False).added == 1
    assert document(book).body == "Quite another text."
    history.undo(book)
    assert document(book) == before and [summary.id for summary in editing.removed(book)] == ["book.md"]


def test_an_update_of_many_texts_is_undone_as_one(project_of, monkeypatch):
    monkeypatch.setattr(storing, "BATCH_CHARACTERS", 1)
    project = project_of(*({"id": id_, "text": "The first text."} for id_ in "abc"))
    project_of(*({"id": id_, "text": "The second text."} for id_ in "abc"), update=True)
    assert history.undo(project).others == 2
    assert {document.body for document in load_documents(project, "abc")} == {"The first text."}


def test_an_update_and_a_colleagues_work_on_the_old_text_meet(book, update, tmp_path):
    theirs = Project.open(shutil.copyfile(book.path, tmp_path / "theirs.lectern"))
    judging.write_note(theirs, passage(theirs, "Gulls").id, "Which buoy?")
    update(BOOK.replace("followed", "trailed"))
    merging.merge(book, theirs.path)
    merging.merge(theirs, book.path)
    for project in (book, theirs):
        assert judging.judgements_and_notes(project, SEA)[1][passage(project, "trailed").id] == "Which buoy?"


def test_an_excluded_opening_stays_excluded_when_text_is_put_before_it(update, tmp_path):
    opening = "The editor thanks the harbour master.\n\n## The sea\n\nThe tide came in."
    update(opening)
    project = Project.open(tmp_path / "book.lectern")
    first = sections.list_sections(project, "book.md")[0][0]
    sections.attribute(project, "book.md", [first.id], Attribution(excluded=True))
    update(f"For my mother.\n\n{opening}")
    assert [passage.text for passage in passages_of(project).passages] == ["For my mother.", "The tide came in."]
    assert [credit.excluded for _, credit in sections.list_sections(project, "book.md")] == [False, True, False]
