import sqlite3
from contextlib import closing

from workbench.project import connection


def test_cancel_stops_long_work_and_continue_finishes_it(user, project_of):
    text = "\n\n".join(f"The patient reader turns page {number} of the long grey book. " * 10 for number in range(250))
    user.drop(project_of({"text": text}).path)
    user.until(lambda: user.page)
    user.press("Ctrl+1")
    bar = user.window.status_bar
    user.until(lambda: bar.stage.text().startswith("Analysing sentences"))
    user.click(bar.cancel_button)
    keywords = user.presenter("Keywords").panel
    assert "Cancelled" in keywords.notice.text and not bar.cancel_button.isVisible() and not keywords.table.rows
    user.click(keywords.notice.button)
    user.settle()
    assert "patient reader" in user.cells(keywords.table, 0)


def test_the_editors_place_survives_an_import_and_an_undone_rejection_comes_back(user, sample, write):
    user.open(sample)
    table = user.go("Keywords").panel.table
    suggested = user.cells(table, 0)
    user.press("R", "Down")
    user.drop(write("more.txt", "One more text about the brain."))
    user.until(lambda: user.page.opened.total == 7)
    user.settle()
    assert user.cells(table, 0) == suggested and table.current.phrase == suggested[2]
    for key in ("N", "P", "U"):
        user.press(key)
        user.settle()
    assert (table.current.phrase, table.current.verdict) == (suggested[0], None)


def test_a_decision_that_cannot_be_saved_keeps_the_project_open(user, project_of, monkeypatch):
    project = project_of({"text": "The dog barked at the moon."})
    user.open(project, "Keywords")
    monkeypatch.setattr(connection, "LOCK_TIMEOUT_SECONDS", 0.5)
    with closing(sqlite3.connect(project.path)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        user.press("K")
        user.type("night")
        user.press("Return", "Ctrl+W")
        user.settle()
    keywords = user.presenter("Keywords").panel
    assert "in use by another program" in keywords.notice.text and keywords.entry.text() == "night"
    assert "night" not in user.cells(keywords.table, 0)
