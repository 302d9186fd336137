"""Where errors go: expected ones to the view that they concern, bugs to a dialog."""

import sys
import traceback
from collections.abc import Callable
from types import TracebackType

from PySide6.QtWidgets import QApplication

from engines.errors import LecternError
from widgets.notice import Notice
from widgets.report_dialog import ReportDialog

UNEXPECTED = "Something went wrong inside Lectern. Your project is safe."


def report_in(notice: Notice, retry: Callable[[], None] | None = None) -> Callable[[Exception], None]:
    def report(error: Exception) -> None:
        is_expected = isinstance(error, LecternError)
        notice.tell(str(error) if is_expected else UNEXPECTED, ("Try again", retry) if retry else None, is_error=True)
        if not is_expected:
            sys.excepthook(type(error), error, error.__traceback__)

    return report


def show_bug(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
    """The window's `sys.excepthook`. One dialog at a time, as a bug in drawing would repeat without end."""
    sys.__excepthook__(kind, error, trace)
    if not isinstance(QApplication.activeModalWidget(), ReportDialog):
        details = "".join(traceback.format_exception(kind, error, trace))
        summary = f"{UNEXPECTED} If you report this, please include the details."
        parent = QApplication.activeWindow() or next((w for w in QApplication.topLevelWidgets() if w.isVisible()), None)
        ReportDialog(parent, "Unexpected error", summary, details).open()
