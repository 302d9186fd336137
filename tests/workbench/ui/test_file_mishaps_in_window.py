"""The window on a project whose file is gone, replaced or read-only, and on one that is left alone."""

import sqlite3

import pytest

from engines.errors import LecternError
from engines.keywords.verdicts import Verdict
from workbench.operations.keywords.verdicts import decide, decided_on
from workbench.project import backups
from workbench.ui.shell import watcher


@pytest.fixture
def project(project_of, monkeypatch):
    monkeypatch.setattr(watcher, "WATCH_MS", 50)
    return project_of({"id": "a", "title": "One", "text": "The tide came in."})


def take_offer(user, notice, title):
    user.until(lambda: notice.isVisible() and notice.button.text().startswith(title))
    page = user.page
    user.click(notice.button)
    user.until(lambda: user.page not in (None, page))
    user.settle()


def test_an_import_after_a_rename_makes_no_new_project_and_the_window_follows_the_file(user, project, write):
    user.open(project, "Keywords")
    renamed = project.path.rename(project.path.with_stem("renamed"))
    user.drop(write("more.txt", "A late arrival came to the harbour."))
    user.until(lambda: not user.page.importer.is_running and "moved, renamed or deleted" in user.page.notice.text)
    assert not project.path.exists()
    take_offer(user, user.page.file_notice, "Open the renamed project")
    assert user.page.opened.project.path == renamed and not user.page.file_notice.text
    assert backups.listed(user.page.opened.project) and not project.path.exists()


def test_a_file_that_comes_back_is_worked_on_as_before(user, project, tmp_path):
    user.open(project, "Keywords")
    away = project.path.rename(tmp_path / "away")
    user.until(lambda: user.page.file_notice.button.text().startswith("Restore the backup"))
    away.rename(project.path)
    user.until(lambda: not user.page.file_notice.text)
    decide(user.page.opened.project, "a", "tide", Verdict.ACCEPTED)


def test_an_older_copy_over_the_open_project_takes_no_decision_and_the_backup_is_offered(user, project):
    older = project.path.read_bytes()
    decide(project, "a", "tide", Verdict.ACCEPTED)
    user.open(project, "Keywords")
    project.path.write_bytes(older)
    with pytest.raises(LecternError, match="replaced by an older"):
        decide(user.page.opened.project, "a", "sea", Verdict.ACCEPTED)
    take_offer(user, user.page.file_notice, "Restore the backup")
    assert decided_on(user.page.opened.project, "a").accepted == ["tide"]


def test_where_no_backup_has_more_the_older_copy_is_opened_again(user, project):
    older = project.path.read_bytes()
    user.open(project, "Keywords")
    decide(user.page.opened.project, "a", "tide", Verdict.ACCEPTED)
    user.settle()
    project.path.write_bytes(older)
    take_offer(user, user.page.file_notice, "Open it again")
    decide(user.page.opened.project, "a", "sea", Verdict.ACCEPTED)
    assert decided_on(user.page.opened.project, "a").accepted == ["sea"]


@pytest.mark.parametrize("is_deleted", [False, True])
def test_a_closed_project_that_was_replaced_or_deleted_offers_its_backup(user, project, is_deleted):
    older = project.path.read_bytes()
    decide(project, "a", "tide", Verdict.ACCEPTED)
    backups.back_up(project)
    if is_deleted:
        project.path.unlink()
    else:
        project.path.write_bytes(older)
    user.open(project)
    take_offer(user, user.window.start_screen.notice if is_deleted else user.page.file_notice, "Restore the backup")
    assert decided_on(user.page.opened.project, "a").accepted == ["tide"]
    assert project.path.exists() != is_deleted


def test_a_release_1_project_in_a_read_only_folder_opens_to_read(user, release_1, make_read_only):
    make_read_only(release_1.parent)
    before = sorted(release_1.parent.rglob("*"))
    user.drop(release_1)
    user.until(lambda: user.page)
    for workspace in user.page.rail.buttons:
        user.go(workspace)
    assert "is read-only" in user.page.file_notice.text and not user.page.notice.text
    assert len(user.page.opened.listed) == 21
    assert sorted(release_1.parent.rglob("*")) == before


def test_an_idle_window_does_not_open_the_file_and_still_follows_another_program(user, project, monkeypatch):
    monkeypatch.setattr(watcher, "TIME_RESOLUTION_SECONDS", 0.1)
    monkeypatch.setattr(watcher, "BACKUP_MS", 100)
    user.open(project, "Keywords")
    connect, connections = sqlite3.connect, []
    monkeypatch.setattr(
        sqlite3, "connect", lambda *given, **options: connections.append(1) or connect(*given, **options)
    )

    def is_quiet_for_ten_looks():
        connections.clear()
        user.qtbot.wait(500)
        return not connections

    user.until(is_quiet_for_ten_looks)
    announced = []
    user.page.opened.announced.connect(announced.append)
    with connect(project.path) as other:
        other.execute("UPDATE revision SET number = number + 1")
    other.close()
    user.until(lambda: announced and backups.listed(project)[0].revision == project.revision())
