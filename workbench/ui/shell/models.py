"""The page of Settings on which models are downloaded and removed."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import shiboken6
from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from engines.text.model_store import State, state_of
from engines.text.models import MODELS, Model, models_folder
from widgets.shell.models_view import ModelRow, ModelsView
from workbench.jobs.runner import Jobs
from workbench.operations.models import fetch_model, remove_model, take_model
from workbench.operations.work import Work
from workbench.ui.parts.failures import report_in
from workbench.ui.shell.status import StatusPresenter

REFRESH_MS = 250


class ModelsPresenter(QObject):
    """Each model's job bears its name, as in the workspaces. It goes on in the status bar when the page is closed."""

    def __init__(
        self,
        window: QWidget,
        jobs: Jobs,
        status: StatusPresenter,
        on_change: Callable[[], object],
        show_page: Callable[[], object],
    ) -> None:
        super().__init__(window)
        self._jobs, self._status, self._on_change, self._show_page = jobs, status, on_change, show_page
        self._made: ModelsView | None = None

    def make_view(self) -> ModelsView:
        view = self._made = ModelsView(str(models_folder()))
        view.table.chosen.connect(self._refresh)
        view.download_button.clicked.connect(lambda: self._download(self._current))
        view.folder_button.clicked.connect(lambda: self._take(self._current))
        view.remove_button.clicked.connect(lambda: self._remove(self._current))
        view.stop_button.clicked.connect(lambda: self._stop(self._current))
        timer = QTimer(view, interval=REFRESH_MS)
        timer.timeout.connect(self._refresh)
        timer.start()
        self._fill(view)
        return view

    @property
    def _view(self) -> ModelsView | None:
        """While it is shown."""
        return self._made if self._made and shiboken6.isValid(self._made) and self._made.isVisible() else None

    @property
    def _current(self) -> Model:
        return MODELS[self._view.table.currentIndex().row() if self._view else 0]

    def _download(self, model: Model) -> None:
        self._start(model, "Downloading", partial(fetch_model, model), f"The {model.title} is ready.")

    def _take(self, model: Model) -> None:
        if folder := QFileDialog.getExistingDirectory(self._view, f"Choose the folder of {model.name}"):
            self._start(model, "Copying", partial(take_model, model, Path(folder)), f"The {model.title} is ready.")

    def _remove(self, model: Model) -> None:
        question = f"Remove {model} from this computer? Lectern will offer to download it when it is next needed."
        if QMessageBox.question(self._view, "Remove the model?", question) == QMessageBox.StandardButton.Yes:
            self._start(model, "Removing", partial(remove_model, model), f"The {model.title} was removed.")

    def _stop(self, model: Model) -> None:
        if job := self._jobs.running(model.name):
            self._jobs.cancel(job)

    def _start(self, model: Model, stage: str, operation: Callable[[Work], None], outcome: str) -> None:
        def finish(_: None) -> None:
            self._tell(outcome)
            self._on_change()

        def fail(error: Exception) -> None:
            if not self._view:  # the remedy is on the page
                self._show_page()
            assert self._made
            report_in(self._made.notice)(error)
            self._refresh()

        self._jobs.start(model.name, stage, operation, finish, fail, partial(self._tell, "Stopped."))
        self._tell("")
        if self._view:
            self._view.table.setFocus()  # the button is now disabled, and the focus would land anywhere

    def _tell(self, text: str) -> None:
        if self._view:
            self._view.notice.tell(text)
            self._refresh()
        else:
            self._status.announce(text)

    def _refresh(self) -> None:
        if view := self._view:
            self._fill(view)

    def _fill(self, view: ModelsView) -> None:
        view.show_rows([ModelRow(model, self._state_text(model)) for model in MODELS])
        state, job = state_of(self._current), self._jobs.running(self._current.name)
        view.download_button.setEnabled(not job and state is State.ABSENT)
        view.folder_button.setEnabled(not job and state is not State.BUILT_IN)
        view.remove_button.setEnabled(not job and state is State.STORED)
        view.show_progress(job is not None, job.fraction if job else None)

    def _state_text(self, model: Model) -> str:
        job = self._jobs.running(model.name)
        return f"{job.stage.split()[0]}…" if job else state_of(model).value
