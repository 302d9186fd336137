"""What every operation with heavy steps is handed."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

from engines.errors import NotCached
from engines.progress import Progress, silent
from engines.text.device import AUTOMATIC

T = TypeVar("T")


class Run(Protocol):
    """Calls `step(*arguments, progress)`, here or in an engine process. `long` work must not hold up short work.

    The step is a module-level function of `engines`, and its arguments and result are plain data.
    """

    def __call__(self, step: Callable[..., T], *arguments: Any, long: bool = False) -> T: ...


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


def from_cache(ask: Callable[[], T], build: Callable[[], object]) -> T:
    """Ask at once. Only if the cache lacks something, or has lost it, build that and ask again."""
    try:
        return ask()
    except NotCached:
        build()
        return ask()
