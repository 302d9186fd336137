"""What the pages of the Keywords workspace share: the house's tags, and each article's tags and progress."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from engines.keywords.methods import METHODS
from engines.keywords.tagsets.tagset import Completions, Tagset
from engines.text.document import Summary
from workbench.operations.keywords import review_queue, tagset
from workbench.operations.keywords.models import usable_models
from workbench.operations.keywords.review_queue import Review
from workbench.operations.keywords.suggesting import Sources
from workbench.operations.library.corpus import Analysable, list_documents
from workbench.operations.work import Work
from workbench.project import tags
from workbench.project.changes import MODELS, Changes
from workbench.project.file import Project
from workbench.project.kinds import KEYWORD, MACHINE_TAG, REVIEW_STATE
from workbench.ui.parts.open_project import OpenProject

JOB, METHOD_SETTING = "keyword state", "keywords.method"
PAUSE_MS = 700
UNREVIEWED = Review()
OF_AN_ARTICLE, OF_THE_HOUSE = (KEYWORD, MACHINE_TAG, REVIEW_STATE), (MODELS, *tags.KINDS)


@dataclass(frozen=True)
class TaggingState:
    tagset: Tagset = field(default_factory=Tagset)
    complete: Callable[[str], Sequence[str]] = lambda _: []
    summaries: Mapping[str, Summary] = field(default_factory=dict)
    reviews: dict[str, Review] = field(default_factory=dict)
    methods: Sequence[str] = ()

    def review(self, document_id: str) -> Review:
        return self.reviews.get(document_id, UNREVIEWED)

    def uses_elsewhere(self, phrase: str, document_id: str) -> int:
        tag = self.tagset.find(phrase)
        return tag.uses - (tag.name in self.tagset.keywords.get(document_id, ())) if tag else 0


class Tagging(QObject):
    """It follows the project while one of the pages is in view, and catches up when one comes back."""

    loaded = Signal()
    reviewed = Signal(str)  # this document's decisions were read; the tagset's counts follow after a pause
    method_changed = Signal()

    def __init__(self, opened: OpenProject) -> None:
        super().__init__(opened)
        self._opened = opened
        self.state = TaggingState()
        self.is_in_view = self.is_loaded = False
        self._is_stale = True
        self._pause = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._pause.timeout.connect(self.reload)
        opened.corpus_changed.connect(self.reload)
        opened.subscribe((*OF_AN_ARTICLE, *OF_THE_HOUSE), self._follow)

    @property
    def method(self) -> str | None:
        """The one that the user chose, if any."""
        return next((name for name in METHODS if name == self._opened.settings.get(METHOD_SETTING)), None)

    def choose_method(self, name: str) -> None:
        self._opened.remember({METHOD_SETTING: name})
        self.method_changed.emit()

    def set_in_view(self, is_in_view: bool) -> None:
        self.is_in_view = is_in_view
        if is_in_view and (self._is_stale or self._pause.isActive()):
            self.reload()

    def reload(self) -> None:
        self._pause.stop()
        self._is_stale = not self.is_in_view
        if self.is_in_view:
            self._opened.jobs.start(
                JOB, "Reading", partial(_read, self._opened.project), self._show, self._opened.report
            )

    def read_review(self, document_id: str) -> None:
        """In turn with the writes, so that an older answer never lands after a newer one."""
        read = partial(review_queue.review_of, self._opened.project, document_id)
        self._opened.write(read, partial(self._note, document_id), self._opened.report)

    def _follow(self, changes: Changes) -> None:
        decided_on = changes.documents(*OF_AN_ARTICLE)
        if self.is_in_view and len(decided_on) == 1 and not changes.touch(*OF_THE_HOUSE):
            self.read_review(min(decided_on))
            self._pause.start()
            if self._opened.jobs.is_running(JOB):
                self.reload()  # what is on its way was read before this decision
        else:
            self.reload()

    def _note(self, document_id: str, review: Review) -> None:
        self.state.reviews[document_id] = review
        self.reviewed.emit(document_id)

    def _show(self, state: TaggingState) -> None:
        self.state, self.is_loaded = state, True
        self.loaded.emit()


def _read(project: Project, _: Work) -> TaggingState:
    house = tagset.load_tagset(project)
    return TaggingState(
        house,
        Completions(house),
        {summary.id: summary for summary in list_documents(project)},
        review_queue.all_reviews(project),
        Sources(project, Analysable.of(project), house, usable_models(project)).available(),
    )
