"""The main window: the start screen, or one open project."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QFileDialog, QMainWindow, QMessageBox, QStackedWidget

from widgets.parts.saving import PROJECT_FILTER
from widgets.parts.theme import THEME
from widgets.shell.start_screen import StartScreen, dropped_paths
from widgets.shell.status_bar import StatusBar
from workbench.jobs.runner import Jobs
from workbench.operations import projects
from workbench.operations.work import Work
from workbench.project import user_settings
from workbench.project.backups import Backup
from workbench.project.file import SUFFIX, Project
from workbench.ui.parts.failures import report_in
from workbench.ui.parts.open_project import Destination
from workbench.ui.shell.backups import BackupsPresenter
from workbench.ui.shell.commands import Commands, load_workspaces
from workbench.ui.shell.models import ModelsPresenter
from workbench.ui.shell.preferences import Preferences
from workbench.ui.shell.project_page import BAD_SETTING_ERRORS, ProjectPage
from workbench.ui.shell.settings import show_settings_dialog
from workbench.ui.shell.starting import Arrival, Starter
from workbench.ui.shell.status import StatusPresenter

FRAME_ROOM = 40  # for the title bar, in pixels


class MainWindow(QMainWindow):
    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self.preferences = preferences
        THEME.choose(preferences.theme)
        self.jobs = Jobs(self)
        self.page: ProjectPage | None = None
        self.start_screen = StartScreen(user_settings.projects_folder())
        self._stack = QStackedWidget()
        self._stack.addWidget(self.start_screen)
        self.setCentralWidget(self._stack)
        self.status_bar = StatusBar()
        self.setStatusBar(self.status_bar)
        self.status = StatusPresenter(
            self.status_bar, self.jobs, preferences, lambda: self.page.library.corpus.summary if self.page else ""
        )
        self.models = ModelsPresenter(
            self,
            self.jobs,
            self.status,
            self._announce_model,
            partial(self.show_settings, "Models"),
        )
        self.backups = BackupsPresenter(self, self.jobs, self._open)
        self.commands = Commands(self, lambda: self.page)
        self.starter = Starter(self.start_screen, preferences.folder, self._open)

        self.start_screen.new_button.clicked.connect(lambda: self.new_project())
        self.start_screen.open_button.clicked.connect(self.choose_project)
        self.start_screen.recent_chosen.connect(self.open_project)
        self.setAcceptDrops(True)
        self.resize(1280, 720)
        has_no_room = not self.screen().availableGeometry().contains(self.rect().adjusted(0, 0, 0, FRAME_ROOM))
        if not self.restoreGeometry(preferences.geometry) and has_no_room:
            self.setWindowState(Qt.WindowState.WindowMaximized)  # or the status bar is off the screen
        self._show_start_screen()

    def new_project(self) -> None:
        if path := self._ask_for_a_place("Save the new project", Path.home() / f"Untitled{SUFFIX}"):
            self._open(lambda _: Project.create(path))

    def move_project(self, project: Project) -> None:
        def move(path: Path) -> None:
            self._show_start_screen()  # which queues the project's last writes ahead of the move
            self.jobs.write(partial(projects.move, project, path), reopen, stay)

        def reopen(moved: Project) -> None:
            self.preferences.forget_recent(project.path)
            self.open_project(moved.path)

        def stay(error: Exception) -> None:
            self._open(lambda _: projects.open_checked(project.path), lambda page: page.opened.report(error))

        path = self._ask_for_a_place("Rename or move the project", project.path)
        if path and path != project.path:
            self._leave(partial(move, path))

    def _ask_for_a_place(self, title: str, suggested: Path) -> Path | None:
        # An existing project is never replaced, so the dialog must not offer to.
        options = QFileDialog.Option.DontConfirmOverwrite
        name, _ = QFileDialog.getSaveFileName(self, title, str(suggested), PROJECT_FILTER, "", options)
        return Path(name.removesuffix(SUFFIX) + SUFFIX) if name else None

    def choose_project(self) -> None:
        name, _ = QFileDialog.getOpenFileName(self, "Open a project", "", f"{PROJECT_FILTER};;All files (*)")
        if name:
            self.open_project(Path(name))

    def open_project(self, path: Path) -> None:
        if not path.exists():
            self.preferences.forget_recent(path)
            self.start_screen.show_recent(self.preferences.recent)
        self._open(lambda _: projects.open_checked(path))

    def show_settings(self, page: str = "") -> None:
        if self.page:
            self.page.opened.go("Settings", page)
        else:
            show_settings_dialog(self, page)

    def choose_theme(self, theme: str) -> None:
        self.preferences.theme = theme
        THEME.choose(theme)

    def close_project(self) -> None:
        self._leave(self._show_start_screen)

    def _leave(self, proceed: Callable[[], object]) -> None:
        """Leave the open project, unless that would cut an import short unasked or hide a failure to save."""
        if self.page and self.page.importer.is_running:
            question = "An import is still running. Stop it? Importing the same files again will add the rest."
            if QMessageBox.question(self, "Stop the import?", question) != QMessageBox.StandardButton.Yes:
                return
            self.page.importer.cancel()
        self.jobs.after_writes(proceed)

    def _show_start_screen(self) -> None:
        self.jobs.drop_all()
        if page := self.page:
            self.page = None
            page.watcher.keep_before_closing()
            self._stack.removeWidget(page)
            # A timer that fires before the page is deleted would start a job whose outcome lands on deleted widgets.
            for timer in page.findChildren(QTimer):
                timer.stop()
            page.deleteLater()
        self.setWindowTitle("Lectern")
        self.start_screen.notice.tell("")
        self.start_screen.show_recent(self.preferences.recent)
        self.commands.follow_project()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if dropped_paths(event.mimeData()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        if paths := dropped_paths(event.mimeData()):
            # Later, so that the file manager isn't kept waiting while a dialog is open.
            QTimer.singleShot(0, self, partial(self._take_dropped, paths))
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.jobs.is_writing or (self.page and self.page.importer.is_running):
            event.ignore()
            self._leave(lambda: QTimer.singleShot(0, self, self.close))
        elif self.isVisible():
            self.preferences.geometry = self.saveGeometry()
            self._show_start_screen()
            self.jobs.shut_down()

    def _announce_model(self) -> None:
        if self.page:
            self.page.opened.model_fetched.emit()

    def _take_dropped(self, paths: list[Path]) -> None:
        if len(paths) == 1 and paths[0].suffix == SUFFIX:
            self.open_project(paths[0])
        elif self.page:
            self.page.importer.add(paths)
        else:
            self.starter.begin(paths)

    def _open(self, obtain: Callable[[Work], Project], then: Arrival | None = None) -> None:
        """The open project stays open unless the other one does open. `then` is given its page."""

        def load(work: Work) -> tuple[Project, dict[str, Any], int, Backup | None]:
            project = obtain(work)
            return project, projects.recall(project), project.foreign_revisions(), projects.set_aside_lost_work(project)

        def show(loaded: tuple[Project, dict[str, Any], int, Backup | None]) -> None:
            self._leave(partial(self._show, *loaded, then))

        def fail(error: Exception) -> None:
            notice = self.page.notice if self.page else self.start_screen.notice
            if not self.backups.offer_after(error, notice):
                report_in(notice)(error)

        self.jobs.start("project", "Opening", load, show, fail, on_cancel=lambda: None)

    def _show(
        self,
        project: Project,
        settings: dict[str, Any],
        foreign_revisions: int,
        lost: Backup | None,
        then: Arrival | None = None,
    ) -> None:
        workspaces = load_workspaces()
        self._show_start_screen()
        self.commands.offer(workspaces)
        self.preferences.add_recent(project.path)
        try:
            self.page = ProjectPage(self._stack, workspaces, project, settings, self.jobs, foreign_revisions)
        except BAD_SETTING_ERRORS:
            self.jobs.drop_all()
            self.page = ProjectPage(self._stack, workspaces, project, {}, self.jobs, foreign_revisions)
        self.backups.watch(project, self.page.watcher, lost, self.page.file_notice)
        self.page.top_bar.command_button.clicked.connect(self.commands.open_box)
        self.page.opened.text_choice_wanted.connect(self.commands.choose_text)
        self.page.settings_rejected.connect(self._reopen_without_settings, Qt.ConnectionType.QueuedConnection)
        self.page.opened.announced.connect(self.status.announce)
        self._stack.addWidget(self.page)
        self._stack.setCurrentWidget(self.page)
        self.setWindowTitle(f"{project.name} – Lectern")
        self.commands.follow_project()
        self.status.detect_devices()
        self.page.current.view.setFocus()
        self.jobs.start("check", "", lambda _: project.finish_check(), lambda _: None, self._close_damaged)
        if then:
            then(self.page)

    def _close_damaged(self, error: Exception) -> None:
        self._show_start_screen()
        self.backups.offer_after(error, self.start_screen.notice)

    def _reopen_without_settings(self, destination: Destination) -> None:
        if self.page:
            project = self.page.opened.project
            settings = {"workspace": destination.workspace}
            self._leave(lambda: self._show(project, settings, project.foreign_revisions(), None))
