"""Exports of the Ghost blogging platform, of every version: tables of posts, tags and users, and the links between."""

import json
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from engines.errors import LecternError
from engines.readers.fragments import fragment_pieces
from engines.readers.imprint import record_of
from engines.readers.markdown import markdown_pieces
from engines.readers.prose import prose_pieces
from engines.readers.records import Record
from engines.text.document import Kind, Piece

Row = dict[str, Any]


def ghost_tables(export: Any) -> Row | None:
    """None if the JSON is something else."""
    if isinstance(export, dict) and isinstance(export.get("db"), list) and export["db"]:
        export = export["db"][0]
    tables = export.get("data") if isinstance(export, dict) and "meta" in export else None
    if not isinstance(tables, dict):
        return None
    posts = _rows(tables, "posts")
    return tables if posts and not any("text" in post for post in posts) else None


def read_ghost(tables: Row) -> Iterator[Record]:
    tags, authors = (
        _linked(tables, "tags", "posts_tags", "tag_id"),
        _linked(tables, "users", "posts_authors", "author_id"),
    )
    users = {_text(user, "id"): _text(user, "name") for user in _rows(tables, "users")}
    for row, post in enumerate(_rows(tables, "posts"), 1):
        key, title = _text(post, "id"), _text(post, "title")
        try:
            pieces = _pieces(post)
        except LecternError as error:
            yield Record([], row, fault=str(error))
            continue
        yield record_of(
            pieces or [Piece(Kind.PARAGRAPH, title)],
            row=row,
            id=_text(post, "uuid"),
            title=title,
            authors=authors[key] or [users.get(_text(post, "author_id"), "")],
            date=_date(post.get("published_at") or post.get("created_at")),
            likely_language=_text(post, "locale") or _text(post, "language"),
            keywords=[tag for tag in tags[key] if not tag.startswith("#")],  # those are internal: they steer the theme
            abstract=_text(post, "custom_excerpt"),
            type=_text(post, "type") or ("page" if post.get("page") else "post"),
            status=_text(post, "status"),
            slug=_text(post, "slug"),
        )


def _rows(tables: Row, name: str) -> list[Row]:
    rows = tables.get(name)
    return [row for row in rows if isinstance(row, dict)] if isinstance(rows, list) else []


def _text(row: Row, name: str) -> str:
    return "" if row.get(name) is None else str(row[name])


def _linked(tables: Row, table: str, links: str, column: str) -> dict[str, list[str]]:
    """For each post's id, the names of its tags or its authors, in their order."""
    names = {_text(row, "id"): _text(row, "name") for row in _rows(tables, table)}
    linked = defaultdict(list)
    for link in sorted(_rows(tables, links), key=lambda link: _text(link, "sort_order").zfill(9)):
        linked[_text(link, "post_id")].append(names.get(_text(link, column), ""))
    return linked


def _date(written: Any) -> str:
    """Early versions write milliseconds."""
    if isinstance(written, int | float):
        with suppress(ValueError, OverflowError, OSError):
            return datetime.fromtimestamp(written / 1000, UTC).date().isoformat()
    return written if isinstance(written, str) else ""


def _pieces(post: Row) -> list[Piece]:
    if html := _text(post, "html"):
        return fragment_pieces(html)
    if markdown := _text(post, "markdown"):
        return markdown_pieces(markdown)
    if plain := _text(post, "plaintext"):
        return prose_pieces(plain)
    # A file made for Ghost to import may have only the editor's own form.
    with suppress(ValueError, LookupError, TypeError, AttributeError):
        if lexical := _text(post, "lexical"):
            return [piece for node in json.loads(lexical)["root"]["children"] for piece in _lexical_pieces(node)]
        return list(_mobiledoc_pieces(json.loads(_text(post, "mobiledoc"))))
    return []


def _card_pieces(card: Row) -> list[Piece]:
    return markdown_pieces(_text(card, "markdown")) or fragment_pieces(_text(card, "html"))


def _block(tag: str, text: str) -> Piece:
    if tag[:1] == "h" and tag[1:].isdecimal():
        return Piece(Kind.HEADING, text, int(tag[1:]))
    return Piece(Kind.PARAGRAPH, text)


def _lexical_pieces(node: Row) -> list[Piece]:
    def words(inner: Row) -> str:
        if inner.get("type") == "linebreak":
            return "\n"
        return _text(inner, "text") + "".join(map(words, inner.get("children", [])))

    blocks = node["children"] if node.get("type") == "list" else [node]
    return _card_pieces(node) or [_block(_text(block, "tag"), words(block)) for block in blocks]


def _mobiledoc_pieces(document: Row) -> Iterator[Piece]:
    """A section is a block (1), a list (3) or a card (10). A marker of type 0 ends in its text."""
    for kind, name, *rest in document["sections"]:
        if kind == 10:
            yield from _card_pieces(document["cards"][name][1])
        for markers in rest[0] if kind == 3 else rest[:1] if kind == 1 else ():
            yield _block(name, "".join(marker[3] if marker[0] == 0 else "\n" for marker in markers))
