"""What the presenters of all pages have in common."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QLineEdit, QWidget

from engines.text.document import Span
from engines.text.models import Model
from widgets.parts.notice import Notice
from widgets.parts.style import bind
from widgets.reader.view import Mark, SelectionAction
from workbench.operations import history
from workbench.operations.descriptions import Described
from workbench.operations.history import Reverted
from workbench.operations.models import ModelMissing, fetch_model
from workbench.operations.work import Work
from workbench.project.changes import Changes, Topic
from workbench.ui.parts.failures import report_in
from workbench.ui.parts.open_project import OpenProject, ReaderPlace

T = TypeVar("T")

# The least height of a page with one pane above another.
TWO_PANES = 520


class Page(QObject):
    """A page computes only while it is in view, and catches up when it comes back."""

    name: str  # such as "concepts.find". It names the page's job and its settings, so no two pages share one.
    topics: Sequence[Topic] = ()  # the changes to the project that it follows
    # Where the reader is until the user moves it. If it is closed, `opened.read` opens it. With None there is none.
    reader_place: ReaderPlace | None = ReaderPlace.CLOSED
    reader_share = 0.42  # of the width
    least_height = 0  # in a lower window it scrolls
    follows_filter = True  # or else the filter's chips are hidden
    # Resumable work stops when the user leaves the page, so that the next page needn't wait for it.
    is_resumable = True

    def __init__(
        self, opened: OpenProject, view: QWidget, notice: Notice, search_field: QLineEdit | None = None
    ) -> None:
        super().__init__(opened)
        self.opened = opened
        self.view = view
        self.notice = notice
        self._search_field = search_field
        self.is_active = False
        self._is_stale = True
        self._selection_keys: list[QShortcut] = []
        opened.model_fetched.connect(self.invalidate)
        opened.subscribe(self.topics, self.follow)

    def refresh(self) -> None:
        """Compute what the view shows anew."""

    def mark_reader(self) -> None:
        """Put this page's marks in the reader."""
        self.mark({})

    def show_busy(self, is_busy: bool) -> None:
        """Say, where the result will appear, that it is on its way."""

    def receive(self, request: Mapping[str, Any]) -> None:
        """The keyword arguments of the `opened.go` that has just brought the user here."""

    def find(self) -> None:
        """Answers Ctrl+F outside the reader: in the page's search field if it has one, and else in the text."""
        if self._search_field:
            self._search_field.setFocus()
            self._search_field.selectAll()
        elif self.reader_place:
            self.opened.reading_wanted.emit()
            self.opened.reader.find_bar.start()

    def offer_on_selection(self, title: str, icon: str, act: Callable[[Span], object], key: str = "") -> None:
        """Adds an action to the bar on a selection in the reader, for whenever this page is in view."""
        reader = self.opened.reader

        def press() -> None:
            start, end = reader.page.selection
            if start < end:
                reader.selection_bar.dismiss()
                act((start, end))

        reader.add_selection_action(SelectionAction(title, icon, act, lambda: self.is_active, key))
        if key:
            self._selection_keys.append(bind(reader.page, key, press, Qt.ShortcutContext.WidgetShortcut))
            self._selection_keys[-1].setEnabled(self.is_active)

    def recall(self, setting: str, default: T) -> T:
        """What `remember` stored, also before a restart, if it is of the default's type."""
        stored = self.opened.settings.get(f"{self.name}.{setting}")
        return stored if isinstance(stored, type(default)) else default

    def remember(self, **settings: object) -> None:
        """The values are JSON's: lists, not tuples."""
        self.opened.remember({f"{self.name}.{setting}": value for setting, value in settings.items()})

    def follow(self, changes: Changes) -> None:
        """A write has changed one of its topics."""
        self.invalidate()

    def undo(self) -> None:
        self._step_history(partial(history.undo, self.opened.project), "There is nothing to undo.")

    def redo(self) -> None:
        self._step_history(partial(history.redo, self.opened.project), "There is nothing to redo.")

    def show_reverted(self, now: Described) -> None:
        """Turn to what undo or redo has changed."""

    def _step_history(self, step: Callable[[], Reverted | None], otherwise: str) -> None:
        def show(reverted: Reverted | None) -> None:
            self.opened.announced.emit(str(reverted or otherwise))
            if reverted:
                self.show_reverted(reverted.now)

        self.opened.write(step, show, report_in(self.notice))

    def set_active(self, is_active: bool) -> None:
        self.is_active = is_active
        for shortcut in self._selection_keys:
            shortcut.setEnabled(is_active)
        is_pausing = not is_active and self.is_resumable and self.opened.jobs.is_running(self.name)
        if is_pausing or (is_active and self._is_stale):
            self.invalidate()
        self.mark_reader()

    def invalidate(self) -> None:
        self.opened.jobs.drop(self.name)
        self.show_busy(False)
        self._is_stale = not self.is_active
        if self.is_active:
            self.refresh()

    def mark(self, marks: Mapping[Mark, Sequence[Span]], reveal: Span | None = None) -> None:
        if self.is_active:
            self.opened.reader.page.mark(marks)
            if reveal:
                self.opened.reader.page.reveal(reveal)

    def compute(self, stage: str, operation: Callable[[Work], T], on_done: Callable[[T], None]) -> None:
        """Run the view's one job, in place of any earlier one."""

        def finish(result: T) -> None:
            self.show_busy(False)
            on_done(result)

        self.show_busy(True)
        self.opened.jobs.start(self.name, stage, operation, finish, self._fail, self._stopped)

    def offer_import(self, reason: str) -> None:
        self.notice.tell(reason, ("Import files…", self.opened.import_wanted.emit))

    def offer_download(self, reason: str, model: Model) -> None:
        offer = f"Download ({model.megabytes} MB)", partial(self._download, model)
        self.notice.tell(f"{reason} Its licence is {model.licence}.", offer)

    def _download(self, model: Model) -> None:
        self.notice.tell(f"Downloading {model}…")
        self.opened.jobs.start(
            model.name,
            "Downloading",
            partial(fetch_model, model),
            lambda _: self.opened.model_fetched.emit(),
            report_in(self.notice, partial(self._download, model)),
            self.invalidate,
        )

    def _fail(self, error: Exception) -> None:
        self.show_busy(False)
        if isinstance(error, ModelMissing):
            self.offer_download(str(error), error.model)
        else:
            report_in(self.notice, self.invalidate)(error)

    def _stopped(self) -> None:
        self.show_busy(False)
        self.notice.tell("Cancelled. What was finished is kept.", ("Continue", self.invalidate))
