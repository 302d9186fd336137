"""Posts as documents, the same as those that the site's export gives."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from engines.errors import LecternError
from engines.keywords.wordpress.records import Listed, Post
from engines.progress import Progress, tracked
from engines.readers.formats import documents_of
from engines.readers.records import Record
from engines.readers.source import Source
from engines.readers.wordpress import post_record
from engines.text.document import Document, one_line


def document_id(post: Listed, known: Collection[str]) -> str:
    """The export has a post's guid if that is a web address. Otherwise its reader takes the link."""
    guid = one_line(re.sub("&#038;|&amp;", "&", post.guid.raw))
    if guid.startswith(("http://", "https://")):
        return guid
    return next((id_ for id_ in (f"http://{guid}", post.link) if id_ in known), guid or post.link)


def post_documents(
    posts: Mapping[str, Post], authors: Mapping[int, str], categories: Mapping[int, str], progress: Progress
) -> tuple[list[Document], dict[str, str]]:
    """`posts` are by their documents' ids. The documents have no tags yet. Also returns why any post gave none."""
    records, faults = [], {}
    for row, id_ in enumerate(tracked(list(posts), "Reading the posts", progress)):
        try:
            records.append(_record(posts[id_], id_, row, authors, categories))
        except LecternError as error:
            faults[id_] = str(error)
    made, unread = documents_of(records, Source(Path(), ""))
    return [replace(document, source=posts[document.id].link) for document in made], faults | unread


def _record(post: Post, id_: str, row: int, authors: Mapping[int, str], categories: Mapping[int, str]) -> Record:
    footnotes = post.meta.get("footnotes") if isinstance(post.meta, dict) else None
    named: Sequence[str] = [categories[category] for category in post.categories if category in categories]
    return post_record(
        *post.texts,
        str(footnotes or ""),
        row=row,
        id=id_,
        authors=[authors.get(post.author, "")],
        date=post.date or "",
        categories=named,
        type="post",
        status=post.status,
        url=post.link,
    )
