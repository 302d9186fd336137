"""Wires the encodings dialog to the project."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from PySide6.QtWidgets import QWidget

from widgets.library.encoding_dialog import EncodingDialog, FileRow
from workbench.operations.library import encodings
from workbench.operations.library.encodings import DecodedFile
from workbench.operations.library.storing import ImportReport
from workbench.operations.work import Work
from workbench.ui.parts.failures import while_open
from workbench.ui.parts.open_project import OpenProject

T = TypeVar("T")

VIEW, READING = "encodings", "reading again"


def check_encodings(opened: OpenProject, parent: QWidget) -> None:
    dialog = EncodingDialog(parent)
    files: list[DecodedFile] = []
    fail = while_open(dialog, lambda error: dialog.show_problem(str(error)))

    def start(operation: Callable[[Work], T], show: Callable[[T], None]) -> None:
        opened.jobs.start(VIEW, "Reading", operation, while_open(dialog, show), fail)

    def list_files(document_id: str) -> None:
        def show(listed: list[DecodedFile]) -> None:
            files[:] = listed
            current = next((row for row, file in enumerate(files) if document_id in file.ids), None)
            rows = [FileRow(file.source.name, file.encoding, file.is_guess) for file in files]
            dialog.show_files(rows, max(0, dialog.table.currentIndex().row()) if current is None else current)

        start(lambda _: encodings.decoded_files(opened.project), show)

    def have_read(report: ImportReport) -> None:
        opened.announced.emit(report.summary)
        opened.catch_up()
        while_open(dialog, list_files)("")

    def read_again(row: int, encoding: str) -> None:
        operation = partial(encodings.read_again, opened.project, files[row], encoding)
        opened.jobs.start(READING, "Importing", operation, have_read, fail)

    dialog.sample_wanted.connect(
        lambda row, code: start(partial(encodings.sample, files[row], code), dialog.show_sample)
    )
    dialog.reading_wanted.connect(read_again)
    dialog.finished.connect(lambda: opened.jobs.drop(VIEW))
    dialog.open()
    list_files(opened.document.id if opened.document else "")
