"""A spawned process that runs engine steps, so that they never hold the window's interpreter lock."""

import multiprocessing
import os
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar

from engines import processes
from engines.errors import Cancelled, LecternError, NotCached
from engines.progress import Progress

T = TypeVar("T")

POLL_SECONDS = 0.05
WAITING = "Waiting for other work to finish"
THREAD_VARIABLES = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "RAYON_NUM_THREADS")


class EngineFault(Exception):
    """A bug in a step. The message is its traceback."""


class EngineProcess:
    """Runs one step at a time, for any thread. It starts on first use, and again after it has died."""

    def __init__(self, grace_seconds: float, low_priority: bool = False, one_thread: bool = False) -> None:
        """A cancelled step has `grace_seconds` to stop before its process is killed."""
        self._grace_seconds = grace_seconds
        self._options = low_priority, one_thread
        self._context = multiprocessing.get_context("spawn")
        self._stop_requested = self._context.RawValue("b", 0)
        self._lock = threading.Lock()
        self._running: tuple[BaseProcess, Any] | None = None

    def call(
        self, step: Callable[..., T], arguments: tuple[Any, ...], progress: Progress, check: Callable[[], None]
    ) -> T:
        """`check` is called often, and raises Cancelled to stop the step."""
        time.sleep(0.001)  # locks are not fair: between one job's steps, a waiting job gets its turn
        while not self._lock.acquire(timeout=POLL_SECONDS):
            progress(WAITING, 0, 0)
        try:
            check()
            outcome, value = self._exchange((step, arguments), progress, check)
        except (EOFError, OSError) as error:
            self.kill()
            check()
            raise LecternError(
                "The analysis stopped unexpectedly, perhaps for lack of memory. Nothing is lost: try again."
            ) from error
        finally:
            self._lock.release()
        if outcome == "raised":
            raise value
        result: T = value
        return result

    def frees_within(self, seconds: float, progress: Progress) -> bool:
        """Waits that long at most for the present step to end."""
        deadline = time.monotonic() + seconds
        while not self._lock.acquire(timeout=POLL_SECONDS):
            progress(WAITING, 0, 0)
            if time.monotonic() > deadline:
                return False
        self._lock.release()
        return True

    def kill(self) -> None:
        running, self._running = self._running, None
        if running:
            running[0].kill()
            running[0].join()

    def _exchange(self, request: object, progress: Progress, check: Callable[[], None]) -> tuple[str, Any]:
        pipe = self._pipe()
        self._stop_requested.value = 0
        pipe.send(request)
        try:
            while True:
                check()
                if pipe.poll(POLL_SECONDS):
                    kind, value = pipe.recv()
                    if kind != "progress":
                        return kind, value
                    progress(*value)
        except Cancelled:
            self._stop(pipe)
            raise

    def _stop(self, pipe: Any) -> None:
        """Ask the step to stop, which keeps the process and its models. Kill it if it doesn't."""
        self._stop_requested.value = 1
        deadline = time.monotonic() + self._grace_seconds
        while (remaining := deadline - time.monotonic()) > 0 and pipe.poll(remaining):
            if pipe.recv()[0] != "progress":
                return
        self.kill()

    def _pipe(self) -> Any:
        if running := self._running:
            if running[0].is_alive():
                return running[1]
            self.kill()
        ours, theirs = self._context.Pipe()
        process = self._context.Process(target=_serve, args=(theirs, self._stop_requested, *self._options), daemon=True)
        processes.start_process(process)
        theirs.close()
        self._running = process, ours
        return ours


def _serve(pipe: Connection, stop_requested: Any, low_priority: bool, one_thread: bool) -> None:
    processes.follow_parent()
    if low_priority and sys.platform != "win32":
        os.nice(10)
    if low_priority:
        # Threads that spin while another program holds a core slow a network's training many times over.
        os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
    if one_thread:
        os.environ.update(dict.fromkeys(THREAD_VARIABLES, "1"))
    last_stage, last_sent = "", 0.0

    def progress(stage: str, done: float, total: float) -> None:
        nonlocal last_stage, last_sent
        if stop_requested.value:
            raise Cancelled
        if time.monotonic() - last_sent > POLL_SECONDS or (stage != last_stage and not done):
            last_stage, last_sent = stage, time.monotonic()
            pipe.send(("progress", (stage, done, total)))

    with suppress(EOFError, ConnectionError):  # the window has gone
        while True:
            step, arguments = pipe.recv()
            try:
                reply = "returned", step(*arguments, progress)
            except (LecternError, NotCached, Cancelled) as error:
                reply = "raised", error
            except Exception:
                reply = "raised", EngineFault(traceback.format_exc())
            pipe.send(reply)
