"""What every operation with heavy steps is handed."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

from engines.errors import NotCached
from engines.neural.device import AUTOMATIC
from engines.progress import Progress, as_part_of, silent

T = TypeVar("T")

# In seconds on one core. Starting processes and loading models takes several seconds, so short work isn't spread.
LONG_FROM, SPREAD_FROM = 1.0, 8.0


class Run(Protocol):
    """Calls `step(*arguments, progress)`, here or in an engine process. `long` work must not hold up short work.

    The step is a module-level function of `engines`, and its arguments and result are plain data.
    """

    def __call__(self, step: Callable[..., T], *arguments: Any, long: bool = False) -> T: ...


class Spread(Protocol):
    """Calls the step with each of the arguments, in several processes at once. The results come in order."""

    def __call__(self, step: Callable[..., T], calls: Sequence[tuple[Any, ...]]) -> Iterator[T]: ...


@dataclass(frozen=True)
class InPlace:
    progress: Progress = silent

    def __call__(self, step: Callable[..., T], *arguments: Any, long: bool = False) -> T:
        return step(*arguments, self.progress)


@dataclass(frozen=True)
class Work:
    run: Run = InPlace()
    progress: Progress = silent
    device: str = AUTOMATIC
    spread: Spread | None = None

    def map(
        self, step: Callable[..., T], calls: Sequence[tuple[Any, ...]], seconds: Sequence[float], stage: str
    ) -> Iterator[T]:
        """The step's result for each of the calls, in order.

        `seconds` guesses what each costs one core, or is 0 if it is cached. That decides where they run.
        """
        done, total = 0.0, sum(seconds)
        if len(calls) == 1:
            yield self.run(step, *calls[0], long=total > LONG_FROM)
            return
        parts = [(stage, step, arguments) for arguments in calls]
        if self.spread and total > SPREAD_FROM:
            results = self.spread(as_part_of, parts)
        else:
            results = (self.run(as_part_of, *part, long=total > LONG_FROM) for part in parts)
        self.progress(stage, done, total)
        for cost, result in zip(seconds, results, strict=True):
            done += cost
            self.progress(stage, done, total)
            yield result


def from_cache(ask: Callable[[], T], build: Callable[[], object]) -> T:
    """Returns `ask()`. If the cache lacks something that it needs, calls `build()` and asks again."""
    try:
        return ask()
    except NotCached:
        build()
        return ask()
