"""Where errors go: expected ones to the view that they concern, bugs to a dialog."""

import sys
import traceback
from collections.abc import Callable
from types import TracebackType
from typing import TypeVar

import shiboken6
from PySide6.QtWidgets import QApplication, QWidget

from engines.errors import LecternError
from widgets.parts.notice import Notice
from widgets.parts.report_dialog import ReportDialog
from workbench.operations.error_log import log_error, log_path

T = TypeVar("T")

UNEXPECTED = "Something went wrong inside Lectern. Your project is safe."


def report_in(notice: Notice, retry: Callable[[], None] | None = None) -> Callable[[Exception], None]:
    def report(error: Exception) -> None:
        is_expected = isinstance(error, LecternError)
        notice.tell(str(error) if is_expected else UNEXPECTED, ("Retry", retry) if retry else None, is_error=True)
        if not is_expected:
            sys.excepthook(type(error), error, error.__traceback__)

    return report


def while_open(dialog: QWidget, callback: Callable[[T], None]) -> Callable[[T], None]:
    """For the outcome of a write, which may land after its dialog has closed. An error is then not lost."""

    def guarded(outcome: T) -> None:
        if shiboken6.isValid(dialog) and dialog.isVisible():
            callback(outcome)
        elif isinstance(outcome, Exception):
            ReportDialog(QApplication.activeWindow(), "Not saved", str(outcome), "").open()

    return guarded


def show_bug(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
    """The window's `sys.excepthook`. It shows one dialog at a time, since a bug in drawing would repeat endlessly."""
    sys.__excepthook__(kind, error, trace)
    details = log_error("".join(traceback.format_exception(kind, error, trace)))
    if not isinstance(QApplication.activeModalWidget(), ReportDialog):
        summary = f"{UNEXPECTED} If you report this, please include the details. They are also in {log_path()}."
        parent = QApplication.activeWindow() or next((w for w in QApplication.topLevelWidgets() if w.isVisible()), None)
        ReportDialog(parent, "Unexpected error", summary, details).open()
