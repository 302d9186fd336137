"""Undo and redo, for any kinds of decision, and the history of them all."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from workbench.operations.descriptions import Described, describe
from workbench.operations.library import sections
from workbench.project import decisions, documents
from workbench.project.decisions import Decision
from workbench.project.file import Project

# These concern every workspace.
CORPUS_KINDS = (documents.REMOVAL, documents.EDIT, sections.KIND)


class Step(NamedTuple):
    """A decision in the history."""

    described: Described
    is_in_effect: bool
    companions: int  # the others of its action, which are undone with it


def undo(project: Project, kinds: Sequence[str]) -> Described | None:
    """Returns what holds now in place of the last decision of these kinds, or None if there was none to undo."""
    with project.writing() as db:
        entry = decisions.undo(db, kinds)
        return describe(db, [entry])[0] if entry else None


def redo(project: Project, kinds: Sequence[str]) -> Described | None:
    with project.writing() as db:
        entry = decisions.redo(db, kinds)
        return describe(db, [entry])[0] if entry else None


def reverse(project: Project, step: Step) -> Decision | None:
    """Undo the step's action, or redo it if it was undone. None if later decisions have replaced it."""
    with project.writing() as db:
        reverting = decisions.undo_action if step.is_in_effect else decisions.redo_action
        return reverting(db, step.described.decision.action)


def steps(project: Project) -> list[Step]:
    """Newest first."""
    with project.reading() as db:
        log = decisions.originals(db)[::-1]
        described = describe(db, [entry for entry, _ in log])
    sizes = {action: len(list(group)) for action, group in groupby(entry.action for entry, _ in log)}
    return [
        Step(words, is_in_effect, sizes[entry.action] - 1)
        for words, (entry, is_in_effect) in zip(described, log, strict=True)
    ]
