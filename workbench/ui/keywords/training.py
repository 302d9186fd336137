"""The page on which models are trained, stopped and resumed, exported and imported."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QFileDialog

from engines.errors import LecternError
from engines.keywords.methods import LEARNED_METHOD, METHODS
from engines.keywords.taggers.curve import Epoch
from widgets.keywords.training import ModelRow, TrainingPage
from widgets.parts.saving import ask_where_to_save
from widgets.parts.style import choose, counted
from workbench.operations.keywords import model_files, tagger_training, training
from workbench.operations.keywords.model_files import SUFFIX
from workbench.operations.keywords.models import is_imported, trained
from workbench.operations.keywords.training import TRAINABLE, RefitStatus
from workbench.operations.models import ModelMissing, fetch_model
from workbench.operations.work import Work
from workbench.project.file import Project
from workbench.project.trained_models import TrainedModel
from workbench.ui.keywords.refitting import Refitter
from workbench.ui.keywords.review import KeywordReview
from workbench.ui.parts.failures import report_in
from workbench.ui.parts.lists import local_time

JOB, ESTIMATE_JOB, SURVEY_JOB, CURVE_JOB = "keyword training", "training time", "keyword models", "learning curve"
CURVE_MS = 1_000
CHOICE_SETTING = "keywords.trainee"


class Survey(NamedTuple):
    status: RefitStatus
    models: list[TrainedModel]
    is_stopped: bool


class TrainingPresenter(QObject):
    def __init__(self, review: KeywordReview) -> None:
        super().__init__(review)
        self._review, self._opened, self._jobs = review, review.opened, review.opened.jobs
        self.page = page = TrainingPage((n, METHODS[n].title, METHODS[n].description) for n in TRAINABLE)
        review.panel.add_page(page, "Model")
        self.refitter = Refitter(review)
        self._report = report_in(page.notice)
        self._is_stopped = False
        self._curve_timer = QTimer(self, interval=CURVE_MS)
        self._curve_timer.timeout.connect(self._read_curve)
        self._recall_choice()
        review.panel.turned.connect(self._follow_choice)
        review.loader.loaded.connect(self._survey)
        self.refitter.changed.connect(self._survey)
        page.method.activated.connect(self._change_method)
        page.preset.activated.connect(self._change_preset)
        page.train_button.clicked.connect(self._train_or_stop)
        page.anew_button.clicked.connect(lambda: self._train(is_resuming=False))
        page.export_button.clicked.connect(self._export)
        page.import_button.clicked.connect(self._import)

    @property
    def _choice(self) -> tuple[str, str | None]:
        return self.page.method.currentData(), self.page.preset.currentData() or None

    def _recall_choice(self) -> None:
        """Restores the last choice of model, so that Resume finds a training that was stopped in an earlier run."""
        method, preset = self._opened.settings.get(CHOICE_SETTING) or (None, None)
        choose(self.page.method, method)
        self._offer_presets()
        choose(self.page.preset, preset)

    def _offer_presets(self) -> None:
        method = self.page.method.currentData()
        trainable = TRAINABLE[method]
        automatic = [] if trainable.default_preset else [("", "To suit this computer")]
        self.page.show_presets([*automatic, *trainable.presets.items()])
        self.page.description.setText(METHODS[method].description)

    def _change_method(self) -> None:
        self._offer_presets()
        self._change_preset()

    def _change_preset(self) -> None:
        self._is_stopped = False
        self._opened.remember({CHOICE_SETTING: list(self._choice)})
        self.page.notice.tell("")
        self._follow_choice()

    def _follow_choice(self) -> None:
        self._jobs.drop(ESTIMATE_JOB)
        if self._review.panel.is_at(self.page):
            self._survey()
            self._read_curve()
            if not self._jobs.is_running(JOB):
                self._estimate()

    def _survey(self) -> None:
        project, (method, preset) = self._opened.project, self._choice

        def survey(_: Work) -> Survey:
            status, models = training.status(project), trained(project)
            return Survey(status, models, _is_resumable(project, method, preset))

        if self._review.panel.is_at(self.page):
            self._jobs.start(SURVEY_JOB, "Reading", survey, self._show_survey, self._report)

    def _show_survey(self, survey: Survey) -> None:
        self._is_stopped = survey.is_stopped
        self.page.status.setText(self._described(survey.status))
        self.page.show_models([_as_row(model) for model in survey.models])
        self._show_action()
        if failure := self.refitter.failure:
            self.refitter.failure = None
            self._report(failure)

    def _described(self, status: RefitStatus) -> str:
        tagged = f"{counted(status.tagged, 'article')} {'has' if status.tagged == 1 else 'have'} keywords."
        if status.model and not status.model.is_missing and is_imported(status.model):
            return f"{tagged} The imported model is used as it is. Train replaces it by one that learns from you."
        if status.tagged < status.needed:
            return "Lectern learns from your keywords by itself, as soon as there are enough of them."
        if self._jobs.is_running(JOB):
            return f"{tagged} You can go on tagging while Lectern trains."
        if self.refitter.is_paused:
            return f"{tagged} Learning is paused until you train."
        if self.refitter.is_running and status.is_refit_due:
            return f"{tagged} Lectern is learning from them now. You can go on tagging."
        if status.model and not status.model.is_missing:
            return f"{tagged} Lectern has learned from them, and keeps up with your decisions by itself."
        return f"{tagged} Lectern has not learned from them yet."

    def _show_action(self) -> None:
        is_training = self._jobs.is_running(JOB)
        self.page.show_action("Stop" if is_training else "Resume" if self._is_stopped else "Train", is_training)
        self.page.anew_button.setVisible(self._is_stopped and not is_training)

    def _estimate(self) -> None:
        def show(seconds: float) -> None:
            self.page.estimate.setText(f"Takes {_duration(seconds)}.")

        def fail(error: Exception) -> None:
            self.page.estimate.clear()
            self._explain(error, is_error=False)

        def estimate(work: Work) -> float:
            if _is_resumable(project, method, preset):
                return tagger_training.estimate_rest(project, method, work)
            return training.estimate(project, method, work, preset)

        project, (method, preset) = self._opened.project, self._choice
        self.page.estimate.setText("Estimating the time…")
        self._jobs.start(ESTIMATE_JOB, "Estimating the time", estimate, show, fail)

    def _train_or_stop(self) -> None:
        if self._jobs.is_running(JOB):
            self._jobs.drop(JOB)
            self._stopped()
        else:
            self._train(is_resuming=self._is_stopped)

    def _train(self, is_resuming: bool) -> None:
        def train(work: Work) -> TrainedModel:
            if is_resuming:
                return tagger_training.resume(project, method, work)
            return training.train(project, method, work, preset)

        project, (method, preset) = self._opened.project, self._choice
        if self._jobs.is_running(ESTIMATE_JOB):
            self._jobs.drop(ESTIMATE_JOB)
            self.page.estimate.clear()
        self.page.notice.tell("")
        self._jobs.start(JOB, "Training", train, self._trained, self._failed, self._stopped)
        self.refitter.pause()
        self._curve_timer.start()
        self._show_action()

    def _end(self) -> None:
        self._curve_timer.stop()
        self.page.estimate.clear()
        self._show_action()
        self._survey()
        self._read_curve()

    def _trained(self, model: TrainedModel) -> None:
        self._put_to_use(f"Trained on {counted(model.details['documents'], 'article')}.", model)
        self._end()

    def _put_to_use(self, news: str, model: TrainedModel) -> None:
        """Announces a new model. The suggestions are renewed only if the editor is not looking at them."""
        review = self._review
        if model.name == LEARNED_METHOD:
            use = "The suggestions now come from it."
        else:
            use = "Choose it above the suggestions, or let Automatic weigh it in."
        self.page.notice.tell(f"{news} {use}", ("Go to the suggestions", self._leave))
        self._opened.announced.emit(news)
        self.refitter.resume()
        review.loader.reload()
        if review.panel.is_at(review.page):
            review.notice.tell(news, ("Renew this list (S)", review.suggest_again))
        else:
            review.suggest_again()

    def _leave(self) -> None:
        self.page.notice.tell("")
        self._review.panel.turn_to(self._review.page)

    def _stopped(self) -> None:
        trainable, news = TRAINABLE[self._choice[0]], "Stopped. The suggestions stay as they were."
        self.page.notice.tell(f"{news} Resume goes on from here." if trainable.is_resumable else news)
        if not trainable.refitting:  # a refit would start the stopped training again
            self.refitter.resume()
        self._end()

    def _failed(self, error: Exception) -> None:
        self._explain(error, is_error=True)
        self._opened.announced.emit("The training failed. The Training page says why.")
        self.refitter.resume()
        self._end()

    def _explain(self, error: Exception, is_error: bool) -> None:
        if isinstance(error, ModelMissing):
            self.page.notice.tell(
                str(error), (f"Download ({error.model.megabytes} MB)", partial(self._download, error))
            )
        elif is_error or not isinstance(error, LecternError):
            self._report(error)
        else:
            self.page.estimate.setText(str(error))

    def _download(self, missing: ModelMissing) -> None:
        self.page.notice.tell("")
        fetch, done = partial(fetch_model, missing.model), lambda _: self._follow_choice()
        self._jobs.start(missing.model.name, "Downloading", fetch, done, self._report, self._follow_choice)

    def _read_curve(self) -> None:
        read = partial(tagger_training.curve, self._opened.project, self._choice[0])
        self._jobs.start(CURVE_JOB, "Reading", lambda _: read(), self._draw, self._report)

    def _draw(self, curve: Sequence[Epoch]) -> None:
        """Draws the F1 on held-out articles or, until there is one, the language model's loss."""
        if scores := [100 * epoch.f1 for epoch in curve if epoch.f1 is not None]:
            self.page.show_curve(scores, "Rounds of learning to tag", "F1 at 10 (%)")
        else:
            self.page.show_curve([epoch.loss for epoch in curve], "Rounds of learning the language", "Error")

    def _export(self) -> None:
        if model := self.page.models.current:
            project = self._opened.project
            suggested = project.path.with_name(f"{project.name} {model.name}{SUFFIX}")
            if path := ask_where_to_save(self.page, "Export the model", suggested, {SUFFIX[1:]: "Lectern model"}):
                self._jobs.start(
                    "model export",
                    "Exporting",
                    lambda _: model_files.export_model(project, model.name, path),
                    lambda _: self._opened.announced.emit(f"Exported the model to {path.name}."),
                    self._report,
                )

    def _import(self) -> None:
        name, _ = QFileDialog.getOpenFileName(self.page, "Import a model", "", f"Lectern models (*{SUFFIX})")
        if name:
            project, path = self._opened.project, Path(name)
            self.refitter.pause()  # or a refit under way would replace it
            self._jobs.start(
                "model import",
                "Importing",
                lambda _: model_files.import_model(project, path),
                partial(self._put_to_use, f"Imported {path.name}."),
                self._import_failed,
            )

    def _import_failed(self, error: Exception) -> None:
        self.refitter.resume()
        self._report(error)


def _is_resumable(project: Project, method: str, preset: str | None) -> bool:
    begun = tagger_training.stopped(project, method)
    return begun is not None and preset in (None, begun.preset)


def _as_row(model: TrainedModel) -> ModelRow:
    state = "files missing" if model.is_missing else "imported" if is_imported(model) else local_time(model.at)
    return ModelRow(model.name, METHODS[model.name].title, f"{model.details['documents']:,}", state)


def _duration(seconds: float) -> str:
    if seconds < 60:
        return "under a minute"
    minutes = round(seconds / 60)
    return f"about {counted(minutes, 'minute') if minutes < 100 else counted(round(minutes / 60), 'hour')}"
