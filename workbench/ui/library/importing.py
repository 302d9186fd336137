"""Importing from the window: the dialogs, the queue, and the one report at the end."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QFileDialog, QWidget

from engines.readers.formats import FORMATS
from engines.readers.name_fields import split_names
from engines.readers.source import LeftOut, Source
from widgets.library.encoding_dialog import encoding_title
from widgets.library.name_fields_dialog import NameFieldsDialog
from widgets.parts.report_dialog import ReportDialog
from widgets.parts.style import counted
from workbench.operations.library.importing import (
    Gathered,
    find_sources,
    import_sources,
    telling_names,
    wait_for_writers,
    with_name_fields,
)
from workbench.operations.library.storing import ImportReport
from workbench.ui.library.encodings import check_encodings
from workbench.ui.library.table_import import VIEW, TableReview
from workbench.ui.parts.open_project import OpenProject

PATTERNS = {known.name: " ".join(f"*{suffix}" for suffix in known.suffixes if suffix) for known in FORMATS}
FILTERS = {"Texts": " ".join([*PATTERNS.values(), "*.zip *.gz"]), **PATTERNS, "All files": "*"}
MOST_DETAILS = 2_000


def ask_for_files(parent: QWidget, opening_in: str) -> list[Path]:
    filters = ";;".join(f"{name} ({patterns})" for name, patterns in FILTERS.items())
    short = QFileDialog.Option.HideNameFilterDetails
    names, _ = QFileDialog.getOpenFileNames(parent, "Import files", opening_in, filters, options=short)
    return [Path(name) for name in names]


def ask_for_folder(parent: QWidget, opening_in: str) -> list[Path]:
    name = QFileDialog.getExistingDirectory(parent, "Import a folder", opening_in)
    return [Path(name)] if name else []


class Importer(QObject):
    ended = Signal(str)  # what came of it, in a line
    running_changed = Signal(bool)

    def __init__(self, opened: OpenProject, parent: QWidget, report_error: Callable[[Exception], None]) -> None:
        super().__init__(opened)
        self._opened, self._parent, self._report_error = opened, parent, report_error
        self._waiting: list[Callable[[], None]] = []
        self._folder = str(opened.project.path.parent)  # where the dialogs open
        self.is_running = False
        self.review: TableReview | None = None

    def choose_files(self) -> None:
        self.add(ask_for_files(self._parent, self._folder))

    def choose_folder(self) -> None:
        self.add(ask_for_folder(self._parent, self._folder))

    def add(self, paths: Sequence[Path]) -> None:
        """Starts at once, or after the import that is running."""
        if paths:
            self._folder = str(paths[0].parent)
            self._enqueue(partial(self._look, paths))

    def cancel(self) -> None:
        self._opened.jobs.drop(VIEW)
        self._stop()

    def _enqueue(self, start: Callable[[], None]) -> None:
        self._waiting.append(start)
        if not self.is_running:
            self._start_next()

    def _start_next(self) -> None:
        self.is_running, self.review = bool(self._waiting), None
        self.running_changed.emit(self.is_running)
        if self._waiting:
            self._waiting.pop(0)()

    def _look(self, paths: Sequence[Path]) -> None:
        self._opened.jobs.start(VIEW, "Importing", partial(find_sources, paths), self._review, self._fail, self._stop)

    def _review(self, gathered: Gathered) -> None:
        def reviewed(sources: list[Source] | None) -> None:
            if sources is None:
                self._start_next()
            else:
                self._ask_about_names(sources, gathered[1])

        self.review = TableReview(self._opened.jobs, self._parent, gathered[0], reviewed)
        self.review.proceed()

    def _ask_about_names(self, sources: list[Source], left_out: list[LeftOut]) -> None:
        """Only where the names sort the files into groups, and no `metadata.csv` describes them."""
        names = telling_names(sources)
        if any(source.description for source in sources) or not split_names(names).seem_to_hold_fields():
            self._import((sources, left_out), update=False)
            return
        dialog = NameFieldsDialog(self._parent, names, f"Import {counted(len(sources), 'file')}")
        dialog.accepted.connect(lambda: self._import((with_name_fields(sources, dialog.meaning), left_out), False))
        dialog.rejected.connect(self._start_next)
        dialog.open()

    def _import(self, gathered: Gathered, update: bool) -> None:
        operation = partial(import_sources, self._opened.project, gathered, update=update)
        self._opened.jobs.start(VIEW, "Importing", operation, partial(self._report, gathered), self._fail, self._stop)

    def _report(self, gathered: Gathered, report: ImportReport) -> None:
        self.ended.emit(report.summary)
        guesses = [
            (name, f"Its encoding was guessed: {encoding_title(code)}.") for name, code in report.guessed.items()
        ]
        if (entries := [*report.left_out, *guesses]) or report.described_anew:
            details = "\n\n".join(f"{source}\n{said}" for source, said in entries[:MOST_DETAILS])
            if (more := len(entries) - MOST_DETAILS) > 0:
                details += f"\n\n…and {more:,} more."
            dialog = ReportDialog(self._parent, "Import report", report.summary, details)
            if report.conflicts or report.described_anew:
                dialog.offer("Import as an update")
                dialog.accepted.connect(lambda: self._enqueue(partial(self._import, gathered, update=True)))
            if guesses:
                dialog.add_action("Check the &encodings…", partial(check_encodings, self._opened, dialog))
            dialog.open()
        self._start_next()

    def _fail(self, error: Exception) -> None:
        self._waiting.clear()
        self._start_next()
        self.ended.emit("The import failed.")
        self._report_error(error)

    def _stop(self) -> None:
        self._waiting.clear()
        self._start_next()
        self._opened.write(
            partial(wait_for_writers, self._opened.project),
            lambda _: self.ended.emit("The import was cancelled. Import the same files again to add the rest."),
            self._report_error,
        )
