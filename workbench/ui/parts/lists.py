"""What the dialogs that list records have in common: reading their rows, and changing the project from them."""

from collections.abc import Callable, Sequence
from datetime import datetime
from typing import Generic, TypeVar

from widgets.parts.list_dialog import ListDialog
from workbench.operations.work import Work
from workbench.ui.parts.failures import report_in, while_open
from workbench.ui.parts.open_project import OpenProject

T = TypeVar("T")
S = TypeVar("S")

JOB = "list"


class ListPresenter(Generic[T]):
    def __init__(self, opened: OpenProject, dialog: ListDialog[T], read: Callable[[Work], Sequence[T]]) -> None:
        self._opened, self._dialog, self._read = opened, dialog, read
        self._report = while_open(dialog, report_in(dialog.notice))
        dialog.finished.connect(lambda: opened.jobs.drop(JOB))
        self._reload()
        dialog.open()

    def change(self, write: Callable[[], S], remark: Callable[[S], str] = lambda _: "") -> None:
        """The workspaces follow, and so does the list."""

        def show(result: S) -> None:
            self._dialog.notice.tell(remark(result))
            self._reload()

        self._opened.write(write, while_open(self._dialog, show), self._report)

    def _reload(self) -> None:
        self._opened.jobs.start(JOB, "Reading", self._read, self._dialog.show_rows, self._report)


def local_time(moment: datetime | str) -> str:
    return f"{(datetime.fromisoformat(moment) if isinstance(moment, str) else moment).astimezone():%Y-%m-%d %H:%M}"
