"""The plots and the rows that show a comparison, and finding the text at a place in a plot."""

import math
from collections.abc import Sequence
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np

from engines.arrays import Integers, Reals
from engines.contours.groups import Estimate, points_of, positions
from widgets.contours.distributions import Texts, draw_boxes, draw_lines, draw_together
from widgets.contours.group_figures import Curves, draw_grid, draw_measure
from widgets.contours.plot_cards import Plot
from widgets.figures.figure import Drawing
from widgets.figures.files import Size
from widgets.parts.style import field_title
from workbench.operations.contours import results
from workbench.operations.contours.testing import ALONG, TREND, Tested
from workbench.ui.contours.naming import labelled

MOST_CURVES, MOST_SIDE_BY_SIDE = 10, 4
NEAR_PIXELS = 14
POINTS_A_STEP = 5
# A journal's page has room for three panels abreast. The heights are in millimetres.
PANELS_ABREAST, PANEL_HEIGHT, PAGE_HEIGHT = 3, 46, 230


class Case(NamedTuple):
    """A row of the table."""

    measure: str
    stratum: int


class Pick(NamedTuple):
    text: int
    point: int | None = None  # along the text


class Shown:
    def __init__(self, tested: Tested) -> None:
        self.tested = tested
        self.is_along = tested.design.test == ALONG
        self.cases = [
            Case(measure, stratum)
            for measure in tested.design.measures
            for stratum in range(len(tested.strata.names))
            if np.isfinite(self._all_values(measure)[tested.strata.of_text == stratum]).any()
        ]
        # Along the text each case has a plot. Otherwise a measure's strata share one.
        first = {case.measure: case for case in reversed(self.cases)}
        self.plotted = [case for case in self.cases if self.is_along or first[case.measure] == case]
        self.plots = [Plot(self._title(case), self._verdict(case), self._drawing(case)) for case in self.plotted]

    def plot_of(self, case: Case) -> int:
        return self.plotted.index(case) if self.is_along else [c.measure for c in self.plotted].index(case.measure)

    def table(self) -> results.PaperTable:
        """A case that could not be tested says why in its last cell."""
        tested, table = self.tested, results.summary_table(self.tested, with_spread=False)
        rows = {Case(*result[:2]): row for result, row in zip(tested.results, table.rows, strict=True)}
        for case in set(self.cases) - rows.keys():
            names = [
                labelled(case.measure, {})[1],
                *([tested.strata.names[case.stratum]] if tested.design.within else []),
            ]
            rows[case] = [*names, *[""] * (len(table.header) - len(names) - 1), f"Not tested: {tested.untested[case]}"]
        return table._replace(rows=[rows[case] for case in self.cases])

    def all_together(self, case: Case) -> Drawing:
        if self.is_along and len(self.plots) > MOST_SIDE_BY_SIDE:
            return partial(draw_grid, self._curves[case.stratum])
        drawings = [
            plot.drawing
            for own, plot in zip(self.plotted, self.plots, strict=True)
            if own.stratum == case.stratum or not self.is_along
        ]
        return partial(draw_together, drawings)

    @property
    def size_together(self) -> Size | None:
        """Of a figure of all the measures, if they are too many for the usual size."""
        height = PANEL_HEIGHT * math.ceil(len(self.plots) / PANELS_ABREAST)
        return Size(height=min(height, PAGE_HEIGHT)) if height > Size().height and not self.is_along else None

    def values(self, case: Case, point: int | None) -> Reals:
        """Of each text: over all of it, or at a point."""
        return self.tested.table.column(case.measure) if point is None else self.tested.profiles[case.measure][:, point]

    def ring(self, case: Case, pick: Pick) -> tuple[float, float] | None:
        """The text's dot, or its group's curve."""
        if pick.point is None:
            texts = self._texts(case.measure)
            x, y = texts.places[pick.text], texts.heights[pick.text]
        else:
            peers = self.ranking(case, pick)
            x, y = self._positions[pick.point], self.values(case, pick.point)[peers].mean() if len(peers) else np.nan
        return (float(x), float(y)) if np.isfinite(y) else None

    def ranking(self, case: Case, pick: Pick) -> Integers:
        """The texts of its group that have a value, the highest first."""
        tested, values = self.tested, self.values(case, pick.point)
        is_peer = tested.members(tested.strata.of_text[pick.text], tested.groups.of_text[pick.text])
        peers = np.flatnonzero(is_peer & np.isfinite(values))
        return peers[np.argsort(-values[peers], kind="stable")]

    def nearest(self, case: Case, x: float, y: float, x_pixel: float, y_pixel: float) -> Pick | None:
        """The dot that was clicked, or the highest text of the curve that was."""
        if not self.is_along:
            texts = self._texts(case.measure)
            away = np.nan_to_num(np.hypot((texts.places - x) / x_pixel, (texts.heights - y) / y_pixel), nan=np.inf)
            return Pick(int(away.argmin())) if away.min() < NEAR_PIXELS else None
        picks = self._highest(case, int(np.abs(self._positions - x).argmin()))
        return min(picks, key=lambda pick: abs((self.ring(case, pick) or (0, np.inf))[1] - y), default=None)

    def stepped(self, case: Case, pick: Pick | None, right: int, down: int) -> Pick | None:
        """Down goes to the next lower text. Right goes to the next group, or further along the texts."""
        if pick is None:
            return next(iter(self._highest(case, 0 if self.is_along else None)), None)
        if right and pick.point is not None:
            stride = max(1, len(self._positions) * POINTS_A_STEP // 100)
            point = min(max(pick.point + right * stride, 0), len(self._positions) - 1)
            return next((Pick(int(text), point) for text in self.ranking(case, pick._replace(point=point))), pick)
        rankings = [self.ranking(case, first).tolist() for first in self._highest(case, pick.point)]
        own = next((place for place, ranking in enumerate(rankings) if pick.text in ranking), 0)
        if right:
            return Pick(rankings[min(max(own + right, 0), len(rankings) - 1)][0]) if rankings else None
        texts = [text for ranking in rankings for text in ranking]
        place = texts.index(pick.text) + down if pick.text in texts else 0
        return Pick(texts[min(max(place, 0), len(texts) - 1)], pick.point) if texts else None

    def _highest(self, case: Case, point: int | None) -> list[Pick]:
        """Of each group in the plot."""
        tested = self.tested
        strata = [case.stratum] if self.is_along else range(len(tested.strata.names))
        groups = self._drawn_groups if self.is_along else range(len(tested.groups.names))
        members = [np.flatnonzero(tested.members(stratum, group)) for stratum in strata for group in groups]
        rankings = [self.ranking(case, Pick(int(own[0]), point)) for own in members if len(own)]
        return [Pick(int(ranking[0]), point) for ranking in rankings if len(ranking)]

    def _all_values(self, measure: str) -> Reals:
        return self.tested.profiles[measure] if self.is_along else self.tested.table.column(measure)

    def _title(self, case: Case) -> str:
        stratum = self.tested.strata.names[case.stratum] if self.is_along else ""
        return " · ".join(filter(None, [labelled(case.measure, self.tested.table.caveats)[1], stratum]))

    def _verdict(self, case: Case) -> str:
        tested = self.tested
        own = [
            r for r in tested.results if r.measure == case.measure and (r.stratum == case.stratum or not self.is_along)
        ]
        if not own:
            return "Not tested"
        if tested.design.within and not self.is_along:
            differing = [tested.strata.names[result.stratum] for result in own if result.is_significant]
            verb = "Changes" if tested.design.test == TREND else "Differs"
            return f"{verb} within {', '.join(differing)}" if differing else results.verdict(tested, own[0])
        if self.is_along and (where := results.finding(tested, own[0])):
            return "Differs " + (where if where == results.THROUGHOUT else f"at {where}, above the bar")
        return results.verdict(tested, own[0])

    def _drawing(self, case: Case) -> Drawing:
        if self.is_along:
            return partial(draw_measure, self._curves[case.stratum], self.tested.design.measures.index(case.measure))
        return partial(draw_lines if self.tested.learners else draw_boxes, self._texts(case.measure))

    def _texts(self, measure: str) -> Texts:
        tested = self.tested
        title, values = labelled(measure, tested.table.caveats)[1], tested.table.column(measure)
        over_time = (tested.learners.of_text, self._times) if tested.learners else (None, None)
        return Texts(title, field_title(tested.design.by), values, *tested.groups, *tested.strata, *over_time)

    @cached_property
    def _times(self) -> Reals:
        return self.tested.timeline.places

    @cached_property
    def _positions(self) -> Reals:
        return positions(points_of(self.tested.design.windowing))

    @cached_property
    def _drawn_groups(self) -> list[int]:
        """The largest."""
        return sorted(np.argsort(-np.bincount(self.tested.groups.of_text), kind="stable")[:MOST_CURVES].tolist())

    @cached_property
    def _curves(self) -> Sequence[Curves]:
        """Of each stratum."""
        tested, measures, points = self.tested, self.tested.design.measures, len(self._positions)
        profiles = np.stack([tested.profiles[name] for name in measures], axis=2)
        curves = []
        for stratum in range(len(tested.strata.names)):
            members = [tested.members(stratum, group) for group in self._drawn_groups]
            stretches = {
                measures.index(result.measure): [
                    (100 * s.first / points, 100 * s.end / points) for s in results.differing(result)
                ]
                for result in tested.results
                if result.stratum == stratum
            }
            names = [tested.groups.names[group] for group in self._drawn_groups]
            contours = [Estimate.over(profiles[own]) for own in members]
            curves.append(Curves(names, contours, [labelled(n, tested.table.caveats) for n in measures], "", stretches))
        return curves
