"""Taking in a colleague's decisions from their copy of the project."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from engines.errors import LecternError
from workbench.operations.descriptions import Described, answer_of, describe
from workbench.project import decisions, documents
from workbench.project.decisions import Decision
from workbench.project.file import Project


@dataclass(frozen=True)
class Merged:
    taken: int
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


def merge(project: Project, copy: Path) -> Merged:
    """One action. Their answer holds where this project has none, or has one that they have seen and changed."""
    other = Project.open(copy)
    if other.path.samefile(project.path):
        raise LecternError("That is this project itself. Choose your colleague's copy of it.")
    other.check()
    with other.reading() as db:
        log = decisions.history(db, decisions.kinds_in_use(db))
        their_documents = {summary.id for summary in documents.summaries(db)}
    seen_by_them, last = {entry.uid for entry in log}, {entry.question: entry.uid for entry in log}
    taken = disagreed = 0
    with project.writing() as db:
        for theirs in log:
            if last[theirs.question] != theirs.uid or decisions.knows(db, theirs.uid):
                continue
            ours = decisions.latest(db, theirs.question)
            has_no_answer = ours is None or ours.value is None
            if theirs.value is None and (has_no_answer or (ours and ours.uid not in seen_by_them)):
                continue  # what they have left open says nothing against our answer
            holds = ours is None or has_no_answer or ours.uid in seen_by_them
            # An answer that agrees with ours is kept beside it, so that both names stay on record.
            decisions.append(db, replace(theirs, reverts=None), dissents=not holds)
            taken += holds
            disagreed += not holds and _differ(ours, theirs)
        ours_documents = {summary.id for gone in (False, True) for summary in documents.summaries(db, gone)}
    return Merged(taken, disagreed, len(their_documents - ours_documents))


def disagreements(project: Project) -> list[Disagreement]:
    """Those that nobody has settled yet."""
    with project.reading() as db:
        pairs = [
            (ours, theirs)
            for theirs in decisions.open_dissents(db)
            if (ours := decisions.latest(db, theirs.question)) and _differ(ours, theirs)
        ]
        described = describe(db, [entry for pair in pairs for entry in pair])
    return list(map(Disagreement, described[::2], described[1::2]))


def settle(project: Project, chosen: list[Decision]) -> None:
    """Decide each of these questions anew, with this answer."""
    with project.writing() as db:
        for entry in chosen:
            decisions.record(db, *entry.question, entry.value)


def _differ(ours: Decision | None, theirs: Decision) -> bool:
    return ours is not None and ours.value != theirs.value and answer_of(ours) != answer_of(theirs)
