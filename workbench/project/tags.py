"""What people decided about the tagset, in the form that the engines take."""

from collections import defaultdict
from collections.abc import Mapping

from sqlite_utils import Database

from engines.keywords.tagsets.tagset import Entry, Rename, Spellings, spellings_of
from engines.keywords.verdicts import Verdict
from workbench.project import documents
from workbench.project.decisions import standing, value_of
from workbench.project.kinds import KEYWORD, MACHINE_TAG, TAG_BLOCK, TAG_LIST, TAG_RENAME, TAG_RESTRICTION, TagRename
from workbench.project.memo import memo

KINDS = (TAG_LIST, TAG_RENAME, TAG_BLOCK, TAG_RESTRICTION)
# The decisions that change which tags a document has.
PRESENT = (KEYWORD, MACHINE_TAG, *KINDS)


@memo(TAG_LIST, TAG_RENAME)
def spellings(db: Database) -> Spellings:
    return spellings_of(entries(db), renames(db))


@memo(*PRESENT, *documents.LISTING)
def by_document(db: Database) -> dict[str, list[str]]:
    """The tags that each document has now: its own less the rejected, the accepted, and the machine's; as renamed."""
    spelt, applied = spellings(db), unconfirmed(db)
    verdicts = defaultdict(list)
    for held in standing(db, KEYWORD):
        verdicts[held.subject, held.value.verdict].append(held.value.keyword)
    present = {}
    for summary in documents.summaries(db):
        rejected = {spelt.of(tag).casefold() for tag in verdicts.get((summary.id, Verdict.REJECTED), ())}
        kept = [tag for tag in summary.keywords if spelt.of(tag).casefold() not in rejected]
        if its := spelt.of_all(
            [*kept, *verdicts.get((summary.id, Verdict.ACCEPTED), ()), *applied.get(summary.id, ())]
        ):
            present[summary.id] = its
    return present


@memo(KEYWORD, MACHINE_TAG, TAG_LIST, TAG_RENAME)
def unconfirmed(db: Database) -> dict[str, list[str]]:
    """The machine's tags on which no person has decided. They stay so when they come back with an updated text."""
    spelt = spellings(db)
    if not (applied := standing(db, MACHINE_TAG)):
        return {}
    decided = {(held.subject, spelt.of(held.value.keyword).casefold()) for held in standing(db, KEYWORD)}
    found = defaultdict(list)
    for held in applied:
        if (held.subject, spelt.of(held.value).casefold()) not in decided:
            found[held.subject].append(held.value)
    return {id_: spelt.of_all(its) for id_, its in found.items()}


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
