import sqlite3
from contextlib import closing

import pytest
from PySide6.QtWidgets import QApplication

from widgets.parts.list_dialog import ListDialog
from workbench.operations.concepts import judging
from workbench.operations.concepts.passages import passages_of
from workbench.operations.library import unplaced
from workbench.project import connection
from workbench.ui.library.unplaced import show_unplaced


@pytest.fixture
def passages(user, project_of, two_themes):
    user.open(project_of(*two_themes))
    user.go("Concepts", "Find")
    user.type("sea")
    user.press("Return")
    user.settle()
    return user.presenter("Concepts", "Find").panel.list


def write_note(user, text):
    user.press("T")
    user.until(QApplication.activeModalWidget)
    dialog = QApplication.activeModalWidget()
    dialog.activateWindow()
    user.until(dialog.isActiveWindow)
    user.type(text)
    user.press("Ctrl+Return")
    user.settle()
    return dialog


def notes(user):
    project = user.page.opened.project
    return judging.judgements_and_notes(project, judging.concept_named(project, "sea"))[1]


def test_examples_chosen_in_quick_succession_all_count(user, passages):
    chosen = tuple(card.passage.id for card in passages.rows[:3])
    user.press("E", "Down", "E", "Down", "E")
    user.settle()
    assert judging.saved_concepts(user.page.opened.project)[0].examples == chosen


def test_a_note_waits_while_the_file_is_locked(user, passages, monkeypatch):
    monkeypatch.setattr(connection, "LOCK_TIMEOUT_SECONDS", 0.2)
    with closing(sqlite3.connect(user.page.opened.project.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        dialog = write_note(user, "Compare Locke.")
        assert "in use by another program" in dialog.notice.text and dialog.text.toPlainText() == "Compare Locke."
    assert dialog.notice.button.text() == "Retry"
    user.click(dialog.notice.button)
    user.settle()
    assert list(notes(user).values()) == ["Compare Locke."] and not QApplication.activeModalWidget()


def test_after_a_new_ranking_a_note_goes_on_the_passage_in_hand(user, passages):
    user.press("End", "Ctrl+End")
    user.settle()
    in_hand = passages.current.passage.id
    assert in_hand == passages.rows[-1].passage.id
    user.press("A")
    user.settle()
    write_note(user, "Not the sea.")
    assert notes(user) == {in_hand: "Not the sea."}


def test_a_note_that_an_update_left_without_a_place_is_moved_in_the_window(user, project_of):
    project = project_of({"id": "a", "text": "The tide came in."})
    judging.write_note(project, passages_of(project).passages[0].id, "Quote this.")
    project_of({"id": "a", "text": "It was a long grey evening, with nobody about. The tide came in."}, update=True)
    user.open(project, "Keywords")
    show_unplaced(user.page.opened, user.page)
    user.settle()
    dialog = user.window.findChild(ListDialog)
    assert [user.cells(dialog.table, column) for column in (0, 1)] == [["The tide came in."], ["Quote this."]]
    user.click(dialog.buttons["Move to the one most like it"])
    user.settle()
    assert unplaced.listed(project) == [] and list(notes(user)) == list(passages_of(project).places)
    dialog.reject()
