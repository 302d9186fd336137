"""Testing whether groups of texts differ, where along the texts they do, and whether learners change over time."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from engines.arrays import Flags, Integers, Reals
from engines.contours.groups import points_of, resampled
from engines.contours.measures import measure_named, measure_names
from engines.contours.windows import Windowing
from engines.errors import LecternError
from engines.statistics.batches import run_each
from engines.statistics.clusters import cluster_test
from engines.statistics.differences import kruskal_wallis, welch
from engines.statistics.outcomes import ALPHA, Outcome, holm
from engines.statistics.ranks import rank_correlation
from engines.statistics.trends import trend_test
from engines.text.document import Summary
from engines.text.languages import language_name
from workbench.operations.batch import choice
from workbench.operations.contours.counting_rules import word_lists
from workbench.operations.contours.ordering import Timeline, timeline
from workbench.operations.contours.tables import remarks
from workbench.operations.contours.text_sets import (
    REMEDY,
    LeftOut,
    credit_cautions,
    groups_of,
    measure_set,
    some_of,
    why_left_out,
    with_one_value,
)
from workbench.operations.contours.whole_texts import FEWEST_WORDS, TextTable, text_table
from workbench.operations.library.fields import known_field, values_of
from workbench.operations.work import Work
from workbench.project.file import Project

WELCH, KRUSKAL, ALONG, TREND = "welch", "kruskal", "along", "trend"
MOST_GROUPS = 100
WRITER_FIELDS = ("learner", "student", "participant", "writer", "author", "speaker", "pupil")
# With a rank correlation above this, length accounts for half of the variance.
TRACKS_LENGTH = 0.7
FEWEST_TO_CORRELATE = 10


class Test(NamedTuple):
    title: str
    statistic: str
    effect: str
    run: Callable[..., Outcome]


GROUP_TESTS = {
    WELCH: Test("Welch's ANOVA", "F", "ω²", welch),
    KRUSKAL: Test("Kruskal-Wallis", "H", "ε²", kruskal_wallis),
    ALONG: Test("Cluster permutation", "ΣF", "η²", cluster_test),
}
TESTS = GROUP_TESTS | {TREND: Test("t-test of learners' slopes", "t", "g", trend_test)}


@dataclass(frozen=True)
class Design:
    test: str  # of TESTS
    by: str  # the field of the groups or, for a trend, of the times
    within: str | None = None  # the test is run within each of this field's values
    measures: Sequence[str] = ()  # else all
    learner: str | None = None  # for a trend
    windowing: Windowing = field(default_factory=Windowing)  # along the text
    seed: int = 0
    selection: str = ""  # the filter that chose the texts, in words


class Factor(NamedTuple):
    """A field's values in their natural order, and the number of each text's value."""

    names: list[str]
    of_text: Integers


class Result(NamedTuple):
    measure: str
    stratum: int
    outcome: Outcome
    p_adjusted: float  # by Holm's correction over the measures of its stratum

    @property
    def is_significant(self) -> bool:
        return self.p_adjusted < ALPHA


@dataclass(frozen=True)
class Tested:
    design: Design  # with its fields and measures as the project spells them
    table: TextTable
    groups: Factor
    strata: Factor  # one nameless stratum if there is no second field
    learners: Factor | None
    profiles: Mapping[str, Reals]  # along the text: for each measure, [texts, points]
    left_out: list[LeftOut]
    results: Sequence[Result] = ()
    untested: Mapping[tuple[str, int], str] = field(default_factory=dict)  # by measure and stratum, why
    cautions: Sequence[str] = ()

    @property
    def test(self) -> Test:
        return TESTS[self.design.test]

    @property
    def timeline(self) -> Timeline:
        return timeline(self.groups.names, self.design.by)

    @cached_property
    def repeated_writers(self) -> int:
        """How many gave several texts to one test that assumes independence."""
        writer = writer_field(self.table.texts)
        if self.learners or not writer or writer in (self.design.by, self.design.within):
            return 0
        pairs = zip(self.table.texts, self.strata.of_text.tolist(), strict=True)
        uses = Counter((value, stratum) for text, stratum in pairs for value in values_of(text, writer))
        return len({value for (value, _), number in uses.items() if number > 1})

    @cached_property
    def tracking_length(self) -> dict[str, float]:
        """By measure, Spearman's correlation with the number of words, where it is high."""
        found = {}
        for name in self.design.measures if self.design.test != ALONG else ():
            has_value = np.isfinite(values := self.table.column(name))
            rho = rank_correlation(values[has_value], self.table.words[has_value])
            if has_value.sum() >= FEWEST_TO_CORRELATE and abs(rho) > TRACKS_LENGTH:
                found[name] = rho
        return found

    def members(self, stratum: int, group: int) -> Flags:
        return np.asarray((self.strata.of_text == stratum) & (self.groups.of_text == group))

    def samples(self, measure: str, stratum: int) -> list[Reals]:
        """Each group's whole-text values, without the undefined ones."""
        values = self.table.column(measure)
        return [values[self.members(stratum, group) & np.isfinite(values)] for group in range(len(self.groups.names))]

    def remarks(self, in_words: bool = False) -> list[str]:
        """Why measures are missing, approximate or untested. In words, the untested are left to a table."""
        notes = [
            {name: note for name, note in by_measure.items() if name in self.design.measures}
            for by_measure in (self.table.unavailable, self.table.caveats)
        ]
        if in_words:
            return list(dict.fromkeys(note for by_measure in notes for note in by_measure.values()))
        for number, stratum in enumerate(self.strata.names):
            where = f" within “{stratum}”" if stratum else ""
            reasons = {name: why for (name, own), why in self.untested.items() if own == number}
            notes.append({name: f"Not tested{where}: {why}." for name, why in reasons.items() if name not in notes[0]})
        return remarks(*notes)


