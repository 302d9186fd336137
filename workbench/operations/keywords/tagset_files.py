"""Exporting the tagset, and the table of renames."""

from pathlib import Path

from engines.errors import LecternError
from engines.keywords.tagsets.skos import SYNTAXES, as_skos
from engines.keywords.tagsets.tagset import Entry
from workbench.operations.exporting import save_rows, saving
from workbench.operations.keywords.tag_usage import tag_uses
from workbench.operations.keywords.tagset import main_language
from workbench.operations.library.corpus import list_documents
from workbench.project import tags
from workbench.project.file import Project

TAGSET_COLUMNS, RENAME_COLUMNS = ("tag", "alternatives", "documents"), ("old", "new")


def export_tagset(project: Project, path: Path) -> int:
    """In the format that the suffix names, without the blocked tags. Returns the number of tags."""
    uses, suffix = [use for use in tag_uses(project) if not use.tag.is_blocked], path.suffix.lower()
    if suffix not in (".csv", ".jsonl", *SYNTAXES):
        raise LecternError(f"Can't tell which format {path.name} should have. End its name in .csv, .ttl or .rdf.")
    if not uses:
        raise LecternError("There are no tags to export yet. Import tagged articles, or accept some suggestions.")
    if suffix in SYNTAXES:
        entries = [Entry(tag.name, tag.alternatives) for tag, _ in uses]
        content = as_skos(entries, project.name, main_language(list_documents(project)), SYNTAXES[suffix])
        with saving(path) as partial:
            partial.write_bytes(content)
    else:
        rows = ({"tag": t.name, "alternatives": list(t.alternatives), "documents": len(its)} for t, its in uses)
        save_rows(path, TAGSET_COLUMNS, rows)
    return len(uses)


def rename_rows(project: Project) -> list[dict[str, str]]:
    """Each former name, with the name that it has in the end."""
    with project.reading() as db:
        return [{"old": old, "new": rename.to} for rename in tags.renames(db) for old in sorted(rename.tags)]


def export_renames(project: Project, path: Path) -> int:
    if not (rows := rename_rows(project)):
        raise LecternError("No tag has been renamed or merged yet.")
    save_rows(path, RENAME_COLUMNS, rows)
    return len(rows)
