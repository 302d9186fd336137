"""Articles that are pasted or typed. One being written is a draft in the settings, and then becomes a document."""

import uuid
from datetime import date
from typing import NamedTuple

from engines.readers.pasted import compose
from engines.text.document import Document
from workbench.operations.work import Work
from workbench.project import documents
from workbench.project.file import Project

DRAFT_SETTING = "keywords.draft"


class Draft(NamedTuple):
    id: str
    text: str
    usual_language: str  # for a text too short to tell


def new_id() -> str:
    return f"article-{date.today()}-{uuid.uuid4().hex[:6]}"


def preview(draft: Draft, work: Work) -> Document:
    return work.run(compose, *draft)


def store(project: Project, draft: Draft, previewed: Document | None = None) -> Document:
    """Adds the article or replaces its text, keeping its decisions. Pass a preview to avoid composing it again."""
    document = previewed or compose(*draft)
    with project.writing() as db:
        documents.store(db, document)
        return documents.load(db, [document.id])[0]
