"""The results of tests as tidy rows, and as the tables of a paper."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from engines.contours.groups import points_of
from engines.contours.measures import measure_named
from engines.statistics.distributions import Interval
from engines.statistics.outcomes import ALPHA, Stretch
from workbench.operations.batch import Table
from workbench.operations.contours.testing import ALONG, KRUSKAL, TREND, WELCH, Result, Tested
from workbench.operations.contours.whole_texts import defined
from workbench.operations.exporting import Row

RESULT_COLUMNS = (
    "measure",
    "test",
    "statistic",
    "p",
    "p_adjusted",
    "effect",
    "effect_low",
    "effect_high",
    "df1",
    "df2",
    "n",
)
PAIR_COLUMNS = (
    "measure",
    "first",
    "second",
    "difference",
    "low",
    "high",
    "statistic",
    "p_adjusted",
    "effect",
    "effect_low",
    "effect_high",
    "df",
)
# Cohen's bounds of a large, a medium and a small effect: for shares of the variance, and for g.
SHARE_BOUNDS, G_BOUNDS = (0.14, 0.06, 0.01), (0.8, 0.5, 0.2)
THROUGHOUT = "all along the text"


class PaperTable(NamedTuple):
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    note: str


def result_rows(tested: Tested) -> Table:
    """A row for each measure that could be tested, and for each value of the second field."""
    further = {ALONG: ("stretches",), TREND: ("slope", "slope_low", "slope_high")}.get(tested.design.test, ())

    def row(result: Result) -> Row:
        outcome = result.outcome
        first, second, *_ = (*outcome.freedoms, None, None)
        values = outcome.statistic, outcome.p, result.p_adjusted, *map(defined, outcome.effect), first, second
        cells = dict(zip(RESULT_COLUMNS, (result.measure, tested.design.test, *values, outcome.units), strict=True))
        own = [[percent_span(tested, each) for each in differing(result)]] if not outcome.slope else outcome.slope
        return cells | dict(zip(further, own, strict=False)) | {"within": tested.strata.names[result.stratum]}

    return Table((*RESULT_COLUMNS, *further, *_within(tested)), list(map(row, tested.results)))


def pair_rows(tested: Tested) -> Table:
    """A row for each pair of groups. Differences are the second's value less the first's."""

    def rows() -> Iterator[Row]:
        for result in tested.results:
            for pair in result.outcome.pairs:
                names = tested.groups.names[pair.first], tested.groups.names[pair.second]
                numbers = map(defined, (*pair.difference, pair.statistic, pair.p, *pair.effect, pair.freedom))
                cells = dict(zip(PAIR_COLUMNS, (result.measure, *names, *numbers), strict=True))
                yield cells | {"within": tested.strata.names[result.stratum]}

    return Table((*PAIR_COLUMNS, *_within(tested)), list(rows()))


def summary_table(tested: Tested, with_spread: bool = True) -> PaperTable:
    """A row for each of the results, in their order."""
    design, test = tested.design, tested.test
    shows_groups = design.test in (WELCH, KRUSKAL)
    last = {ALONG: "Where they differ", TREND: f"Change per {tested.timeline.step} [95% CI]"}
    header = ["Measure", *([design.within.capitalize()] if design.within else [])]
    header += tested.groups.names if shows_groups else []
    header += [
        "Learners" if design.test == TREND else "Texts",
        test.statistic,
        *(["df"] if design.test != ALONG else []),
    ]
    header += ["p (Holm)", test.effect + ("" if design.test == ALONG else " [95% CI]")]
    header += [last.get(design.test, "Pairs that differ")]
    rows = []
    for result in tested.results:
        outcome = result.outcome
        row = [measure_named(result.measure).title, *([tested.strata.names[result.stratum]] if design.within else [])]
        row += levels(tested, result, with_spread) if shows_groups else []
        row += [f"{outcome.units:,}", f"{outcome.statistic:.2f}", *([freedoms(result)] if outcome.freedoms else [])]
        row += [p_value(result.p_adjusted), interval(outcome.effect, is_share=design.test != TREND)]
        rows.append([*row, slope(outcome.slope) if outcome.slope else finding(tested, result) or "none"])
    notes = {
        WELCH: f"Groups show means{' (and standard deviations)' if with_spread else ''}. Pairs are by Games-Howell.",
        KRUSKAL: f"Groups show medians{' (and IQRs)' if with_spread else ''}. Pairs are by Dunn's test.",
        ALONG: f"Windows are {design.windowing}. ΣF is the sum of F over the stretch that differs most, and η² the "
        "greatest share of the variance that the groups explain at any point.",
        TREND: "Each learner's slope is one observation.",
    }
    whole = "" if design.test == ALONG else " Each value is taken over the whole text."
    title = f"{test.title}, {'over' if design.test == TREND else 'by'} {design.by}"
    sizes = _sizes(tested) if shows_groups and with_spread and not design.within else ""
    return PaperTable(title, header, rows, notes[design.test] + whole + sizes)


def _sizes(tested: Tested) -> str:
    """The texts that were tested in each group, as a range where some measures are undefined in some."""
    by_measure = [list(map(len, tested.samples(result.measure, 0))) for result in tested.results]
    sizes = [
        f"{name}, {min(own):,}" + (f"–{max(own):,}" if max(own) > min(own) else "")
        for name, own in zip(tested.groups.names, zip(*by_measure, strict=True), strict=False)
    ]
    return f" Texts in each group: {'; '.join(sizes)}."


def pair_table(tested: Tested) -> PaperTable:
    is_welch, within = tested.design.test == WELCH, tested.design.within
    header = ["Measure", *([within.capitalize()] if within else []), "Pair"]
    of_means = ["Difference [95% CI]", "t", "df", "p", "g [95% CI]"]
    header += of_means if is_welch else ["Difference", "z", "p", "r [95% CI]"]
    rows = [
        [
            measure_named(result.measure).title,
            *([tested.strata.names[result.stratum]] if within else []),
            f"{tested.groups.names[pair.second]} − {tested.groups.names[pair.first]}",
            interval(pair.difference, places=_places(tested, result) if is_welch else 2),
            _minus(f"{pair.statistic:.2f}"),
            *([f"{pair.freedom:.1f}"] if is_welch else []),
            p_value(pair.p),
            interval(pair.effect, is_share=not is_welch),
        ]
        for result in tested.results
        for pair in result.outcome.pairs
    ]
    note = "Games-Howell tests of means, with Hedges' g."
    if not is_welch:
        note = "Dunn's tests of mean ranks, with the rank-biserial correlation r."
    return PaperTable("Pairs of groups", header, rows, f"{note} p is corrected for the pairs of each measure.")


def levels(tested: Tested, result: Result, with_spread: bool) -> list[str]:
    """Each group's mean and deviation or, in a test of ranks, its median and interquartile range."""
    samples, cells = tested.samples(result.measure, result.stratum), []
    places = _places(tested, result)
    for sample in samples:
        if len(sample) < 2:
            cells.append(f"{sample[0]:.{places}f}" if len(sample) else "")
            continue
        low, median, high = np.quantile(sample, [0.25, 0.5, 0.75])
        level, spread = (median, high - low) if tested.design.test == KRUSKAL else (sample.mean(), sample.std(ddof=1))
        cells.append(f"{level:.{places}f}" + (f" ({spread:.{places}f})" if with_spread else ""))
    return list(map(_minus, cells))


