"""Reading in spawned processes, so that a reader that crashes, hangs or eats memory costs only its file."""

import logging
import multiprocessing
import sys
import time
import warnings
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any, Generic, NamedTuple, TypeVar

import psutil

from engines.errors import LecternError
from engines.processes import follow_parent, start_process
from engines.progress import Progress
from engines.readers.formats import format_of
from engines.readers.source import Source

S = TypeVar("S")
T = TypeVar("T")

# A module-level generator. It calls `progress` as a sign of life.
Step = Callable[[S, Progress], Iterator[T]]

PATIENCE = 30.0  # seconds of work without a sign of life, or of doing no work at all
STARTING_PATIENCE = 300.0
POLL_SECONDS = 0.05
MEMORY = 750 * 1024**2  # beyond what the process had at its start
MEMORY_PER_BYTE = 12  # more, for a file of many records
CRASHED = "It made its reader crash, so it is damaged or needs too much memory. Save it again, or split it."
HUNG = "Its reader stopped responding, so it is probably damaged. Save it again, or split it."
OUT_OF_MEMORY = "Reading it takes too much memory. Split it, or save it in a simpler form."


class Failure(NamedTuple):
    reason: str


def failure_of(error: Exception) -> Failure:
    """Even a bug in a reader costs only its file."""
    if isinstance(error, LecternError):
        return Failure(str(error))
    if isinstance(error, MemoryError):
        return Failure(OUT_OF_MEMORY)
    return Failure(f"Lectern failed on it: {(str(error).strip() or repr(error)).splitlines()[-1]}")


def isolated(
    step: Step[S, T], items: Sequence[S], waiting: Callable[[], None], processes: int = 1, patience: float = PATIENCE
) -> Generator[tuple[int, T | Failure], None, None]:
    """What `step` yields for each item, with the item's place, in order. A failure is the last word on an item.

    `waiting` is called often, and may raise to cancel. Closing the generator ends the processes.
    """
    readers = [_Reader(step, items[first::processes], patience) for first in range(min(processes, len(items)))]

    def meanwhile() -> None:
        waiting()
        for other in readers[place + 1 :]:
            other.nudge()

    try:
        for reader in readers:
            reader.start()
        for place in range(len(items)):
            for result in readers[place % processes].results(meanwhile):
                yield place, result
    finally:
        for reader in readers:
            reader.kill()


class _Reader(Generic[S, T]):
    """A process that works through its items, as far ahead as its pipe allows."""

    def __init__(self, step: Step[S, T], items: Sequence[S], patience: float) -> None:
        self._step, self._items, self._patience = step, items, patience
        self._next = 0
        self._is_ready = False
        self._running: tuple[Any, Any] | None = None

    def start(self) -> tuple[Any, Any]:
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        process = context.Process(target=_serve, args=(theirs,), daemon=True)
        start_process(process)
        theirs.close()
        self._running, self._is_ready = (process, ours), False
        return self._running

    def kill(self) -> None:
        running, self._running = self._running, None
        if running:
            running[0].kill()
            running[0].join()
            running[1].close()

    def nudge(self) -> None:
        """Hands over the work if the process has come up, so that it need not wait for its first item's turn."""
        with suppress(EOFError, OSError):  # its turn will show that it has died
            if self._running and not self._is_ready and self._running[1].poll():
                self._running[1].recv()
                self._send_work(self._running[1])

    def _send_work(self, pipe: Any) -> None:
        pipe.send((self._step, self._items[self._next :]))
        self._is_ready = True

    def results(self, waiting: Callable[[], None]) -> Iterator[T | Failure]:
        """Of the next item."""
        process, pipe = self._running or self.start()
        try:
            if not self._is_ready:
                _received(process.pid, pipe, waiting, STARTING_PATIENCE)
                self._send_work(pipe)
            while (message := _received(process.pid, pipe, waiting, self._patience))[0] != "done":
                if message[0] == "result":
                    yield message[1]
        except (EOFError, OSError, psutil.Error) as error:
            self.kill()
            yield Failure(HUNG if isinstance(error, TimeoutError) else CRASHED)
        self._next += 1


def _received(pid: int, pipe: Any, waiting: Callable[[], None], patience: float) -> Any:
    """By the reader's own processor time, and not by the clock: a laptop that is busy or slept has not hung."""
    at_start, last, idle_polls = 0.0, None, 0
    while True:
        waiting()
        if pipe.poll(POLL_SECONDS):
            return pipe.recv()
        worked = sum(psutil.Process(pid).cpu_times()[:2])
        at_start = worked if last is None else at_start
        idle_polls, last = idle_polls + 1 if worked == last else 0, worked
        if max(worked - at_start, idle_polls * POLL_SECONDS) > patience:
            raise TimeoutError


def _serve(pipe: Connection) -> None:
    follow_parent()
    # What libraries say of themselves, or of a damaged file, would stand among the import's own report.
    warnings.showwarning = lambda *_, **__: None
    logging.disable()
    last_sent = 0.0

    def progress(stage: str, done: float, total: float) -> None:
        nonlocal last_sent
        if time.monotonic() - last_sent > 10 * POLL_SECONDS:
            last_sent = time.monotonic()
            pipe.send(("alive",))

    with suppress(EOFError, ConnectionError):  # the importer has gone
        pipe.send(("ready",))
        step, items = pipe.recv()
        at_start = _memory_in_use()
        for item in items:
            failure = None
            try:
                _limit_memory(at_start + MEMORY + MEMORY_PER_BYTE * _bytes_of_records(item))
                for result in step(item, progress):
                    pipe.send(("result", result))
            except Exception as error:
                failure = failure_of(error)
            if failure:  # only now is the memory free that the error's frames held
                pipe.send(("result", failure))
            pipe.send(("done",))


def _bytes_of_records(item: object) -> int:
    return item.size() if isinstance(item, Source) and format_of(item).holds_many else 0


if sys.platform == "linux":  # other systems don't enforce such a limit
    import resource

    def _memory_in_use() -> int:
        return psutil.Process().memory_info().data

    def _limit_memory(most: int) -> None:
        hard = resource.getrlimit(resource.RLIMIT_DATA)[1]
        resource.setrlimit(resource.RLIMIT_DATA, (most if hard == resource.RLIM_INFINITY else min(most, hard), hard))

else:

    def _memory_in_use() -> int:
        return 0

    def _limit_memory(most: int) -> None:
        pass
