"""Books whose references lack an author, a title or a year, and what their title pages can supply."""

from collections.abc import Collection
from typing import NamedTuple

from engines.citations.references import Reference, fields_of, reference_of
from engines.citations.title_page import printed_reference, title_page_fields
from workbench.operations.library.apparatus import SHORTEST_BOOK
from workbench.project import documents
from workbench.project.file import Project

# An archive of long articles may have thousands without an author, and each would have to be loaded.
MOST_BOOKS = 100


class Gap(NamedTuple):
    document: str
    supplied: dict[str, str]  # by its title page
    work: Reference  # with those
    lacking: list[str]  # "author" and "year", as far as the title page leaves them out


def gaps_in(project: Project, ids: Collection[str]) -> list[Gap]:
    gaps = []
    with project.reading() as db:
        books = [
            summary.id
            for summary in documents.summaries(db)
            if summary.id in ids
            and summary.characters >= SHORTEST_BOOK
            and _lacking(reference_of(summary.title, summary.metadata))
        ]
        for document in (document for id_ in books[:MOST_BOOKS] for document in documents.load(db, [id_])):
            work = printed_reference(document)
            gaps.append(Gap(document.id, title_page_fields(document), work, _lacking(work)))
    return gaps


def _lacking(work: Reference) -> list[str]:
    fields = fields_of(work) | {"year": str(work.issued or "")}
    return [name for name in ("author", "year") if not fields[name]]
