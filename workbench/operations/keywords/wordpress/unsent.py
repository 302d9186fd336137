"""What has changed in the project since it last agreed with its site. Nothing here asks the site."""

from collections.abc import Collection
from typing import NamedTuple

from sqlite_utils import Database

from engines.keywords.wordpress.changes import Difference, SiteTags, difference
from engines.keywords.wordpress.records import Term, as_term_name
from workbench.project import documents, tags
from workbench.project.file import Project
from workbench.project.site import LINKS, Link, tag_names


class LinkedArticle(NamedTuple):
    id: str
    title: str
    link: Link
    wish: Difference  # what changed in the project
    sent: Difference  # what its link's `sent` becomes once the site has that
    unconfirmed: int  # how many of Lectern's own tags the site lacks, whether or not they are wished for


def linked_articles(
    db: Database, ids: Collection[str] | None = None, with_unconfirmed: bool = True
) -> list[LinkedArticle]:
    """Without the unconfirmed tags, those of them that the site has already stay there."""
    if not (links := LINKS.load(db)):
        return []
    present, applied, spellings = tags.by_document(db), tags.unconfirmed(db), tags.spellings(db)
    articles = []
    for summary in documents.summaries(db):
        if (link := links.get(summary.id)) and (ids is None or summary.id in ids):
            agreed = link.sent.applied_to(summary.keywords)
            unconfirmed = difference(agreed, applied.get(summary.id, ()), spellings).added
            its = [tag for tag in present.get(summary.id, ()) if with_unconfirmed or tag not in unconfirmed]
            wish, sent = difference(agreed, its, spellings), difference(summary.keywords, its)
            articles.append(LinkedArticle(summary.id, summary.title, link, wish, sent, len(unconfirmed)))
    return articles


def unsent_changes(project: Project) -> int:
    """One for each post with other tags, and one for each rename and merge."""
    with project.reading() as db:
        terms = [Term(id_, as_term_name(name)) for id_, name in tag_names(db).items()]
        last_seen, articles = SiteTags(terms, tags.spellings(db), {}), linked_articles(db)
    return sum(not article.wish.is_empty for article in articles) + len(last_seen.renames) + len(last_seen.merges)
