"""Logs that release 1 wrote, entry by entry as it did, after the migration to format 2."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from workbench.operations import history, merging
from workbench.operations.keywords.tagset import load_tagset
from workbench.operations.keywords.verdicts import decided_on
from workbench.project.file import Project

OLD = Path(__file__).with_name("formats") / "version-1.lectern"


@pytest.fixture
def old_project(tmp_path):
    """Each entry is an action: its uid, who, the question, the value, and what it reverts."""

    def with_entries(name, *entries):
        path = shutil.copyfile(OLD, tmp_path / f"{name}.lectern")
        with closing(sqlite3.connect(path)) as db, db:
            for uid, who, question, value, *reverts in entries:
                db.execute("UPDATE revision SET number = number + 1")
                row = [uid, "2099-01-01T00:00:00+00:00", who, *question, json.dumps(value), next(iter(reverts), None)]
                db.execute("INSERT INTO decisions SELECT NULL, ?, ?, ?, ?, ?, ?, ?, ?, number, 0 FROM revision", row)
        return path

    return with_entries


SEA = "keyword", "note-1", "sea"
ACCEPTED, REJECTED = ({"keyword": "sea", "verdict": verdict} for verdict in ("accepted", "rejected"))


def test_a_merge_that_was_undone_in_format_1_takes_nothing_from_the_colleague(old_project):
    accept = "b1", "colleague", SEA, ACCEPTED
    ours = Project.open(old_project("ours", accept, ("a1", "editor", SEA, None, "b1")))
    theirs = Project.open(old_project("theirs", accept))
    merging.merge(theirs, ours.path)
    assert (decided_on(ours, "note-1").accepted, decided_on(theirs, "note-1").accepted) == ([], ["sea"])
    assert merging.merge(ours, theirs.path).taken == 1


def test_answers_that_a_merge_in_format_1_passed_over_do_not_disagree_later(old_project):
    first, second = ("b1", "colleague", SEA, REJECTED), ("b2", "colleague", SEA, ACCEPTED)
    ours = Project.open(old_project("ours", second))
    assert merging.merge(ours, old_project("theirs", first, second)) == merging.Merged(0, 0, 0)


def test_a_withdrawal_in_format_1_travels(old_project):
    accept = "b1", "colleague", SEA, ACCEPTED
    ours = Project.open(old_project("ours", accept))
    merging.merge(ours, old_project("theirs", accept, ("b2", "colleague", SEA, None, "b1")))
    assert decided_on(ours, "note-1").accepted == []


def test_renames_hold_as_they_did_in_their_order_and_can_still_be_undone_and_redone(old_project):
    def rename(uid, to, *tags):
        return uid, "editor", ("tag_rename", to.casefold(), uid), {"tags": tags, "to": to}

    last = rename("r4", "tempest", "storm")
    entries = rename("r1", "port", "harbour", "anchor"), rename("r2", "Harbour", "port"), rename("r3", "MAST", "mast")
    project = Project.open(old_project("ours", *entries, last, ("u", "editor", last[2], None, "r4")))

    def names():
        return list(map(load_tagset(project).spelling, ["harbour", "anchor", "port", "mast", "storm"]))

    assert names() == ["Harbour", "Harbour", "Harbour", "MAST", "storm"]
    history.redo(project)
    assert names()[-1] == "tempest"
    for _ in range(3):
        history.undo(project)
    assert names() == ["port", "port", "port", "mast", "storm"]
