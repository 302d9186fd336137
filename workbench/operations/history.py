"""Undo and redo, and the history of all decisions."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlite_utils import Database

from workbench.operations.descriptions import Described, describe
from workbench.project import actions, decisions, log
from workbench.project.decision_kind import DecisionKind
from workbench.project.file import Project
from workbench.project.log import Question

COLUMNS = ("at", "who", "what", "undone")

Kinds = Sequence[DecisionKind[Any]] | None


class Step(NamedTuple):
    """A decision in the history."""

    described: Described
    is_in_effect: bool
    action: int

    def as_row(self) -> dict[str, object]:
        decision = self.described.decision
        return dict(zip(COLUMNS, (decision.at, decision.who, str(self.described), not self.is_in_effect), strict=True))


class Reverted(NamedTuple):
    """What an undo or a redo came to."""

    now: Described  # what holds for the last question of the action
    others: int  # its other questions

    def __str__(self) -> str:
        more = f" {self.others:,} more went with it." if self.others else ""
        return f"{self.now.question}: now {self.now.answer}.{more}"


def undo(project: Project, kinds: Kinds = None) -> Reverted | None:
    """Take back the last action, a merge included, or the last that decided one of these kinds, if there is one."""
    with project.writing() as db:
        return _reverted(db, actions.undo(db, _names(kinds)))


def redo(project: Project, kinds: Kinds = None) -> Reverted | None:
    with project.writing() as db:
        return _reverted(db, actions.redo(db, _names(kinds)))


def reverse(project: Project, step: Step) -> Reverted | None:
    """Undo the step's action, or redo it if it was undone. None if later decisions have replaced it."""
    with project.writing() as db:
        if actions.is_overtaken(db, step.action):
            return None
        return _reverted(db, actions.reverse(db, step.action, undone=step.is_in_effect))


def steps(project: Project) -> list[Step]:
    """Newest first. A merged decision stands where its merge does."""
    with project.reading() as db:
        entries, merges = log.select(db), actions.last_merges(db)
        answers = [logged for logged in entries if logged.entry.reverts is None]
        described = describe(db, [decisions.decision_of(logged.entry) for logged in answers])
    in_effect = [answer.is_in_effect for answer in log.answers_among(entries)]
    their_actions = [merges.get(logged.number, logged.action) for logged in answers]
    found = map(Step, described, in_effect, their_actions)
    return sorted(found, key=lambda step: step.action)[::-1]


def _reverted(db: Database, questions: Sequence[Question]) -> Reverted | None:
    if not questions:
        return None
    (now,) = describe(db, [decisions.holding(db, questions[-1])])
    return Reverted(now, len(questions) - 1)


def _names(kinds: Kinds) -> list[str] | None:
    return None if kinds is None else [kind.name for kind in kinds]
