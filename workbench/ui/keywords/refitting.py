"""Refits the learned method in the background. It never touches a list that is being worked on."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal

from engines.keywords.methods import LEARNED_METHOD
from widgets.parts.style import counted
from workbench.operations.keywords import training
from workbench.operations.keywords.meanings import LEAST_TAGGED
from workbench.project.trained_models import TrainedModel
from workbench.ui.keywords.tagging import Tagging
from workbench.ui.parts.open_project import OpenProject

JOB, MEANINGS_JOB = "keyword refit", "keyword meanings"
PAUSE_MS, WATCH_MS = 2_000, 400


class Extent(NamedTuple):
    """What there is to embed. Until this changes, looking again would find nothing."""

    articles: int
    unused_tags: int
    is_worth_it: bool


class Refitter(QObject):
    changed = Signal()
    learned = Signal(str)  # news, or nothing where the model has only caught up

    def __init__(self, opened: OpenProject, tagging: Tagging) -> None:
        super().__init__(opened)
        self._opened, self._jobs, self._tagging = opened, opened.jobs, tagging
        self.is_awaited: Callable[[], bool] = lambda: False  # an article has no suggestions for want of a model
        self._is_first = False
        self._embedded: Extent | None = None
        self.failure: Exception | None = None
        self.is_paused = False  # by the user, or for a training that they asked for
        self._is_due = False
        self._waiting: set[str] = set()
        self._pause = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._pause.timeout.connect(self._refit)
        self._watch = QTimer(self, interval=WATCH_MS)
        self._watch.timeout.connect(self._give_way)
        tagging.loaded.connect(self.schedule)
        opened.model_fetched.connect(self._follow_download)

    @property
    def is_running(self) -> bool:
        return self._jobs.is_running(JOB)

    @property
    def is_learning_first(self) -> bool:
        return self._is_first and self.is_running

    def schedule(self) -> None:
        """Schedules a refit. One under way finishes first, or a fast editor would keep restarting it."""
        tagged = self._tagging.state.tagset.keywords
        self._is_due = len(tagged) >= training.REFITTED[LEARNED_METHOD].least_documents
        if self._is_due and not self._pause.isActive():
            self._pause.start()

    def pause(self) -> None:
        self.is_paused = True
        self._jobs.drop(JOB)
        self._jobs.drop(MEANINGS_JOB)
        self.changed.emit()

    def resume(self) -> None:
        self.is_paused = False
        self.schedule()

    def _refit(self) -> None:
        if self.is_running or self._jobs.is_running(MEANINGS_JOB) or self.is_paused or not self._tagging.is_in_view:
            return
        if self._opened.project.is_read_only:  # the model could not be saved
            return
        if self._jobs.cancellable():
            self._pause.start()
            return
        self._is_due = False
        # The editor waits for the first fit, and for one that replaces an unreadable model, so those show with Cancel.
        self._is_first = self.is_awaited() or LEARNED_METHOD not in self._tagging.state.methods
        refit, cancel = partial(training.refit, self._opened.project), self.pause if self._is_first else None
        self._jobs.start(JOB, "Learning from your tags", refit, self._finish, self._fail, cancel)
        self._watch.start()
        self.changed.emit()

    def _give_way(self) -> None:
        """Stops learning if it delays work that the user is waiting for. What it has read stays cached."""
        before, self._waiting = self._waiting, self._jobs.kept_waiting() - {JOB, MEANINGS_JOB}
        if not (self.is_running or self._jobs.is_running(MEANINGS_JOB)):
            self._watch.stop()
        elif before & self._waiting:
            self._jobs.drop(JOB)
            self._jobs.drop(MEANINGS_JOB)
            self.schedule()

    def _finish(self, fitted: TrainedModel | None) -> None:
        self.failure = None
        self.changed.emit()
        if fitted:
            news = f"Lectern has learned from {counted(fitted.details['documents'], 'article')}."
            self._tagging.reload()
            self.learned.emit(news if self._is_first else "")
        if self._embedded != (extent := self._extent()):
            learn, done = (
                partial(training.learn_meanings, self._opened.project),
                partial(self._finish_meanings, extent),
            )
            self._jobs.start(MEANINGS_JOB, "Reading your articles", learn, done, self._fail)
            self._watch.start()
        elif self._is_due:
            self.schedule()

    def _finish_meanings(self, extent: Extent, fitted: TrainedModel | None) -> None:
        self._embedded, self._is_first = extent, False
        self._finish(fitted)

    def _extent(self) -> Extent:
        state = self._tagging.state
        unused = sum(not tag.uses for tag in state.tagset.tags.values())
        return Extent(len(state.summaries), unused, len(state.tagset.keywords) >= LEAST_TAGGED)

    def _follow_download(self) -> None:
        self._embedded = None
        self.schedule()

    def _fail(self, error: Exception) -> None:
        self.failure = error
        self._opened.announced.emit("Lectern could not learn from the latest tags. The Model page says why.")
        self.pause()
