"""Refits the learned method in the background. It never touches a list that is being worked on."""

from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from engines.keywords.methods import LEARNED_METHOD
from widgets.parts.style import counted
from workbench.operations.keywords import training
from workbench.project.trained_models import TrainedModel
from workbench.ui.keywords.reasons import PROPOSERS_JOB
from workbench.ui.keywords.review import KeywordReview

JOB = "keyword refit"
PAUSE_MS, WATCH_MS = 2_000, 400


class Refitter(QObject):
    changed = Signal()

    def __init__(self, review: KeywordReview) -> None:
        super().__init__(review)
        self._review, self._jobs = review, review.opened.jobs
        self.failure: Exception | None = None
        self.is_paused = False  # by the user, or for a training that they asked for
        self._is_due = False
        self._waiting: set[str] = set()
        self._pause = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._pause.timeout.connect(self._refit)
        self._watch = QTimer(self, interval=WATCH_MS)
        self._watch.timeout.connect(self._give_way)
        review.loader.loaded.connect(self.schedule)

    @property
    def is_running(self) -> bool:
        return self._jobs.is_running(JOB)

    def schedule(self) -> None:
        """Schedules a refit. One under way finishes first, or a fast editor would keep restarting it."""
        tagged = self._review.loader.overview.tagset.keywords
        self._is_due = len(tagged) >= training.REFITTED[LEARNED_METHOD].least_documents
        if self._is_due and not self._pause.isActive():
            self._pause.start()

    def pause(self) -> None:
        self.is_paused = True
        self._jobs.drop(JOB)
        self._review.show_learning(False)
        self.changed.emit()

    def resume(self) -> None:
        self.is_paused = False
        self.schedule()

    def _refit(self) -> None:
        if self.is_running or self.is_paused or not self._review.is_active:
            return
        if self._review.opened.project.is_read_only:  # the model could not be saved
            return
        if self._jobs.cancellable():
            self._pause.start()
            return
        self._is_due = False
        # The editor waits for the first fit, and for one that replaces an unreadable model, so those show with Cancel.
        suggestions = self._review.suggestions
        is_unanswered = suggestions is not None and not suggestions.is_suggested
        is_first = is_unanswered or LEARNED_METHOD not in self._review.loader.overview.methods
        refit, done = partial(training.refit, self._review.opened.project), partial(self._finish, is_first)
        self._jobs.start(JOB, "Learning from your keywords", refit, done, self._fail, self.pause if is_first else None)
        self._review.show_learning(is_first)
        self._watch.start()
        self.changed.emit()

    def _give_way(self) -> None:
        """Stops the refit if it delays work that the user is waiting for. What it has read stays cached."""
        before, self._waiting = self._waiting, self._jobs.kept_waiting() - {JOB, PROPOSERS_JOB}
        if not self.is_running:
            self._watch.stop()
        elif before & self._waiting:
            self._jobs.drop(JOB)
            self.schedule()

    def _finish(self, is_first: bool, fitted: TrainedModel | None) -> None:
        review, self.failure = self._review, None
        review.show_learning(False)
        if fitted and is_first:
            learned = counted(fitted.details["documents"], "article")
            review.notice.tell(f"Lectern has learned from {learned}.", ("Renew this list (S)", review.suggest_again))
            review.loader.reload()
        if fitted and review.suggestions and not review.suggestions.is_suggested:
            review.invalidate()  # it may have been asked of the model that has just been replaced
        if self._is_due:
            self.schedule()
        self.changed.emit()

    def _fail(self, error: Exception) -> None:
        self.failure = error
        self._review.opened.announced.emit(
            "Lectern could not learn from the latest keywords. The Training page says why."
        )
        self.pause()
