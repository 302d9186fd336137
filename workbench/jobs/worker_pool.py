"""Spreads the calls of one step over an engine process for each core."""

import os
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from queue import SimpleQueue
from typing import Any, TypeVar

from engines.errors import Cancelled
from workbench.jobs.engine_process import EngineProcess

T = TypeVar("T")

# Each process holds its own models, of some hundred megabytes.
MOST_PROCESSES = 16
# How many calls per process may finish before their turn. Their results wait in memory.
AHEAD = 4


def usable_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    return min(cores, MOST_PROCESSES)


@dataclass(frozen=True)
class WorkerPool:
    """Its processes last for one call, and compute on one thread each. `check` raises Cancelled to stop them."""

    size: int
    low_priority: bool = False
    check: Callable[[], None] = lambda: None

    def __call__(self, step: Callable[..., T], calls: Sequence[tuple[Any, ...]]) -> Iterator[T]:
        processes = [EngineProcess(0, self.low_priority, one_thread=True) for _ in range(min(self.size, len(calls)))]
        free: SimpleQueue[EngineProcess] = SimpleQueue()
        for process in processes:
            free.put(process)
        ended = threading.Event()

        def check(*_: object) -> None:
            self.check()
            if ended.is_set():
                raise Cancelled

        def call(arguments: tuple[Any, ...]) -> T:
            process = free.get()
            try:
                return process.call(step, arguments, check, check)
            finally:
                free.put(process)

        threads = ThreadPoolExecutor(len(processes), thread_name_prefix="lectern-pool")
        pending: deque[Future[T]] = deque()
        try:
            for arguments in calls:
                pending.append(threads.submit(call, arguments))
                if len(pending) > AHEAD * len(processes):
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()
        finally:
            ended.set()
            threads.shutdown(cancel_futures=True)
            for process in processes:
                process.kill()
