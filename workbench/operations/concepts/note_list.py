"""All of a project's notes, each with its passage."""

from typing import NamedTuple

from workbench.operations.descriptions import passage_texts
from workbench.project import decisions, documents
from workbench.project.file import Project
from workbench.project.kinds import NOTE


class ListedNote(NamedTuple):
    text: str
    passage_id: str
    passage: str
    document: str
    title: str
    who: str
    block: int | None  # its number in the document, unless an update has taken it away


def list_notes(project: Project) -> list[ListedNote]:
    """The newest first. Notes on removed texts are left out."""
    with project.reading() as db:
        notes = decisions.standing(db, NOTE)
        passages = passage_texts(db, {note.subject for note in notes})
        titles = {summary.id: summary.title for summary in documents.summaries(db)}
        blocks = documents.block_ids(db, sorted({document for document, _ in passages.values()} & titles.keys()))
    listed = []
    for note in reversed(notes):
        document, passage = passages.get(note.subject, ("", ""))
        if document in titles:
            block = blocks[document].index(note.subject) if note.subject in blocks[document] else None
            listed.append(ListedNote(note.value, note.subject, passage, document, titles[document], note.who, block))
    return listed
