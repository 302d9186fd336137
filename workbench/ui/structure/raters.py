"""The paper's check by people, in a dialog."""

from functools import partial

from PySide6.QtWidgets import QWidget

from engines.structure.results import RatedScores
from engines.structure.study import Question
from widgets.structure.words import YES, WordRatingDialog
from workbench.operations.structure import trials
from workbench.operations.structure.trials import Split, WordStudy
from workbench.operations.work import Work
from workbench.project.kinds import WORD_RATING
from workbench.ui.parts.open_project import OpenProject
from workbench.ui.parts.ratings import RatersPresenter

Unanswered = tuple[WordStudy, list[Question]]
FINISHED = "You have answered every question. Let the next rater type their name, or look at the results."


class WordRaters(RatersPresenter[Unanswered, RatedScores]):
    decision_kinds = (WORD_RATING,)

    def __init__(self, opened: OpenProject, parent: QWidget, split: Split, scope: str) -> None:
        self._dialog = WordRatingDialog(parent, scope)
        self._listed, self._split, self._scope = opened.listed, split, scope
        self._drawn: WordStudy | None = None
        super().__init__(opened, self._dialog)
        self._dialog.rating.rated.connect(self._answer)

    def read_tasks(self, rater: str, work: Work) -> Unanswered:
        drawn = self._study(work)
        return drawn, trials.unanswered(self.opened.project, drawn, rater)

    def show_tasks(self, tasks: Unanswered | None) -> None:
        if tasks is None or not tasks[1]:
            self._dialog.rating.ask("", FINISHED if tasks else "", "")
            return
        drawn, left = tasks
        self._dialog.rating.ask(
            drawn.papers[left[0].document].document.analysed_text,
            f"Would “{left[0].form}” be a keyword of this paper, or part of one?",
            f"Word {len(drawn.questions) - len(left) + 1} of {len(drawn.questions)}, from {len(drawn.papers)} papers.",
        )

    def score(self, work: Work) -> RatedScores:
        return trials.study_results(self.opened.project, self._listed, self._split, self._study(work), work)

    def show_results(self, results: RatedScores | None, placeholder: str = "") -> None:
        self._dialog.show_scores(results)
        self._dialog.table.set_placeholder(placeholder)

    def _study(self, work: Work) -> WordStudy:
        if self._drawn is None:
            self._drawn = trials.draw_study(self.opened.project, self._listed, self._split, self._scope, work)
        return self._drawn

    def _answer(self, value: int) -> None:
        if self.tasks and (left := self.tasks[1]):
            self.write(partial(trials.answer, self.opened.project, self.rater, left[0], value == YES))
