import os
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from engines.files import replacing
from engines.keywords.verdicts import Verdict
from workbench.operations import projects
from workbench.operations.keywords.verdicts import decide, decided_on
from workbench.operations.library.corpus import load_documents
from workbench.project import backups
from workbench.project.backups import Backup
from workbench.project.file import ProjectDamaged

NOON = datetime(2026, 6, 17, 12, tzinfo=UTC)
DAMAGES = {
    "emptied": lambda content: b"",
    "cut short": lambda content: content[: len(content) // 2],
    "header zeroed": lambda content: bytes(100) + content[100:],
    "page zeroed": lambda content: content[:4096] + bytes(4096) + content[8192:],
    "a byte of a text": lambda content: content.replace(b"came in", b"c\xffme in"),
    "a byte of a decision": lambda content: content.replace(b'"verdict":', b'"verdict";'),
    "a byte of a block": lambda content: content.replace(b"paragraph", b"paragrapi"),
    "a byte of the schema": lambda content: content.replace(b"tabletexts", b"tablet\xffxts"),
}


@pytest.fixture
def project(project_of):
    return project_of({"id": "a", "text": "The tide came in."})


def test_backups_follow_changes_and_not_browsing(project):
    backups.back_up(project, NOON)
    projects.remember(project, {"document": "a"})
    backups.back_up(project, NOON + timedelta(minutes=5))
    decide(project, "a", "tide", Verdict.ACCEPTED)
    backups.back_up(project, NOON + timedelta(minutes=10))
    assert [backup.at.minute for backup in backups.listed(project)] == [10, 0]


def test_thinning_keeps_few_backups_that_reach_far_back():
    kept = []
    for step in range(90 * 24 * 2):
        kept.insert(0, Backup(NOON + timedelta(minutes=30 * step), step, Path()))
        kept = sorted(set(kept) - backups.superfluous(kept), reverse=True)
        assert len(kept) <= 12
    ages = [kept[0].at - backup.at for backup in kept]
    assert ages[:3] == [timedelta(minutes=minutes) for minutes in (0, 30, 60)] and ages[-1] > timedelta(days=30)


@pytest.mark.parametrize("damage", DAMAGES)
def test_a_damaged_project_is_left_alone_and_its_newest_good_backup_is_restored(project, damage):
    for minutes, keyword in enumerate(["tide", "sea"]):
        decide(project, "a", keyword, Verdict.ACCEPTED)
        backups.back_up(project, NOON + timedelta(minutes=minutes))
    (project.weights_folder / "tagger").mkdir(parents=True)
    torn = backups.listed(project)[0].path
    torn.write_bytes(DAMAGES[damage](torn.read_bytes()))
    wreck = DAMAGES[damage](project.path.read_bytes())
    project.path.write_bytes(wreck)

    with pytest.raises(ProjectDamaged):
        projects.open_checked(project.path)
    restored = backups.restore(project, backups.newest_good(project))
    assert decided_on(restored, "a").accepted == ["tide"] and (restored.weights_folder / "tagger").is_dir()
    assert restored.name == "test (restored)" and project.path.read_bytes() == wreck
    assert backups.restore(project, backups.newest_good(project)).name == "test (restored 2)"


def test_damage_within_a_text_is_named_and_pushes_out_no_backup(project):
    project.path.write_bytes(DAMAGES["a byte of a text"](project.path.read_bytes()))
    with pytest.raises(ProjectDamaged):
        load_documents(project, ["a"])
    with pytest.raises(ProjectDamaged):
        backups.back_up(project)


def test_a_damaged_setting_is_dropped(project):
    projects.remember(project, {"document": "a", "workspace": "Concepts"})
    with closing(sqlite3.connect(project.path)) as connection, connection:
        connection.execute("UPDATE settings SET value = '{\"a' WHERE name = 'document'")
    assert projects.recall(project) == {"workspace": "Concepts"}


def test_what_a_killed_backup_left_is_removed_by_a_later_one(project_of):
    project = project_of({"text": "The tide came in."})
    project.backups_folder.mkdir(parents=True)
    with replacing(project.backups_folder / "finished") as abandoned:
        abandoned.touch()
    for file in (abandoned, project.backups_folder / ".notes"):
        file.touch()
        os.utime(file, (0, 0))
    backups.back_up(project)
    assert [file.name for file in project.backups_folder.glob(".*")] == [".notes"]
