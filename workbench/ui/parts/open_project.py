"""What the presenters of an open project share: the current document, the filter, the reader and the jobs."""

from collections.abc import Collection, Sequence
from typing import Any

from PySide6.QtCore import QObject, Signal

from engines.text.document import Document, Summary
from widgets.parts.notice import Notice
from widgets.reader.view import Reader
from workbench.jobs.runner import Jobs
from workbench.operations import projects
from workbench.operations.library.corpus import load_documents
from workbench.project.file import Project
from workbench.ui.parts.failures import report_in

PLACES_KEPT = 100


class OpenProject(QObject):
    corpus_changed = Signal()  # documents were added or updated
    corpus_reload_wanted = Signal()  # by whoever has added or changed documents
    import_wanted = Signal()
    listing_changed = Signal()  # the corpus list shows other documents
    document_changed = Signal()
    several_selected = Signal(object)  # their summaries, whenever two or more are selected in the corpus list
    keywords_decided = Signal(str, int)  # a document, and its accepted keywords; -1 if it has no decision left
    decisions_changed = Signal()  # by undo, a merge or a command: whatever was read from the log is out of date
    model_fetched = Signal()
    announced = Signal(str)  # a line for the status bar

    def __init__(self, parent: QObject, project: Project, settings: dict[str, Any], jobs: Jobs, notice: Notice) -> None:
        super().__init__(parent)
        self.project = project
        self.settings = settings
        self.jobs = jobs
        self.reader = Reader()
        self.document: Document | None = None
        # The document that is shown, or on its way.
        self.document_id: str | None = None
        self.listed: Sequence[Summary] = []
        self.total = 0
        self.report = report_in(notice)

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
        self.reader.show_document(None)
        self.document_changed.emit()

    def remember(self, values: dict[str, Any]) -> None:
        """Stores these settings in the project, for the next time that it is opened."""
        if changed := {name: value for name, value in values.items() if self.settings.get(name) != value}:
            self.settings |= changed
            self.jobs.write(lambda: projects.remember(self.project, changed), lambda _: None, self.report)

    def places(self) -> dict[str, int]:
        """How far the reader has scrolled in the documents read last, the open one included."""
        stored = self.settings.get("places")
        places = {id_: at for id_, at in stored.items() if isinstance(at, int)} if isinstance(stored, dict) else {}
        if self.document:
            places.pop(self.document.id, None)
            if place := self.reader.page.place:
                places[self.document.id] = place
        return dict(list(places.items())[-PLACES_KEPT:])

    def _show(self, document: Document) -> None:
        if document != self.document:
            places = self.places()
            self.document = document
            self.reader.show_document(document)
            if 0 < (place := places.get(document.id, 0)) < len(document.text):
                self.reader.page.return_to(place)
            self.remember({"document": document.id, "places": places})
        self.document_changed.emit()
