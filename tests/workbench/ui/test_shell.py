import subprocess
import sys
from importlib import import_module

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu

from widgets.parts.style import on_key
from widgets.parts.tables import Column, Table
from widgets.shell.command_box import Entry, best_matches
from workbench.operations import projects
from workbench.ui.parts.open_project import ReaderPlace
from workbench.ui.shell import responsiveness
from workbench.ui.shell.actions import grouped_actions
from workbench.ui.shell.workspaces import WORKSPACES

TEXTS = [{"id": "a", "title": "Tides", "text": "The tide came in."}, {"id": "b", "title": "Café", "text": "We sat."}]


def test_the_command_box_finds_a_page_a_text_and_a_tag(user, project_of):
    user.open(project_of(*TEXTS, {"text": "Bread rose.", "keywords": ["Sourdough"]}))
    assert user.page.workspace.title == "Library" and "Structure" not in user.page.workspaces
    user.command("structure survey")
    assert user.page.page_title == "Survey" and user.page.opened.reader.isHidden()
    user.command("cafe")
    user.until(lambda: user.page.opened.document.id == "b")
    assert user.page.opened.reader.isVisible()
    user.command("sourd")
    assert (user.page.workspace.title, user.page.page_title) == ("Keywords", "Tags")


def test_the_page_and_its_readers_place_are_remembered(user, project_of):
    project = project_of(*TEXTS)
    user.open(project, "Structure", "Survey")
    user.press("F9", "Shift+F9")
    assert not user.page.current.view.isVisible()
    user.press("Alt+3")
    assert user.page.reader_place is ReaderPlace.CLOSED and user.page.current.view.isVisible()
    user.press("Alt+2", "Ctrl+W")
    user.until(lambda: not user.page)
    user.open(project)
    assert (user.page.page_title, user.page.reader_place) == ("Survey", ReaderPlace.BESIDE)


def test_a_page_opens_although_its_settings_are_damaged(user, project_of):
    project = project_of(*TEXTS)
    projects.remember(project, {"contours.windowing": "nonsense", "concepts.settings": 3})
    user.open(project, "Concepts")
    user.until(lambda: user.page.workspace.title == "Concepts")


def test_the_start_screen_waits_for_no_workspace():
    code = "import sys, workbench.ui.application; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"pyqtgraph", "workbench.ui.shell.workspaces"} & set(loaded)


def test_names_that_begin_with_what_was_typed_come_first():
    entries = [Entry(name, "Text", print) for name in ("Restart", "The art of war", "Artists", "Art", "Bread")]
    assert [entry.name for entry in best_matches(entries, "ART")] == ["Art", "Artists", "The art of war", "Restart"]


def test_no_key_has_two_meanings():
    actions = [action for group in grouped_actions(WORKSPACES) for action in group]
    everywhere = [action.key for action in actions if action.key and not action.only_in]
    for page in {action.only_in for action in actions}:
        keys = everywhere + [action.key for action in actions if action.key and page and action.only_in == page]
        assert sorted(keys) == sorted(set(keys))


def test_a_list_answers_home_end_and_backspace_but_no_letter_behind_a_menu(qtbot):
    table, done = Table("Letters"), []
    qtbot.addWidget(table)
    table.fill("abc", [Column("Letter", str), Column("Capital", str.upper)])
    table.chosen.connect(lambda: done.append(table.current))
    on_key(table, "Delete", lambda: done.append("deleted"))
    on_key(table, "R", lambda: done.append("rejected"))
    table.show()
    table.activateWindow()
    qtbot.waitUntil(table.hasFocus)
    for key in ("End", "Home", "Backspace"):
        QTest.keySequence(table, key)
    menu = QMenu(table)
    menu.addAction("&Redo", lambda: done.append("redone"))
    menu.popup(table.pos())
    assert QApplication.activePopupWidget() is menu
    QTest.keyClick(table.windowHandle(), "r")
    assert done == ["c", "a", "deleted", "redone"]


def test_modules_are_loaded_ahead_one_after_the_other(user, monkeypatch):
    loaded = []
    monkeypatch.setattr(responsiveness, "import_module", lambda name: loaded.append(import_module(name).__name__))
    responsiveness.load_ahead(user.window, pause=0)
    assert not loaded
    user.until(lambda: loaded == list(responsiveness.LOADED_AHEAD))
