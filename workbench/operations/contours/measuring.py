"""Counting the units of texts, and measuring them over windows."""

from collections.abc import Iterator, Sequence

from engines.contours.counts import SentenceCounts, count_ahead, count_texts, counts_key
from engines.contours.measured import Measured, measure_texts, measured_key
from engines.contours.units import Rules
from engines.contours.windows import Windowing
from engines.text.document import Document
from engines.text.parsing import parse_seconds, unparsed_parts
from workbench.operations.contours.counting_rules import rules_for
from workbench.operations.library.corpus import require_analysable
from workbench.operations.models import PARSING, in_steps
from workbench.operations.work import Work
from workbench.project.file import Project

# Characters a second on one core, roughly.
COUNTED, MEASURED, LOADED = 300_000, 500_000, 20_000_000


def count_documents(
    project: Project, wanted: Sequence[Document], work: Work, left_out: Sequence[str] = ()
) -> Iterator[SentenceCounts]:
    """Counts each document in order, with the project's word lists, sentence corrections and exclusions."""
    texts = _rules(project, wanted, left_out)
    _count_ahead(project, texts, work)
    steps, seconds = in_steps(texts, [len(document.text) / LOADED for document in wanted], longest=0.1)
    for counted in work.map(count_texts, [(step, project.cache) for step in steps], seconds, "Reading the counts"):
        yield from counted


def measure_documents(
    project: Project,
    wanted: Sequence[Document],
    windowing: Windowing,
    work: Work,
    seed: int = 0,
    left_out: Sequence[str] = (),
) -> Iterator[Measured]:
    """Every measure of each document, in order. A text that is too short has no windows."""
    texts, cache = _rules(project, wanted, left_out), project.cache
    is_new = [not cache.holds(Measured, measured_key(rules, windowing, seed)) for rules in texts]
    _count_ahead(project, [rules for rules, new in zip(texts, is_new, strict=True) if new], work)
    costs = [len(d.text) / (MEASURED if new else LOADED) for d, new in zip(wanted, is_new, strict=True)]
    steps, seconds = in_steps(texts, costs, longest=0.2)
    for measured in work.map(measure_texts, [(step, windowing, seed, cache) for step in steps], seconds, "Measuring"):
        yield from measured


def _rules(project: Project, wanted: Sequence[Document], left_out: Sequence[str]) -> list[Rules]:
    for document in wanted:
        require_analysable(document)
    return rules_for(project, wanted, left_out)


def _count_ahead(project: Project, texts: Sequence[Rules], work: Work) -> None:
    """Counts the documents in parts, so that even a single book uses all cores."""
    cache = project.cache

    def is_new(rules: Rules) -> bool:
        return not cache.holds(SentenceCounts, counts_key(rules))

    def cost(part: Rules) -> float:
        unparsed = sum(len(each.text) for each in unparsed_parts(part.document, part.pipeline, cache))
        return parse_seconds(unparsed, part.pipeline) + len(part.document.text) / COUNTED

    parts = [part for rules in filter(is_new, texts) for _, part in rules.parts() if part is rules or is_new(part)]
    steps, seconds = in_steps(parts, list(map(cost, parts)))
    list(work.map(count_ahead, [(step, cache) for step in steps], seconds, PARSING))


def why_no_windows(name: str, sentences: int, windowing: Windowing) -> str | None:
    if sentences >= windowing.size:
        return None
    wanted = f"{windowing.size} scaled windows" if windowing.scaled else f"a window of {windowing.size}"
    remedy = "Choose fewer windows." if windowing.scaled else "Choose a smaller window."
    return f"“{name}” has {sentences} sentence{'' if sentences == 1 else 's'}, too short for {wanted}. {remedy}"
