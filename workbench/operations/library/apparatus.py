"""Pointing out introductions, notes and indexes that are probably not the author's, until a reader has decided."""

from collections.abc import Collection, Sequence

from sqlite_utils import Database

from engines.citations.apparatus import Apparatus, apparatus_of
from engines.text.document import one_line
from engines.text.sections import Attribution
from workbench.operations.library.sections import attributions
from workbench.project import decisions, documents
from workbench.project.file import Project
from workbench.project.kinds import OWN_WORDS, SECTION
from workbench.project.memo import memo

TOPICS = (OWN_WORDS, *documents.CORPUS)
SHORTEST_BOOK = 5_000  # characters


def undecided(project: Project, document_ids: Collection[str] | None = None) -> list[Apparatus]:
    with project.reading() as db:
        found = _in_corpus(db) if document_ids is None else _in_documents(db, document_ids)
        decided = {(id_, section) for id_, sections in attributions(db).items() for section in sections}
        decided |= {(decision.subject, decision.item) for decision in decisions.standing(db, OWN_WORDS)}
    return [one for one in found if (one.document, one.sections[0]) not in decided]


def decide(project: Project, found: Sequence[Apparatus], attribution: Attribution) -> None:
    """As one action. An attribution that neither excludes nor credits says that they are the author's own."""
    attribution = Attribution(attribution.excluded, one_line(attribution.author))
    with project.writing() as db:
        for one in found:
            if attribution == Attribution():
                decisions.record(db, OWN_WORDS, one.document, one.sections[0], True)
            for section in one.sections if attribution != Attribution() else ():
                decisions.record(db, SECTION, one.document, section, attribution)


@memo(*documents.CORPUS)
def _in_corpus(db: Database) -> list[Apparatus]:
    return _in_documents(db, {summary.id for summary in documents.summaries(db)})


def _in_documents(db: Database, ids: Collection[str]) -> list[Apparatus]:
    books = [one.id for one in documents.summaries(db) if one.characters >= SHORTEST_BOOK and one.id in ids]
    return [found for id_ in books for document in documents.load(db, [id_]) for found in apparatus_of(document)]
