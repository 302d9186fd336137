"""The project's tagset, and changing it. Every change is one decision, and so can be undone."""

import uuid
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

from engines.errors import LecternError
from engines.keywords.tagsets.duplicates import likely_duplicates
from engines.keywords.tagsets.files import read_tags
from engines.keywords.tagsets.tagset import Duplicate, Entry, Tag, Tagset, build_tagset
from engines.text.document import Summary, one_line
from engines.text.languages import FALLBACK
from workbench.operations.keywords.verdicts import Decided, all_decided, checked_keyword
from workbench.operations.library.corpus import list_documents
from workbench.operations.work import Work
from workbench.project import decisions, tags
from workbench.project.file import Project

ARCHIVE_LIST = "From the archive"
COLUMNS = ("tag", "documents", "alternatives", "in_tagset", "blocked")


def load_tagset(
    project: Project, summaries: Sequence[Summary] | None = None, decided: Mapping[str, Decided] | None = None
) -> Tagset:
    """Pass the documents and the decisions if they are at hand. Only those documents are then counted."""
    summaries = list_documents(project) if summaries is None else summaries
    decided = all_decided(project) if decided is None else decided
    keywords = {s.id: decided[s.id].applied_to(s.keywords) if s.id in decided else s.keywords for s in summaries}
    with project.reading() as db:
        return build_tagset(keywords, tags.entries(db), tags.renames(db), tags.blocked(db), tags.is_restricted(db))


def as_row(tag: Tag) -> dict[str, object]:
    return dict(zip(COLUMNS, (tag.name, tag.uses, list(tag.alternatives), tag.is_member, tag.is_blocked), strict=True))


def main_language(summaries: Sequence[Summary]) -> str:
    return next((code for code, _ in Counter(s.language for s in summaries).most_common(1)), FALLBACK)


def duplicates(project: Project, work: Work) -> list[Duplicate]:
    """A tag of a list is kept rather than one outside it, and otherwise the more used one."""
    summaries = list_documents(project)
    ranked = sorted(load_tagset(project, summaries).tags.values(), key=lambda tag: not tag.is_member)
    return work.run(likely_duplicates, [tag.name for tag in ranked if not tag.is_blocked], main_language(summaries))


def read_list(project: Project, path: Path, language: str | None, work: Work) -> list[Entry]:
    """In the language of most documents, unless one is named."""
    return work.run(read_tags, path, language or main_language(list_documents(project)), long=True)


def store_list(project: Project, name: str, entries: Sequence[Entry]) -> int:
    """In place of an earlier list of that name. Returns the number of its tags."""
    with project.writing() as db:
        decisions.record_change(db, tags.LIST, name.casefold(), "", {"name": name, "tags": entries})
    return len(entries)


def build_from_archive(project: Project, least_uses: int) -> int:
    """Make a list of the tags that at least so many documents have."""
    used = [tag for tag in load_tagset(project).tags.values() if tag.uses >= least_uses and not tag.is_blocked]
    if not used:
        raise LecternError(
            f"No keyword is on {least_uses} or more documents. Ask for fewer, or import articles that have keywords."
        )
    return store_list(project, ARCHIVE_LIST, [Entry(tag.name) for tag in used])


def list_sizes(project: Project) -> dict[str, int]:
    with project.reading() as db:
        return {held.value["name"]: len(held.value["tags"]) for held in decisions.standing(db, tags.LIST)}


def remove_list(project: Project, name: str) -> None:
    with project.writing() as db:
        if not decisions.standing(db, tags.LIST, name.casefold()):
            raise LecternError(f"The tagset has no list “{name}”. A list is named after its file.")
        decisions.record(db, tags.LIST, name.casefold(), "", None)


def rename(project: Project, names: Sequence[str], to: str) -> None:
    """Give these tags one name, on every document. If a tag has that name already, they merge with it."""
    tagset, to = load_tagset(project), checked_keyword(to)
    found = [_required(tagset, name) for name in names]
    if barred := next((tag for tag in found if tag.is_blocked), None):
        raise LecternError(f"“{barred.name}” is blocked. Unblock it before you rename or merge it.")
    if (owner := tagset.find(to)) and owner not in found and owner.name.casefold() != to.casefold():
        raise LecternError(f"“{to}” already stands for “{owner.name}”. Merge with that tag, or choose another name.")
    if any(tag.name != to for tag in found):
        with project.writing() as db:
            # Renames apply one after another, so each is a question of its own, however often it is repeated.
            value = {"tags": [tag.name for tag in found if tag.name != to], "to": to}
            decisions.record(db, tags.RENAME, to.casefold(), uuid.uuid4().hex, value)


def block(project: Project, name: str, is_blocked: bool = True) -> None:
    """A blocked tag is never suggested or learned from. A phrase can be blocked before it is a tag."""
    tagset, name = load_tagset(project), checked_keyword(name)
    name = name if name.casefold() in tagset.blocked else tagset.spelling(name)
    with project.writing() as db:
        decisions.record_change(db, tags.BLOCK, name.casefold(), "", name if is_blocked else None)


def restrict(project: Project, is_restricted: bool) -> None:
    if is_restricted and not load_tagset(project).tags:
        raise LecternError("The tagset is empty, so nothing could be suggested. Import a tagset first.")
    with project.writing() as db:
        decisions.record_change(db, tags.RESTRICTION, "", "", is_restricted or None)


def _required(tagset: Tagset, name: str) -> Tag:
    if (tag := tagset.find(one_line(name))) is None:
        raise LecternError(f"There is no tag “{name}”. “lectern tagset list” shows them.")
    return tag
