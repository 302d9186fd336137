"""Commands on a project whose file is gone, replaced or read-only, or whose disk is full."""

import errno
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from safetensors import SafetensorError

from engines.cache import REVISION
from engines.errors import LecternError
from engines.files import cannot_write
from workbench.project import backups, schema, user_settings
from workbench.project.file import Project

ROOT = Path(__file__).parents[3]


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def accepted(rows, path):
    return [keyword for row in rows("keywords", "export", path) for keyword in row["accepted"]]


@pytest.fixture
def next_format(monkeypatch):
    """Makes every project that exists by then an older one."""
    return lambda: monkeypatch.setattr(schema, "MIGRATIONS", (*schema.MIGRATIONS, ["CREATE TABLE later (a)"]))


def test_a_deleted_project_is_restored_from_its_backup(lectern, rows, path):
    lectern("keywords", "accept", path, "long", "dog")
    backups.back_up(Project.open(path))
    path.unlink()
    status, _, (message,) = lectern("documents", path)
    assert status == 1 and "moved, renamed or deleted" in message and "lectern restore" in message
    assert lectern("restore", path)[0] == 0 and not path.exists()
    assert accepted(rows, path.with_stem("test (restored)")) == ["dog"]


def test_an_import_under_the_name_of_a_renamed_project_says_that_it_is_a_new_one(lectern, path, write):
    backups.back_up(Project.open(path))
    path.rename(path.with_stem("renamed"))
    status, _, said = lectern("import", path, write("more.txt", "A late arrival."), "--language", "en")
    assert status == 0 and "is a new project" in said[-2] and "lectern restore" in said[-1]


def test_an_older_copy_is_noticed_once_and_the_newer_backup_outlives_thinning(lectern, rows, path):
    older = path.read_bytes()
    lectern("keywords", "accept", path, "long", "dog")
    backups.back_up(Project.open(path))
    path.write_bytes(older)
    (warning,) = (line for line in lectern("keywords", "accept", path, "long", "word0")[2] if "Warning" in line)
    backup = warning.split('"')[-2]
    for number in range(1, 6):
        assert lectern("keywords", "accept", path, "long", f"word{number}")[2] == []
        backups.back_up(Project.open(path))
    assert lectern("restore", path, backup)[0] == 0
    assert accepted(rows, path.with_stem("test (restored)")) == ["dog"]


def test_a_copy_that_went_another_way_is_noticed_though_it_has_more_revisions(lectern, path):
    theirs = shutil.copyfile(path, path.with_stem("theirs"))
    for word in ("post", "postman"):
        lectern("keywords", "accept", theirs, "long", word)
    lectern("keywords", "accept", path, "long", "dog")
    backups.back_up(Project.open(path))
    shutil.copyfile(theirs, path)
    assert "lacks work" in lectern("documents", path)[2][0]


def test_a_project_that_was_read_only_takes_decisions_again(lectern, rows, path, make_read_only):
    make_read_only(path)
    assert len(rows("documents", path)) == 2
    assert "is read-only" in lectern("keywords", "accept", path, "long", "dog")[2][0]
    assert not list(path.parent.glob("*.lectern-[sw]*"))
    path.chmod(0o644)
    assert lectern("keywords", "accept", path, "long", "dog")[0] == 0 and accepted(rows, path) == ["dog"]


def test_so_does_one_that_release_1_read_while_it_was_read_only(lectern, path, make_read_only):
    make_read_only(path)
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("SELECT * FROM revision").fetchall()
    assert Path(f"{path}-shm").exists()
    path.chmod(0o644)
    assert lectern("keywords", "accept", path, "long", "dog")[0] == 0
    assert not list(path.parent.glob("*.lectern-[sw]*"))


def test_a_release_1_project_in_a_read_only_folder_is_analysed_and_merged_from(
    lectern, rows, release_1, path, make_read_only
):
    make_read_only(release_1.parent)
    before = contents(release_1.parent)
    assert accepted(rows, release_1) == ["tide"]
    assert rows("keywords", "suggest", release_1, "--where", "id=essay.md")[0]["keywords"]
    assert rows("concepts", "find", release_1, "Sea", "--method", "keyword")
    assert rows("contours", "classify", release_1, "Genres", "--where", "id=note-1")[0]["predicted"] == "plain"
    (cache,) = rows("cache", release_1)
    assert cache["folder"] == os.environ["LECTERN_CACHE"] and any(Path(cache["folder"]).rglob("*.safetensors"))
    assert "is read-only" in lectern("keywords", "accept", release_1, "essay.md", "sea")[2][0]
    assert lectern("merge", path, release_1)[0] == 0 and "tide" in [row["tag"] for row in rows("tagset", "list", path)]
    assert contents(release_1.parent) == before