def finding(tested: Tested, result: Result) -> str:
    """The pairs or the stretches that differ. There are none unless the measure's own test is significant."""
    if tested.design.test == ALONG:
        spans = ", ".join(percent_span(tested, stretch) for stretch in differing(result))
        return THROUGHOUT if spans == "0–100%" else spans
    above: dict[int, set[int]] = {}
    for lower, higher in differing_pairs(result):
        above.setdefault(lower, set()).add(higher)
    return _ordering(above, tested.groups.names)


def differing_pairs(result: Result) -> list[tuple[int, int]]:
    """Each as its lower group and its higher one."""
    return [
        (pair.first, pair.second) if pair.difference.value > 0 else (pair.second, pair.first)
        for pair in result.outcome.pairs
        if result.is_significant and pair.p < ALPHA
    ]


def differing(result: Result) -> list[Stretch]:
    return [stretch for stretch in result.outcome.stretches if result.is_significant and stretch.p < ALPHA]


def percent_span(tested: Tested, stretch: Stretch) -> str:
    points = points_of(tested.design.windowing)
    return f"{100 * stretch.first / points:.0f}–{100 * stretch.end / points:.0f}%"


def verdict(tested: Tested, result: Result) -> str:
    """In a few words, by Cohen's conventions, for the effect as the table rounds it."""
    effect = round(result.outcome.effect.value, 2)
    bounds = G_BOUNDS if tested.design.test == TREND else SHARE_BOUNDS
    size = ("Large", "Medium", "Small", "Very small")[sum(abs(effect) < bound for bound in bounds)]
    if tested.design.test == TREND:
        return (
            f"{size} {'rise' if result.outcome.statistic > 0 else 'fall'}"
            if result.is_significant
            else "No clear trend"
        )
    return f"{size} differences" if result.is_significant else "No clear difference"


