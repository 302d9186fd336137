"""One piece of background work: its progress, its time remaining, and its cancelling."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from engines.errors import Cancelled

# Estimates from a shorter time than this are too noisy to show.
SECONDS_BEFORE_ESTIMATE = 2.0


@dataclass(eq=False)
class Job:
    stage: str
    on_done: Callable[[Any], None]
    on_error: Callable[[Exception], None]
    on_cancel: Callable[[], None] | None = None
    result: Any = None
    error: Exception | None = None
    fraction: float | None = None
    is_at_long_step: bool = False
    started: float = field(default_factory=time.monotonic)
    cancelled: threading.Event = field(default_factory=threading.Event)
    _first_seen: dict[str, tuple[float, float]] = field(default_factory=dict)

    def check(self) -> None:
        if self.cancelled.is_set():
            raise Cancelled

    def progress(self, stage: str, done: float, total: float) -> None:
        """Called from the job's thread. The window reads the outcome at its own pace."""
        self.check()
        if total:
            self._first_seen.setdefault(stage, (time.monotonic(), done / total))
            self.fraction = done / total
        # If a step can't measure its progress, keep the fraction that its operation reported for the same stage.
        elif stage != self.stage:
            self.fraction = None
        self.stage = stage

    def seconds_left(self) -> float | None:
        """The time left in the present stage, at its speed so far."""
        fraction, first_seen = self.fraction, self._first_seen.get(self.stage)
        if fraction is None or first_seen is None:
            return None
        elapsed, covered = time.monotonic() - first_seen[0], fraction - first_seen[1]
        return elapsed * (1 - fraction) / covered if elapsed > SECONDS_BEFORE_ESTIMATE and covered > 0 else None
