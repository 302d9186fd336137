"""Importing from the window: the dialogs, the queue, and the one report at the end."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QFileDialog, QWidget

from engines.readers.formats import FORMATS
from engines.readers.source import Options
from widgets.report_dialog import ReportDialog
from workbench.operations.importing import ImportReport, import_paths, wait_for_writers
from workbench.ui.desk import Desk

PATTERNS = " ".join(f"*{suffix} *{suffix}.gz" for known in FORMATS for suffix in known.suffixes if suffix)


class Importer(QObject):
    ended = Signal(str)  # what came of it, in a line

    def __init__(self, desk: Desk, parent: QWidget, report_error: Callable[[Exception], None]) -> None:
        super().__init__(desk)
        self._desk, self._parent, self._report_error = desk, parent, report_error
        self._waiting: list[tuple[Sequence[Path], bool]] = []

    def choose_files(self) -> None:
        names, _ = QFileDialog.getOpenFileNames(self._parent, "Import files", "", f"Texts ({PATTERNS});;All files (*)")
        self.add([Path(name) for name in names])

    def choose_folder(self) -> None:
        if name := QFileDialog.getExistingDirectory(self._parent, "Import a folder"):
            self.add([Path(name)])

    @property
    def is_running(self) -> bool:
        return self._desk.jobs.is_running("import")

    def add(self, paths: Sequence[Path], update: bool = False) -> None:
        """Starts at once, or after the import that is running."""
        if paths:
            self._waiting.append((paths, update))
            self._start_next()

    def _start_next(self) -> None:
        if self._waiting and not self.is_running:
            paths, update = self._waiting.pop(0)
            project = self._desk.project
            self._desk.jobs.start(
                "import",
                "Importing",
                lambda work: import_paths(project.path, paths, Options(), work, update),
                partial(self._report, paths),
                self._fail,
                self._stop,
            )

    def _report(self, paths: Sequence[Path], report: ImportReport) -> None:
        self.ended.emit(report.summary)
        if report.left_out or report.described_anew:
            details = "\n\n".join(f"{source}\n{reason}" for source, reason in report.left_out)
            dialog = ReportDialog(self._parent, "Import report", report.summary, details)
            if report.conflicts or report.described_anew:
                dialog.offer("Import as an update")
                dialog.accepted.connect(lambda: self.add(paths, update=True))
            dialog.open()
        self._start_next()

    def _fail(self, error: Exception) -> None:
        self._waiting.clear()
        self.ended.emit("The import failed.")
        self._report_error(error)

    def _stop(self) -> None:
        self._waiting.clear()
        self._desk.jobs.write(
            partial(wait_for_writers, self._desk.project),
            lambda _: self.ended.emit("The import was cancelled. Import the same files again to add the rest."),
            self._report_error,
        )
