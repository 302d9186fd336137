"""One test on many measures, as one step that can be cancelled."""

from collections.abc import Callable, Sequence
from typing import Any

from engines.progress import Progress
from engines.statistics.outcomes import Outcome, Untestable


def run_each(test: Callable[..., Outcome], calls: Sequence[tuple[Any, ...]], progress: Progress) -> list[Outcome | str]:
    """Each outcome, or why there is none."""
    outcomes: list[Outcome | str] = []
    for done, arguments in enumerate(calls):
        progress("Testing", done, len(calls))
        try:
            outcomes.append(test(*arguments))
        except Untestable as reason:
            outcomes.append(str(reason))
    return outcomes
