"""How far the tagging of each document has come."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from engines.text.document import Summary
from workbench.operations.keywords.verdicts import Decided, all_decided, decided_on
from workbench.operations.library.corpus import no_such_document
from workbench.project import decisions, documents, tags
from workbench.project.file import Project
from workbench.project.kinds import REVIEW_STATE


class State(StrEnum):
    NEW = "new"
    IN_PROGRESS = "in progress"
    DONE = "done"


class Review(NamedTuple):
    decided: Decided = Decided()
    is_done: bool = False
    tags: Sequence[str] = ()  # the article's one set
    unconfirmed: Sequence[str] = ()  # those of them that the machine applied

    @property
    def state(self) -> State:
        return State.DONE if self.is_done else State.IN_PROGRESS if self.decided.verdicts else State.NEW


def is_site_page(article: Summary) -> bool:
    """An export from WordPress also holds pages such as "About us", to which the site can't give tags."""
    return article.metadata.get("type") == "page"


def mark_done(project: Project, document_id: str, is_done: bool = True) -> None:
    with project.writing() as db:
        if not documents.exists(db, document_id):
            raise no_such_document(document_id)
        decisions.record(db, REVIEW_STATE, document_id, "", State.DONE if is_done else None)


def review_of(project: Project, document_id: str) -> Review:
    with project.reading() as db:
        is_done = bool(decisions.standing(db, REVIEW_STATE, document_id))
        present, unconfirmed = tags.of_document(db, document_id)
    return Review(decided_on(project, document_id), is_done, present, unconfirmed)


def all_reviews(project: Project) -> dict[str, Review]:
    """The review of each document that has a tag or a decision, or is done."""
    decided = all_decided(project)
    with project.reading() as db:
        done = {decision.subject for decision in decisions.standing(db, REVIEW_STATE)}
        present, unconfirmed = tags.by_document(db), tags.unconfirmed(db)
    return {
        id_: Review(decided.get(id_, Decided()), id_ in done, present.get(id_, []), unconfirmed.get(id_, []))
        for id_ in done | decided.keys() | present.keys()
    }
