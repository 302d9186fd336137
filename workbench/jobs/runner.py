"""Runs operations on background threads, and hands their outcomes to the window's thread."""

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from engines.errors import Cancelled
from engines.neural.device import AUTOMATIC
from engines.neural.fallback import GPU_FAILED
from engines.progress import Progress
from workbench.jobs.engine_process import WAITING, EngineProcess
from workbench.jobs.job import Job
from workbench.jobs.worker_pool import WorkerPool, usable_cores
from workbench.operations.work import Work

T = TypeVar("T")
S = TypeVar("S")

OnError = Callable[[Exception], None]

# A job that has waited this long behind another's long step gets a process of its own. Each costs memory, so few do.
LONGEST_WAIT_SECONDS = 1.5
MOST_SPARE_PROCESSES = 2


class Jobs(QObject):
    """All methods are for the window's thread, and all callbacks arrive on it."""

    _ended = Signal(object)  # a Job, which carries its outcome past Qt's conversion of lists and dicts

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.device = AUTOMATIC
        self.has_gpu_failed = False
        # The quick process holds loaded models, so it gets time to finish loading one before it is killed.
        self._quick = EngineProcess(grace_seconds=20)
        self._long = _long_process()
        self._spare: dict[Job, EngineProcess] = {}
        self._room_for_spare = threading.Semaphore(MOST_SPARE_PROCESSES)
        self._writer = ThreadPoolExecutor(1, thread_name_prefix="lectern-writer")
        self._by_view: dict[str, Job] = {}
        self._writes: set[Job] = set()
        self._after_writes: Callable[[], object] | None = None
        self._threads: list[threading.Thread] = []
        self._ended.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def start(
        self,
        view: str,
        title: str,
        operation: Callable[[Work], T],
        on_done: Callable[[T], None],
        on_error: OnError,
        on_cancel: Callable[[], None] | None = None,
    ) -> None:
        """Replaces the view's earlier job, whose result is discarded. With `on_cancel`, the user can cancel it."""
        self.drop(view)
        job = self._by_view[view] = Job(title, on_done, on_error, on_cancel)

        def progress(stage: str, done: float, total: float) -> None:
            if stage == GPU_FAILED:
                self.has_gpu_failed = True
            job.progress(stage, done, total)

        def run(step: Callable[..., S], *arguments: Any, long: bool = False) -> S:
            job.is_at_long_step = long
            process = self._process_for_long_step(job, progress) if long else self._quick
            return process.call(step, arguments, progress, job.check)

        pool = WorkerPool(cores, low_priority=True, check=job.check) if (cores := usable_cores() - 1) > 1 else None
        work = Work(run, job.progress, self.device, pool)
        thread = threading.Thread(
            target=self._perform, args=(job, lambda: operation(work)), name="lectern-job", daemon=True
        )
        self._threads = [*(other for other in self._threads if other.is_alive()), thread]
        thread.start()

    def write(self, operation: Callable[[], T], on_done: Callable[[T], None], on_error: OnError) -> None:
        """Runs a write. Writes run in the order asked, and are never replaced or cancelled."""
        job = Job("Saving", on_done, on_error)
        self._writes.add(job)
        self._writer.submit(self._perform, job, operation)

    def write_quietly(self, operation: Callable[[], object]) -> None:
        """Queues a write that nobody waits for. It runs before the program ends, and a failure is not reported."""
        self._writer.submit(operation)

    def drop(self, view: str) -> None:
        if job := self._by_view.pop(view, None):
            job.cancelled.set()

    def is_running(self, view: str) -> bool:
        return view in self._by_view

    def running(self, view: str) -> Job | None:
        return self._by_view.get(view)

    @property
    def idle(self) -> bool:
        return not self._by_view and not self._writes

    def cancellable(self) -> list[Job]:
        """The jobs that the user can cancel, oldest first."""
        return [job for job in self._by_view.values() if job.on_cancel]

    def kept_waiting(self) -> set[str]:
        """The views whose jobs are queued for the long process."""
        return {view for view, job in self._by_view.items() if job.stage == WAITING and job.is_at_long_step}

    def cancel(self, job: Job) -> None:
        for view in [view for view, running in self._by_view.items() if running is job]:
            self.drop(view)
            if job.on_cancel:
                job.on_cancel()

    @property
    def is_writing(self) -> bool:
        return bool(self._writes)

    def after_writes(self, proceed: Callable[[], object]) -> None:
        """Proceeds once all writes are on disk. If one fails it does not proceed, so that the error stays in view."""
        self._after_writes = proceed
        self._proceed_if_written()

    def drop_all(self) -> None:
        for view in list(self._by_view):
            self.drop(view)

    def _proceed_if_written(self) -> None:
        if (proceed := self._after_writes) and not self._writes:
            self._after_writes = None
            proceed()

    def shut_down(self) -> None:
        """Leaves no thread and no process behind."""
        self.drop_all()
        self._writer.shutdown()
        for thread in self._threads:
            while thread.is_alive():
                self._kill_engines()
                thread.join(0.05)
        self._kill_engines()

    def _kill_engines(self) -> None:
        self._quick.kill()
        for process in (self._long, *self._spare.copy().values()):
            process.kill()

    def _process_for_long_step(self, job: Job, progress: Progress) -> EngineProcess:
        """Runs on the job's thread."""
        stage = job.stage
        while job not in self._spare:
            if self._long.frees_within(LONGEST_WAIT_SECONDS, progress):
                return self._long
            if self._room_for_spare.acquire(blocking=False):
                self._spare[job] = _long_process()
                progress(stage, 0, 0)
        return self._spare[job]

    def _perform(self, job: Job, operation: Callable[[], object]) -> None:
        try:
            job.result = operation()
        except Cancelled:
            return
        except Exception as error:
            job.error = error
        finally:
            if spare := self._spare.pop(job, None):
                spare.kill()
                self._room_for_spare.release()
        self._ended.emit(job)

    def _deliver(self, job: Job) -> None:
        if job not in self._writes and job not in self._by_view.values():
            return
        if job.error and job in self._writes:
            self._after_writes = None
        self._writes.discard(job)
        self._by_view = {view: other for view, other in self._by_view.items() if other is not job}
        if job.error is None:
            job.on_done(job.result)
        else:
            job.on_error(job.error)
        self._proceed_if_written()


def _long_process() -> EngineProcess:
    return EngineProcess(grace_seconds=3, low_priority=True)
