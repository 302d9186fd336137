"""What the presenters of an open project share: the current document, the filter, the reader and the jobs."""

from collections.abc import Callable, Collection, Mapping, Sequence
from enum import Enum
from typing import Any, NamedTuple, TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from engines.text.conditions import Where
from engines.text.document import Document, Summary
from widgets.parts.dialog import Dialog
from widgets.parts.notice import Notice
from widgets.reader.view import Reader
from workbench.jobs.runner import Jobs, OnError
from workbench.operations import projects
from workbench.operations.library.corpus import load_documents
from workbench.project.changes import Changes, Topic
from workbench.project.file import Project
from workbench.ui.parts.failures import report_in, while_open
from workbench.ui.parts.reading import Reading

T = TypeVar("T")


class ReaderPlace(Enum):
    CLOSED = "closed"
    BESIDE = "beside"
    FULL = "full"


class Destination(NamedTuple):
    workspace: str
    page: str = ""  # if not the one that was last in view there
    request: Mapping[str, Any] | None = None


class OpenProject(QObject):
    changed = Signal(Changes)  # after a write by this program or another; see `subscribe`
    corpus_changed = Signal()  # `listed` has been read anew, after a change to the documents
    import_wanted = Signal()
    listing_changed = Signal()  # the filter keeps other documents
    filter_wanted = Signal(object)  # sets the filter, to pairs of field and value
    document_changed = Signal()
    model_fetched = Signal()
    announced = Signal(str)  # a line for the status bar
    go_wanted = Signal(Destination)
    text_choice_wanted = Signal()  # opens the box that finds a text by its title
    reading_wanted = Signal()  # opens the reader if it is closed

    def __init__(self, frame: QWidget, project: Project, settings: dict[str, Any], jobs: Jobs, notice: Notice) -> None:
        super().__init__(frame)
        self.frame = frame  # a parent for dialogs
        self.project = project
        self.settings = settings
        self.jobs = jobs
        self.reader = Reader()
        self.document: Document | None = None
        # The document that is shown, or on its way.
        self.document_id: str | None = None
        self.listed: Sequence[Summary] = []
        self.total = 0
        self.where: Where = ()  # the filter that keeps `listed`
        self.field_names: Sequence[str] = ()  # what the texts can be filtered by
        self.report = report_in(notice)
        self.reading = Reading(self, self.reader, settings.get("places"), self.open_document, self.report)
        self._revision = project.revision()  # up to which the views have been told; only the writer thread uses it

    def write(self, operation: Callable[[], T], on_done: Callable[[T], None], on_error: OnError) -> None:
        """After the writes asked so far. `on_done` comes first, and then the subscribers hear what it changed."""

        def perform() -> tuple[T, Changes]:
            result = operation()
            changes = self.project.changes_since(self._revision)
            self._revision = changes.revision
            return result, changes

        def deliver(outcome: tuple[T, Changes]) -> None:
            result, changes = outcome
            on_done(result)
            if changes:
                self.changed.emit(changes)

        self.jobs.write(perform, deliver, on_error)

    def save_and_close(self, dialog: Dialog, operation: Callable[[], object]) -> None:
        """The dialog stays open until the write is on disk, so that a failure loses nothing that was typed."""
        close, report = while_open(dialog, lambda _: dialog.accept()), while_open(dialog, report_in(dialog.notice))
        self.write(operation, close, report)

    def catch_up(self) -> None:
        """Tell the subscribers what a background job or another program has written."""
        self.write(lambda: None, lambda _: None, self.report)

    def subscribe(self, topics: Sequence[Topic], follow: Callable[[Changes], None]) -> None:
        self.changed.connect(lambda changes: follow(changes) if changes.touch(*topics) else None)

    def go(self, workspace: str, page: str = "", /, **request: Any) -> None:
        """Turns to a page by its title, and hands it the request: `go("Words", "Search", word="liberty")`."""
        self.go_wanted.emit(Destination(workspace, page, request))

    def read(self, document_id: str) -> None:
        """Opens a document because the user asked to see it, so that a closed reader opens too."""
        self.reading_wanted.emit()
        self.open_document(document_id)

    def open_document(self, document_id: str, reload: bool = False) -> None:
        self.document_id = document_id
        if self.document and self.document.id == document_id and not reload:
            self.jobs.drop("document")
            self.document_changed.emit()
        else:
            self.jobs.start(
                "document",
                "Opening",
                lambda _: load_documents(self.project, [document_id])[0],
                self._show,
                self.report,
            )

    def show_document(self, document: Document) -> None:
        """Opens a document that is already loaded."""
        self.jobs.drop("document")
        self.document_id = document.id
        self._show(document)

    def step(self, by: int) -> bool:
        """Open the next or the previous listed document. False if there is none."""
        ids = [summary.id for summary in self.listed]
        index = ids.index(self.document_id) + by if self.document_id in ids else 0
        if is_listed := 0 <= index < len(ids):
            self.open_document(ids[index])
        return is_listed

    def step_past(self, leaving: Collection[str]) -> None:
        """If the open document is among those about to leave the list, open the nearest one that stays."""
        ids = [summary.id for summary in self.listed]
        if self.document_id in leaving and self.document_id in ids:
            place = ids.index(self.document_id)
            if nearest := next((id_ for id_ in [*ids[place:], *ids[place::-1]] if id_ not in leaving), None):
                self.open_document(nearest)

    def close_document(self) -> None:
        self.jobs.drop("document")
        self.document = self.document_id = None
        self.reading.show(None, self.document_changed.emit)

    def remember(self, values: dict[str, Any]) -> None:
        """Stores these settings in the project, for the next time that it is opened."""
        if changed := {name: value for name, value in values.items() if self.settings.get(name) != value}:
            self.settings |= changed
            self.jobs.write(lambda: projects.remember(self.project, changed), lambda _: None, self.report)

    def _show(self, document: Document) -> None:
        if document == self.document:
            self.document_changed.emit()
        else:
            self.document = document
            self.reading.show(document, self.document_changed.emit)
            self.remember({"document": document.id, "places": self.reading.places()})
