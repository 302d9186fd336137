"""Sorting texts into the groups of a field, and measuring them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from engines.arrays import Integers, Reals
from engines.contours.measured import Measured
from engines.contours.measures import MEASURES
from engines.contours.windows import Windowing
from engines.text.document import Summary
from engines.text.languages import why_unanalysable
from engines.text.sections import Attribution
from workbench.operations.contours.measuring import measure_documents
from workbench.operations.contours.ordering import natural_order
from workbench.operations.library.corpus import Analysable, load_documents
from workbench.operations.library.fields import members_by_value, values_of
from workbench.operations.work import Work
from workbench.project.file import Project

NAMED_IN_A_WARNING = 5
NO_SENTENCES = "no sentences"
REMEDY = "Choose another field, or more texts."


class LeftOut(NamedTuple):
    text: Summary
    reason: str  # a few words, the same for texts that share a cause


def why_left_out(left_out: Sequence[LeftOut]) -> str:
    """Such as "Left out: 3 (no genre), 1 (no sentences).", or nothing."""
    causes = [f"{number:,} ({reason})" for reason, number in Counter(entry.reason for entry in left_out).items()]
    return f"Left out: {', '.join(causes)}." if causes else ""


def left_out_warnings(left_out: Sequence[LeftOut]) -> list[str]:
    warnings = []
    for reason, number in Counter(entry.reason for entry in left_out).items():
        ids = [entry.text.id for entry in left_out if entry.reason == reason]
        warnings.append(f"{number:,} left out ({reason}): {some_of(ids)}.")
    return warnings


def credit_cautions(project: Project, texts: Sequence[Summary], field: str | None) -> list[str]:
    """Warns of sections credited to someone else. A text has one contour, so they can't be counted under that name."""
    if field != "author":
        return []
    credited = {id_ for id_, its in Analysable.of(project).attributions.items() if any(map(_is_credit, its.values()))}
    if not (titles := [text.title for text in texts if text.id in credited]):
        return []
    return [
        f"Sections by someone else count as the author's in {some_of(titles)}. "
        "Exclude them under Library → Whose words are these?"
    ]


def _is_credit(attribution: Attribution) -> bool:
    return bool(attribution.author) and not attribution.excluded


def some_of(names: Sequence[str]) -> str:
    """The first few names, in quotation marks."""
    more = len(names) - NAMED_IN_A_WARNING
    named = ", ".join(f"“{name}”" for name in names[:NAMED_IN_A_WARNING])
    return f"{named} and {more:,} more" if more > 0 else named


def grouping_fields(texts: Sequence[Summary]) -> dict[str, int]:
    """The fields that divide these texts into groups, each with its number of values, the fewest first."""
    names = {"language", *(name for text in texts for name in text.metadata)}
    sizes = {name: len({value for text in texts for value in values_of(text, name)}) for name in names}
    return {name: sizes[name] for name in sorted(names, key=lambda name: (sizes[name], name)) if sizes[name] > 1}


def with_one_value(texts: Sequence[Summary], field: str) -> tuple[list[Summary], list[LeftOut]]:
    counts = [len(values_of(text, field)) for text in texts]
    left_out = [
        LeftOut(text, f"more than one {field}" if count else f"no {field}")
        for text, count in zip(texts, counts, strict=True)
        if count != 1
    ]
    return [text for text, count in zip(texts, counts, strict=True) if count == 1], left_out


def groups_of(texts: Sequence[Summary], field: str) -> tuple[list[str], Integers]:
    """The groups' names in order, and each text's group. Each text has one value."""
    members, groups = members_by_value(texts, field), np.zeros(len(texts), int)
    for number, name in enumerate(names := natural_order(list(members))):
        groups[members[name]] = number
    return names, groups


@dataclass(frozen=True)
class MeasuredSet:
    texts: list[Summary]
    measured: list[Measured]  # for each of them
    left_out: list[LeftOut]

    @property
    def names(self) -> list[str]:
        return list(self.measured[0].names if self.measured else MEASURES)

    def contours(self, names: Sequence[str]) -> list[Reals]:
        """For each text, [windows, measures]."""
        columns = [self.names.index(name) for name in names]
        return [each.values[:, columns].astype(np.float32) for each in self.measured]

    @cached_property
    def unavailable(self) -> dict[str, str]:
        """By measure, why some text or every text lacks it."""
        return {name: reason for each in self.measured for name, reason in each.unavailable.items()}

    @cached_property
    def caveats(self) -> dict[str, str]:
        return {name: note for each in self.measured for name, note in each.caveats.items()}


def analysable(texts: Sequence[Summary]) -> tuple[list[Summary], list[LeftOut]]:
    refused = [LeftOut(text, "its language can't be analysed") for text in texts if why_unanalysable(text.language)]
    return [text for text in texts if not why_unanalysable(text.language)], refused


def measure_set(project: Project, wanted: Sequence[Summary], windowing: Windowing, work: Work) -> MeasuredSet:
    """A text that is too short for the windows is one window."""
    wanted, left_out = analysable(wanted)
    documents = load_documents(project, [text.id for text in wanted])
    measured = measure_documents(project, documents, replace(windowing, keeps_short=windowing.size > 1), work)
    pairs = list(zip(wanted, measured, strict=True))
    left_out += [LeftOut(text, NO_SENTENCES) for text, own in pairs if not own.sentences]
    kept = [(text, own) for text, own in pairs if own.sentences]
    return MeasuredSet([text for text, _ in kept], [own for _, own in kept], left_out)
