"""A site as one account sees it. The only things that it ever writes are tags."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

from engines.errors import LecternError
from engines.keywords.wordpress.api import PAGE, Api, Refused, connected
from engines.keywords.wordpress.records import Account, Listed, Post, Term, fields_of
from engines.progress import Progress, silent, tracked

T = TypeVar("T", bound=Listed)

POSTS, TAGS = "/wp/v2/posts", "/wp/v2/tags"
READING = "Reading the site"


@contextmanager
def signed_in(address: str, user: str, password: str, progress: Progress = silent) -> Iterator["Site"]:
    """Asks who the user is first, since with a wrong password a site still lists its public posts."""
    with connected(address, (user, password), progress) as api:
        account = api.get("/wp/v2/users/me", Account, context="edit", _fields=fields_of(Account))
        if not account.can("edit_posts"):
            raise LecternError(f"The account “{user}” lacks the right to edit posts. Connect as an Editor.")
        yield Site(api, account, progress)


class Site:
    def __init__(self, api: Api, account: Account, progress: Progress) -> None:
        self._api, self.account, self._progress = api, account, progress

    def listing(self) -> list[Listed]:
        """Every post that the account may edit, drafts included, and not those in the bin."""
        return self._posts(Listed, READING)

    def posts(self, ids: Collection[int]) -> list[Post]:
        """Those that are in the listing."""
        return [post for part in self._parts(ids) for post in self._posts(Post, include=part)]

    def post(self, id_: int) -> Post | None:
        return next(iter(self._posts(Post, include=id_)), None)

    def posts_with(self, tags: Collection[int]) -> list[Post]:
        found = {post.id: post for part in self._parts(tags) for post in self._posts(Post, tags=part)}
        return list(found.values())

    def is_in_bin(self, tag: int) -> bool:
        return bool(self._posts(Listed, tags=tag, status="trash"))

    def is_unused(self, tag: int) -> bool:
        """A tag's count leaves out drafts, but includes the site's own types of post."""
        terms = self._api.get(TAGS, list[Term], include=tag, _fields=fields_of(Term))
        return not any(term.count for term in terms) and not self._posts(Listed, tags=tag, status="any,trash")

    def tags(self) -> list[Term]:
        return self._api.every(TAGS, Term, READING, _fields=fields_of(Term))

    def names(self, collection: str) -> dict[int, str]:
        """Of the "categories" or the "users". Many sites hide their users, and the posts are worth having without."""
        try:
            return {term.id: term.label for term in self._api.every(f"/wp/v2/{collection}", Term, _fields="id,name")}
        except Refused:
            return {}

    def set_tags(self, post: Post, tags: Sequence[int]) -> Post:
        """In place of all that it had. Returns the post as it is now."""
        # A post without a category would otherwise be given the default one.
        body = {"tags": tags} if post.categories else {"tags": tags, "categories": []}
        return self._api.post(f"{POSTS}/{post.id}", Post, body, _fields=fields_of(Post))

    def create_tag(self, name: str, **details: str) -> int:
        """The id of the new tag, or of the one that has this name already."""
        try:
            return self._api.post(TAGS, Term, {"name": name, **details}).id
        except Refused as refusal:
            if refusal.code != "term_exists" or "term_id" not in refusal.details:
                raise
            return int(refusal.details["term_id"])

    def rename_tag(self, tag: int, name: str) -> None:
        self._api.post(f"{TAGS}/{tag}", Term, {"name": name})

    def delete_tag(self, tag: int) -> None:
        # Many hosts turn away the method DELETE.
        self._api.post(f"{TAGS}/{tag}", dict, {}, force="true", _method="DELETE")

    def _posts(self, kind: type[T], stage: str = "", **query: Any) -> list[T]:
        own = {} if self.account.sees_all_posts else {"author": self.account.id}
        wanted = {"context": "edit", "status": "any", "_fields": fields_of(kind), **own, **query}
        return self._api.every(POSTS, kind, stage, **wanted)

    def _parts(self, ids: Collection[int]) -> Iterator[str]:
        ordered = [str(id_) for id_ in sorted(ids)]
        for start in tracked(range(0, len(ordered), PAGE), "Reading the posts", self._progress):
            yield ",".join(ordered[start : start + PAGE])
