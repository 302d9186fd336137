"""The share of suggestions accepted over time."""

from collections import Counter, defaultdict
from datetime import datetime
from typing import Any

from engines.keywords.verdicts import Verdict
from workbench.project import decisions
from workbench.project.file import Project
from workbench.project.kinds import KEYWORD

# The name of each period, in local time. The names sort chronologically.
PERIODS = {"hour": "%Y-%m-%d %H:00", "day": "%Y-%m-%d", "week": "%G-W%V", "month": "%Y-%m"}
COLUMNS = ("period", "accepted", "rejected", "added", "share")


def acceptance(project: Project, period: str = "day") -> list[dict[str, Any]]:
    """A row for each period. The share is accepted / (accepted + rejected) among suggestions, or None if undefined."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    with project.reading() as db:
        for decision in decisions.standing(db, KEYWORD):
            outcome = "rejected"
            if decision.value.verdict == Verdict.ACCEPTED:
                outcome = "accepted" if decision.value.suggested_by else "added"
            elif not decision.value.suggested_by:
                continue
            counts[datetime.fromisoformat(decision.at).astimezone().strftime(PERIODS[period])][outcome] += 1
    rows = []
    for name, count in sorted(counts.items()):
        judged = count["accepted"] + count["rejected"]
        values = (
            name,
            count["accepted"],
            count["rejected"],
            count["added"],
            count["accepted"] / judged if judged else None,
        )
        rows.append(dict(zip(COLUMNS, values, strict=True)))
    return rows
