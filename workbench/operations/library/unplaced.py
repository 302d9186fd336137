"""Decisions whose passage or words an update took away. They wait here until someone places or drops them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from sqlite_utils import Database

from engines.errors import LecternError
from engines.text.alignment import likeliest_place
from engines.text.anchors import Anchor
from workbench.operations.descriptions import Described, describe, named, passage_texts
from workbench.project import decisions, documents, log
from workbench.project.decision_kind import Names
from workbench.project.decisions import Decision
from workbench.project.file import Project
from workbench.project.kinds import KINDS

COLUMNS = ("passage", "document", "text", "decisions", "likeliest", "likeliest_text")


class Unplaced(NamedTuple):
    passage: str
    document: str  # empty, like the text, if Lectern 0.1 replaced the text and kept no copy
    text: str
    decisions: Sequence[Described]
    likeliest: str = ""  # the passage that is most like it now, if any is
    likeliest_text: str = ""

    def as_row(self) -> dict[str, object]:
        return self._asdict() | {"decisions": list(map(str, self.decisions))}


def listed(project: Project) -> list[Unplaced]:
    with project.reading() as db:
        lost = _lost(db)
        texts = passage_texts(db, lost)
        owners = {owner for owner, _ in texts.values()}
        present = {document.id: document for document in documents.load(db, sorted(owners))}
        found = []
        for passage, its_decisions in lost.items():
            owner, text = texts.get(passage, ("", ""))
            likeliest = likeliest_place(text, present[owner], unlike=passage) if owner else None
            found.append(Unplaced(passage, owner, text, describe(db, its_decisions), *(likeliest or ())))
        return found


def place(project: Project, passage_id: str, target_id: str) -> None:
    """Move the decisions that lost this passage to another, as one action."""
    with project.writing() as db:
        if not (target := documents.block_texts(db, [target_id]).get(target_id)):
            raise LecternError(f"The project has no passage “{target_id}”.")
        for decision in _lost_at(db, _lost(db), passage_id):
            if passage_id == named(decision, Names.PASSAGE):
                _move(db, decision, target_id, target[1])
            else:
                _replace_held(db, decision, passage_id, target_id)


def drop(project: Project, passage_ids: Sequence[str]) -> None:
    """As one action, which can be undone."""
    with project.writing() as db:
        lost = _lost(db)
        for passage_id in passage_ids:
            for decision in _lost_at(db, lost, passage_id):
                if passage_id == named(decision, Names.PASSAGE):
                    decisions.record(db, decision.kind, decision.subject, decision.item, None)
                else:
                    _replace_held(db, decision, passage_id, None)


def _lost(db: Database) -> dict[str, list[Decision[Any]]]:
    """By passage. A colleague's decisions on documents that only they have are not lost: they wait for an import."""
    attached = list(_attached(db))
    present = documents.block_texts(db, {passage for passage, _ in attached})
    former = documents.former_block_texts(db, {passage for passage, _ in attached} - present.keys())
    lost = defaultdict(list)
    for passage, decision in attached:
        if passage in present:
            anchor = named(decision, Names.WORDS)
            is_lost = bool(anchor) and Anchor.from_item(anchor).find_in(present[passage][1]) is None
        else:
            is_lost = passage in former or log.entries_on(db, decision.question)[0].is_own
        if is_lost:
            lost[passage].append(decision)
    return dict(lost)


def _attached(db: Database) -> Iterator[tuple[str, Decision[Any]]]:
    for kind in KINDS.values():
        if Names.PASSAGE in (kind.subject, kind.item) or kind.held_passages:
            for decision in decisions.standing(db, kind):
                held = kind.held_passages.listed(decision.value) if kind.held_passages else ()
                yield from ((passage, decision) for passage in (named(decision, Names.PASSAGE), *held) if passage)


def _lost_at(db: Database, lost: dict[str, list[Decision[Any]]], passage_id: str) -> list[Decision[Any]]:
    """As they hold now, since one decision can hold several lost passages."""
    if passage_id not in lost:
        raise LecternError(f"No decision is waiting for the passage “{passage_id}”.")
    return [decisions.holding(db, decision.question) for decision in lost[passage_id]]


def _move(db: Database, decision: Decision[Any], target_id: str, target_text: str) -> None:
    kind = decision.kind
    subject = target_id if kind.subject == Names.PASSAGE else decision.subject
    item = target_id if kind.item == Names.PASSAGE else decision.item
    (words,) = describe(db, [decision])
    if kind.item == Names.WORDS:
        if (span := Anchor.from_item(item).find_in(target_text)) is None:
            raise LecternError(f"That passage doesn't have the words of this decision. {words}.")
        item = Anchor.of(target_text, span).as_item()
    there = decisions.value_of(db, kind, subject, item)
    if there is not None and not kind.agree(there, decision.value):
        raise LecternError(f"That passage has another answer already, so nothing was moved. {words}.")
    decisions.record(db, kind, decision.subject, decision.item, None)
    decisions.record(db, kind, subject, item, decision.value)


def _replace_held(db: Database, decision: Decision[Any], old: str, new: str | None) -> None:
    if held := decision.kind.held_passages:
        decisions.record(db, decision.kind, decision.subject, decision.item, held.replaced(decision.value, old, new))
