"""The "Models and device" page."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from engines.neural.device import AUTOMATIC, DEVICES
from engines.neural.hardware import idle_card_advice
from engines.text.model_store import State, state_of
from engines.text.models import MODELS, Model, models_folder
from widgets.parts.style import choose
from widgets.shell.models_dialog import ModelRow, ModelsDialog
from workbench.jobs.runner import Jobs
from workbench.operations.models import fetch_model, remove_model, take_model
from workbench.operations.work import Work
from workbench.ui.parts.failures import report_in
from workbench.ui.shell.status import REFRESH_MS, StatusPresenter

ADVICE_JOB = "graphics card"


class ModelsPresenter(QObject):
    """Each model's job bears its name, as in the workspaces. It goes on in the status bar when the page is closed."""

    def __init__(self, window: QWidget, jobs: Jobs, status: StatusPresenter, on_change: Callable[[], object]) -> None:
        super().__init__(window)
        self._window, self._jobs, self._status, self._on_change = window, jobs, status, on_change
        self._dialog: ModelsDialog | None = None

    def open(self) -> None:
        dialog = self._dialog = ModelsDialog(self._window, str(models_folder()))
        dialog.table.chosen.connect(self._refresh)
        dialog.download_button.clicked.connect(lambda: self._download(self._current))
        dialog.folder_button.clicked.connect(lambda: self._take(self._current))
        dialog.remove_button.clicked.connect(lambda: self._remove(self._current))
        dialog.stop_button.clicked.connect(lambda: self._stop(self._current))
        dialog.devices.activated.connect(lambda: self._status.choose_device(dialog.devices.currentData()))
        dialog.finished.connect(self._closed)
        timer = QTimer(dialog, interval=REFRESH_MS)
        timer.timeout.connect(self._refresh)
        timer.start()
        self._status.detect_devices()
        self._jobs.start(
            ADVICE_JOB, "Looking", lambda work: work.run(idle_card_advice), dialog.advice.tell, report_in(dialog.advice)
        )
        self._refresh()
        dialog.open()

    @property
    def _current(self) -> Model:
        return MODELS[self._dialog.table.currentIndex().row() if self._dialog else 0]

    def _closed(self) -> None:
        self._dialog = None
        self._jobs.drop(ADVICE_JOB)

    def _download(self, model: Model) -> None:
        self._start(model, "Downloading", partial(fetch_model, model), f"The {model.title} is ready.")

    def _take(self, model: Model) -> None:
        if folder := QFileDialog.getExistingDirectory(self._dialog, f"Choose the folder of {model.name}"):
            self._start(model, "Copying", partial(take_model, model, Path(folder)), f"The {model.title} is ready.")

    def _remove(self, model: Model) -> None:
        question = f"Remove {model} from this computer? Lectern will offer to download it when it is next needed."
        if QMessageBox.question(self._dialog, "Remove the model?", question) == QMessageBox.StandardButton.Yes:
            self._start(model, "Removing", partial(remove_model, model), f"The {model.title} was removed.")

    def _stop(self, model: Model) -> None:
        if job := self._jobs.running(model.name):
            self._jobs.cancel(job)

    def _start(self, model: Model, stage: str, operation: Callable[[Work], None], outcome: str) -> None:
        def finish(_: None) -> None:
            self._tell(outcome)
            self._on_change()

        def fail(error: Exception) -> None:
            if not self._dialog:  # the remedy is on the page
                self.open()
            assert self._dialog
            report_in(self._dialog.notice)(error)
            self._refresh()

        self._jobs.start(model.name, stage, operation, finish, fail, partial(self._tell, "Stopped."))
        self._tell("")
        if self._dialog:
            self._dialog.table.setFocus()  # the button is now disabled, and the focus would land anywhere

    def _tell(self, text: str) -> None:
        if self._dialog:
            self._dialog.notice.tell(text)
            self._refresh()
        else:
            self._status.announce(text)

    def _refresh(self) -> None:
        if dialog := self._dialog:
            dialog.show_rows([ModelRow(model, self._state_text(model)) for model in MODELS])
            state, job = state_of(self._current), self._jobs.running(self._current.name)
            dialog.download_button.setEnabled(not job and state is State.ABSENT)
            dialog.folder_button.setEnabled(not job and state is not State.BUILT_IN)
            dialog.remove_button.setEnabled(not job and state is State.STORED)
            dialog.show_progress(job is not None, job.fraction if job else None)
            self._show_device(dialog)

    def _state_text(self, model: Model) -> str:
        job = self._jobs.running(model.name)
        return f"{job.stage.split()[0]}…" if job else state_of(model).value

    def _show_device(self, dialog: ModelsDialog) -> None:
        available = self._status.available
        if available and not dialog.devices.count():
            for device in (AUTOMATIC, *available):
                dialog.devices.addItem(DEVICES[device], device)
            choose(dialog.devices, self._jobs.device)
        dialog.devices.setEnabled(bool(available))
        dialog.in_use.setText(f"In use: {self._status.device_in_use}" if available else "Looking at this computer…")
