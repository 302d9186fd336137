"""Restoring a backup: one that the user chooses, or the one that helps when the file is damaged, gone or replaced."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtWidgets import QWidget

from widgets.parts.list_dialog import ListDialog
from widgets.parts.notice import Notice
from widgets.parts.style import resize_within_screen
from widgets.parts.tables import Column
from workbench.jobs.runner import Jobs
from workbench.operations import projects
from workbench.operations.work import Work
from workbench.project import backups
from workbench.project.backups import Backup
from workbench.project.connection import FileState
from workbench.project.errors import ProjectDamaged, ProjectMissing
from workbench.project.file import Project
from workbench.ui.parts.failures import report_in
from workbench.ui.parts.lists import ListPresenter, local_time
from workbench.ui.parts.open_project import OpenProject
from workbench.ui.shell.watcher import ProjectWatcher

T = TypeVar("T")
Opener = Callable[[Callable[[Work], Project]], None]

VIEW = "file"
GONE = "has been moved, renamed or deleted."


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
            [Column("Backed up", _described)],
            "There is no backup yet.",
        )
        resize_within_screen(dialog, 480, 400)
        dialog.offer("&Restore", restore)
        ListPresenter(opened, dialog, lambda _: backups.listed(opened.project))

    def offer_after(self, error: Exception, notice: Notice) -> bool:
        """For a project that did not open. False if no backup can help with this error."""
        if isinstance(error, ProjectDamaged):
            self._offer_newest(Project(error.path), f"{error.path} is damaged. Lectern has left it as it is.", notice)
        elif isinstance(error, ProjectMissing) and error.has_backups:
            self._offer_newest(Project(error.path.absolute()), f"{error.path} {GONE}", notice)
        else:
            return False
        return True

    def watch(self, project: Project, watcher: ProjectWatcher, lost: Backup | None, notice: Notice) -> None:
        """For a project that has just opened. `lost` is a backup with work that it lacks."""
        watcher.vanished.connect(partial(self._vanished, project, notice))
        watcher.replaced.connect(partial(self._replaced, project, notice))
        watcher.returned.connect(partial(self._returned, notice))
        if lost:
            fact = f"{project.path.name} lacks work that its newest backup has. Another file has taken its place."
            notice.tell(fact, self._restoring(project, lost), is_error=True)
        elif project.is_read_only:
            notice.tell(f"{project.path.name} is read-only. You can read, analyse and export, but not save decisions.")

    def _vanished(self, project: Project, notice: Notice, last_seen: FileState | None) -> None:
        def offer(path: Path | None) -> None:
            if path:
                follow = partial(self._open_project, lambda _: projects.open_renamed(project, path))
                fact = f"{project.path.name} has been renamed to {path.name}. Nothing can be saved until you open that."
                notice.tell(fact, ("Open the renamed project", follow), is_error=True)
            else:
                fact = f"{project.path} {GONE} Nothing can be saved until it is back."
                self._offer_newest(project, fact, notice)

        self._check(lambda: projects.find_renamed(project, last_seen) if last_seen else None, offer, notice)

    def _replaced(self, project: Project, notice: Notice) -> None:
        def offer(lost: Backup | None) -> None:
            fact = (
                f"{project.path.name} has been replaced by an older or different copy. "
                "Nothing can be saved until you open it again."
            )
            reopen = partial(self._open_project, lambda _: projects.open_checked(project.path))
            notice.tell(fact, self._restoring(project, lost) if lost else ("Open it again", reopen), is_error=True)

        self._check(partial(projects.set_aside_lost_work, project), offer, notice)

    def _returned(self, notice: Notice) -> None:
        self._jobs.drop(VIEW)
        notice.tell("")

    def _offer_newest(self, project: Project, fact: str, notice: Notice) -> None:
        def offer(backup: Backup | None) -> None:
            if backup:
                notice.tell(fact, self._restoring(project, backup), is_error=True)
            else:
                notice.tell(f"{fact} There is no good backup beside it. Look for a copy elsewhere.", is_error=True)

        self._check(partial(backups.newest_good, project), offer, notice)

    def _check(self, find: Callable[[], T], offer: Callable[[T], None], notice: Notice) -> None:
        self._jobs.start(VIEW, "Checking", lambda _: find(), offer, report_in(notice))

    def _restoring(self, project: Project, backup: Backup) -> tuple[str, Callable[[], None]]:
        return f"Restore the backup of {local_time(backup.at)}", partial(self._restore, project, backup)

    def _restore(self, project: Project, backup: Backup) -> None:
        self._open_project(lambda _: backups.restore(project, backup))


def _described(backup: Backup) -> str:
    when = local_time(backup.at)
    return f"{when}, before the file was replaced" if backup.is_kept_for_good else when
