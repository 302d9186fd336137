"""An open project: the corpus list, the workspaces, and the reader."""

from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSplitter, QTabWidget, QVBoxLayout, QWidget

from widgets.corpus_panel import CorpusPanel
from widgets.notice import Notice
from widgets.saving import ask_where_to_save
from widgets.style import counted
from workbench.jobs.runner import Jobs
from workbench.operations.exporting import save_rows
from workbench.operations.keyword_decisions import EXPORT_COLUMNS, export_rows
from workbench.project.file import Project
from workbench.ui.concepts.workspace import ConceptsWorkspace
from workbench.ui.contours import ContoursWorkspace
from workbench.ui.corpus import CorpusPresenter
from workbench.ui.desk import Desk
from workbench.ui.failures import report_in
from workbench.ui.importing import Importer
from workbench.ui.keywords import KeywordsWorkspace

EXPORT_FORMATS = {"csv": "Spreadsheet", "jsonl": "JSON Lines"}


class ProjectPage(QWidget):
    def __init__(self, project: Project, settings: dict[str, Any], jobs: Jobs) -> None:
        super().__init__()
        self.notice = Notice()
        self.desk = Desk(self, project, settings, jobs, self.notice)
        self.importer = Importer(self.desk, self, report_in(self.notice))
        self.corpus_panel = CorpusPanel()
        self.corpus = CorpusPresenter(self.desk, self.corpus_panel, self.importer.choose_folder)
        self.keywords = KeywordsWorkspace(self.desk)
        self.concepts = ConceptsWorkspace(self.desk)
        self.contours = ContoursWorkspace(self.desk)
        self.workspaces = (self.keywords, self.concepts, self.contours)
        self.tabs = QTabWidget(documentMode=True)
        self.tabs.setAccessibleName("Workspaces")
        for workspace in self.workspaces:
            self.tabs.addTab(workspace.view, workspace.title)
            if workspace.title == settings.get("workspace"):
                self.tabs.setCurrentWidget(workspace.view)

        self.tabs.currentChanged.connect(self._activate)
        self.desk.corpus_changed.connect(self._activate, Qt.ConnectionType.SingleShotConnection)
        self.importer.ended.connect(self.desk.announced)
        self.importer.ended.connect(self.corpus.reload)
        self.corpus_panel.table.activated.connect(self._focus_workspace)

        splitter = QSplitter(childrenCollapsible=False)
        for widget, share in ((self.corpus_panel, 0), (self.tabs, 1), (self.desk.reader, 1)):
            splitter.addWidget(widget)
            splitter.setStretchFactor(splitter.count() - 1, share)
        splitter.setSizes([300, 500, 480])
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.notice)
        layout.addWidget(splitter, 1)

    def show_workspace(self, index: int) -> None:
        self.tabs.setCurrentIndex(index)
        self._focus_workspace()

    def undo(self) -> None:
        self._deciding_workspace().undo()

    def redo(self) -> None:
        self._deciding_workspace().redo()

    def shown_concepts(self) -> ConceptsWorkspace:
        self.tabs.setCurrentWidget(self.concepts.view)
        return self.concepts

    def export_keywords(self) -> None:
        project = self.desk.project
        suggested = project.path.with_name("Keywords")
        if path := ask_where_to_save(self, "Export keywords", suggested, EXPORT_FORMATS):
            # As a write, it comes after every decision that is still on its way.
            report = report_in(self.keywords.notice)
            self.desk.jobs.write(partial(_export, project, path), self.desk.announced.emit, report)

    def _deciding_workspace(self) -> KeywordsWorkspace | ConceptsWorkspace:
        """Each has its own history. Contours has no decisions, and hands over to Keywords."""
        if self.concepts.is_active:
            return self.concepts
        self.tabs.setCurrentWidget(self.keywords.view)
        return self.keywords

    def _activate(self) -> None:
        current = self.workspaces[self.tabs.currentIndex()]
        for workspace in sorted(self.workspaces, key=lambda workspace: workspace is current):
            workspace.set_active(workspace is current)
        self.desk.remember({"workspace": current.title})
        if not self.tabs.tabBar().hasFocus():
            self._focus_workspace()

    def _focus_workspace(self) -> None:
        self.workspaces[self.tabs.currentIndex()].view.setFocus()


def _export(project: Project, path: Path) -> str:
    rows = export_rows(project)
    save_rows(path, EXPORT_COLUMNS, rows)
    return f"Exported the keywords of {counted(len(rows), 'document')} to {path.name}."
