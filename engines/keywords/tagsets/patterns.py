"""How a house uses its tags: over time, together, and too sparingly."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import combinations
from typing import NamedTuple

from engines.progress import Progress, silent

MOST_LISTED, MOST_PERIODS, FEWEST_PERIODS = 40, 32, 8
ARTICLES_A_PERIOD = 5
LEAST_TOGETHER, MOST_PAIRED = 3, 30
RECENT_SHARE = 0.25
# The log-likelihood ratio from which a change is unlikely to be chance (p < .05).
LEAST_CHANGE = 3.84
FEW = ("No tags", "One tag", "Two tags")


class Finding(NamedTuple):
    name: str
    detail: str
    ids: Sequence[str]  # its articles
    pair: tuple[str, ...] = ()  # of tags that go together


class Timeline(NamedTuple):
    tag: str
    ids: Sequence[Sequence[str]]  # for each period


@dataclass(frozen=True)
class Patterns:
    periods: Sequence[str]
    totals: Sequence[int]  # the articles of each period
    timelines: Sequence[Timeline]
    since: date | None  # the recent articles' first day
    rising: Sequence[Finding]
    fading: Sequence[Finding]
    together: Sequence[Finding]
    too_few: Sequence[Finding]


def patterns(
    tags: Mapping[str, Sequence[str]],
    dates: Mapping[str, date],
    half_tagged: Collection[str] = (),
    progress: Progress = silent,
) -> Patterns:
    """`tags` has every article, also those without any, and one spelling for each tag.

    `half_tagged` are the articles that have only the few tags of which the machine was sure.
    """
    having = defaultdict(list)
    for id_, its in tags.items():
        for tag in its:
            having[tag].append(id_)
    # Articles that nobody has tagged yet would make every tag seem to fade.
    dates = {id_: day for id_, day in dates.items() if tags[id_]}
    periods, period_of = _periods(dates)
    timelines = []
    for tag in sorted(having, key=lambda tag: -len(having[tag]))[: MOST_LISTED if len(periods) > 1 else 0]:
        ids: list[list[str]] = [[] for _ in periods]
        for id_ in (id_ for id_ in having[tag] if id_ in period_of):
            ids[period_of[id_]].append(id_)
        timelines.append(Timeline(tag, ids))
    totals = Counter(period_of.values())
    tagged = {id_: day for id_, day in dates.items() if id_ not in half_tagged}
    since, rising, fading = _changes(having, tagged)
    few = [[id_ for id_, its in tags.items() if len(its) == count] for count in range(len(FEW))]
    too_few = [Finding(name, f"{len(ids):,}", ids) for name, ids in zip(FEW, few, strict=True) if ids]
    together = _together(tags, having)
    return Patterns(
        periods, [totals[p] for p in range(len(periods))], timelines, since, rising, fading, together, too_few
    )


def _periods(dates: Mapping[str, date]) -> tuple[list[str], dict[str, int]]:
    """The shortest of months, quarters, years and decades that are few and full enough. Empty ones are left out."""
    names = (
        lambda day: f"{day.year}-{day.month:02}",
        lambda day: f"{day.year} Q{(day.month + 2) // 3}",
        lambda day: f"{day.year}",
        lambda day: f"{day.year // 10}0s",
    )
    days = sorted(set(dates.values()))
    has_months = any((day.month, day.day) != (1, 1) for day in days)
    most = min(max(len(dates) // ARTICLES_A_PERIOD, FEWEST_PERIODS), MOST_PERIODS)
    name = next((n for n in names[0 if has_months else 2 :] if len(set(map(n, days))) <= most), names[-1])
    places = {period: place for place, period in enumerate(dict.fromkeys(map(name, days)))}
    return list(places), {id_: places[name(day)] for id_, day in dates.items()}


def _changes(
    having: Mapping[str, Sequence[str]], dates: Mapping[str, date]
) -> tuple[date | None, list[Finding], list[Finding]]:
    """Compares each tag's share of the latest quarter of the articles with its share of the earlier ones."""
    days = sorted(dates.values())
    since = days[int(len(days) * (1 - RECENT_SHARE))] if days else None
    if since is None or since == days[0]:
        return None, [], []
    late = sum(day >= since for day in days)
    early, scored = len(days) - late, []
    for tag, ids in having.items():
        now = sum(dates[id_] >= since for id_ in ids if id_ in dates)
        before = sum(id_ in dates for id_ in ids) - now
        if (change := _log_likelihood(now, late, before, early)) >= LEAST_CHANGE:
            finding = Finding(tag, f"{_percent(before / early)} → {_percent(now / late)}", ids)
            scored.append((change, now / late > before / early, finding))
    scored.sort(key=lambda entry: -entry[0])
    rising, fading = ([finding for _, rises, finding in scored if rises == way][:MOST_LISTED] for way in (True, False))
    return since, rising, fading


def _percent(share: float) -> str:
    return "<1%" if 0 < share < 0.005 else f"{share:.0%}"


def _log_likelihood(one: int, of_one: int, other: int, of_other: int) -> float:
    """Dunning's G² for two shares."""
    share = (one + other) / (of_one + of_other)
    cells = [(one, of_one * share), (other, of_other * share)]
    cells += [(of_one - one, of_one * (1 - share)), (of_other - other, of_other * (1 - share))]
    return 2 * sum(seen * math.log(seen / expected) for seen, expected in cells if seen)


def _together(tags: Mapping[str, Sequence[str]], having: Mapping[str, Sequence[str]]) -> list[Finding]:
    common = ([tag for tag in its if len(having[tag]) >= LEAST_TOGETHER][:MOST_PAIRED] for its in tags.values())
    pairs, total = (
        Counter(pair for its in common for pair in combinations(sorted(its), 2)),
        sum(map(bool, tags.values())),
    )
    scored = []
    for (one, other), both in pairs.items():
        ones, others = len(having[one]), len(having[other])
        if both >= LEAST_TOGETHER and both * total > ones * others:
            scored.append((_log_likelihood(both, ones, others - both, total - ones), one, other))
    found = []
    for _, one, other in sorted(scored, reverse=True)[:MOST_LISTED]:
        ids = [id_ for id_ in having[one] if other in tags[id_]]
        found.append(Finding(f"{one} + {other}", f"{len(ids):,}", ids, (one, other)))
    return found
