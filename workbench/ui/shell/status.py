"""Keeps the status bar in step with the jobs."""

import sys
import time
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, QTimer

from engines.neural.device import AUTOMATIC, DEVICES, available_devices, unsupported_card
from engines.neural.fallback import GPU_FAILED
from widgets.shell.status_bar import Running, StatusBar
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
        self.available: list[str] = []
        self._announcement, self._announced_until = "", 0.0
        jobs.device = preferences.device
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

    def choose_device(self, device: str) -> None:
        self._jobs.device = self._preferences.device = device

    @property
    def device_in_use(self) -> str:
        """Empty until the devices are known."""
        in_use = self.available[:1] if self._jobs.device == AUTOMATIC else [self._jobs.device]
        return GPU_FAILED if self._jobs.has_gpu_failed else "".join(DEVICES[device] for device in in_use)

    def _cancel(self, job: Job) -> None:
        self._jobs.cancel(job)
        self._refresh()

    def _refresh(self) -> None:
        now = time.monotonic()
        visible = [job for job in self._jobs.cancellable() if now - job.started > SHOWN_AFTER_SECONDS]
        visible.sort(key=lambda job: job.stage == WAITING)
        self._bar.show_jobs([Running(j.stage, j.fraction, j.seconds_left(), partial(self._cancel, j)) for j in visible])
        self._bar.summary.setText(" · ".join(filter(None, (self._describe(), self.device_in_use))))
        self._bar.news.setText(self._announcement if now < self._announced_until else "")
