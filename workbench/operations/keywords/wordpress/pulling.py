"""Bringing a site's posts and tags into the project."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from sqlite_utils import Database

from engines.keywords.tagsets.tagset import Spellings
from engines.keywords.verdicts import Verdict
from engines.keywords.wordpress.changes import Difference, difference
from engines.keywords.wordpress.documents import document_id, post_documents
from engines.keywords.wordpress.records import Listed
from engines.keywords.wordpress.site import Site
from engines.progress import tracked
from engines.text.document import Document, Summary
from workbench.operations.keywords.wordpress.connecting import Login
from workbench.operations.work import Work
from workbench.project import actions, decisions, documents, tags, texts
from workbench.project.file import Project
from workbench.project.kinds import KEYWORD, MACHINE_TAG
from workbench.project.site import LINKS, TAG_NAMES, Link, tag_names

POSTS_AT_ONCE = 100


@dataclass
class Pulled:
    added: int = 0
    updated: int = 0
    unchanged: int = 0
    gone: int = 0
    left_out: list[str] = field(default_factory=list)  # each post, and why
    is_own_only: bool = False

    @property
    def summary(self) -> str:
        summary = f"Fetched the posts: {self.added:,} new, {self.updated:,} changed, {self.unchanged:,} as before."
        if self.left_out:
            summary += f" Left out: {len(self.left_out):,}."
        if self.gone:
            summary += f" No longer on the site, but kept here: {self.gone:,}."
        return summary + " This account sees only its own posts." if self.is_own_only else summary


def pull(project: Project, login: Login, work: Work) -> Pulled:
    """Fetches only the texts that changed. If it is cut short, whole posts remain, and the next adds the rest."""
    with login.open(work) as site:
        return _Pull(project, site, login.connection.name, work).run()


class _Pull:
    def __init__(self, project: Project, site: Site, who: str, work: Work) -> None:
        self._project, self._site, self._who, self._work = project, site, who, work
        self._report = Pulled(is_own_only=not site.account.sees_all_posts)
        self._action: int | None = None
        with project.reading() as db:
            self._links, former_names = LINKS.load(db), tag_names(db)
            self._stored = {s.id: s for removed in (False, True) for s in documents.summaries(db, removed)}
        # The list of all posts shows what their dates of change do not: deleted posts, and renamed or deleted tags.
        self._posts = _by_document(site.listing(), self._links, self._stored)
        self._names = {term.id: term.label for term in site.tags()}
        self._renamed = {old: new for id_, old in former_names.items() if (new := self._names.get(id_, old)) != old}
        self._latest = max((post.modified_gmt or "" for post in self._posts.values()), default="")

    def run(self) -> Pulled:
        due = [id_ for id_ in self._posts if self._has_new_text(id_) or self._has_new_tags(id_)]
        self._report.unchanged = len(self._posts) - len(due)
        authors, categories = (self._site.names(what) if due else {} for what in ("users", "categories"))
        for start in tracked(range(0, len(due), POSTS_AT_ONCE), "Fetching the posts", self._work.progress):
            ids = due[start : start + POSTS_AT_ONCE]
            self._store(ids, self._fetch(list(filter(self._has_new_text, ids)), authors, categories))
        with self._project.writing_settings() as db:
            if self._site.account.sees_all_posts:
                for id_ in self._links.keys() - self._posts.keys():
                    LINKS.drop(db, id_)
                    self._report.gone += 1
            TAG_NAMES.drop(db)
            TAG_NAMES.store(db, {str(id_): name for id_, name in self._names.items()})
        return self._report

    def _has_new_text(self, id_: str) -> bool:
        link, post, stored = self._links.get(id_), self._posts[id_], self._stored.get(id_)
        return not (link and stored and link.post == post.id and link.version == _version(post, stored.fingerprint))

    def _has_new_tags(self, id_: str) -> bool:
        return set(self._links[id_].sent.applied_to(self._stored[id_].keywords)) != set(self._tags_of(id_))

    def _tags_of(self, id_: str) -> list[str]:
        return [self._names[tag] for tag in self._posts[id_].tags if tag in self._names]

    def _fetch(
        self, ids: Sequence[str], authors: Mapping[int, str], categories: Mapping[int, str]
    ) -> dict[str, Document]:
        wanted = {self._posts[id_].id: id_ for id_ in ids}
        posts = {wanted[post.id]: post for post in self._site.posts(wanted) if any(map(str.strip, post.texts))}
        if not posts:
            return {}
        made, faults = self._work.run(post_documents, posts, authors, categories, long=True)
        self._report.left_out += [f"{posts[id_].link}: {reason}" for id_, reason in faults.items()]
        return {document.id: document for document in made}

    def _store(self, ids: Sequence[str], fetched: Mapping[str, Document]) -> None:
        with self._project.writing() as db:
            self._action = actions.resume(db, self._action)  # all updates of one pull are undone together
            known = {document.id: document for document in documents.load(db, ids, edited=False)}
            spellings = tags.spellings(db)
            for id_ in ids:
                if id_ in known or id_ in fetched:
                    self._store_one(db, known.get(id_), fetched.get(id_) or known[id_], spellings)

    def _store_one(self, db: Database, stored: Document | None, new: Document, spellings: Spellings) -> None:
        post, on_site, link = self._posts[new.id], self._tags_of(new.id), LINKS.get(db, new.id)
        came_with = stored.keywords if stored else ()
        agreed = link.sent.applied_to(came_with) if link else came_with
        change = difference(agreed, on_site, spellings)
        has_overruled = stored is not None and self._overrule(db, new.id, change, spellings)
        new = replace(new, keywords=_own_tags(db, new.id, came_with, change, on_site, spellings))
        if stored:
            new = replace(new, language=stored.language, metadata={**stored.metadata, **new.metadata})
        documents.store(db, new)
        if stored is None:
            self._report.added += 1
        elif has_overruled or not texts.are_same(stored, replace(new, carried_ids=stored.carried_ids)):
            self._report.updated += 1
        else:
            self._report.unchanged += 1
        # Times are in whole seconds, so the newest post may change again without showing it. It is read once more.
        version = "" if post.modified_gmt == self._latest else _version(post, new.fingerprint())
        LINKS.store(db, {new.id: Link(post.id, post.guid.raw, version, difference(new.keywords, on_site))})

    def _overrule(self, db: Database, id_: str, change: Difference, spellings: Spellings) -> bool:
        """What someone did on the site holds over an earlier decision here. A renamed tag takes its decision along."""
        added, removed = ({spellings.of(tag).casefold(): tag for tag in side} for side in change)
        has_changed = False
        for applied in decisions.standing(db, MACHINE_TAG, id_):
            if old := removed.get(spellings.of(applied.value).casefold()):
                has_changed |= decisions.record(db, MACHINE_TAG, id_, applied.item, None, self._who)
                if (name := self._renamed.get(old)) in change.added:
                    decisions.record(db, MACHINE_TAG, id_, str(name).casefold(), name, self._who)
        for held in decisions.standing(db, KEYWORD, id_):
            key, is_accepted = spellings.of(held.value.keyword).casefold(), held.value.verdict == Verdict.ACCEPTED
            name = self._renamed.get(removed.get(key, ""))
            if name and name in change.added:
                decisions.record(db, KEYWORD, id_, name.casefold(), replace(held.value, keyword=name), held.who)
            if key in (removed if is_accepted else added):
                has_changed |= decisions.record(db, KEYWORD, id_, held.item, None, self._who)
        return has_changed


def _own_tags(
    db: Database, id_: str, came_with: Sequence[str], change: Difference, on_site: Sequence[str], spellings: Spellings
) -> tuple[str, ...]:
    """The tags that come with the article now. One that was accepted or applied here never becomes one of them."""
    given_here = [held.value for held in decisions.standing(db, MACHINE_TAG, id_)]
    given_here += [h.value.keyword for h in decisions.standing(db, KEYWORD, id_) if h.value.verdict == Verdict.ACCEPTED]
    kept = difference(change.removed, came_with, spellings).added
    new = difference([*kept, *given_here], change.added, spellings).added
    as_on_site = {tag.casefold(): tag for tag in on_site}
    return tuple(dict.fromkeys(tag if tag in on_site else as_on_site.get(tag.casefold(), tag) for tag in (*kept, *new)))


def _by_document(
    posts: Sequence[Listed], links: Mapping[str, Link], stored: Mapping[str, Summary]
) -> dict[str, Listed]:
    """A post keeps its document. A copy of a post may have the same guid, and then gets an id of its own."""
    linked = {(link.post, link.guid): id_ for id_, link in links.items()}
    found = {linked[post.id, post.guid.raw]: post for post in posts if (post.id, post.guid.raw) in linked}
    for post in posts:
        if (post.id, post.guid.raw) not in linked:
            id_ = document_id(post, stored)
            found[f"{id_}#{post.id}" if id_ in found or not id_ else id_] = post
    return found


def _version(post: Listed, fingerprint: str) -> str:
    """With the document's fingerprint, so that a post is fetched again after its update was undone."""
    return f"{post.modified_gmt} {post.status} {fingerprint}"
