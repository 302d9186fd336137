"""Counting the units of texts, and measuring them over windows."""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate

from engines.contours.counts import SentenceCounts, counts_key
from engines.contours.measured import Measured, Share, count_texts, measure_texts, measured_key
from engines.contours.units import Rules
from engines.contours.windows import Windowing
from engines.text.document import Document, batches
from workbench.operations.contour_decisions import rules_for
from workbench.operations.corpus import require_analysable
from workbench.operations.models import QUICKLY_PARSED
from workbench.operations.work import Work
from workbench.project.file import Project

# A step takes about this much text, so that other long work gets its turn and results needn't all be in memory.
STEP_CHARACTERS = 200_000


def count_documents(
    project: Project, wanted: Sequence[Document], work: Work, left_out: Sequence[str] = ()
) -> Iterator[SentenceCounts]:
    """In order, by the project's word lists, sentence corrections and what it leaves out."""
    cache = project.cache
    for texts, share, long in _steps(project, wanted, left_out, lambda r: cache.holds(SentenceCounts, counts_key(r))):
        yield from work.run(count_texts, texts, cache, share, long=long)


def measure_documents(
    project: Project,
    wanted: Sequence[Document],
    windowing: Windowing,
    work: Work,
    seed: int = 0,
    left_out: Sequence[str] = (),
) -> Iterator[Measured]:
    """Every measure of each document, in order. A text that is too short has no windows."""

    def is_cached(rules: Rules) -> bool:
        return project.cache.holds(Measured, measured_key(rules, windowing, seed))

    for texts, share, long in _steps(project, wanted, left_out, is_cached):
        yield from work.run(measure_texts, texts, windowing, seed, project.cache, share, long=long)


def _steps(
    project: Project, wanted: Sequence[Document], left_out: Sequence[str], is_cached: Callable[[Rules], bool]
) -> Iterator[tuple[list[Rules], Share, bool]]:
    """Runs of texts, their place in the whole, and whether each is long work."""
    for document in wanted:
        require_analysable(document)
    texts = rules_for(project, wanted, left_out)
    sizes = [len(document.text) for document in wanted]
    before = [0, *accumulate(sizes)]
    for run in batches(sizes, STEP_CHARACTERS):
        uncached = sum(len(rules.document.text) for rules in texts[run] if not is_cached(rules))
        yield texts[run], (before[run.start], before[-1]), uncached > QUICKLY_PARSED


def why_no_windows(name: str, sentences: int, windowing: Windowing) -> str | None:
    if sentences >= windowing.size:
        return None
    wanted = f"{windowing.size} scaled windows" if windowing.scaled else f"a window of {windowing.size}"
    remedy = "Choose fewer windows." if windowing.scaled else "Choose a smaller window."
    return f"“{name}” has {sentences} sentence{'' if sentences == 1 else 's'}, too short for {wanted}. {remedy}"
