"""What a site says of its posts, its tags and the account, in the shape of its replies."""

import html
import re
from typing import Any

import msgspec

from engines.text.document import one_line


class Text(msgspec.Struct, frozen=True):
    raw: str = ""  # as it is stored; the rendered form has curled quotes and entities


class Listed(msgspec.Struct, frozen=True):
    """A post without its text."""

    id: int
    guid: Text
    tags: list[int]
    link: str = ""
    status: str = ""
    modified_gmt: str | None = None


class Post(Listed, frozen=True):
    title: Text = Text()
    content: Text = Text()
    excerpt: Text = Text()
    date: str | None = None
    date_gmt: str | None = None
    author: int = 0
    categories: list[int] = []
    meta: dict[str, Any] | list[Any] = []  # PHP writes an empty object as a list

    @property
    def texts(self) -> tuple[str, str, str]:
        return self.title.raw, self.content.raw, self.excerpt.raw


class Term(msgspec.Struct, frozen=True):
    """A tag, a category or an author."""

    id: int
    name: str  # with HTML's entities
    slug: str = ""
    description: str = ""
    count: int = 0  # of published posts only

    @property
    def label(self) -> str:
        return one_line(html.unescape(self.name))


class Account(msgspec.Struct, frozen=True):
    id: int
    capabilities: dict[str, Any]

    def can(self, capability: str) -> bool:
        return bool(self.capabilities.get(capability))

    @property
    def sees_all_posts(self) -> bool:
        return self.can("edit_others_posts")


def as_term_name(label: str) -> str:
    """WordPress strips what looks like a tag or a percent code from a name, and keeps entities."""
    return re.sub(r"%(?=[0-9a-fA-F]{2})", "&#037;", html.escape(label, quote=False))


def fields_of(kind: type[msgspec.Struct]) -> str:
    """Asking only for these spares the site from rendering every post."""
    fields = msgspec.structs.fields(kind)
    return ",".join(f"{field.name}.raw" if field.type is Text else field.name for field in fields)
