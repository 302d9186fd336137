"""What people decided about the tagset, in the form that the engines take."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import TypeVar

from sqlite_utils import Database

from engines.keywords.tagsets.tagset import Entry, Rename, Spellings, spellings_of
from engines.keywords.verdicts import Verdict
from workbench.project import documents
from workbench.project.decision_kind import DecisionKind
from workbench.project.decisions import standing, value_of
from workbench.project.kinds import (
    KEYWORD,
    MACHINE_TAG,
    TAG_BLOCK,
    TAG_LIST,
    TAG_RENAME,
    TAG_RESTRICTION,
    KeywordVerdict,
    TagRename,
)
from workbench.project.memo import memo

V = TypeVar("V")

KINDS = (TAG_LIST, TAG_RENAME, TAG_BLOCK, TAG_RESTRICTION)
# The decisions that change which tags a document has.
PRESENT = (KEYWORD, MACHINE_TAG, *KINDS)


@memo(TAG_LIST, TAG_RENAME)
def spellings(db: Database) -> Spellings:
    return spellings_of(entries(db), renames(db))


@memo(*PRESENT, *documents.LISTING)
def by_document(db: Database) -> dict[str, list[str]]:
    """The tags that each document has now: its own less the rejected, the accepted, and the machine's; as renamed."""
    spelt, applied, verdicts = spellings(db), unconfirmed(db), _values_by_document(db, KEYWORD)
    present = {
        summary.id: _present(summary.keywords, verdicts.get(summary.id, ()), applied.get(summary.id, ()), spelt)
        for summary in documents.summaries(db)
    }
    return {id_: its for id_, its in present.items() if its}


@memo(KEYWORD, MACHINE_TAG, TAG_LIST, TAG_RENAME)
def unconfirmed(db: Database) -> dict[str, list[str]]:
    """The machine's tags on which no person has decided. They stay so when they come back with an updated text."""
    if not (applied := _values_by_document(db, MACHINE_TAG)):
        return {}
    spelt, verdicts = spellings(db), _values_by_document(db, KEYWORD)
    found = {id_: _undecided(its, verdicts.get(id_, ()), spelt) for id_, its in applied.items()}
    return {id_: its for id_, its in found.items() if its}


def of_document(db: Database, document_id: str) -> tuple[list[str], list[str]]:
    """What `by_document` and `unconfirmed` have for one document, without reading the others' decisions."""
    spelt, verdicts = spellings(db), [held.value for held in standing(db, KEYWORD, document_id)]
    applied = _undecided([held.value for held in standing(db, MACHINE_TAG, document_id)], verdicts, spelt)
    own = next((summary.keywords for summary in documents.summaries(db) if summary.id == document_id), ())
    return _present(own, verdicts, applied, spelt), applied


def _values_by_document(db: Database, kind: DecisionKind[V]) -> dict[str, list[V]]:
    values = defaultdict(list)
    for held in standing(db, kind):
        values[held.subject].append(held.value)
    return values


def _present(
    own: Sequence[str], verdicts: Sequence[KeywordVerdict], applied: Sequence[str], spelt: Spellings
) -> list[str]:
    rejected = {spelt.of(held.keyword).casefold() for held in verdicts if held.verdict == Verdict.REJECTED}
    accepted = [held.keyword for held in verdicts if held.verdict == Verdict.ACCEPTED]
    return spelt.of_all([*(tag for tag in own if spelt.of(tag).casefold() not in rejected), *accepted, *applied])


def _undecided(applied: Sequence[str], verdicts: Sequence[KeywordVerdict], spelt: Spellings) -> list[str]:
    decided = {spelt.of(held.keyword).casefold() for held in verdicts}
    return spelt.of_all(tag for tag in applied if spelt.of(tag).casefold() not in decided)


def entries(db: Database) -> list[Entry]:
    return [entry for held in standing(db, TAG_LIST) for entry in held.value.tags]


def renames(db: Database) -> list[Rename]:
    """Each renamed tag with the name that it has in the end. They are the same in whatever order they were decided."""
    by_tag = {held.subject: held.value for held in standing(db, TAG_RENAME)}
    groups = defaultdict(list)
    for key in sorted(by_tag):
        groups[_last_name(key, by_tag)].append(by_tag[key].tag)
    return [Rename([tag for tag in groups[name] if tag != name], name) for name in sorted(groups)]


def blocked(db: Database) -> list[str]:
    return [held.value for held in standing(db, TAG_BLOCK)]


def is_restricted(db: Database) -> bool:
    return bool(value_of(db, TAG_RESTRICTION))


def _last_name(key: str, by_tag: Mapping[str, TagRename]) -> str:
    """Renames lead in a circle where a tag was only respelt, or two people each merged one tag into the other."""
    path = [key]
    while (following := by_tag[path[-1]].to.casefold()) in by_tag and following not in path:
        path.append(following)
    if following in path:
        return min(by_tag[key].to for key in path[path.index(following) :])
    return by_tag[path[-1]].to
