"""Decisions in the user's words, for the history, the disagreements and the decisions that have lost their place."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from sqlite_utils import Database

from engines.text.anchors import Anchor
from workbench.project import documents
from workbench.project.decision_kind import Names
from workbench.project.decisions import Decision

OPENING_CHARACTERS = 60


class Described(NamedTuple):
    decision: Decision[Any]
    question: str
    answer: str
    document: str | None  # the one that it concerns, if that is in the corpus

    def __str__(self) -> str:
        return f"{self.question}: {self.answer}"


def describe(db: Database, decisions: Sequence[Decision[Any]]) -> list[Described]:
    present = {summary.id: summary.title for summary in documents.summaries(db)}
    titles = present | {summary.id: summary.title for summary in documents.summaries(db, removed=True)}
    passages = passage_texts(db, {id_ for decision in decisions if (id_ := named(decision, Names.PASSAGE))})
    described = []
    for decision in decisions:
        owner, text = passages.get(named(decision, Names.PASSAGE), ("", ""))
        document = named(decision, Names.DOCUMENT) or owner
        anchor = named(decision, Names.WORDS)
        question = decision.kind.question.format(
            subject=decision.subject,
            item=decision.item.replace("\n", ", for "),
            document=f"“{titles.get(document, document)}”",
            passage=f"“{opening(text)}”" if text else "a passage that is gone",
            words=f"“{opening(Anchor.from_item(anchor).words)}”" if anchor else "",
        )
        answer = decision.kind.unanswered if decision.value is None else decision.kind.answer(decision.value)
        described.append(
            Described(decision, question, " ".join(answer.split()), document if document in present else None)
        )
    return described


def named(decision: Decision[Any], what: Names) -> str:
    """The subject or the item, whichever names such a thing. Empty if neither does."""
    return {decision.kind.subject: decision.subject, decision.kind.item: decision.item}.get(what, "")


def passage_texts(db: Database, ids: Collection[str]) -> dict[str, tuple[str, str]]:
    """The document and the text of each, from the last version that had it. Unknown ids are left out."""
    found = documents.block_texts(db, ids)
    return documents.former_block_texts(db, set(ids) - found.keys()) | found


def opening(text: str) -> str:
    words = " ".join(text[:OPENING_CHARACTERS].split())
    return f"{words}…" if len(text) > OPENING_CHARACTERS else words