def test_an_older_read_only_project_is_migrated_only_once_it_is_writable(path, next_format, make_read_only):
    next_format()
    make_read_only(path)
    before, project = contents(path.parent), Project.open(path)
    with project.reading() as db:
        assert db["later"].exists() and contents(path.parent) == before
    path.chmod(0o644)
    with project.writing() as db:
        db.execute("INSERT INTO later VALUES (1)")
    with Project.open(path).reading() as db:
        assert db["later"].count == 1 and list(path.parent.glob("*-backup.lectern"))


def test_a_backup_from_before_a_migration_raises_no_alarm_and_keeps_its_format(lectern, path, monkeypatch):
    lectern("keywords", "accept", path, "long", "dog")
    backups.back_up(Project.open(path))
    before = contents(Project(path).backups_folder)
    new_uids = ["DROP TRIGGER decisions_are_not_changed", "UPDATE decisions SET uid = uid || ' anew'"]
    monkeypatch.setattr(schema, "MIGRATIONS", (*schema.MIGRATIONS, new_uids))
    assert lectern("keywords", "accept", path, "long", "post") == (0, [], [])
    assert lectern("restore", path)[0] == 0 and contents(Project(path).backups_folder) == before


def test_a_read_only_copy_that_was_made_in_mid_use_shows_its_last_decision(lectern, rows, path, make_read_only):
    folder = path.parent / "disc"
    folder.mkdir()
    with closing(sqlite3.connect(path)) as keeps_the_log:
        keeps_the_log.execute("SELECT * FROM revision").fetchall()
        lectern("keywords", "accept", path, "long", "dog")
        for name in (path.name, f"{path.name}-wal"):
            shutil.copyfile(path.with_name(name), folder / name)
    make_read_only(folder)
    assert accepted(rows, folder / path.name) == ["dog"]


def test_a_command_leaves_the_cache_within_the_users_limit(rows, path):
    assert rows("cache", path, "--limit", "100")[0]["limit"] == user_settings.cache_megabytes() == 100
    old = Project(path).cache.folder / "Embedded" / f"old-{REVISION}.safetensors"
    old.parent.mkdir(parents=True)
    with old.open("wb") as file:
        file.truncate(101_000_000)
    rows("contours", "counts", path)
    assert not old.exists() and 0 < Project(path).cache.size() < 1_000_000


@pytest.mark.parametrize(
    ("error", "cause"),
    [
        (OSError(errno.ENOSPC, "No space left on device"), "The disk is full"),
        (shutil.Error([("a", "b", f"[Errno {errno.ENOSPC}] No space left on device")]), "The disk is full"),
        (SafetensorError(f"I/O error: (os error {112 if os.name == 'nt' else errno.ENOSPC})"), "The disk is full"),
        (OSError(errno.EDQUOT, "Disk quota exceeded"), "Your share of the disk is full"),
        (OSError(errno.EACCES, "Permission denied"), "It is read-only"),
    ],
)
def test_a_failed_write_names_its_cause(error, cause):
    assert str(cannot_write("a.csv", error)).startswith(f"Can't write a.csv. {cause}")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_results_that_are_sent_to_a_full_disk(path):
    with Path("/dev/full").open("w") as full:
        command = [sys.executable, "-m", "workbench", "documents", path]
        ended = subprocess.run(command, cwd=ROOT, stdout=full, stderr=subprocess.PIPE, text=True)
    assert ended.stderr == "Error: Can't write the results. The disk is full. Free some space and try again.\n"


@contextmanager
def no_file_larger_than(size):
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def test_with_no_room_for_the_logs_index_a_project_is_read_and_a_decision_names_the_full_disk(
    lectern, rows, path, monkeypatch
):
    usage = shutil.disk_usage(path)._replace(free=0)
    with no_file_larger_than(0):
        assert len(rows("documents", path)) == 2
        assert (
            "larger than this disk or your account allows" in lectern("keywords", "accept", path, "long", "dog")[2][0]
        )
        monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
        assert "the disk is full" in lectern("keywords", "accept", path, "long", "dog")[2][0]
    assert lectern("keywords", "accept", path, "long", "dog")[0] == 0


def test_a_project_that_there_is_no_room_for_is_called_by_its_name(tmp_path):
    path = tmp_path / "new.lectern"
    with no_file_larger_than(10_000), pytest.raises(LecternError) as raised:
        Project.create(path)
    assert str(raised.value).startswith(f"{path} can't be saved") and not list(tmp_path.iterdir())
