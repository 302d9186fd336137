"""An open project: the corpus list, the workspaces, and the reader."""

from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFileDialog, QSplitter, QTabWidget, QVBoxLayout, QWidget

from widgets.corpus_panel import CorpusPanel
from widgets.notice import Notice
from widgets.style import counted
from workbench.jobs.runner import Jobs
from workbench.operations.exporting import save_rows
from workbench.operations.keyword_decisions import EXPORT_COLUMNS, export_rows
from workbench.project.file import Project
from workbench.ui.concepts import ConceptsWorkspace
from workbench.ui.contours import ContoursWorkspace
from workbench.ui.corpus import CorpusPresenter
from workbench.ui.desk import Desk
from workbench.ui.failures import report_in
from workbench.ui.importing import Importer
from workbench.ui.keywords import KeywordsWorkspace

EXPORT_FILTERS = {"Spreadsheet (*.csv)": "csv", "JSON Lines (*.jsonl)": "jsonl"}


class ProjectPage(QWidget):
    announced = Signal(str)  # a line for the status bar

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
        self.importer.ended.connect(self.announced)
        self.importer.ended.connect(self.corpus.reload)
        self.corpus_panel.table.activated.connect(self._focus_workspace)

        splitter = QSplitter(childrenCollapsible=False)
        for widget, share in ((self.corpus_panel, 0), (self.tabs, 1), (self.desk.reader, 1)):
            splitter.addWidget(widget)
            splitter.setStretchFactor(splitter.count() - 1, share)
        splitter.setSizes([330, 450, 500])
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.notice)
        layout.addWidget(splitter, 1)

    def show_workspace(self, index: int) -> None:
        self.tabs.setCurrentIndex(index)
        self._focus_workspace()

    def undo(self) -> None:
        self.tabs.setCurrentWidget(self.keywords.view)
        self.keywords.undo()

    def redo(self) -> None:
        self.tabs.setCurrentWidget(self.keywords.view)
        self.keywords.redo()

    def export_keywords(self) -> None:
        project = self.desk.project
        dialog = QFileDialog(self, "Export keywords", str(project.path.with_name(f"{project.name} keywords")))
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setNameFilters(list(EXPORT_FILTERS))
        dialog.setDefaultSuffix("csv")
        dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(EXPORT_FILTERS[chosen]))
        if dialog.exec():
            path = Path(dialog.selectedFiles()[0])
            # As a write, it comes after every decision that is still on its way.
            self.desk.jobs.write(partial(_export, project, path), self.announced.emit, report_in(self.keywords.notice))
        dialog.deleteLater()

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
