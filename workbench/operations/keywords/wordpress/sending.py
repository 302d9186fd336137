"""Sending tags to the site. Every step is noted before it is taken, and changes nothing if it is taken again."""

from collections.abc import Iterator
from contextlib import contextmanager

import msgspec

from engines.keywords.wordpress.api import Refused
from engines.keywords.wordpress.changes import Difference
from engines.keywords.wordpress.records import as_term_name
from engines.keywords.wordpress.site import Site
from engines.progress import tracked
from workbench.operations.keywords.wordpress.connecting import Login
from workbench.operations.keywords.wordpress.planning import (
    STILL_IN_USE,
    HeldBack,
    Outline,
    Plan,
    PostChange,
    TagChange,
)
from workbench.operations.keywords.wordpress.saving import Withheld, check_saving, read_afresh, save_tags
from workbench.operations.work import Work
from workbench.project.file import Project
from workbench.project.site import IS_SENDING, LINKS, STEPS, TAG_NAMES, Created, Deleted, Renamed, Retagged, Step


def send(project: Project, login: Login, plan: Plan, work: Work) -> Outline:
    """Returns what was done. A send that was cut short and the one that finishes it are taken back together."""
    with login.open(work) as site:
        return _Send(project, site, plan).run(work)


@contextmanager
def holding_back(outline: Outline, what: str) -> Iterator[None]:
    """What the site refuses for one post or tag does not stop the rest."""
    try:
        yield
    except (Refused, Withheld) as error:
        outline.held_back.append(HeldBack(what, str(error)))


class _Send:
    def __init__(self, project: Project, site: Site, plan: Plan) -> None:
        self._project, self._site, self._plan, self._tags = project, site, plan, plan.site_tags
        self._done = Outline(held_back=list(plan.outline.held_back))

    def run(self, work: Work) -> Outline:
        planned = self._plan.outline
        self._agree_on(self._plan.sent.keys() - {change.id for change in planned.posts})
        for rename in tracked(planned.renames, "Renaming tags", work.progress):
            with holding_back(self._done, rename.term.label):
                self._rename(rename)
        for change in tracked(planned.posts, "Sending tags", work.progress):
            with holding_back(self._done, change.title):
                self._retag(change)
        for merge in tracked(planned.merges, "Merging tags", work.progress):
            with holding_back(self._done, merge.term.label):
                self._delete(merge)
        with self._project.writing_settings() as db:
            IS_SENDING.drop(db)
        return self._done

    def _rename(self, rename: TagChange) -> None:
        self._note(Renamed(rename.term, rename.to))
        self._site.rename_tag(rename.term.id, as_term_name(rename.to))
        self._learn(rename.term.id, rename.to)
        self._done.renames.append(rename)

    def _retag(self, change: PostChange) -> None:
        post = read_afresh(self._site, change.post)
        kept, new = self._tags.retagging(post.tags, change.wish)
        if new or set(kept) != set(post.tags):
            check_saving(self._site, post, self._plan.allows_tidying)
            if new:
                for name in new:
                    self._create(name)
                post = read_afresh(self._site, change.post)
                kept, _ = self._tags.retagging(post.tags, change.wish)
            added, removed = [t for t in kept if t not in post.tags], [t for t in post.tags if t not in kept]
            names = Difference(tuple(self._tags.labels(added)), tuple(self._tags.labels(removed)))
            self._note(Retagged(post.id, change.id, change.title, added, removed, names, self._plan.allows_tidying))
            save_tags(self._project, self._site, post, kept)
        self._agree_on({change.id} & self._plan.sent.keys())
        self._done.posts.append(change)

    def _create(self, name: str) -> None:
        self._note(Created(name))
        id_ = self._site.create_tag(as_term_name(name))
        self._tags.add(name, id_)
        self._learn(id_, name)
        self._done.new_tags.append(name)

    def _delete(self, merge: TagChange) -> None:
        if not self._site.is_unused(merge.term.id):
            raise Withheld(STILL_IN_USE)
        self._note(Deleted(merge.term))
        self._site.delete_tag(merge.term.id)
        with self._project.writing_settings() as db:
            TAG_NAMES.drop(db, str(merge.term.id))
        self._done.merges.append(merge)

    def _note(self, step: Step) -> None:
        with self._project.writing_settings() as db:
            if not IS_SENDING.get(db, ""):
                STEPS.drop(db)
                IS_SENDING.store(db, {"": True})
            STEPS.append(db, step)

    def _learn(self, tag: int, name: str) -> None:
        with self._project.writing_settings() as db:
            TAG_NAMES.store(db, {str(tag): name})

    def _agree_on(self, ids: set[str]) -> None:
        with self._project.writing_settings() as db:
            for id_ in ids:
                if link := LINKS.get(db, id_):
                    LINKS.store(db, {id_: msgspec.structs.replace(link, sent=self._plan.sent[id_])})
