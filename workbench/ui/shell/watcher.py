"""Looking after an open project in the background: backing it up, and noticing what a command does to it."""

import time
from contextlib import suppress
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from workbench.operations import projects
from workbench.project import backups
from workbench.project.connection import FileState, file_state
from workbench.project.errors import ProjectReplaced, ProjectVanished
from workbench.ui.parts.open_project import OpenProject

WATCH_MS = 1_500
BACKUP_MS = 5 * 60_000
# Some file systems keep times to two seconds, so a second write within that may leave the file's state as it was.
TIME_RESOLUTION_SECONDS = 2.5


class ProjectWatcher(QObject):
    """It opens the file only when that has changed, as SQLite makes and removes files beside it each time."""

    vanished = Signal(object)  # the FileState that it last had
    replaced = Signal()
    returned = Signal()  # after either of those, the file is back

    def __init__(self, opened: OpenProject, foreign_revisions: int) -> None:
        super().__init__(opened)
        self._opened = opened
        self._followed = self._seen = foreign_revisions
        self._state: FileState | None = None
        self._state_since = 0.0
        self._is_settled = False  # the file has been read, and can't have changed since without a new state
        self._backed_up: FileState | None = None
        self._trouble: type[Exception] | None = None
        with suppress(OSError):
            self._state, self._state_since = file_state(opened.project.path), time.monotonic()
        for interval, act in ((WATCH_MS, self._watch), (BACKUP_MS, self.back_up)):
            timer = QTimer(self, interval=interval)
            timer.timeout.connect(act)
            timer.start()
        self.back_up()

    def back_up(self) -> None:
        opened, state = self._opened, self._state if self._is_settled else None
        if self._trouble or (state and state == self._backed_up):
            return

        def done(_: None) -> None:
            self._backed_up = state

        opened.jobs.start("backup", "Backing up", lambda _: backups.back_up(opened.project), done, opened.report)

    def keep_before_closing(self) -> None:
        """All decisions are on disk by now, so a failure costs nothing and must not keep the project open."""
        opened = self._opened
        opened.jobs.drop("backup")
        opened.jobs.write_quietly(partial(projects.remember, opened.project, {"places": opened.reading.places()}))
        opened.jobs.write_quietly(partial(backups.back_up, opened.project))
        opened.jobs.write_quietly(lambda: opened.project.cache.trim())

    def _watch(self) -> None:
        project, jobs = self._opened.project, self._opened.jobs

        def look(_: object) -> FileState:
            try:
                return file_state(project.path)
            except FileNotFoundError as error:
                raise ProjectVanished(project.path) from error

        if not jobs.is_running("watch"):
            jobs.start("watch", "", look, self._read_if_changed, self._fail)

    def _read_if_changed(self, state: FileState) -> None:
        if state != self._state or self._trouble is ProjectVanished:
            self._state, self._state_since, self._is_settled = state, time.monotonic(), False
        if self._is_settled:
            return
        project, is_last = self._opened.project, time.monotonic() - self._state_since > TIME_RESOLUTION_SECONDS

        def read(_: object) -> int:
            project.check_not_replaced()
            return project.foreign_revisions()

        def done(revisions: int) -> None:
            if self._trouble:
                self._trouble = None
                self.returned.emit()
            self._is_settled = is_last and revisions == self._seen
            self._follow(revisions)

        def fail(error: Exception) -> None:
            self._is_settled = is_last and isinstance(error, ProjectReplaced)
            self._fail(error)

        self._opened.jobs.start("watch", "", read, done, fail)

    def _fail(self, error: Exception) -> None:
        """Reports a vanished or replaced file once. Other errors are left to whatever reads the project next."""
        if isinstance(error, ProjectVanished) and self._trouble is not ProjectVanished:
            self._trouble = ProjectVanished
            self.vanished.emit(self._state)
        elif isinstance(error, ProjectReplaced) and self._trouble is not ProjectReplaced:
            self._trouble = ProjectReplaced
            self.replaced.emit()

    def _follow(self, revisions: int) -> None:
        """Waits for a pause in the other program's writes, so that a long import refreshes the views once."""
        if self._followed < revisions == self._seen:
            self._followed = revisions
            self._opened.announced.emit("Another program has changed this project. The window shows that now.")
            self._opened.catch_up()
        self._seen = revisions
