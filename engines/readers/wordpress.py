"""WordPress exports (WXR), and the RSS feeds that they extend."""

import html
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import Any

from engines.errors import LecternError
from engines.readers.fragments import fragment_pieces
from engines.readers.hypertext import without_tags
from engines.readers.imprint import iso_date, record_of
from engines.readers.markup import Element, text_at, texts_at
from engines.readers.records import Record
from engines.text.document import Kind, Piece, one_line

# WordPress's internal post types. Posts, pages and a site's own types are kept.
NO_TEXT_TYPES = re.compile(
    r"attachment|revision|nav_menu_item|custom_css|customize_changeset|oembed_cache|(?:wp|acf).+"
)
NO_TEXT_STATES = ("trash", "auto-draft", "inherit")
CODE = re.compile(r"(?s)\[(sourcecode|code)\b[^\]]*\](.*?)\[/\1\]")
CAPTION = re.compile(r"(?s)\[(?:wp_)?caption\b[^\]]*\](.*?)\[/(?:wp_)?caption\]")
# WordPress shows a video or a post in place of an address that has a line to itself.
EMBED = re.compile(r"(?sm)\[embed\b[^\]]*\].*?\[/embed\]|^https?://[^\s<]+[^\S\n]*$")
# Where a teaser or a page ends, and where a page builder's boxes meet.
SEAM = re.compile(r"<!--(?:more\b[^>]*|nextpage)-->(?=\w)|(?<=\w\])(?=\[[a-z]+_\w)")
NOTE = re.compile(r"(?s)\[(footnote|ref|mfn|efn_note)\](.*?)\[/\1\]")
SHORTCODE = re.compile(r"(?<!\[)\[/?([a-z][\w-]*)([^\[\]]*)\]")  # in double brackets it is only spoken of
BUILT_IN = frozenset({"gallery", "audio", "video", "playlist", "youtube", "vimeo", "contact-form", "caption"})
BUILDERS = ("su_", "vc_", "et_pb_", "fusion_", "av_")
PREFORMATTED = re.compile(r"(?is)(<(pre|script|style|table)\b.*?</\2>)")


def read_wordpress(root: Element) -> Iterator[Record]:
    names = {text_at(a, "author_login"): text_at(a, "author_display_name") for a in root.xpath("channel/author")}
    language = text_at(root, "channel/language")
    for row, item in enumerate(root.xpath("channel/item"), 1):
        kind, status = text_at(item, "post_type"), text_at(item, "status")
        if NO_TEXT_TYPES.fullmatch(kind) or status in NO_TEXT_STATES:
            continue
        # Both content:encoded and excerpt:encoded, in this order.
        content, excerpt, *_ = [*(element.text or "" for element in item.findall("encoded")), "", ""]
        author = text_at(item, "creator", "author")
        try:
            yield post_record(
                text_at(item, "title"),
                content or item.findtext("description") or "",
                excerpt,
                text_at(item, "postmeta[meta_key='footnotes']/meta_value"),
                row=row,
                id=text_at(item, "guid", "link"),
                authors=[names.get(author) or author],
                date=_date(item),
                likely_language=language,
                keywords=_terms(item, "@domain='post_tag' or @domain='tag'" if kind else "true()"),
                categories=_terms(item, "@domain='category'"),
                type=kind,
                status=status,
                url=text_at(item, "link"),
            )
        except LecternError as error:
            yield Record([], row, fault=str(error))


def post_record(title: str, content: str, excerpt: str, footnotes: str, **facts: Any) -> Record:
    """From the texts as WordPress stores them."""
    title, pieces = one_line(without_tags(title)), post_pieces(content) + _footnotes(footnotes)
    return record_of(pieces or [Piece(Kind.PARAGRAPH, title)], title=title, abstract=without_tags(excerpt), **facts)


def _terms(item: Element, condition: str) -> list[str]:
    return [html.unescape(term) for term in texts_at(item, f"category[{condition}]")]


def _footnotes(stored: str) -> list[Piece]:
    """The block editor keeps them beside the post, as JSON."""
    with suppress(ValueError, LookupError, TypeError):
        notes = json.loads(stored)
        return [piece._replace(kind=Kind.NOTE) for note in notes for piece in fragment_pieces(str(note["content"]))]
    return []


def _date(item: Element) -> str:
    with suppress(ValueError):
        return iso_date(text_at(item, "post_date")) or parsedate_to_datetime(text_at(item, "pubDate")).isoformat()
    return ""


def post_pieces(content: str) -> list[Piece]:
    """Of a post as WordPress stores it."""
    content = CODE.sub(lambda code: f"<pre>{html.escape(html.unescape(code[2]))}</pre>", content)
    content = CAPTION.sub(r"<figcaption>\1</figcaption>", SEAM.sub("\n\n", content))
    content = NOTE.sub(r'<span class="footnote">\2</span>', content)
    closed = set(re.findall(r"\[/([\w-]+)\]", content)) | BUILT_IN

    def shown(prose: str) -> str:
        """A shortcode has a closing tag or attributes, unlike "[sic]"."""
        prose = EMBED.sub("", prose)
        return SHORTCODE.sub(
            lambda code: "" if code[1] in closed or "=" in code[2] or code[1].startswith(BUILDERS) else code[0], prose
        )

    parts = PREFORMATTED.split(content)  # prose, an element to leave alone, its tag, prose...
    kept = [shown(part) if place % 3 == 0 else part for place, part in enumerate(parts) if place % 3 != 2]
    return fragment_pieces("".join(kept))