def run_tests(project: Project, wanted: Sequence[Summary], design: Design, work: Work) -> Tested:
    design = _checked(project, wanted, design)
    left_out: list[LeftOut] = []
    for name in filter(None, (design.by, design.within, design.learner)):
        wanted, lacking = with_one_value(wanted, name)
        left_out += lacking
    _require_groups(wanted, design, left_out)  # before minutes of measuring
    table = text_table(project, wanted, work)
    texts, left_out = table.texts, left_out + table.left_out
    _require_groups(texts, design, left_out)
    tested = Tested(
        design=design,
        table=table,
        groups=Factor(*groups_of(texts, design.by)),
        strata=Factor(*groups_of(texts, design.within)) if design.within else Factor([""], np.zeros(len(texts), int)),
        learners=Factor(*groups_of(texts, design.learner)) if design.learner else None,
        profiles=_profiles(project, texts, design, work) if design.test == ALONG else {},
        left_out=left_out,
    )
    tested = _with_results(tested, work)
    return replace(tested, cautions=[*_cautions(tested), *credit_cautions(project, texts, design.by)])


def writer_field(texts: Sequence[Summary]) -> str | None:
    """The field that says who wrote each text, by its name."""
    names = sorted({name for text in texts for name in text.metadata})
    bare = {name: name.removesuffix("id").removesuffix("name").rstrip(" _-") for name in names}
    return next((name for word in WRITER_FIELDS for name in names if bare[name] == word), None)


def _checked(project: Project, texts: Sequence[Summary], design: Design) -> Design:
    by = known_field(texts, design.by)
    within, learner = (known_field(texts, name) if name else None for name in (design.within, design.learner))
    if len(set(fields := list(filter(None, (by, within, learner))))) < len(fields):
        raise LecternError("Choose a different field for each role.")
    known = dict.fromkeys(measure_names(word_lists(project)))
    spelt = {name.upper(): name for name in known}
    chosen = [choice("measure", spelt.get(name.upper().replace("/", "_"), name), known) for name in design.measures]
    return replace(design, by=by, within=within, learner=learner, measures=list(dict.fromkeys(chosen or known)))


