"""An article's one set of tags, which the page, Copy, export and the site all use."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from engines.errors import LecternError
from workbench.operations.exporting import save_rows
from workbench.operations.keywords.verdicts import Decided, all_decided
from workbench.operations.library.corpus import Where, list_documents
from workbench.project import tags
from workbench.project.file import Project

EXPORT_COLUMNS = ("id", "accepted", "rejected", "tags")
SHEET_COLUMNS = ("id", "title", "accepted", "rejected", "tags")


def article_tags(project: Project) -> Mapping[str, Sequence[str]]:
    """What each article came with, plus the accepted and the machine's, less the removed, after renames.

    An article without tags is left out.
    """
    with project.reading() as db:
        return tags.by_document(db)


def unconfirmed_tags(project: Project) -> Mapping[str, Sequence[str]]:
    """Those among each article's tags that the machine applied and nobody has confirmed."""
    with project.reading() as db:
        return tags.unconfirmed(db)


def export_rows(
    project: Project, where: Where = (), columns: Sequence[str] = EXPORT_COLUMNS, is_every_document: bool = False
) -> list[dict[str, Any]]:
    """By default, only the documents whose tags a person or the machine decided on."""
    decided, present, unconfirmed = all_decided(project), article_tags(project), unconfirmed_tags(project)
    rows = []
    for summary in list_documents(project, where):
        if is_every_document or summary.id in decided or summary.id in unconfirmed:
            verdicts = decided.get(summary.id, Decided())
            row = {"id": summary.id, "title": summary.title, "tags": list(present.get(summary.id, ()))}
            row |= {"accepted": verdicts.accepted, "rejected": verdicts.rejected}
            rows.append({column: row[column] for column in columns})
    return rows


def export(project: Project, path: Path, where: Where = ()) -> int:
    """Every document. A spreadsheet is for people, and so has the titles too. Returns the number of documents."""
    columns = EXPORT_COLUMNS if path.suffix.lower() == ".jsonl" else SHEET_COLUMNS
    rows = export_rows(project, where, columns, is_every_document=True)
    if not any(row["tags"] or row["rejected"] for row in rows):
        raise LecternError("There is nothing to export yet. Accept some keywords first.")
    save_rows(path, columns, rows)
    return len(rows)
