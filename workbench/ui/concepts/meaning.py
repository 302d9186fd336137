"""Reading the texts for meaning, once, behind the first answer."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Signal

from engines.text.embeddings import STAGE
from engines.text.models import Model, locate
from workbench.operations.concepts import finding
from workbench.operations.concepts.finding import Found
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
        self._tried: object = None

    def begin(self, found: Found) -> None:
        """Unasked, once for each state of the corpus, unless it needs a download."""
        encoder = found.awaited_encoder
        if encoder and locate(encoder) and found.corpus is not self._tried and not self._opened.jobs.is_running(STAGE):
            self._tried = found.corpus
            self._read()

    def news(self, encoder: Model) -> News:
        """What to say of an answer that was made without the encoder, and what to offer."""
        if self._opened.jobs.is_running(STAGE):
            return "This is a first answer. Lectern is reading your texts for a better one.", None
        if self._opened.jobs.is_running(encoder.name):
            return f"Downloading {encoder.name}…", None
        if locate(encoder):
            return "This is a first answer. It improves once the texts are read for meaning.", ("Read them", self._read)
        return (
            f"A model lets Lectern find passages by their meaning too. Its licence is {encoder.licence}.",
            (f"Download ({encoder.megabytes} MB)", partial(self._download, encoder)),
        )

    def _read(self) -> None:
        self._start(STAGE, STAGE, partial(finding.embed_passages, self._opened.project), self.finished.emit)

    def _download(self, encoder: Model) -> None:
        self._start(encoder.name, "Downloading", partial(fetch_model, encoder), self._opened.model_fetched.emit)

    def _start(self, job: str, title: str, operation: Callable[[Work], object], then: Callable[[], None]) -> None:
        def fail(error: Exception) -> None:
            self.news_changed.emit()
            self._opened.report(error)

        self._opened.jobs.start(job, title, operation, lambda _: then(), fail, self.news_changed.emit)
        self.news_changed.emit()
