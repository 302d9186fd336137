"""Sorting texts into the groups of a field, and measuring those that are long enough."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from engines.arrays import Integers, Reals
from engines.contours.windows import Windowing
from engines.text.document import Summary
from engines.text.languages import why_unanalysable
from engines.text.sections import Attribution
from workbench.operations.contours.measuring import measure_documents
from workbench.operations.library.corpus import Analysable, load_documents
from workbench.operations.library.fields import members_by_value, values_of
from workbench.operations.work import Work
from workbench.project.file import Project

NAMED_IN_A_WARNING = 5


class LeftOut(NamedTuple):
    text: Summary
    reason: str  # a few words, the same for texts that share a cause


def too_short(needed: int) -> str:
    return f"under {needed:,} sentences" if needed > 1 else "no sentences"


def why_left_out(left_out: Sequence[LeftOut]) -> str:
    """Such as "Left out: 3 (no genre), 1 (under 10 sentences).", or nothing."""
    causes = [f"{number:,} ({reason})" for reason, number in Counter(entry.reason for entry in left_out).items()]
    return f"Left out: {', '.join(causes)}." if causes else ""


def remedy_for(left_out: Sequence[LeftOut], windowing: Windowing) -> str:
    """Advice for when too few texts remain."""
    if any(entry.reason == too_short(windowing.size) for entry in left_out):
        return "Choose fewer parts." if windowing.scaled else "Choose a smaller window."
    return "Choose another field, or more texts."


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
    for number, places in enumerate(members.values()):
        groups[places] = number
    return list(members), groups


@dataclass(frozen=True)
class MeasuredSet:
    texts: list[Summary]
    contours: list[Reals]  # for each of them, [windows, measures]
    left_out: list[LeftOut]
    unavailable: Mapping[str, str]  # by measure, why some text or every text lacks it
    caveats: Mapping[str, str]


def analysable(texts: Sequence[Summary]) -> tuple[list[Summary], list[LeftOut]]:
    refused = [LeftOut(text, "its language can't be analysed") for text in texts if why_unanalysable(text.language)]
    return [text for text in texts if not why_unanalysable(text.language)], refused


def measure_set(project: Project, wanted: Sequence[Summary], windowing: Windowing, work: Work) -> MeasuredSet:
    wanted, left_out = analysable(wanted)
    texts, contours, unavailable, caveats = [], list[Reals](), dict[str, str](), dict[str, str]()
    documents = load_documents(project, [text.id for text in wanted])
    for text, measured in zip(wanted, measure_documents(project, documents, windowing, work), strict=True):
        if len(measured.values):
            texts.append(text)
            contours.append(measured.values.astype(np.float32))
            unavailable |= measured.unavailable
            caveats |= measured.caveats
        else:
            left_out.append(LeftOut(text, too_short(windowing.size)))
    return MeasuredSet(texts, contours, left_out, unavailable, caveats)
