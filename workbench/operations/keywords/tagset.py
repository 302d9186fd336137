"""The project's tagset, and changing it. Every change is one decision, and so can be undone."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from sqlite_utils import Database

from engines.errors import LecternError
from engines.keywords.tagsets.acronyms import ambiguous, spelled_out
from engines.keywords.tagsets.duplicates import likely_duplicates, nearly, pair_key
from engines.keywords.tagsets.tagset import Duplicate, Entry, Rename, Tag, Tagset, build_tagset
from engines.keywords.verdicts import Verdict
from engines.text.document import Summary, batches, one_line
from engines.text.languages import FALLBACK
from workbench.operations.keywords.article_tags import article_tags, unconfirmed_tags
from workbench.operations.keywords.verdicts import checked_keyword, decide_all, decided_by_document
from workbench.operations.library.corpus import list_documents, load_documents
from workbench.operations.work import Work
from workbench.project import decisions, documents, tags
from workbench.project.file import Project
from workbench.project.kinds import (
    DISTINCT_TAGS,
    KEYWORD,
    MACHINE_TAG,
    TAG_BLOCK,
    TAG_LIST,
    TAG_RENAME,
    TAG_RESTRICTION,
    TagList,
    TagRename,
)
from workbench.project.memo import memo

CHARACTERS_AT_ONCE = 5_000_000
ARCHIVE_LIST = "From the archive"
COLUMNS = ("tag", "documents", "alternatives", "in_tagset", "blocked")


def load_tagset(project: Project, summaries: Sequence[Summary] | None = None) -> Tagset:
    """With `summaries`, only those documents are counted."""
    with project.reading() as db:
        if summaries is None or len(summaries) == len(documents.summaries(db)):
            return _whole_tagset(db)
        return _tagset(db, summaries)


@memo(KEYWORD, MACHINE_TAG, *tags.KINDS, *documents.LISTING)
def _whole_tagset(db: Database) -> Tagset:
    return _tagset(db, documents.summaries(db))


def _tagset(db: Database, summaries: Sequence[Summary]) -> Tagset:
    decided = decided_by_document(db)
    keywords = {s.id: decided[s.id].applied_to(s.keywords) if s.id in decided else s.keywords for s in summaries}
    # The machine's tags teach nothing, even once they have come back from a site as the article's own.
    spelt = tags.spellings(db)
    for id_, applied in tags.unconfirmed(db).items():
        if id_ in keywords:
            keys = {tag.casefold() for tag in applied}
            keywords[id_] = [tag for tag in keywords[id_] if spelt.of(tag).casefold() not in keys]
    return build_tagset(keywords, tags.entries(db), tags.renames(db), tags.blocked(db), tags.is_restricted(db))


def as_row(tag: Tag) -> dict[str, object]:
    return dict(zip(COLUMNS, (tag.name, tag.uses, list(tag.alternatives), tag.is_member, tag.is_blocked), strict=True))


def main_language(summaries: Sequence[Summary]) -> str:
    return next((code for code, _ in Counter(s.language for s in summaries).most_common(1)), FALLBACK)


def duplicates(project: Project, work: Work) -> list[Duplicate]:
    """A tag of a list is kept rather than one outside it, and otherwise the more used one."""
    summaries = list_documents(project)
    ranked = sorted(load_tagset(project, summaries).tags.values(), key=lambda tag: not tag.is_member)
    names, language = [tag.name for tag in ranked if not tag.is_blocked], main_language(summaries)
    acronyms: Counter[tuple[str, str]] = Counter()
    for run in batches([summary.characters for summary in summaries], CHARACTERS_AT_ONCE):
        texts = [document.text for document in load_documents(project, [summary.id for summary in summaries[run]])]
        acronyms += work.run(spelled_out, names, texts, language)
    distinct = kept_apart(project) | {pair_key(*pair) for pair in work.run(ambiguous, acronyms, language)}
    return work.run(likely_duplicates, names, language, distinct, [pair for pair, _ in acronyms.most_common()])


def kept_apart(project: Project) -> set[tuple[str, str]]:
    """The `pair_key`s of the tags that are not duplicates, as they are named now."""
    with project.reading() as db:
        spelt = tags.spellings(db)
        return {pair_key(spelt.of(held.subject), spelt.of(held.item)) for held in decisions.standing(db, DISTINCT_TAGS)}


def keep_apart(project: Project, pairs: Sequence[tuple[str, str]]) -> None:
    """These pairs of tags are never offered as duplicates again."""
    tagset = load_tagset(project)
    keys = [pair_key(_required(tagset, one).name, _required(tagset, other).name) for one, other in pairs]
    with project.writing() as db:
        for one, other in keys:
            decisions.record(db, DISTINCT_TAGS, one, other, True)


def near_tags(project: Project, new: Sequence[str], work: Work) -> dict[str, str]:
    """For each of these that is nearly a tag of the house, that tag."""
    names = [tag.name for tag in load_tagset(project).tags.values() if not tag.is_blocked]
    return work.run(nearly, new, names, main_language(list_documents(project)))


def read_list(project: Project, path: Path, language: str | None, work: Work) -> list[Entry]:
    """In the language of most documents, unless one is named."""
    from engines.keywords.tagsets.files import read_tags  # it loads the readers, which other commands don't need

    return work.run(read_tags, path, language or main_language(list_documents(project)), long=True)


def store_list(project: Project, name: str, entries: Sequence[Entry]) -> int:
    """In place of an earlier list of that name. Returns the number of its tags."""
    with project.writing() as db:
        decisions.record(db, TAG_LIST, name.casefold(), "", TagList(name, entries))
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
        return {held.value.name: len(held.value.tags) for held in decisions.standing(db, TAG_LIST)}


def remove_list(project: Project, name: str) -> None:
    with project.writing() as db:
        if not decisions.standing(db, TAG_LIST, name.casefold()):
            raise LecternError(f"The tagset has no list “{name}”. A list is named after its file.")
        decisions.record(db, TAG_LIST, name.casefold(), "", None)


def rename(project: Project, names: Sequence[str], to: str) -> None:
    """Give these tags one name, on every document. If a tag has that name already, they merge with it."""
    rename_groups(project, [Rename(names, to)])


def rename_groups(project: Project, groups: Sequence[Rename]) -> None:
    """Several renames or merges, as one action."""
    tagset = load_tagset(project)
    # A tag that only the machine has applied can be renamed too.
    applied = {name.casefold(): name for its in unconfirmed_tags(project).values() for name in its}
    unlearned = {key: Tag(name, 0, (), False, False) for key, name in applied.items()}
    tagset = replace(tagset, tags={**unlearned, **tagset.tags})
    renames = [rename for names, to in groups for rename in _renames(tagset, names, checked_keyword(to))]
    if renames:
        with project.writing() as db:
            for rename in renames:
                decisions.record(db, TAG_RENAME, rename.tag.casefold(), "", rename)


def _renames(tagset: Tagset, names: Sequence[str], to: str) -> list[TagRename]:
    found = [_required(tagset, name) for name in names]
    if barred := next((tag for tag in found if tag.is_blocked), None):
        raise LecternError(f"“{barred.name}” is blocked. Unblock it before you rename or merge it.")
    if (owner := tagset.find(to)) and owner not in found and owner.name.casefold() != to.casefold():
        raise LecternError(f"“{to}” already stands for “{owner.name}”. Merge with that tag, or choose another name.")
    if all(tag.name == to for tag in found):
        return []
    # The new name may be a former one, or another tag's in other capitals.
    is_taken_over = owner and owner.name != to and all(tag.name.casefold() != to.casefold() for tag in found)
    return [*(TagRename(tag.name, to) for tag in found), *([TagRename(to, to)] if is_taken_over else [])]


def block(project: Project, name: str, is_blocked: bool = True) -> None:
    """A blocked tag is never suggested or learned from. A phrase can be blocked before it is a tag."""
    block_all(project, [name], is_blocked)


def block_all(project: Project, names: Sequence[str], is_blocked: bool) -> None:
    tagset, names = load_tagset(project), [checked_keyword(name) for name in names]
    with project.writing() as db:
        for name in names:
            spelt = name if name.casefold() in tagset.blocked else tagset.spelling(name)
            decisions.record(db, TAG_BLOCK, spelt.casefold(), "", spelt if is_blocked else None)


def remove_everywhere(project: Project, names: Sequence[str]) -> int:
    """Takes these tags off every article, as one action. Returns the number of articles."""
    tagset = load_tagset(project)
    keys = {tagset.spelling(one_line(name)).casefold() for name in names}
    its = [(id_, tag) for id_, tags_ in article_tags(project).items() for tag in tags_ if tag.casefold() in keys]
    decide_all(project, its, Verdict.REJECTED)
    return len(dict(its))


def restrict(project: Project, is_restricted: bool) -> None:
    if is_restricted and not load_tagset(project).tags:
        raise LecternError("There are no tags yet, so nothing could be suggested. Import a list of tags first.")
    with project.writing() as db:
        decisions.record(db, TAG_RESTRICTION, "", "", is_restricted or None)


def _required(tagset: Tagset, name: str) -> Tag:
    if (tag := tagset.find(one_line(name))) is None:
        raise LecternError(f"There is no tag “{name}”. “lectern tagset list” shows them.")
    return tag
