"""What the pages of the Keywords workspace share: the tagset, and how far each document has come."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from engines.keywords.tagsets.tagset import Completions, Tagset
from workbench.operations.keywords import review_queue, tagset
from workbench.operations.keywords.models import usable_models
from workbench.operations.keywords.review_queue import Review
from workbench.operations.keywords.suggesting import Sources
from workbench.operations.keywords.verdicts import all_decided
from workbench.operations.library.corpus import Analysable, list_documents
from workbench.operations.work import Work
from workbench.project.file import Project
from workbench.ui.parts.open_project import OpenProject

JOB = "keyword overview"
PAUSE_MS = 700


@dataclass(frozen=True)
class KeywordOverview:
    tagset: Tagset = field(default_factory=Tagset)
    complete: Callable[[str], Sequence[str]] = lambda _: []
    lists: Mapping[str, int] = field(default_factory=dict)  # of the tagset, with their sizes
    titles: Mapping[str, str] = field(default_factory=dict)
    reviews: dict[str, Review] = field(default_factory=dict)
    methods: Sequence[str] = ()

    def review(self, document_id: str) -> Review:
        return self.reviews.get(document_id, Review())

    def uses_elsewhere(self, phrase: str, document_id: str) -> int:
        tag = self.tagset.find(phrase)
        return tag.uses - (tag.name in self.tagset.keywords.get(document_id, ())) if tag else 0

    def is_listed(self, phrase: str) -> bool:
        return bool(self.lists and (tag := self.tagset.find(phrase)) and tag.is_member)


class OverviewLoader(QObject):
    loaded = Signal()
    reviewed = Signal()  # one document's decisions were read; the tagset's counts follow after a pause

    def __init__(self, opened: OpenProject, report: Callable[[Exception], None]) -> None:
        super().__init__(opened)
        self._opened, self._report = opened, report
        self.overview = KeywordOverview()
        self._pause = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._pause.timeout.connect(self.reload)

    def reload(self) -> None:
        self._pause.stop()
        self._opened.jobs.start(JOB, "Reading", partial(_survey, self._opened.project), self._show, self._report)

    def catch_up(self) -> None:
        if self._pause.isActive():
            self.reload()

    def note(self, document_id: str, review: Review) -> None:
        is_news = review != self.overview.review(document_id)
        self.overview.reviews[document_id] = review
        if is_news and self._opened.jobs.is_running(JOB):
            self.reload()  # what is on its way was read before this decision
        elif is_news:
            self._pause.start()
        self.reviewed.emit()

    def _show(self, overview: KeywordOverview) -> None:
        self.overview = overview
        self.loaded.emit()


def _survey(project: Project, _: Work) -> KeywordOverview:
    summaries, decided = list_documents(project), all_decided(project)
    tags = tagset.load_tagset(project)
    return KeywordOverview(
        tags,
        Completions(tags),
        tagset.list_sizes(project),
        {summary.id: summary.title for summary in summaries},
        review_queue.all_reviews(project, decided),
        Sources(project, Analysable.of(project), tags, usable_models(project)).available(),
    )
