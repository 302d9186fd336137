"""The callback through which an engine reports, and through which it is cancelled."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

T = TypeVar("T")

# Takes the stage in the user's words, the work done, and the whole (0 if unknown). May raise Cancelled.
Progress = Callable[[str, float, float], None]


def silent(stage: str, done: float, total: float) -> None:
    """A progress callback that does nothing."""


def tracked(items: Sequence[T], stage: str, progress: Progress) -> Iterator[T]:
    for done, item in enumerate(items):
        progress(stage, done, len(items))
        yield item


def as_part_of(stage: str, step: Callable[..., T], arguments: tuple[Any, ...], progress: Progress) -> T:
    """Runs a step whose caller reports the progress of the whole. It can still be cancelled."""
    return step(*arguments, lambda *_: progress(stage, 0, 0))
