"""Taking in a colleague's decisions from their copy of the project, and settling disagreements."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from sqlite_utils import Database

from engines.errors import LecternError
from workbench.operations.descriptions import Described, describe
from workbench.project import actions, decisions, documents, log
from workbench.project.decisions import Decision
from workbench.project.errors import explained
from workbench.project.file import Project

COLUMNS = ("question", "ours", "ours_by", "theirs", "theirs_by")


@dataclass(frozen=True)
class Merged:
    taken: int  # questions that have another answer now
    disagreed: int
    unknown_documents: int

    @property
    def summary(self) -> str:
        lines = [f"Decisions taken in: {self.taken:,}."]
        if self.disagreed:
            lines.append(f"Disagreements, in which yours hold for now: {self.disagreed:,}.")
        if self.unknown_documents:
            lines.append(
                f"Documents that only their copy has: {self.unknown_documents:,}. "
                "The decisions on those apply once you import them."
            )
        return " ".join(lines)


class Disagreement(NamedTuple):
    ours: Described
    theirs: Described

    def as_row(self) -> dict[str, object]:
        ours, theirs = self
        values = (ours.question, ours.answer, ours.decision.who, theirs.answer, theirs.decision.who)
        return dict(zip(COLUMNS, values, strict=True))


def merge(project: Project, copy: Path) -> Merged:
    """One action. Their answer holds where this project has none, or has one that they have seen and changed."""
    if copy.exists() and copy.samefile(project.path):
        raise LecternError("That is this project itself. Choose your colleague's copy of it.")
    with Project.snapshot(copy) as other, other.reading() as db, explained(copy):
        theirs = log.select(db)
        # Refuses a value of the wrong type before it is in this project's log, from which nothing is deleted.
        for logged in theirs:
            decisions.decision_of(logged.entry)
        their_documents = {summary.id for summary in documents.summaries(db)}
    with project.writing() as db:
        before, disputed = decisions.all_standing(db), _disputes(db)
        questions = {entry.question for entry in actions.take(db, theirs)}
        after = decisions.all_standing(db)
        taken = sum(not _same(before.get(question), after.get(question)) for question in questions)
        our_documents = {summary.id for removed in (False, True) for summary in documents.summaries(db, removed)}
        return Merged(taken, len(_disputes(db) - disputed), len(their_documents - our_documents))


def disagreements(project: Project) -> list[Disagreement]:
    """Those that nobody has settled yet."""
    with project.reading() as db:
        described = describe(db, [decision for pair in decisions.disagreements(db) for decision in pair])
    return list(map(Disagreement, described[::2], described[1::2]))


def settle(project: Project, chosen: Sequence[Decision[Any]]) -> None:
    """Decide each of these questions anew, with this answer."""
    with project.writing() as db:
        for decision in chosen:
            decisions.settle(db, decision)


def _disputes(db: Database) -> set[tuple[object, ...]]:
    return {(theirs.question, theirs.kind.encode(theirs.value)) for _, theirs in decisions.disagreements(db)}


def _same(one: Decision[Any] | None, other: Decision[Any] | None) -> bool:
    if one is None or other is None:
        return one is other
    return one.kind.agree(one.value, other.value)