def _require_groups(texts: Sequence[Summary], design: Design, left_out: Sequence[LeftOut]) -> None:
    values = len(groups_of(texts, design.by)[0])
    if values < 2:
        cause = f"This needs texts with two values of “{design.by}”."
        raise LecternError(" ".join(filter(None, [cause, why_left_out(left_out), REMEDY])))
    for name in filter(None, (None if design.test == TREND else design.by, design.within)):
        if (values := len(groups_of(texts, name)[0])) > MOST_GROUPS:
            raise LecternError(
                f"“{name}” has {values:,} values, and at most {MOST_GROUPS} can be compared. "
                "Choose a field that many texts share."
            )


def _profiles(project: Project, texts: Sequence[Summary], design: Design, work: Work) -> dict[str, Reals]:
    points = points_of(design.windowing)
    contours = measure_set(project, texts, design.windowing, work).contours(design.measures)
    profiles = np.array([resampled(contour, points) for contour in contours])
    return {name: profiles[:, :, column] for column, name in enumerate(design.measures)}


def _arguments(tested: Tested, measure: str, stratum: int) -> tuple[Any, ...]:
    inside = tested.strata.of_text == stratum
    if tested.design.test == ALONG:
        return tested.profiles[measure][inside], tested.groups.of_text[inside], tested.design.seed
    if tested.learners:
        times = tested.timeline.places[tested.groups.of_text]
        return tested.table.column(measure)[inside], times[inside], tested.learners.of_text[inside]
    return (tested.samples(measure, stratum),)


def _with_results(tested: Tested, work: Work) -> Tested:
    strata = range(len(tested.strata.names))
    cases = [(measure, stratum) for measure in tested.design.measures for stratum in strata]
    found = work.run(run_each, tested.test.run, [_arguments(tested, *case) for case in cases])
    outcomes = {case: each for case, each in zip(cases, found, strict=True) if isinstance(each, Outcome)}
    adjusted: dict[tuple[str, int], float] = {}
    for stratum in strata:
        family = [case for case in outcomes if case[1] == stratum]
        adjusted |= dict(zip(family, holm([outcomes[case].p for case in family]), strict=True))
    return replace(
        tested,
        results=[Result(*case, outcome, adjusted[case]) for case, outcome in outcomes.items()],
        untested={case: each for case, each in zip(cases, found, strict=True) if isinstance(each, str)},
    )


def _cautions(tested: Tested) -> Iterator[str]:
    table, design = tested.table, tested.design
    if tested.repeated_writers:
        yield (
            f"The test assumes independent texts, but the same {writer_field(table.texts)} wrote several "
            f"({tested.repeated_writers:,} did), so p may be too small. Keep one text of each, or test over time."
        )
    if tracking := tested.tracking_length:
        named = ", ".join(f"{measure_named(name).title} (ρ = {rho:.2f})" for name, rho in tracking.items())
        yield f"These mostly track the texts' length, so a difference may be one of length: {named}."
    if (brief := table.brief) > len(table.texts) / 10:
        share = f"{brief:,} of the {len(table.texts):,} texts"
        yield f"{share} have under {FEWEST_WORDS} words, so their values are unsteady."
    short = int((table.sentences <= design.windowing.size).sum())
    if design.test == ALONG and not design.windowing.scaled and short > len(table.texts) / 10:
        yield f"{short:,} texts are no longer than one window, so their contours are flat. Choose a smaller window."
    if len(languages := sorted({language_name(text.language) for text in table.texts})) > 1:
        yield f"The texts are in {', '.join(languages)}. Counts differ between languages for reasons of grammar alone."
    sizes = np.bincount(tested.groups.of_text)
    if not tested.learners and (
        lone := [name for name, size in zip(tested.groups.names, sizes, strict=True) if size < 2]
    ):
        yield f"A group of one text is shown, but not tested: {some_of(lone)}."
