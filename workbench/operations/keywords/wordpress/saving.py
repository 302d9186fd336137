"""Setting a post's tags, with the checks that nothing else of it changes."""

import json
from collections.abc import Collection

from engines.errors import LecternError
from engines.files import replacing
from engines.keywords.wordpress.markup import risk_of_saving
from engines.keywords.wordpress.records import Post
from engines.keywords.wordpress.site import Site
from workbench.operations.keywords.wordpress.planning import NOT_THERE
from workbench.project.file import Project


class Withheld(LecternError):
    """One post can't be changed. The others still can."""


def read_afresh(site: Site, id_: int) -> Post:
    """A site can't refuse a write to a post that has changed, so each is read just before it is written."""
    if (post := site.post(id_)) is None:
        raise Withheld(NOT_THERE)
    return post


def check_saving(site: Site, post: Post, allows_tidying: bool) -> None:
    if risk := risk_of_saving(post, site.account, allows_tidying):
        raise Withheld(risk)


def save_tags(project: Project, site: Site, post: Post, tags: Collection[int]) -> None:
    saved = site.set_tags(post, list(tags))
    was_expected = bool(risk_of_saving(post, site.account))
    if saved.texts != post.texts and not was_expected:
        path = project.data_folder / "site" / f"post-{post.id}.json"
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as partial:
            former = dict(zip(("title", "content", "excerpt"), post.texts, strict=True))
            partial.write_text(json.dumps(former, ensure_ascii=False, indent=2), encoding="utf-8")
        raise LecternError(
            f"Lectern stopped, because the text of {post.link} changed as its tags were saved. Either someone edited "
            f"it just then, or a plugin rewrites posts. The text as it was before is in {path}."
        )
    if set(saved.tags) != set(tags):
        raise Withheld("The site saved other tags than those sent. One may just have been deleted there: send again.")
