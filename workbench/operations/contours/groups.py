"""Comparing the contours of groups of texts."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from engines.contours.groups import Comparison, compare, mean_of_defined, points_of, positions, resampled
from engines.contours.windows import Windowing
from engines.errors import LecternError
from engines.text.document import Span, Summary
from workbench.operations.contours.measuring import count_documents
from workbench.operations.contours.text_sets import (
    REMEDY,
    LeftOut,
    credit_cautions,
    groups_of,
    measure_set,
    why_left_out,
    with_one_value,
)
from workbench.operations.exporting import Row
from workbench.operations.library.corpus import load_documents
from workbench.operations.library.fields import known_field
from workbench.operations.work import Work
from workbench.project.file import Project

MEAN_COLUMNS = ("measure", "group", "texts", "mean", "sd", "low", "high", "hedges_g", "omega_squared")
CURVE_COLUMNS = ("measure", "group", "position", "texts", "mean", "sd", "low", "high")


@dataclass(frozen=True)
class Compared:
    """A group's mean is here the mean of its texts' contours, and so of windows."""

    measures: list[str]
    names: list[str]
    points: int
    comparison: Comparison
    left_out: list[LeftOut]
    unavailable: Mapping[str, str]
    caveats: Mapping[str, str]
    cautions: Sequence[str]  # why the groups may mislead

    def mean_rows(self) -> Iterator[Row]:
        for column, measure in enumerate(self.measures):
            for name, group in zip(self.names, self.comparison.groups, strict=True):
                effects = {"hedges_g": group.effect[column], "omega_squared": self.comparison.explained[column]}
                yield {"measure": measure, "group": name} | _numbers(group.level.at(column) | effects)

    def curve_rows(self) -> Iterator[Row]:
        for column, measure in enumerate(self.measures):
            for name, group in zip(self.names, self.comparison.groups, strict=True):
                for point, position in enumerate(positions(self.points).tolist()):
                    place = {"measure": measure, "group": name, "position": position}
                    yield place | _numbers(group.contour.at(point, column))


def compare_texts(
    project: Project, wanted: Sequence[Summary], field: str, windowing: Windowing, work: Work
) -> Compared:
    """A sliding contour is resampled to a fixed number of points, so that texts of any length line up."""
    wanted, left_out = with_one_value(wanted, field := known_field(wanted, field))
    measured = measure_set(project, wanted, windowing, work)
    left_out += measured.left_out
    if not measured.texts:
        raise LecternError(f"No text is left to compare. {why_left_out(left_out)} {REMEDY}")
    names, groups = groups_of(measured.texts, field)
    contours, points = measured.contours(measured.names), points_of(windowing)
    profiles = np.array([resampled(contour, points) for contour in contours], np.float32)
    means = np.array([mean_of_defined(contour) for contour in contours])
    return Compared(
        measures=measured.names,
        names=names,
        points=points,
        comparison=work.run(compare, profiles, means, groups),
        left_out=left_out,
        unavailable=measured.unavailable,
        caveats=measured.caveats,
        cautions=credit_cautions(project, measured.texts, field),
    )


def place_of(windowing: Windowing, sentences: int, point: int) -> float:
    """A point's place in a text, from 0 to 1. A sliding contour starts half a window into the text."""
    share = (point + 0.5) / points_of(windowing)
    if windowing.scaled or sentences <= windowing.size:
        return share
    return (int(share * (sentences - windowing.size + 1)) + (windowing.size - 1) / 2) / (sentences - 1)


def sentences_at(project: Project, document_id: str, windowing: Windowing, point: int, work: Work) -> list[Span]:
    """The sentences behind one point of a resampled contour."""
    counts = next(count_documents(project, load_documents(project, [document_id]), work))
    windows, points = replace(windowing, keeps_short=True).over(len(counts)), points_of(windowing)
    if not len(windows):
        return []
    first, last = point * len(windows) // points, ((point + 1) * len(windows) - 1) // points
    return [(start, end) for start, end in counts.spans[windows.firsts[first] : windows.ends[last]].tolist()]


def _numbers(values: Mapping[str, float]) -> dict[str, object]:
    defined = {name: None if math.isnan(value) else float(value) for name, value in values.items()}
    return {**defined, "texts": int(values["texts"])}
