"""An open project: the corpus list, the workspaces, and the reader."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSplitter, QTabWidget, QVBoxLayout, QWidget

from engines.text.document import Summary
from widgets.library.corpus_panel import CorpusPanel
from widgets.parts.notice import Notice
from widgets.parts.style import on_key
from workbench.jobs.runner import Jobs
from workbench.project.file import Project
from workbench.ui.library import editing
from workbench.ui.library.corpus import CorpusPresenter
from workbench.ui.library.importing import Importer
from workbench.ui.parts.failures import report_in
from workbench.ui.parts.open_project import OpenProject
from workbench.ui.parts.workspace import Workspace
from workbench.ui.shell.watcher import ProjectWatcher
from workbench.ui.shell.workspaces import WORKSPACES

# In a window of another width, the three panes keep these proportions.
PANE_WIDTHS = [280, 540, 460]
NARROWEST_READER = 200


class ProjectPage(QWidget):
    def __init__(self, project: Project, settings: dict[str, Any], jobs: Jobs, foreign_revisions: int) -> None:
        super().__init__()
        self.notice = Notice()
        self.file_notice = Notice()  # of the state of the file, which no passing error may hide
        self.opened = OpenProject(self, project, settings, jobs, self.notice)
        self.importer = Importer(self.opened, self, report_in(self.notice))
        self.corpus_panel = CorpusPanel()
        self.corpus = CorpusPresenter(self.opened, self.corpus_panel, self.importer.choose_folder)
        self.watcher = ProjectWatcher(self.opened, foreign_revisions)
        self.workspaces: list[Workspace] = [workspace(self.opened) for workspace in WORKSPACES]
        self.tabs = QTabWidget(documentMode=True)
        self.tabs.setAccessibleName("Workspaces")
        for workspace in self.workspaces:
            self.tabs.addTab(workspace.view, workspace.title)
            if workspace.title == settings.get("workspace"):
                self.tabs.setCurrentWidget(workspace.view)

        self.tabs.currentChanged.connect(self._activate)
        self.opened.corpus_changed.connect(self._activate, Qt.ConnectionType.SingleShotConnection)
        self.opened.import_wanted.connect(self.importer.choose_files)
        self.importer.ended.connect(self.opened.announced)
        self.importer.ended.connect(lambda: self.opened.catch_up())
        self.corpus_panel.table.activated.connect(self._focus_workspace)
        on_key(self.corpus_panel.table, "Delete", lambda: editing.remove(self.opened, self.selected))

        self.splitter = QSplitter(childrenCollapsible=False)
        for place, pane in enumerate((self.corpus_panel, self.tabs, self.opened.reader)):
            self.splitter.addWidget(pane)
            self.splitter.setStretchFactor(place, 1)
        self.splitter.setSizes(PANE_WIDTHS)
        self.opened.reader.setMinimumWidth(NARROWEST_READER)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.file_notice)
        layout.addWidget(self.notice)
        layout.addWidget(self.splitter, 1)

    @property
    def workspace(self) -> Workspace:
        return self.workspaces[self.tabs.currentIndex()]

    @property
    def selected(self) -> list[Summary]:
        return self.corpus_panel.table.selected

    def show_workspace(self, index: int) -> None:
        self.tabs.setCurrentIndex(index)
        self._focus_workspace()

    def toggle_corpus_list(self) -> None:
        self.corpus_panel.setVisible(self.corpus_panel.isHidden())

    def search(self) -> None:
        self.corpus_panel.show()
        self.corpus_panel.search.setFocus()

    def act_in(self, index: int, act: Callable[[Any], object]) -> None:
        self.tabs.setCurrentIndex(index)
        act(self.workspace)

    def undo(self) -> None:
        self.workspace.undo()

    def redo(self) -> None:
        self.workspace.redo()

    def _activate(self) -> None:
        current = self.workspace
        for workspace in sorted(self.workspaces, key=lambda workspace: workspace is current):
            workspace.set_active(workspace is current)
        self.opened.remember({"workspace": current.title})
        if not self.tabs.tabBar().hasFocus():
            self._focus_workspace()

    def _focus_workspace(self) -> None:
        self.workspace.view.setFocus()
