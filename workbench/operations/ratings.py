"""Answers that several raters give to the same questions, kept apart by the rater's name."""

from collections import defaultdict
from typing import TypeVar

from engines.errors import LecternError
from engines.text.document import one_line
from workbench.project import decisions
from workbench.project.decision_kind import DecisionKind
from workbench.project.file import Project

V = TypeVar("V")


def rater_name(typed: str) -> str:
    if not (name := one_line(typed)):
        raise LecternError("Type your name first, so that raters can be compared.")
    return name


def record_answer(project: Project, kind: DecisionKind[V], rater: str, subject: str, question: str, answer: V) -> None:
    name = rater_name(rater)
    with project.writing() as db:
        decisions.record(db, kind, subject, f"{name.casefold()}\n{question}", answer, who=name)


def answers(project: Project, kind: DecisionKind[V]) -> dict[tuple[str, str], dict[str, V]]:
    """Answers by subject and question, in the order first answered, and then by the rater's case-folded name."""
    found: dict[tuple[str, str], dict[str, V]] = defaultdict(dict)
    with project.reading() as db:
        for decision in decisions.standing(db, kind):
            rater, _, question = decision.item.partition("\n")
            found[decision.subject, question][rater] = decision.value
    return dict(found)
