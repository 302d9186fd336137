"""Kills Lectern while it opens a project of release 1, and checks that nothing was lost. `kills.py` runs it."""

import os
import shutil
import signal
import sqlite3
import time
from collections import Counter
from contextlib import closing
from itertools import count
from pathlib import Path

from workbench.project.file import Project

RELEASE_1 = Path(__file__).parents[1] / "workbench/project/formats/version-1.lectern"
DRAWN_AT_RANDOM = {("changes", "stamp")}


def with_more_decisions(path, number):
    """Repeats one keyword decision for other words, so that the migration outgrows SQLite's page cache."""
    shutil.copyfile(RELEASE_1, path)
    with closing(sqlite3.connect(path)) as connection, connection:
        (revision,) = connection.execute("SELECT number FROM revision").fetchone()
        connection.executemany(
            """INSERT INTO decisions (uid, at, who, kind, subject, item, value, action, dissents)
            SELECT printf('%032x', :n), at, who, kind, subject, 'word' || :n, value, :n, 0
            FROM decisions WHERE kind = 'keyword' ORDER BY number LIMIT 1""",
            [{"n": revision + 1 + index} for index in range(number)],
        )
        connection.execute("UPDATE revision SET number = number + ?", [number])
    return path


def everything_in(path):
    with closing(sqlite3.connect(path)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        found = {"format": connection.execute("PRAGMA user_version").fetchone()[0]}
        for name, kind, sql in connection.execute("SELECT name, type, sql FROM sqlite_master").fetchall():
            found[name] = [sql]
            if kind == "table":
                columns = [row[1] for row in connection.execute(f"PRAGMA table_info({name})")]
                compared = ", ".join(f'"{column}"' for column in columns if (name, column) not in DRAWN_AT_RANDOM)
                found[name] += connection.execute(f"SELECT {compared} FROM {name}").fetchall()
        return found


def die_before_statement(number):
    connect, statements = sqlite3.connect, count()

    def count_statement(_):
        if next(statements) == number:
            os.kill(os.getpid(), signal.SIGKILL)

    def connect_and_trace(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.set_trace_callback(count_statement)
        return connection

    sqlite3.connect = connect_and_trace


class Trials:
    def __init__(self, folder, more_decisions=0):
        self.original, self.path = with_more_decisions(folder / "original", more_decisions), folder / "t" / "p.lectern"
        self.before, self.outcomes = everything_in(self.original), Counter()
        self._start_afresh()
        began = time.monotonic()
        Project.open(self.path)
        self.seconds, self.after = time.monotonic() - began, everything_in(self.path)

    def kill(self, statement=None, seconds=None):
        """Before that statement, or after that time. False if the project had been opened by then."""
        self._start_afresh()
        if not (victim := os.fork()):
            try:
                if statement is not None:
                    die_before_statement(statement)
                Project.open(self.path)
                os._exit(0)
            finally:
                os._exit(1)
        if seconds is not None:
            time.sleep(seconds)
            os.kill(victim, signal.SIGKILL)
        status = os.waitstatus_to_exitcode(os.waitpid(victim, 0)[1])
        assert status in (0, -signal.SIGKILL), "it failed before it was killed"
        self._check()
        return status != 0

    def _start_afresh(self):
        shutil.rmtree(self.path.parent, ignore_errors=True)
        self.path.parent.mkdir()
        shutil.copyfile(self.original, self.path)

    def _check(self):
        # Looked at in a copy, so that it is Lectern that first meets what the kill left.
        copy = shutil.copytree(self.path.parent, self.path.parent.with_name("left"))
        left = everything_in(copy / self.path.name)
        assert left in (self.before, self.after), "the project is half migrated"
        is_backed_up = any(copy.glob("*backup*.lectern"))
        assert is_backed_up or left == self.before, "it was migrated with no backup"
        shutil.rmtree(copy)
        Project.open(self.path).check()
        assert everything_in(self.path) == self.after, "opening it again gave another result"
        (backup,) = self.path.parent.glob("*backup*.lectern")
        assert everything_in(backup) == self.before, "the backup is not the project as it was"
        self.outcomes[f"format {left['format']}, {'backed up' if is_backed_up else 'no backup yet'}"] += 1
