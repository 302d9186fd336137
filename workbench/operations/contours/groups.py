"""Comparing the contours of groups of texts, or of single ones."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from engines.arrays import Integers, Reals
from engines.contours.groups import POINTS, Comparison, compare, mean_of_defined, positions, resampled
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
    field: str | None  # None if each text is a group of its own
    windowing: Windowing
    measures: list[str]
    names: list[str]
    texts: list[Summary]
    group_of_text: Integers
    windows: list[int]  # how many each text has
    profiles: Reals  # [texts, points, measures]
    means: Reals  # [texts, measures]
    comparison: Comparison
    left_out: list[LeftOut]
    unavailable: Mapping[str, str]
    caveats: Mapping[str, str]
    cautions: Sequence[str] = ()  # why the groups may mislead

    def place_of(self, text: Summary, point: int) -> float:
        """A point's place in its text, from 0 to 1. A sliding contour starts half a window into the text."""
        share: float = (point + 0.5) / self.profiles.shape[1]
        if self.windowing.scaled:
            return share
        windows, size = self.windows[self.texts.index(text)], self.windowing.size
        return (int(share * windows) + (size - 1) / 2) / max(windows + size - 2, 1)

    def mean_rows(self) -> Iterator[Row]:
        for column, measure in enumerate(self.measures):
            for name, group in zip(self.names, self.comparison.groups, strict=True):
                effects = {"hedges_g": group.effect[column], "omega_squared": self.comparison.explained[column]}
                yield {"measure": measure, "group": name} | _numbers(group.level.at(column) | effects)

    def curve_rows(self) -> Iterator[Row]:
        for column, measure in enumerate(self.measures):
            for name, group in zip(self.names, self.comparison.groups, strict=True):
                for point, position in enumerate(positions(self.profiles.shape[1]).tolist()):
                    place = {"measure": measure, "group": name, "position": position}
                    yield place | _numbers(group.contour.at(point, column))


def compare_texts(
    project: Project, wanted: Sequence[Summary], field: str | None, windowing: Windowing, work: Work
) -> Compared:
    """A sliding contour is resampled to a fixed number of points, so that texts of any length line up."""
    left_out: list[LeftOut] = []
    if field is not None:
        wanted, left_out = with_one_value(wanted, field := known_field(wanted, field))
    measured = measure_set(project, wanted, windowing, work)
    left_out += measured.left_out
    if not measured.texts:
        raise LecternError(f"No text is left to compare. {why_left_out(left_out)} {REMEDY}")
    groups: Integers
    if field is None:
        names, groups = _titles(measured.texts), np.arange(len(measured.texts))
    else:
        names, groups = groups_of(measured.texts, field)
    points = windowing.size if windowing.scaled else POINTS
    contours = measured.contours(measured.names)
    profiles = np.array([resampled(contour, points) for contour in contours], np.float32)
    means = np.array([mean_of_defined(contour) for contour in contours])
    return Compared(
        field=field,
        windowing=windowing,
        measures=measured.names,
        names=names,
        texts=measured.texts,
        group_of_text=groups,
        windows=[len(contour) for contour in contours],
        profiles=profiles,
        means=means,
        comparison=work.run(compare, profiles, means, groups),
        left_out=left_out,
        unavailable=measured.unavailable,
        caveats=measured.caveats,
        cautions=credit_cautions(project, measured.texts, field),
    )


def sentences_at(
    project: Project, document_id: str, windowing: Windowing, point: int, points: int, work: Work
) -> list[Span]:
    """The sentences behind one point of a contour that was resampled to so many points."""
    counts = next(count_documents(project, load_documents(project, [document_id]), work))
    windows = replace(windowing, keeps_short=True).over(len(counts))
    if not len(windows):
        return []
    first, last = point * len(windows) // points, ((point + 1) * len(windows) - 1) // points
    return [(start, end) for start, end in counts.spans[windows.firsts[first] : windows.ends[last]].tolist()]


def _titles(texts: Sequence[Summary]) -> list[str]:
    uses = Counter(text.title for text in texts)
    return [text.title if uses[text.title] == 1 else f"{text.title} ({text.id})" for text in texts]


def _numbers(values: Mapping[str, float]) -> dict[str, object]:
    defined = {name: None if math.isnan(value) else float(value) for name, value in values.items()}
    return {**defined, "texts": int(values["texts"])}
