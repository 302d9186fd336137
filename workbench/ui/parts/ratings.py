"""What the studies with several raters share: one rater at a time, answers that wait for the disk, and results."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QObject

from engines.text.models import Model
from widgets.parts.rating_page import RatersDialog
from workbench.operations import history
from workbench.operations.models import ModelMissing, fetch_model
from workbench.operations.work import Work
from workbench.project.decision_kind import DecisionKind
from workbench.ui.parts.failures import report_in, while_open
from workbench.ui.parts.open_project import OpenProject

Tasks = TypeVar("Tasks")
Results = TypeVar("Results")

TASKS_JOB, RESULTS_JOB = "study tasks", "study results"


class RatersPresenter(QObject, Generic[Tasks, Results]):
    decision_kinds: Sequence[DecisionKind[Any]]  # those that the dialog's Undo takes back

    def __init__(self, opened: OpenProject, dialog: RatersDialog) -> None:
        super().__init__(dialog)
        self.opened, self._frame = opened, dialog
        self.tasks: Tasks | None = None  # None while the next ones are on their way, so that no answer goes astray
        self.rater = ""
        dialog.rater.editingFinished.connect(self._change_rater)
        dialog.rater.returnPressed.connect(self._focus_step)
        dialog.undo_button.clicked.connect(
            lambda: self.write(partial(history.undo, opened.project, self.decision_kinds))
        )
        dialog.steps.currentChanged.connect(self._change_step)
        dialog.finished.connect(self._stop)
        self._show(None)
        dialog.notice.tell("Type your name and press Enter. Each rater's answers are kept apart.")
        dialog.open()

    def read_tasks(self, rater: str, work: Work) -> Tasks:
        """What the rater is asked next. It runs as a job."""
        raise NotImplementedError

    def show_tasks(self, tasks: Tasks | None) -> None:
        raise NotImplementedError

    def score(self, work: Work) -> Results:
        """It runs as a job."""
        raise NotImplementedError

    def show_results(self, results: Results | None, placeholder: str = "") -> None:
        raise NotImplementedError

    def write(self, operation: Callable[[], object], then: Callable[[], None] = lambda: None) -> None:
        """Record an answer, and go on to the next question."""
        tasks, self.tasks = self.tasks, None

        def written(_: object) -> None:
            then()
            self._load()
            self._score_if_shown()

        def fail(error: Exception) -> None:
            self.tasks = tasks
            report_in(self._frame.notice)(error)

        self.opened.write(operation, while_open(self._frame, written), while_open(self._frame, fail))

    def _stop(self) -> None:
        self.opened.jobs.drop(TASKS_JOB)
        self.opened.jobs.drop(RESULTS_JOB)

    def _change_rater(self) -> None:
        if self._frame.isVisible() and (rater := self._frame.rater.text().strip()) != self.rater:
            self.rater = rater
            self._load()

    def _focus_step(self) -> None:
        self._frame.steps.currentWidget().setFocus()

    def _change_step(self) -> None:
        self.opened.jobs.drop(RESULTS_JOB)
        self._focus_step()
        self._score_if_shown()

    def _load(self) -> None:
        self.tasks = None
        read = partial(self.read_tasks, self.rater)
        self.opened.jobs.start(TASKS_JOB, "Sampling", read, self._show, report_in(self._frame.notice))

    def _show(self, tasks: Tasks | None) -> None:
        self.tasks = tasks
        self._frame.notice.tell("")
        self.show_tasks(tasks)

    def _score_if_shown(self, download: Model | None = None) -> None:
        dialog = self._frame
        if dialog.steps.currentWidget() is not dialog.results:
            return

        def score(work: Work) -> Results:
            if download:
                fetch_model(download, work)
            return self.score(work)

        def fail(error: Exception) -> None:
            self.show_results(None)
            if isinstance(error, ModelMissing):
                dialog.notice.tell(str(error), ("Download it", partial(self._score_if_shown, error.model)))
            else:
                report_in(dialog.notice)(error)

        dialog.notice.tell("")
        self.show_results(None, "Running every method on what was rated…\nClose this window to cancel.")
        self.opened.jobs.start(RESULTS_JOB, "Scoring the methods", score, self.show_results, fail, dialog.reject)
