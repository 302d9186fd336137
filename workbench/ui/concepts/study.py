"""Wires the study's dialog to the project."""

from functools import partial

from PySide6.QtWidgets import QWidget

from engines.concepts.methods import METHODS
from engines.concepts.study import Figures, Pair
from widgets.concepts.editor import separated
from widgets.concepts.study_dialog import StudyDialog
from widgets.parts.style import counted
from workbench.operations.concepts import study
from workbench.operations.concepts.finding import ConceptSettings
from workbench.operations.concepts.study import Tasks
from workbench.operations.work import Work
from workbench.project.kinds import RATING, TAGGING
from workbench.ui.parts.open_project import OpenProject
from workbench.ui.parts.ratings import RatersPresenter

TITLES = {name: method.title for name, method in METHODS.items()}


class StudyPresenter(RatersPresenter[Tasks, Figures]):
    decision_kinds = (TAGGING, RATING)

    def __init__(self, opened: OpenProject, parent: QWidget, settings: ConceptSettings) -> None:
        dialog = self._dialog = StudyDialog(parent)
        self._settings = settings
        super().__init__(opened, dialog)
        dialog.tags.returnPressed.connect(self._tag)
        dialog.next_button.clicked.connect(self._tag)
        dialog.rating.rated.connect(self._rate)

    def read_tasks(self, rater: str, work: Work) -> Tasks:
        return study.tasks_for(self.opened.project, rater)

    def show_tasks(self, tasks: Tasks | None) -> None:
        dialog = self._dialog
        dialog.passage.setPlainText(tasks.to_tag.text if tasks and tasks.to_tag else "")
        dialog.tagged.setText(f"You have tagged {counted(tasks.tagged, 'passage')}." if tasks else "")
        progress = f"You have rated {counted(tasks.rated, 'pair')}; {tasks.left_to_rate:,} are left." if tasks else ""
        if tasks and tasks.to_rate:
            passage, concept = tasks.to_rate
            dialog.rating.ask(passage.text, f"Is the concept “{concept}” present in this passage?", progress)
        else:
            dialog.rating.ask("", "Tag more passages, and there will be pairs to rate.", progress)

    def score(self, work: Work) -> Figures:
        return study.results(self.opened.project, self._settings, work)

    def show_results(self, results: Figures | None, placeholder: str = "") -> None:
        self._dialog.show_figures(results, TITLES)
        self._dialog.table.set_placeholder(placeholder)

    def _tag(self) -> None:
        if self.tasks and (passage := self.tasks.to_tag):
            names = separated(self._dialog.tags.text())
            self.write(partial(study.tag, self.opened.project, self.rater, passage.id, names), self._dialog.tags.clear)

    def _rate(self, rating: int) -> None:
        if self.tasks and self.tasks.to_rate:
            passage, concept = self.tasks.to_rate
            self.write(partial(study.rate, self.opened.project, self.rater, Pair(passage.id, concept), rating))
