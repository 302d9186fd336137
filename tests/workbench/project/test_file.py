import sqlite3
import sys
from contextlib import closing
from pathlib import PurePosixPath, PureWindowsPath

import pytest

from engines.errors import LecternError
from workbench.operations.library.corpus import load_documents
from workbench.project import decisions, log, schema, settings
from workbench.project.connection import sqlite_uri
from workbench.project.file import Project
from workbench.project.kinds import NOTE


def run_sql(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement).fetchall()


def test_at_rest_a_project_is_one_file(tmp_path):
    name = "a #1 100%.lectern" if sys.platform == "win32" else "a #1 100%?.lectern"  # no name there can hold a "?"
    project = Project.create(tmp_path / name)
    with project.writing() as db:
        settings.store(db, {"a": 1})
    assert list(tmp_path.iterdir()) == [project.path]


def test_a_failed_transaction_leaves_nothing(tmp_path):
    project = Project.create(tmp_path / "a.lectern")
    with pytest.raises(KeyError), project.writing() as db:
        settings.store(db, {"a": 1})
        decisions.record(db, NOTE, "p", "", "Check this.")
        raise KeyError
    with project.reading() as db:
        assert (settings.load(db), log.select(db)) == ({}, [])


@pytest.mark.parametrize("statement", ["UPDATE decisions SET who = 'x'", "DELETE FROM decisions"])
def test_the_log_can_only_grow(tmp_path, statement):
    project = Project.create(tmp_path / "a.lectern")
    with project.writing() as db:
        decisions.record(db, NOTE, "p", "", "Check this.")
    with pytest.raises(sqlite3.IntegrityError, match="append-only"):
        run_sql(project.path, statement)


def test_what_is_no_project_is_refused_and_left_alone(tmp_path, write):
    run_sql(tmp_path / "other.db", "CREATE TABLE t (a)")
    files = [tmp_path / "other.db", write("empty.lectern", b""), write("text.lectern", "Dear diary. " * 99)]
    before = {path: path.read_bytes() for path in files}
    for path in [*files, tmp_path]:
        with pytest.raises(LecternError, match="not a Lectern project"):
            Project.open(path)
        with pytest.raises(LecternError, match="already exists"):
            Project.create(path)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_a_truncated_project_is_called_damaged(project_of):
    path = project_of({"text": "Words. " * 9_000}).path
    path.write_bytes(path.read_bytes()[:9_000])
    with pytest.raises(LecternError, match="damaged"):
        Project.open(path)


def test_a_newer_format_is_refused(tmp_path):
    path = Project.create(tmp_path / "a.lectern").path
    run_sql(path, "PRAGMA user_version = 99")
    with pytest.raises(LecternError, match="newer Lectern"):
        Project.open(path)


def test_an_older_format_is_backed_up_and_migrated(project_of, monkeypatch):
    path, version = project_of({"id": "a", "text": "Kept."}).path, len(schema.MIGRATIONS)
    monkeypatch.setattr(schema, "MIGRATIONS", (*schema.MIGRATIONS, ["CREATE TABLE later (a)"]))
    assert load_documents(Project.open(path), ["a"])[0].text == "Kept."
    assert run_sql(path, "PRAGMA user_version") == [(version + 1,)] and run_sql(path, "SELECT * FROM later") == []
    backup = path.with_name(f"test.format-{version}-backup.lectern")
    assert run_sql(backup, "PRAGMA user_version") == [(version,)]
    assert run_sql(backup, "SELECT text FROM texts") == [("Kept.",)]


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PurePosixPath("/texts/why?.lectern"), "file:///texts/why%3F.lectern"),
        (PureWindowsPath(r"C:\texts\a.lectern"), "file:///C:/texts/a.lectern"),
        (PureWindowsPath(r"\\server\home\a.lectern"), "file:////server/home/a.lectern"),
    ],
)
def test_a_projects_address_names_no_host(path, uri):
    assert sqlite_uri(path) == uri


def test_a_snapshot_is_migrated_and_its_source_is_left_alone(project_of, monkeypatch, tmp_path):
    path = project_of({"id": "a", "text": "Kept."}).path
    monkeypatch.setattr(schema, "MIGRATIONS", (*schema.MIGRATIONS, ["CREATE TABLE later (a)"]))
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    with Project.snapshot(path) as copy:
        assert (copy.name, load_documents(copy, ["a"])[0].text) == ("test", "Kept.")
        assert run_sql(copy.path, "SELECT * FROM later") == []
    assert not copy.path.parent.exists()
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before


def test_a_snapshot_has_what_is_still_in_the_write_ahead_log(tmp_path):
    project = Project.create(tmp_path / "a.lectern")
    with closing(sqlite3.connect(project.path)) as keeps_the_log:
        keeps_the_log.execute("SELECT * FROM settings").fetchall()
        with project.writing() as db:
            settings.store(db, {"a": 1})
        with Project.snapshot(project.path) as copy, copy.reading() as db:
            assert settings.load(db) == {"a": 1}


def test_a_damaged_snapshot_is_called_by_the_name_of_its_source(project_of):
    path = project_of({"text": "Words. " * 9_000}).path
    path.write_bytes(path.read_bytes().replace(b"Words. Words.", b"Words. \xffords."))
    with pytest.raises(LecternError) as raised, Project.snapshot(path):
        pass
    assert str(raised.value).startswith(f"{path} is damaged")


def test_the_copy_from_before_a_migration_is_never_replaced(project_of, monkeypatch):
    path, version = project_of({"id": "a", "text": "Early."}).path, len(schema.MIGRATIONS)
    early = path.read_bytes()
    late = project_of({"id": "b", "text": "Late."}).path.read_bytes()
    monkeypatch.setattr(schema, "MIGRATIONS", (*schema.MIGRATIONS, ["CREATE TABLE later (a)"]))
    for content in (late, late, early, early):
        path.write_bytes(content)
        Project.open(path)
    path.write_bytes(late[:8192] + b"\xff" * (len(late) - 8192))
    with pytest.raises(LecternError, match="damaged"):
        Project.open(path)
    copies = {copy.stem: run_sql(copy, "SELECT count(*) FROM documents") for copy in path.parent.glob("*backup*")}
    assert copies == {f"test.format-{version}-backup": [(2,)], f"test.format-{version}-backup-2": [(1,)]}


def test_every_commit_asks_the_drive_to_empty_its_cache(tmp_path):
    with Project.create(tmp_path / "a.lectern").writing() as db:
        assert [db.execute(f"PRAGMA {name}").fetchone()[0] for name in ("synchronous", "fullfsync")] == [2, 1]


def test_a_new_project_takes_nothing_from_the_log_of_a_deleted_one(project_of, tmp_path):
    path = project_of({"id": "a", "text": "Early."}).path
    with closing(sqlite3.connect(path)) as keeps_the_log:
        keeps_the_log.execute("SELECT * FROM settings").fetchall()
        project_of({"id": "b", "text": "Late."})
        (tmp_path / "new.lectern-wal").write_bytes((tmp_path / "test.lectern-wal").read_bytes())
    project = Project.create(tmp_path / "new.lectern")
    project.check()
    assert project.revision() == 0
