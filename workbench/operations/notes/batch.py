"""The quotations and notes without the window."""

from pathlib import Path

from engines.citations.styles import STYLES
from engines.errors import LecternError
from workbench.operations import batch
from workbench.operations.batch import Table
from workbench.operations.library.corpus import Where, list_documents
from workbench.operations.notes import citing, export
from workbench.operations.notes.entries import GROUPINGS, Group, outline_of, search
from workbench.project.file import Project


def listed(project: Project, where: Where, words: str = "", style: str | None = None) -> Table:
    return export.table(_groups(project, where, words, "heading"), _style(project, style))


def save(project: Project, path: Path, where: Where, words: str, style: str | None, by: str) -> int:
    """Returns how many quotations and notes the file has."""
    groups = _groups(project, where, words, by)
    if not (keys := {entry.key for group in groups for entry in group.entries}):
        raise LecternError("There is nothing to export. In the window, select words in a text and keep them.")
    export.export_notes(path, groups, _style(project, style), project.path.stem)
    return len(keys)


def _groups(project: Project, where: Where, words: str, by: str) -> list[Group]:
    outline, ids = outline_of(project), {summary.id for summary in list_documents(project, where)}
    if outline.unplaced:
        batch.say(f"Left out, since an update took their words away: {outline.unplaced}. See “lectern unplaced”.")
    entries = search([entry for entry in outline.entries if entry.document in ids], words)
    return GROUPINGS[batch.choice("grouping", by, GROUPINGS)](outline._replace(entries=entries))


def _style(project: Project, typed: str | None) -> str:
    return citing.style_of(project) if typed is None else batch.choice("style", typed.lower(), STYLES)
