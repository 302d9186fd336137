"""Wires the study's dialog to the project."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from engines.concepts.methods import METHODS
from engines.concepts.study import Figures, Pair
from engines.text.models import Model
from widgets.concept_editor import separated
from widgets.study_dialog import StudyDialog
from widgets.style import counted
from workbench.operations import study
from workbench.operations.concepts import ConceptSettings
from workbench.operations.models import ModelMissing, fetch_model
from workbench.operations.study import Tasks
from workbench.operations.work import Work
from workbench.ui.desk import Desk
from workbench.ui.failures import report_in, while_open

TASKS_JOB, RESULTS_JOB = "study tasks", "study results"
TITLES = {name: method.title for name, method in METHODS.items()}


class StudyPresenter(QObject):
    def __init__(self, desk: Desk, parent: QWidget, settings: ConceptSettings) -> None:
        dialog = self._dialog = StudyDialog(parent)
        super().__init__(dialog)
        self._desk, self._settings = desk, settings
        self._tasks: Tasks | None = None  # None while the next ones are on their way, so that no answer goes astray
        self._rater = ""
        dialog.rater.editingFinished.connect(self._change_rater)
        dialog.rater.returnPressed.connect(self._focus_step)
        dialog.tags.returnPressed.connect(self._tag)
        dialog.next_button.clicked.connect(self._tag)
        dialog.rating.rated.connect(self._rate)
        dialog.undo_button.clicked.connect(lambda: self._write(partial(study.undo, desk.project)))
        dialog.steps.currentChanged.connect(self._change_step)
        dialog.finished.connect(self._stop)
        self._show(None)
        dialog.notice.tell("Type your name and press Enter. Each rater's answers are kept apart.")
        dialog.open()

    def _stop(self) -> None:
        self._desk.jobs.drop(TASKS_JOB)
        self._desk.jobs.drop(RESULTS_JOB)

    def _change_rater(self) -> None:
        if self._dialog.isVisible() and (rater := self._dialog.rater.text().strip()) != self._rater:
            self._rater = rater
            self._load()

    def _focus_step(self) -> None:
        self._dialog.steps.currentWidget().setFocus()

    def _change_step(self) -> None:
        self._desk.jobs.drop(RESULTS_JOB)
        self._focus_step()
        if self._dialog.steps.currentWidget() is self._dialog.results:
            self._score()

    def _load(self) -> None:
        self._tasks = None
        project, rater = self._desk.project, self._rater
        report = report_in(self._dialog.notice)
        self._desk.jobs.start(TASKS_JOB, "Sampling", lambda _: study.tasks_for(project, rater), self._show, report)

    def _show(self, tasks: Tasks | None) -> None:
        dialog, self._tasks = self._dialog, tasks
        dialog.notice.tell("")
        dialog.passage.setPlainText(tasks.to_tag.text if tasks and tasks.to_tag else "")
        dialog.tagged.setText(f"You have tagged {counted(tasks.tagged, 'passage')}." if tasks else "")
        progress = f"You have rated {counted(tasks.rated, 'pair')}; {tasks.left_to_rate:,} are left." if tasks else ""
        if tasks and tasks.to_rate:
            passage, concept = tasks.to_rate
            dialog.rating.ask(passage.text, f"Is the concept “{concept}” present in this passage?", progress)
        else:
            dialog.rating.ask("", "Tag more passages, and there will be pairs to rate.", progress)

    def _tag(self) -> None:
        if self._tasks and (passage := self._tasks.to_tag):
            names = separated(self._dialog.tags.text())
            self._write(partial(study.tag, self._desk.project, self._rater, passage.id, names), self._dialog.tags.clear)

    def _rate(self, rating: int) -> None:
        if self._tasks and self._tasks.to_rate:
            passage, concept = self._tasks.to_rate
            self._write(partial(study.rate, self._desk.project, self._rater, Pair(passage.id, concept), rating))

    def _write(self, operation: Callable[[], object], then: Callable[[], None] = lambda: None) -> None:
        tasks, self._tasks = self._tasks, None

        def written(_: object) -> None:
            then()
            self._load()

        def fail(error: Exception) -> None:
            self._tasks = tasks
            report_in(self._dialog.notice)(error)

        self._desk.jobs.write(operation, while_open(self._dialog, written), while_open(self._dialog, fail))

    def _score(self, download: Model | None = None) -> None:
        dialog, project, settings = self._dialog, self._desk.project, self._settings

        def score(work: Work) -> Figures:
            if download:
                fetch_model(download, work)
            return study.results(project, settings, work)

        def fail(error: Exception) -> None:
            dialog.table.set_placeholder("")
            if isinstance(error, ModelMissing):
                dialog.notice.tell(str(error), ("Download it", partial(self._score, error.model)))
            else:
                report_in(dialog.notice)(error)

        dialog.notice.tell("")
        dialog.show_figures(None, TITLES)
        dialog.table.set_placeholder("Running every method on the rated concepts…\nClose this window to cancel.")
        show = partial(dialog.show_figures, titles=TITLES)
        self._desk.jobs.start(RESULTS_JOB, "Scoring the methods", score, show, fail, dialog.reject)
