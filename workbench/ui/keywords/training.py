"""Training a model, stopping and resuming that, and exporting and importing it."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QFileDialog

from engines.errors import LecternError
from engines.keywords.methods import LEARNED_METHOD, METHODS
from engines.keywords.taggers.curve import Epoch
from widgets.keywords.model import ModelRow, ModelView
from widgets.parts.saving import ask_where_to_save
from widgets.parts.style import choose, counted
from workbench.operations.keywords import model_files, tagger_training, training
from workbench.operations.keywords.model_files import SUFFIX
from workbench.operations.keywords.models import is_imported, trained
from workbench.operations.keywords.training import TRAINABLE
from workbench.operations.models import ModelMissing, fetch_model
from workbench.operations.work import Work
from workbench.project.file import Project
from workbench.project.trained_models import TrainedModel
from workbench.ui.keywords.refitting import Refitter
from workbench.ui.keywords.tagging import Tagging
from workbench.ui.parts.failures import report_in
from workbench.ui.parts.lists import local_time
from workbench.ui.parts.page import Page

JOB, ESTIMATE_JOB, SURVEY_JOB, CURVE_JOB = "keyword training", "training time", "keyword models", "learning curve"
CURVE_MS = 1_000
CHOICE_SETTING = "keywords.trainee"


class TrainingPresenter(QObject):
    def __init__(self, page: Page, view: ModelView, tagging: Tagging, refitter: Refitter) -> None:
        super().__init__(page)
        self._page, self._opened, self._jobs = page, page.opened, page.opened.jobs
        self._tagging, self.refitter = tagging, refitter
        self.card, self.models = card, models = view.training, view.models
        self._report = report_in(card.notice)
        self._is_stopped = False
        self._curve_timer = QTimer(self, interval=CURVE_MS)
        self._curve_timer.timeout.connect(self._read_curve)
        self._recall_choice()
        tagging.loaded.connect(self._survey)
        card.method.activated.connect(self._change_method)
        card.preset.activated.connect(self._change_preset)
        card.train_button.clicked.connect(self.train_or_stop)
        card.anew_button.clicked.connect(lambda: self._train(is_resuming=False))
        models.export_button.clicked.connect(self._export)
        models.import_button.clicked.connect(self._import)

    @property
    def is_running(self) -> bool:
        return self._jobs.is_running(JOB)

    @property
    def _choice(self) -> tuple[str, str | None]:
        return self.card.method.currentData(), self.card.preset.currentData() or None

    def _recall_choice(self) -> None:
        """Restores the last choice of model, so that Resume finds a training that was stopped in an earlier run."""
        method, preset = self._opened.settings.get(CHOICE_SETTING) or (None, None)
        choose(self.card.method, method)
        self._offer_presets()
        choose(self.card.preset, preset)

    def _offer_presets(self) -> None:
        method = self.card.method.currentData()
        trainable = TRAINABLE[method]
        automatic = [] if trainable.default_preset else [("", "To suit this computer")]
        self.card.show_presets([*automatic, *trainable.presets.items()])
        self.card.description.setText(METHODS[method].description)

    def _change_method(self) -> None:
        self._offer_presets()
        self._change_preset()

    def _change_preset(self) -> None:
        self._is_stopped = False
        self._opened.remember({CHOICE_SETTING: list(self._choice)})
        self.card.notice.tell("")
        self.follow_choice()

    def follow_choice(self) -> None:
        self._jobs.drop(ESTIMATE_JOB)
        if self._page.is_active:
            self._survey()
            self._read_curve()
            if not self._jobs.is_running(JOB):
                self._estimate()

    def _survey(self) -> None:
        project, (method, preset) = self._opened.project, self._choice

        def survey(_: Work) -> tuple[list[TrainedModel], bool]:
            return trained(project), _is_resumable(project, method, preset)

        def show(outcome: tuple[list[TrainedModel], bool]) -> None:
            models, self._is_stopped = outcome
            self.models.show_models([_as_row(model) for model in models])
            self._show_action()

        if self._page.is_active:
            self._jobs.start(SURVEY_JOB, "Reading", survey, show, self._report)

    def _show_action(self) -> None:
        is_training = self._jobs.is_running(JOB)
        self.card.show_action("Stop" if is_training else "Resume" if self._is_stopped else "Train", is_training)
        self.card.anew_button.setVisible(self._is_stopped and not is_training)

    def _estimate(self) -> None:
        def show(seconds: float) -> None:
            self.card.estimate.setText(f"Takes {_duration(seconds)}.")

        def fail(error: Exception) -> None:
            self.card.estimate.clear()
            self._explain(error, is_error=False)

        def estimate(work: Work) -> float:
            if _is_resumable(project, method, preset):
                return tagger_training.estimate_rest(project, method, work)
            return training.estimate(project, method, work, preset)

        project, (method, preset) = self._opened.project, self._choice
        self.card.estimate.setText("Estimating the time…")
        self._jobs.start(ESTIMATE_JOB, "Estimating the time", estimate, show, fail)

    def train_or_stop(self) -> None:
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
            self.card.estimate.clear()
        self.card.notice.tell("")
        self._jobs.start(JOB, "Training", train, self._trained, self._failed, self._stopped)
        self.refitter.pause()
        self._curve_timer.start()
        self._show_action()

    def _end(self) -> None:
        self._curve_timer.stop()
        self.card.estimate.clear()
        self._show_action()
        self._survey()
        self._read_curve()

    def _trained(self, model: TrainedModel) -> None:
        self._put_to_use(f"Trained on {counted(model.details['documents'], 'article')}.", model)
        self._end()

    def _put_to_use(self, news: str, model: TrainedModel) -> None:
        if model.name == LEARNED_METHOD:
            use = "The suggestions now come from it."
        else:
            use = "Lectern now learns how far to trust it, and weighs it into the suggestions."
        self.card.notice.tell(f"{news} {use}", ("Go to Review", self._leave))
        self._opened.announced.emit(news)
        self.refitter.resume()
        self._tagging.reload()
        self.refitter.learned.emit(news)

    def _leave(self) -> None:
        self.card.notice.tell("")
        self._opened.go("Keywords", "Review")

    def _stopped(self) -> None:
        trainable, news = TRAINABLE[self._choice[0]], "Stopped. The suggestions stay as they were."
        self.card.notice.tell(f"{news} Resume goes on from here." if trainable.is_resumable else news)
        if not trainable.refitting:  # a refit would start the stopped training again
            self.refitter.resume()
        self._end()

    def _failed(self, error: Exception) -> None:
        self._explain(error, is_error=True)
        self._opened.announced.emit("The training failed. The Model page says why.")
        self.refitter.resume()
        self._end()

    def _explain(self, error: Exception, is_error: bool) -> None:
        if isinstance(error, ModelMissing):
            self.card.notice.tell(
                str(error), (f"Download ({error.model.megabytes} MB)", partial(self._download, error))
            )
        elif is_error or not isinstance(error, LecternError):
            self._report(error)
        else:
            self.card.estimate.setText(str(error))

    def _download(self, missing: ModelMissing) -> None:
        self.card.notice.tell("")
        fetch, done = partial(fetch_model, missing.model), lambda _: self.follow_choice()
        self._jobs.start(missing.model.name, "Downloading", fetch, done, self._report, self.follow_choice)

    def _read_curve(self) -> None:
        read = partial(tagger_training.curve, self._opened.project, self._choice[0])
        self._jobs.start(CURVE_JOB, "Reading", lambda _: read(), self._draw, self._report)

    def _draw(self, curve: Sequence[Epoch]) -> None:
        """Draws the F1 on held-out articles or, until there is one, the language model's loss."""
        if scores := [100 * epoch.f1 for epoch in curve if epoch.f1 is not None]:
            self.card.show_curve(scores, "Rounds of learning to tag", "Score (F1, %)")
        else:
            self.card.show_curve([epoch.loss for epoch in curve], "Rounds of learning the language", "Error")

    def _export(self) -> None:
        if model := self.models.table.current:
            project = self._opened.project
            suggested = project.path.with_name(f"{project.name} {model.name}{SUFFIX}")
            if path := ask_where_to_save(self.card, "Export the model", suggested, {SUFFIX[1:]: "Lectern model"}):
                self._jobs.start(
                    "model export",
                    "Exporting",
                    lambda _: model_files.export_model(project, model.name, path),
                    lambda _: self._opened.announced.emit(f"Exported the model to {path.name}."),
                    self._report,
                )

    def _import(self) -> None:
        name, _ = QFileDialog.getOpenFileName(self.card, "Import a model", "", f"Lectern models (*{SUFFIX})")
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
