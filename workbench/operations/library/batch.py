"""Listing documents and reporting an import without the window."""

from typing import TYPE_CHECKING

from workbench.operations import batch
from workbench.operations.batch import Table
from workbench.operations.library.corpus import Where, list_documents, load_documents
from workbench.project.file import Project

if TYPE_CHECKING:  # listing documents need not load the readers
    from workbench.operations.library.storing import ImportReport

DOCUMENT_COLUMNS = ("id", "title", "language", "text", "keywords", "headings", "metadata")


def documents(project: Project, where: Where) -> Table:
    ids = [summary.id for summary in list_documents(project, where)]
    rows = (
        {column: getattr(document, "body" if column == "text" else column) for column in DOCUMENT_COLUMNS}
        for document in load_documents(project, ids, as_imported=True)
    )
    return Table(DOCUMENT_COLUMNS, rows)


def announce(report: "ImportReport") -> None:
    if report.added or report.updated or report.unchanged:
        batch.say(report.summary)
    for name, encoding in report.guessed.items():
        batch.say(f"Guessed the encoding {encoding} for {name}.")
    if report.guessed:
        batch.say("If letters look wrong, “lectern encodings” reads a file again with another.")
    batch.warn(f"{name} has more or fewer parts than the other names, and gave no fields." for name in report.odd_names)
    for source, reason in report.left_out:
        batch.say(f"Left out {source}: {reason}")
    if report.conflicts or report.described_anew:
        batch.say("To import as an update, add --update.")
