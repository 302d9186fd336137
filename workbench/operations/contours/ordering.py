"""The order in which groups and times are shown, and times as numbers."""

import math
import re
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

import numpy as np

from engines.arrays import Reals
from workbench.operations.library.fields import in_order

# Words that studies use for levels and occasions. Those of one rank are joined by a bar.
SCALES = (
    "beginner|beginners|beginning|novice|basic elementary preintermediate|lowerintermediate|lowintermediate "
    "intermediate upperintermediate|highintermediate advanced proficient|expert|superior native|natives",
    "verylow low|lower mid|middle|medium|average high|higher|upper veryhigh",
    "pre|pretest|before|baseline|start|initial|early mid|midtest|middle|during post|posttest|after|end|final|late "
    "delayed|delayedposttest|followup",
    "first second third fourth fifth sixth seventh eighth ninth tenth",
    "one two three four five six seven eight nine ten",
    "i ii iii iv v vi vii viii ix x xi xii",
    "freshman sophomore junior senior graduate",
    "jan|january feb|february mar|march apr|april may jun|june jul|july aug|august sep|september oct|october "
    "nov|november dec|december",
)
DAYS_IN_A_MONTH = 365.25 / 12


class Timeline(NamedTuple):
    places: Reals  # of each value
    step: str  # what a difference of 1 is, as in "per month"


def natural_order(values: Sequence[str]) -> list[str]:
    """Numbers by size, dates by age, and "beginner" before "advanced". Anything else is in alphabetical order."""
    places = _numbers(values) or _days(values) or _ranks(values)
    return [value for _, value in sorted(zip(places, values, strict=True))] if places else in_order(values)


def timeline(ordered: Sequence[str], field: str) -> Timeline:
    """Values that are neither numbers nor dates are taken as equal steps."""
    if numbers := _numbers(ordered):
        return Timeline(np.array(numbers), f"unit of {field}")
    if days := _days(ordered):
        return Timeline((np.array(days) - min(days)) / DAYS_IN_A_MONTH, "month")
    # "week 1", "week 2" and "week 10" are spaced by their numbers.
    are_alike = len({re.sub(r"\d+", "", value.casefold(), count=1) for value in ordered}) == 1
    if are_alike and (numbers := _numbers([(re.findall(r"\d+", value) or [""])[0] for value in ordered])):
        return Timeline(np.array(numbers), f"unit of {field}")
    return Timeline(np.arange(len(ordered), dtype=float), f"step of {field}")


def _numbers(values: Sequence[str]) -> list[float]:
    try:
        numbers = [float(value.replace(",", ".")) for value in values]
    except ValueError:
        return []
    return numbers if all(map(math.isfinite, numbers)) else []


def _days(values: Sequence[str]) -> list[float]:
    """Of dates such as 2024-03, 2024-03-15 or 15.3.2024. With slashes, day and month can't be told apart."""
    days: list[float] = []
    for value in values:
        iso, dotted = re.match(r"(\d{4})-(\d\d)(?:-(\d\d))?", value), re.fullmatch(r"(\d+)\.(\d+)\.(\d{4})", value)
        parts = iso.groups("1") if iso else dotted.groups()[::-1] if dotted else ("0", "0", "0")
        try:
            days.append(date(*map(int, parts)).toordinal())
        except (ValueError, OverflowError):
            return []
    return days


def _ranks(values: Sequence[str]) -> list[float]:
    keys = [re.sub(r"[\W_]", "", value.casefold()) for value in values]
    for scale in SCALES:
        ranks = {word: rank for rank, words in enumerate(scale.split()) for word in words.split("|")}
        if ranks.keys() >= set(keys):
            return [ranks[key] for key in keys]
    return []