def decimals(typical: float) -> int:
    """Enough for three figures, and at least two."""
    return 2 if typical >= 1 or typical == 0 else min(2 - math.floor(math.log10(typical)), 5)


def p_value(p: float) -> str:
    return "< .001" if p < 0.001 else "> .999" if p > 0.999 else f"{p:.3f}"[1:]


def freedoms(result: Result) -> str:
    return ", ".join(f"{round(freedom, 1):g}" for freedom in result.outcome.freedoms)


def interval(estimate: Interval, is_share: bool = False, places: int = 2, label: str = "") -> str:
    """A share, which can't exceed 1, is written without its zero."""

    def written(value: float) -> str:
        text = f"{value:.{places}f}"
        return _minus(text.replace("0.", ".", 1) if is_share else text)

    if math.isnan(estimate.value):
        return ""
    bounds = "" if math.isnan(estimate.low) else f"{label} [{written(estimate.low)}, {written(estimate.high)}]"
    return written(estimate.value) + bounds


def slope(estimate: Interval, label: str = "") -> str:
    return interval(estimate, places=decimals(float(np.nanmax(np.abs(estimate)))), label=label)


def _places(tested: Tested, result: Result) -> int:
    """The decimals of a measure's means and of their differences."""
    return decimals(float(np.abs(np.concatenate(tested.samples(result.measure, result.stratum))).mean()))


def _ordering(above: dict[int, set[int]], names: Sequence[str]) -> str:
    """Such as "A1 < A2 < B1, B2" if that says exactly which pairs differ, and else "A1 < B1, B2; A2 < B2"."""

    def listed(groups: set[int]) -> str:
        return ", ".join(names[group] for group in sorted(groups))

    tiers: dict[frozenset[int], set[int]] = {}
    for group in sorted({*above, *(higher for each in above.values() for higher in each)}):
        tiers.setdefault(frozenset(above.get(group, ())), set()).add(group)
    ranked = sorted(tiers.items(), key=lambda tier: -len(tier[0]))
    if all(higher == set().union(*(tier for _, tier in ranked[n + 1 :])) for n, (higher, _) in enumerate(ranked)):
        return " < ".join(listed(tier) for _, tier in ranked)
    return "; ".join(f"{listed(tier)} < {listed(set(higher))}" for higher, tier in ranked if higher)


def _within(tested: Tested) -> tuple[str, ...]:
    return ("within",) if tested.design.within else ()


def _minus(number: str) -> str:
    return number.replace("-", "−")
