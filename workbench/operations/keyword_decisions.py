"""Accepting and rejecting keywords, taking that back, and exporting the outcome."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from engines.errors import LecternError
from engines.keywords.verdicts import Verdict
from engines.tagsets.files import LONGEST_TAG
from engines.text.document import one_line
from workbench.operations.corpus import Where, list_documents, no_such_document
from workbench.project import decisions, documents
from workbench.project.decisions import Decision
from workbench.project.file import Project

KIND = "keyword"
EXPORT_COLUMNS = ("id", "accepted", "rejected")


@dataclass(frozen=True)
class Decided:
    """The decisions that stand on one document, by the case-folded keyword."""

    verdicts: dict[str, tuple[str, Verdict]] = field(default_factory=dict)

    @property
    def accepted(self) -> list[str]:
        return [keyword for keyword, verdict in self.verdicts.values() if verdict == Verdict.ACCEPTED]

    @property
    def rejected(self) -> list[str]:
        return [keyword for keyword, verdict in self.verdicts.values() if verdict == Verdict.REJECTED]

    def verdict_on(self, keyword: str) -> Verdict | None:
        return self.verdicts.get(keyword.casefold(), (keyword, None))[1]

    def applied_to(self, given: Sequence[str]) -> list[str]:
        """A document's keywords: those that came with it, as far as no decision overrides them, and those accepted."""
        return [keyword for keyword in given if self.verdict_on(keyword) is None] + self.accepted


def checked_keyword(keyword: str) -> str:
    keyword = one_line(keyword)
    if not keyword:
        raise LecternError("The keyword is empty. Type a word or a phrase.")
    if len(keyword) > LONGEST_TAG:
        raise LecternError(f"A keyword can have at most {LONGEST_TAG} characters. Shorten it.")
    return keyword


def decide(
    project: Project, document_id: str, keyword: str, verdict: Verdict | None, suggested_by: str | None = None
) -> Decision | None:
    """On disk when this returns. A verdict of None clears the decision. Returns None if nothing changed."""
    keyword = checked_keyword(keyword)
    with project.writing() as db:
        if not documents.exists(db, document_id):
            raise no_such_document(document_id)
        standing = _decided(decisions.standing(db, KIND, document_id)).verdicts.get(keyword.casefold())
        if standing == (verdict and (keyword, verdict)):
            return None
        value = verdict and {"keyword": keyword, "verdict": verdict, "suggested_by": suggested_by}
        return decisions.record(db, KIND, document_id, keyword.casefold(), value)


def undo(project: Project) -> Decision | None:
    with project.writing() as db:
        return decisions.undo(db, [KIND])


def redo(project: Project) -> Decision | None:
    with project.writing() as db:
        return decisions.redo(db, [KIND])


def decided_on(project: Project, document_id: str) -> Decided:
    with project.reading() as db:
        return _decided(decisions.standing(db, KIND, document_id))


def all_decided(project: Project) -> dict[str, Decided]:
    """For each document that has a decision."""
    by_document = defaultdict(list)
    with project.reading() as db:
        for decision in decisions.standing(db, KIND):
            by_document[decision.subject].append(decision)
    return {document_id: _decided(standing) for document_id, standing in by_document.items()}


def export_rows(project: Project, where: Where = ()) -> list[dict[str, Any]]:
    decided = all_decided(project)
    return [
        {"id": s.id, "accepted": decided[s.id].accepted, "rejected": decided[s.id].rejected}
        for s in list_documents(project, where)
        if s.id in decided
    ]


def _decided(standing: Iterable[Decision]) -> Decided:
    return Decided({d.item: (d.value["keyword"], Verdict(d.value["verdict"])) for d in standing})
