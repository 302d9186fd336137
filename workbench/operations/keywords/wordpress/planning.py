"""What a send would change on the site. Nothing here writes."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from engines.errors import LecternError
from engines.keywords.wordpress.changes import Difference, SiteTags
from engines.keywords.wordpress.markup import WOULD_TIDY, risk_of_saving
from engines.keywords.wordpress.records import Post, Term
from engines.keywords.wordpress.site import Site
from engines.readers.hypertext import without_tags
from engines.text.document import one_line
from workbench.operations.keywords.wordpress.connecting import Login
from workbench.operations.keywords.wordpress.unsent import LinkedArticle, linked_articles
from workbench.operations.work import Work
from workbench.project import documents, tags
from workbench.project.file import Project
from workbench.project.site import tag_names

COLUMNS = ("id", "added", "removed")
NOT_THERE = "It is no longer on the site, or this account may not edit it."
NEEDS_AN_EDITOR = "This account lacks the right to rename or merge tags. Send that as an Editor."
STILL_IN_USE = "It stays on the site for now, as posts that can't be changed from here still have it."


class PostChange(NamedTuple):
    id: str  # the document's or, for a post that was never pulled, its link
    title: str
    post: int
    seen: Difference  # as a reader of the post will see it, renames included
    wish: Difference = Difference()  # what changed in the project

    def as_row(self) -> dict[str, Any]:
        return {"id": self.id, "added": list(self.seen.added), "removed": list(self.seen.removed)}


class TagChange(NamedTuple):
    term: Term
    to: str


class HeldBack(NamedTuple):
    what: str  # a post's title, or a tag
    reason: str

    def __str__(self) -> str:
        return f"“{self.what}” was held back. {self.reason}"


@dataclass
class Outline:
    """What will happen on the site, or what has."""

    posts: list[PostChange] = field(default_factory=list)
    new_tags: list[str] = field(default_factory=list)
    renames: list[TagChange] = field(default_factory=list)
    merges: list[TagChange] = field(default_factory=list)
    held_back: list[HeldBack] = field(default_factory=list)

    @property
    def is_empty(self) -> bool:
        return not (self.posts or self.renames or self.merges)

    @property
    def awaits_leave_to_tidy(self) -> bool:
        return any(held.reason == WOULD_TIDY for held in self.held_back)

    @property
    def in_brief(self) -> "Outline":
        """Without the posts that only follow its renames and merges."""
        former = {term.label for term, _ in (*self.renames, *self.merges)}
        own = [post for post in self.posts if not (post.wish.is_empty and former.issuperset(post.seen.removed))]
        return replace(self, posts=own)

    @property
    def counts(self) -> str:
        parts = (
            (self.posts, "the tags of {} post{}"),
            (self.new_tags, "{} new tag{}"),
            (self.renames, "{} rename{}"),
            (self.merges, "{} merge{}"),
        )
        return ", ".join(form.format(f"{len(its):,}", "" if len(its) == 1 else "s") for its, form in parts if its)


@dataclass
class Plan:
    outline: Outline
    site_tags: SiteTags
    allows_tidying: bool
    unconfirmed: int  # how many of Lectern's own tags the site lacks, whether or not this sends them
    # For each document that is not held back, what its link's `sent` becomes once the site has its tags.
    sent: dict[str, Difference] = field(default_factory=dict)


def plan(
    project: Project,
    login: Login,
    work: Work,
    ids: Collection[str] | None = None,
    allows_tidying: bool = False,
    with_unconfirmed: bool = True,
) -> Plan:
    """For all changes, or for those of some documents, with the renames of their tags."""
    with project.reading() as db:
        articles, spellings = linked_articles(db, ids, with_unconfirmed), tags.spellings(db)
        summaries, former_names = documents.summaries(db), tag_names(db)
    if ids is not None and (strangers := set(ids) - {article.id for article in articles}):
        name = next((summary.title for summary in summaries if summary.id in strangers), min(strangers))
        raise LecternError(f"“{name}” did not come from {login.connection.name}. If it is there, fetch it.")
    unconfirmed = sum(article.unconfirmed for article in articles)
    with login.open(work) as site:
        made = Plan(Outline(), SiteTags(site.tags(), spellings, former_names), allows_tidying, unconfirmed)
        _Planner(site, made, {article.link.post: article for article in articles}, is_everything=ids is None).fill()
    return made


class _Planner:
    def __init__(self, site: Site, made: Plan, articles: Mapping[int, LinkedArticle], is_everything: bool) -> None:
        self._site, self._plan, self._articles, self._is_everything = site, made, articles, is_everything
        self._tags, self._outline = made.site_tags, made.outline
        self._may_manage_tags = site.account.can("manage_categories")
        self._renames = self._tags.renames if self._may_manage_tags else {}
        self._held: list[Post] = []

    def fill(self) -> None:
        changed = {
            id_ for id_, article in self._articles.items() if not (self._is_everything and article.wish.is_empty)
        }
        posts = {post.id: post for post in self._site.posts(changed)}
        self._outline.held_back += [HeldBack(self._articles[id_].title, NOT_THERE) for id_ in changed - posts.keys()]
        if self._is_everything:
            posts |= {post.id: post for post in self._site.posts_with([*self._renames, *self._tags.merges])}
        touched = {tag for id_ in sorted(posts) for tag in self._add_post(posts[id_])}
        for id_, name in self._tags.renames.items():
            if self._is_everything or id_ in touched:
                self._add_tag_change(self._outline.renames, TagChange(self._tags.terms[id_], name))
        if self._is_everything:
            self._add_merges(list(posts.values()))
        self._outline.new_tags = list({name.casefold(): name for name in self._outline.new_tags}.values())

    def _add_post(self, post: Post) -> Sequence[int]:
        """Returns the tags that it will have."""
        title = one_line(without_tags(post.title.raw))
        article = self._articles.get(post.id)
        if article and article.link.guid != post.guid.raw:  # the site was set up anew, and the number is another post's
            self._outline.held_back.append(HeldBack(article.title, NOT_THERE))
            article = None
        wish = article.wish if article else Difference()
        kept, new = self._tags.retagging(post.tags, wish)
        if (new or set(kept) != set(post.tags)) and (
            risk := risk_of_saving(post, self._site.account, self._plan.allows_tidying)
        ):
            self._outline.held_back.append(HeldBack(title, risk))
            self._held.append(post)
            return ()
        before = self._tags.labels(post.tags)
        after = [*(self._renames.get(tag) or label for tag in kept for label in self._tags.labels([tag])), *new]
        seen = Difference(tuple(t for t in after if t not in before), tuple(t for t in before if t not in after))
        if new or set(kept) != set(post.tags) or not seen.is_empty:
            self._outline.posts.append(PostChange(article.id if article else post.link, title, post.id, seen, wish))
        self._outline.new_tags += new
        if article:
            self._plan.sent[article.id] = article.sent
        return kept

    def _add_merges(self, posts: Sequence[Post]) -> None:
        for goes, stays in self._tags.merges.items():
            term = self._tags.terms[goes]
            published = sum(goes in post.tags and post.status == "publish" for post in posts)
            is_needed = term.count > published or any(goes in post.tags for post in self._held)
            if self._may_manage_tags and (is_needed or self._site.is_in_bin(goes)):
                self._outline.held_back.append(HeldBack(term.label, STILL_IN_USE))
            else:
                name = self._tags.renames.get(stays) or self._tags.terms[stays].label
                self._add_tag_change(self._outline.merges, TagChange(term, name))

    def _add_tag_change(self, changes: list[TagChange], change: TagChange) -> None:
        if self._may_manage_tags:
            changes.append(change)
        else:
            self._outline.held_back.append(HeldBack(change.term.label, NEEDS_AN_EDITOR))
