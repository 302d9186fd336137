import shutil
import subprocess
import sys

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication

from engines.keywords.verdicts import Verdict
from workbench.operations import projects
from workbench.operations.keywords.verdicts import decide, decided_on
from workbench.project import backups
from workbench.project.file import Project
from workbench.ui.parts.failures import show_bug

TEXTS = [
    {"id": "a", "title": "One", "text": "The tide came in."},
    {"id": "b", "title": "Two", "text": "The bread rose."},
    {"id": "c", "title": "Three", "text": "The tide came in."},
]


def titles(user):
    return [summary.title for summary in user.page.opened.listed]


def menu_entry(user, text):
    return next(action for action in user.window.findChildren(QAction) if action.text().replace("&", "") == text)


def opened_dialog(user):
    user.until(QApplication.activeModalWidget)
    user.settle()
    return QApplication.activeModalWidget()


def close(user, dialog):
    dialog.reject()
    user.return_to_window()
    user.settle()


def test_tidying_a_corpus_with_a_colleague_and_a_command(user, project_of, tmp_path):
    project = project_of(*TEXTS)
    projects.remember(project, {"concepts.settings": {"no such": 1}, "workspace": "Concepts"})
    theirs = Project.open(shutil.copyfile(project.path, tmp_path / "theirs.lectern"))
    decide(theirs, "a", "tide", Verdict.REJECTED)
    decide(project, "a", "tide", Verdict.ACCEPTED)
    user.open(project)

    user.press("Shift+F2")
    editor = opened_dialog(user)
    editor.fields["title"].setText("<i>First</i>")
    editor.save_wanted.emit()
    user.settle()
    user.return_to_window()
    menu_entry(user, "Find duplicates…").trigger()
    duplicates = opened_dialog(user)
    assert user.cells(duplicates.table, 0) == ["Three"]
    user.click(duplicates.buttons["Remove"])
    close(user, duplicates)
    user.click_row(user.presenter("Library").panel.table, 1)
    user.press("Delete")
    user.settle()
    assert titles(user) == ["<i>First</i>"] and user.page.opened.document.id == "a"
    user.press("Ctrl+2")
    menu_entry(user, "Undo").trigger()
    user.settle()
    assert titles(user) == ["<i>First</i>", "Two"]

    user.press("Ctrl+Shift+H")
    history = opened_dialog(user)
    assert user.cells(history.table, 4) == ["undone", "", "", ""]
    user.click_row(history.table, 2)
    user.click(history.buttons["Undo or redo"])
    close(user, history)
    assert titles(user) == ["One", "Two"]

    user.with_file_dialog(menu_entry(user, "Merge a colleague's decisions…").trigger, theirs.path, returns=False)
    user.settle()
    disagreements = opened_dialog(user)
    assert user.cells(disagreements.table, 0) == ["Keyword “tide” for “One”"]
    user.click(disagreements.buttons["Take theirs"])
    close(user, disagreements)
    assert decided_on(project, "a").rejected == ["tide"]

    (tmp_path / "more.txt").write_text("A late arrival.")
    command = ["import", project.path, tmp_path / "more.txt", "--language", "en"]
    subprocess.run([sys.executable, "-m", "workbench", *command], check=True)
    user.until(lambda: len(titles(user)) == 3)

    # Closing backs it up, and that backup is offered once the file has been damaged.
    user.press("Ctrl+W")
    user.until(lambda: user.page is None and backups.listed(project)[0].revision == project.revision())
    project.path.write_bytes(project.path.read_bytes()[:5000])
    user.open(project)
    notice = user.window.start_screen.notice
    assert "is damaged" in notice.text
    user.click(notice.button)
    user.settle()
    assert "restored" in user.window.windowTitle() and len(titles(user)) == 3


def test_a_large_project_that_proves_damaged_once_open_is_closed_with_nothing_written(user, project_of, monkeypatch):
    monkeypatch.setattr(projects, "CHECKED_FIRST_BYTES", 0)
    project = project_of(*TEXTS)
    backups.back_up(project)
    wreck = project.path.read_bytes().replace(b"The bread rose.", b"The br\xffad rose.")
    project.path.write_bytes(wreck)
    user.open(project)
    notice = user.window.start_screen.notice
    user.until(lambda: "is damaged" in notice.text)
    assert user.page is None and notice.button.text().startswith("Restore") and project.path.read_bytes() == wreck


def test_an_unexpected_error_is_shown_and_logged_and_the_window_goes_on(user, error_log):
    show_bug(ZeroDivisionError, ZeroDivisionError("<b>by zero</b>"), None)
    report = opened_dialog(user)
    user.click(report.copy_button)
    assert "<b>by zero</b>" in QApplication.clipboard().text() == error_log.read_text("utf-8")
    close(user, report)
    assert user.window.start_screen.new_button.isEnabled() and not QApplication.activeModalWidget()
