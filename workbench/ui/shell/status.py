"""Keeps the status bar and the device menu in step with the jobs."""

import sys
import time
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QMenu

from engines.neural.device import AUTOMATIC, DEVICES, available_devices, unsupported_card
from engines.neural.fallback import GPU_FAILED
from widgets.shell.status_bar import StatusBar
from workbench.jobs.engine_process import WAITING
from workbench.jobs.job import Job
from workbench.jobs.runner import Jobs
from workbench.ui.shell.preferences import Preferences

REFRESH_MS = 100
# Work that is over sooner than this would only make the bar flicker.
SHOWN_AFTER_SECONDS = 0.25
ANNOUNCEMENT_SECONDS = 10


class StatusPresenter(QObject):
    def __init__(self, bar: StatusBar, jobs: Jobs, preferences: Preferences, describe: Callable[[], str]) -> None:
        super().__init__(bar)
        self._bar, self._jobs, self._preferences, self._describe = bar, jobs, preferences, describe
        self._shown: Job | None = None
        self.available: list[str] = []
        self._announcement, self._announced_until = "", 0.0
        jobs.device = preferences.device
        self.device_menu = QMenu("Run &models on", bar)
        self._choices = QActionGroup(self)
        for device, title in DEVICES.items():
            action = self.device_menu.addAction(title, partial(self.choose_device, device))
            action.setData(device)
            action.setCheckable(True)
            action.setChecked(device == jobs.device)
            self._choices.addAction(action)
        self.device_menu.aboutToShow.connect(self.detect_devices)
        bar.cancel_button.clicked.connect(self._cancel)
        timer = QTimer(self, interval=REFRESH_MS)
        timer.timeout.connect(self._refresh)
        timer.start()

    def announce(self, text: str) -> None:
        self._announcement, self._announced_until = text, time.monotonic() + ANNOUNCEMENT_SECONDS
        self._refresh()

    def detect_devices(self) -> None:
        """Asks the quick engine process, which also warms it up."""
        if not self.available and not self._jobs.is_running("devices"):
            self._jobs.start(
                "devices",
                "Starting",
                lambda work: (work.run(available_devices), work.run(unsupported_card)),
                lambda found: self._show_devices(*found),
                lambda error: sys.excepthook(type(error), error, error.__traceback__),
            )

    def _show_devices(self, available: list[str], why_not_the_card: str) -> None:
        self.available = available
        if self._jobs.device not in (AUTOMATIC, *available):
            self.announce(f"The {DEVICES[self._jobs.device]} is not available, so the device is chosen automatically.")
            self._jobs.device = AUTOMATIC
        if why_not_the_card:
            self.announce(why_not_the_card)
        for action in self._choices.actions():
            action.setEnabled(action.data() in (AUTOMATIC, *available))
            action.setChecked(action.data() == self._jobs.device)

    def choose_device(self, device: str) -> None:
        self._jobs.device = self._preferences.device = device
        for action in self._choices.actions():
            action.setChecked(action.data() == device)

    @property
    def device_in_use(self) -> str:
        """Empty until the devices are known."""
        in_use = self.available[:1] if self._jobs.device == AUTOMATIC else [self._jobs.device]
        return GPU_FAILED if self._jobs.has_gpu_failed else "".join(DEVICES[device] for device in in_use)

    def _cancel(self) -> None:
        if self._shown:
            self._jobs.cancel(self._shown)
            self._refresh()

    def _refresh(self) -> None:
        now = time.monotonic()
        visible = [job for job in self._jobs.cancellable() if now - job.started > SHOWN_AFTER_SECONDS]
        job = self._shown = min(visible, key=lambda job: job.stage == WAITING, default=None)
        if job:
            self._bar.show_progress(job.stage, job.fraction, job.seconds_left())
        else:
            self._bar.show_progress(None)
        parts = [self._describe(), self.device_in_use]
        news = self._announcement if now < self._announced_until else ""
        self._bar.summary.setText("     ".join(filter(None, (" · ".join(filter(None, parts)), news))))
