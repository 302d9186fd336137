"""Undo and redo, for any kinds of decision."""

from collections.abc import Sequence

from workbench.project import decisions
from workbench.project.decisions import Decision
from workbench.project.file import Project


def undo(project: Project, kinds: Sequence[str]) -> Decision | None:
    with project.writing() as db:
        return decisions.undo(db, kinds)


def redo(project: Project, kinds: Sequence[str]) -> Decision | None:
    with project.writing() as db:
        return decisions.redo(db, kinds)
