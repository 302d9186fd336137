"""Looking after an open project in the background: backing it up, and noticing what a command does to it."""

from functools import partial

from PySide6.QtCore import QObject, QTimer

from workbench.operations import projects
from workbench.project import backups
from workbench.ui.parts.open_project import OpenProject

WATCH_MS = 1_500
BACKUP_MS = 5 * 60_000


class ProjectWatcher(QObject):
    def __init__(self, opened: OpenProject, foreign_revisions: int) -> None:
        super().__init__(opened)
        self._opened = opened
        self._followed = self._seen = foreign_revisions
        for interval, act in ((WATCH_MS, self._watch), (BACKUP_MS, self.back_up)):
            timer = QTimer(self, interval=interval)
            timer.timeout.connect(act)
            timer.start()
        self.back_up()

    def back_up(self) -> None:
        opened = self._opened
        opened.jobs.start(
            "backup", "Backing up", lambda _: backups.back_up(opened.project), lambda _: None, opened.report
        )

    def keep_before_closing(self) -> None:
        """All decisions are on disk by now, so a failure costs nothing and must not keep the project open."""
        opened = self._opened
        opened.jobs.drop("backup")
        opened.jobs.write_quietly(partial(projects.remember, opened.project, {"places": opened.places()}))
        opened.jobs.write_quietly(partial(backups.back_up, opened.project))

    def _watch(self) -> None:
        opened = self._opened
        # A project that can't be read is reported by whatever needs it next.
        opened.jobs.start("watch", "", lambda _: opened.project.foreign_revisions(), self._follow, lambda _: None)

    def _follow(self, revisions: int) -> None:
        """Waits for a pause in the other program's writes, so that a long import refreshes the views once."""
        if self._followed < revisions == self._seen:
            self._followed = revisions
            self._opened.announced.emit("Another program has changed this project. The window shows that now.")
            self._opened.decisions_changed.emit()
        self._seen = revisions
