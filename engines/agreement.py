"""Comparing yes-or-no answers: raters with each other, and a method with the raters."""

from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import NamedTuple

from engines.cache import digest


class Accuracy(NamedTuple):
    """Each figure is None where its denominator is zero."""

    items: int
    precision: float | None
    recall: float | None
    f1: float | None


def shuffled(items: Iterable[str], salt: str = "") -> list[str]:
    """A random order that is the same for every rater and in every copy, and that added items don't disturb."""
    return sorted(items, key=lambda item: digest(salt, item))


def majority(answers: Sequence[bool]) -> bool | None:
    """The majority's answer, or None for a tie."""
    yes, no = sum(answers), len(answers) - sum(answers)
    return None if yes == no else yes > no


def gwet_ac1(answers_by_item: Iterable[Sequence[bool]]) -> float | None:
    """(observed - chance) / (1 - chance), with chance = 2π(1 - π). None unless some item has two raters."""
    items = [(sum(answers), len(answers)) for answers in answers_by_item if answers]
    agreeing = [(yes * (yes - 1) + (n - yes) * (n - yes - 1)) / (n * (n - 1)) for yes, n in items if n > 1]
    if not agreeing:
        return None
    share = fmean(yes / n for yes, n in items)
    chance = 2 * share * (1 - share)
    return (fmean(agreeing) - chance) / (1 - chance)


def accuracy(claimed_and_true: Sequence[tuple[bool, bool]], false_claim_weight: float = 1) -> Accuracy:
    """Each false claim counts `false_claim_weight` times, to make up for a sample with too few false items."""
    hits = sum(claimed and true for claimed, true in claimed_and_true)
    claims = hits + false_claim_weight * sum(claimed and not true for claimed, true in claimed_and_true)
    truths = sum(true for _, true in claimed_and_true)
    return Accuracy(
        len(claimed_and_true), share_of(hits, claims), share_of(hits, truths), share_of(2 * hits, claims + truths)
    )


def share_of(part: float, whole: float) -> float | None:
    return part / whole if whole else None
