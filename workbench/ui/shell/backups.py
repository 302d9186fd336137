"""Restoring a backup: one that the user chooses, or the newest good one of a damaged project."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from widgets.parts.list_dialog import ListDialog
from widgets.parts.notice import Notice
from widgets.parts.style import resize_within_screen
from widgets.parts.tables import Column
from workbench.jobs.runner import Jobs
from workbench.operations.work import Work
from workbench.project import backups
from workbench.project.backups import Backup
from workbench.project.file import Project
from workbench.ui.parts.failures import report_in
from workbench.ui.parts.lists import ListPresenter, local_time
from workbench.ui.parts.open_project import OpenProject

Opener = Callable[[Callable[[Work], Project]], None]


class BackupsPresenter:
    def __init__(self, window: QWidget, jobs: Jobs, open_project: Opener) -> None:
        self._window, self._jobs, self._open_project = window, jobs, open_project

    def choose(self, opened: OpenProject) -> None:
        def restore(chosen: list[Backup]) -> None:
            dialog.accept()
            self._restore(opened.project, chosen[0])

        dialog: ListDialog[Backup] = ListDialog(
            self._window,
            "Restore a backup",
            "A backup is restored as a new project beside this one, which stays as it is.",
            [Column("Backed up", lambda backup: local_time(backup.at))],
            "There is no backup yet.",
        )
        resize_within_screen(dialog, 480, 400)
        dialog.offer("&Restore", restore)
        ListPresenter(opened, dialog, lambda _: backups.listed(opened.project))

    def offer_newest(self, damaged: Project, notice: Notice) -> None:
        def offer(backup: Backup | None) -> None:
            fact = f"{damaged.path} is damaged. Lectern has left it as it is."
            if backup:
                restore = partial(self._restore, damaged, backup)
                notice.tell(fact, (f"Restore the backup of {local_time(backup.at)}", restore), is_error=True)
            else:
                notice.tell(f"{fact} There is no good backup beside it. Look for a copy elsewhere.", is_error=True)

        self._jobs.start("project", "Checking", lambda _: backups.newest_good(damaged), offer, report_in(notice))

    def _restore(self, project: Project, backup: Backup) -> None:
        self._open_project(lambda _: backups.restore(project, backup))
