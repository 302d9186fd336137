"""Taking the last send back, on the site. The project's own tags stay, so they can be corrected and sent again."""

from collections.abc import Sequence

import msgspec

from engines.errors import LecternError
from engines.keywords.wordpress.changes import Difference, difference
from engines.keywords.wordpress.site import Site
from engines.progress import tracked
from workbench.operations.keywords.wordpress.connecting import Login
from workbench.operations.keywords.wordpress.planning import Outline, PostChange, TagChange
from workbench.operations.keywords.wordpress.saving import check_saving, read_afresh, save_tags
from workbench.operations.keywords.wordpress.sending import holding_back
from workbench.operations.work import Work
from workbench.project import documents
from workbench.project.file import Project
from workbench.project.site import IS_SENDING, LINKS, STEPS, TAG_NAMES, Created, Deleted, Renamed, Retagged, Step


def last_send(project: Project) -> Outline:
    """With each post's change as taking it back would make it."""
    outline = Outline()
    for step in _steps(project):
        match step:
            case Created(name):
                outline.new_tags.append(name)
            case Renamed(term, to):
                outline.renames.append(TagChange(term, to))
            case Retagged():
                outline.posts.append(PostChange(step.document, step.title, step.post, _reversed(step.names)))
            case Deleted(term):
                outline.merges.append(TagChange(term, ""))
    return outline


def take_back(project: Project, login: Login, work: Work) -> Outline:
    """What others have changed since stays. If it is cut short or holds something back, it can be run again."""
    outline, steps = last_send(project), _steps(project)
    with login.open(work) as site:
        reversal = _Reversal(project, site)
        for step in tracked(steps[::-1], "Taking the send back", work.progress):
            with holding_back(outline, _subject(step)):
                reversal.reverse(step)
    with project.writing_settings() as db:
        IS_SENDING.drop(db)
        if not outline.held_back:
            STEPS.drop(db)
    held = {held.what for held in outline.held_back}
    outline.posts = [change for change in outline.posts if change.title not in held]
    return outline


def _steps(project: Project) -> Sequence[Step]:
    with project.reading() as db:
        noted = STEPS.load(db).values()
    if not noted:
        raise LecternError("There is no send to take back.")
    # A step that was cut short is noted again when it is repeated.
    return list({msgspec.json.encode(step): step for step in noted}.values())


def _subject(step: Step) -> str:
    match step:
        case Created(name) | Retagged(title=name):
            return name
        case Renamed(term) | Deleted(term):
            return term.label


def _reversed(change: Difference) -> Difference:
    return Difference(added=change.removed, removed=change.added)


class _Reversal:
    def __init__(self, project: Project, site: Site) -> None:
        self._project, self._site = project, site
        self._terms = {term.id: term for term in site.tags()}
        self._restored: dict[int, int] = {}  # a deleted tag comes back with another id

    def reverse(self, step: Step) -> None:
        match step:
            case Deleted(term) if term.id not in self._terms:
                again = next((other.id for other in self._terms.values() if other.slug == term.slug), None)
                details = {"slug": term.slug, "description": term.description}
                self._restored[term.id] = again or self._site.create_tag(term.name, **details)
                self._learn(self._restored[term.id], term.label)
            case Retagged():
                self._retag(step)
            case Renamed(term, to) if term.id in self._terms and self._terms[term.id].label == to:
                self._site.rename_tag(term.id, term.name)
                self._learn(term.id, term.label)
            case Created(name) if self._site.account.can("manage_categories"):
                made = next((term for term in self._terms.values() if term.label == name), None)
                if made and self._site.is_unused(made.id):
                    self._site.delete_tag(made.id)
                    with self._project.writing_settings() as db:
                        TAG_NAMES.drop(db, str(made.id))

    def _learn(self, tag: int, name: str) -> None:
        with self._project.writing_settings() as db:
            TAG_NAMES.store(db, {str(tag): name})

    def _retag(self, step: Retagged) -> None:
        post = read_afresh(self._site, step.post)
        back = [self._restored.get(tag, tag) for tag in step.removed if tag in self._terms or tag in self._restored]
        tags = {*(tag for tag in post.tags if tag not in step.added), *back}
        if tags != set(post.tags):
            check_saving(self._site, post, step.allows_tidying)
            save_tags(self._project, self._site, post, tags)
        with self._project.writing_settings() as db:
            if link := LINKS.get(db, step.document):
                came_with = documents.load(db, [step.document], edited=False)[0].keywords
                agreed = _reversed(step.names).applied_to(link.sent.applied_to(came_with))
                LINKS.store(db, {step.document: msgspec.structs.replace(link, sent=difference(came_with, agreed))})
