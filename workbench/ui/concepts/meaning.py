"""Reading the texts for meaning, once, behind the first answer."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Signal

from engines.text.embeddings import STAGE
from engines.text.models import Model, locate
from workbench.operations.concepts import finding
from workbench.operations.models import fetch_model
from workbench.operations.work import Work
from workbench.ui.parts.open_project import OpenProject

News = tuple[str, tuple[str, Callable[[], None]] | None]


class Meaning(QObject):
    finished = Signal()
    news_changed = Signal()

    def __init__(self, opened: OpenProject) -> None:
        super().__init__(opened)
        self._opened = opened
        self._was_stopped = False

    def begin(self, encoder: Model | None) -> None:
        """Unasked, unless that needs a download or the user has stopped it."""
        if encoder and locate(encoder) and not self._was_stopped and not self._opened.jobs.is_running(STAGE):
            self._start(encoder)

    def news(self, encoder: Model) -> News:
        """What to say of an answer that was made without the encoder, and what to offer."""
        if self._opened.jobs.is_running(STAGE):
            return "This is a first answer. Lectern is reading your texts for a better one.", None
        start = partial(self._start, encoder)
        if locate(encoder):
            return "This is a first answer, from the words alone.", ("Read for meaning", start)
        return (
            f"With a download, Lectern also finds passages by their meaning ({encoder.name}, {encoder.licence}).",
            (f"Download ({encoder.megabytes} MB)", start),
        )

    def _start(self, encoder: Model) -> None:
        def read(work: Work) -> None:
            if not locate(encoder):
                fetch_model(encoder, work)
            finding.embed_passages(self._opened.project, work)

        def stop(error: Exception | None = None) -> None:
            self._was_stopped = True
            self.news_changed.emit()
            if error:
                self._opened.report(error)

        self._was_stopped = False
        self._opened.jobs.start(STAGE, STAGE, read, lambda _: self.finished.emit(), stop, stop)
        self.news_changed.emit()
