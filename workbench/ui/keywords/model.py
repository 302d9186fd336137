"""The Model page, put together, and its card on what Lectern has learned."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from engines.keywords.methods import METHODS
from widgets.keywords.model import ModelView
from widgets.parts.style import choose, counted
from workbench.operations.keywords import training
from workbench.operations.keywords.acceptance import PERIODS, acceptance
from workbench.operations.keywords.models import is_imported
from workbench.operations.keywords.training import TRAINABLE, RefitStatus
from workbench.project.kinds import KEYWORD
from workbench.ui.keywords.evaluation import EvaluationPresenter
from workbench.ui.keywords.refitting import Refitter
from workbench.ui.keywords.tagging import Tagging
from workbench.ui.keywords.training import TrainingPresenter
from workbench.ui.parts.failures import report_in
from workbench.ui.parts.open_project import OpenProject
from workbench.ui.parts.page import Page

STATUS_JOB, ACCEPTANCE_JOB = "keyword status", "acceptance"
AUTOMATIC = "", "Lectern's best method", "What Lectern learned from your tags or, until then, key phrases."


class ModelPage(Page):
    name = "keywords.model"
    topics = (KEYWORD,)
    reader_place = None

    def __init__(self, opened: OpenProject, tagging: Tagging, refitter: Refitter) -> None:
        self.panel = panel = ModelView(((n, METHODS[n].title, METHODS[n].description) for n in TRAINABLE), PERIODS)
        super().__init__(opened, panel, panel.notice)
        self._tagging, self._refitter, self._card = tagging, refitter, panel.learning
        self._report = report_in(self.notice)
        self.training = TrainingPresenter(self, panel, tagging, refitter)
        self.evaluation = EvaluationPresenter(self, panel.evaluation)
        choose(self._card.period, "day")
        tagging.loaded.connect(self._read_status)
        refitter.changed.connect(self._read_status)
        self._card.period.activated.connect(self._read_acceptance)
        self._card.method.activated.connect(lambda: tagging.choose_method(self._card.method.currentData()))
        self._card.import_button.clicked.connect(opened.import_wanted)

    def set_active(self, is_active: bool) -> None:
        self._tagging.set_in_view(is_active)
        super().set_active(is_active)
        self._read_status()
        self.training.follow_choice()

    def refresh(self) -> None:
        self._read_acceptance()

    def _read_status(self) -> None:
        if self.is_active:
            chosen = self._tagging.method
            names = [name for name in METHODS if name in self._tagging.state.methods or name == chosen]
            entries = [(name, METHODS[name].title, METHODS[name].description) for name in names]
            self._card.show_methods([AUTOMATIC, *entries], chosen or "")
            read = partial(training.status, self.opened.project)
            self.opened.jobs.start(STATUS_JOB, "Reading", lambda _: read(), self._show_status, self._report)

    def _show_status(self, status: RefitStatus) -> None:
        self._card.status.setText(self._described(status))
        self._card.import_button.setVisible(status.tagged < status.needed)
        if failure := self._refitter.failure:
            self._refitter.failure = None
            self._report(failure)

    def _described(self, status: RefitStatus) -> str:
        tagged = f"{counted(status.tagged, 'article')} {'has' if status.tagged == 1 else 'have'} tags."
        if status.model and not status.model.is_missing and is_imported(status.model):
            return f"{tagged} The imported model is used as it is. Train replaces it by one that learns from you."
        if status.tagged < status.needed:
            return f"{tagged} From {status.needed} on, Lectern learns by itself which tags you choose."
        if self.training.is_running:
            return f"{tagged} You can go on tagging while Lectern trains."
        if self._refitter.is_paused:
            return f"{tagged} Learning is paused until you train."
        if self._refitter.is_running and status.is_refit_due:
            return f"{tagged} Lectern is learning from them now. You can go on tagging."
        if status.model and not status.model.is_missing:
            return f"{tagged} Lectern has learned from them, and keeps up with your decisions by itself."
        return f"{tagged} Lectern has not learned from them yet."

    def _read_acceptance(self) -> None:
        read = partial(acceptance, self.opened.project, self._card.period.currentData())
        self.opened.jobs.start(ACCEPTANCE_JOB, "Reading", lambda _: read(), self._show_acceptance, self._report)

    def _show_acceptance(self, periods: Sequence[Mapping[str, Any]]) -> None:
        accepted, rejected, added = (sum(row[name] for row in periods) for name in ("accepted", "rejected", "added"))
        judged = accepted + rejected
        self._card.share.setText(
            f"You accepted {accepted / judged:.0%} of the {counted(judged, 'suggestion')} that you decided on, "
            f"and added {added:,} of your own."
            if judged
            else "Once you accept or reject suggestions, the share accepted appears here."
        )
        self._card.show_shares({row["period"]: 100 * row["share"] for row in periods if row["share"] is not None})
