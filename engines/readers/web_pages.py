"""HTML: the article of a saved web page, or the whole of a document that has no site around it."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy
from typing import Any

from engines.readers import flow
from engines.readers.hypertext import html_pieces, html_role
from engines.readers.imprint import record_of, with_labelled_parts
from engines.readers.limits import LARGEST_MARKUP, TOO_MUCH_MARKUP
from engines.readers.markup import Element, drop, parse_html, text_at, text_in, texts_at
from engines.readers.plain import without_gutenberg
from engines.readers.records import Record, keyword_list
from engines.readers.source import Source
from engines.readers.transcripts import with_speakers
from engines.text.document import Kind, Piece, one_line

SITE_PARTS = re.compile(r"(?i)\b(?:comments?|sidebar|cookies?|menu|navbar|footer|advert\w*|newsletter|related)\b")
FURNITURE = "//aside | //footer[not(ancestor::blockquote)] | //body/header[not(.//h1)]"
OUTWARD_LINKS = "count(//a[@href and not(starts-with(@href, '#')) and not(ancestor::p)])"
FEWEST_SITE_LINKS = 8
EXTRACTED = flow.roles(
    {
        flow.BLOCK: "p item list div",
        flow.QUOTATION: "quote",
        flow.BREAK: "lb",
        flow.TABLE: "table",
        flow.ROW: "row",
        flow.CELL: "cell",
    }
)
SITE_NAME = re.compile(r"\s+[|·•–—»-]\s+")
TITLE_TAGS = ("citation_title", "dc.title", "dcterms.title", "og:title")
AUTHOR_TAGS = ("citation_author", "dc.creator", "dcterms.creator", "author")
DATE_TAGS = (
    *("citation_publication_date", "citation_date", "article:published_time"),
    *("dc.date", "dcterms.date", "dcterms.issued", "dcterms.created", "date"),
)
KEYWORD_TAGS = ("citation_keywords", "article:tag", "news_keywords", "keywords", "dc.subject", "dcterms.subject")


def read_html(source: Source) -> Iterator[Record]:
    from trafilatura import extract_metadata

    page = parse_html(source.text(LARGEST_MARKUP, TOO_MUCH_MARKUP))
    tags = _meta_tags(page)
    for element in page.xpath("//*[@id='pg-header' or @id='pg-footer']"):
        drop(element)
    is_site = page.xpath(OUTWARD_LINKS) >= FEWEST_SITE_LINKS or any(
        SITE_PARTS.search(name) for name in page.xpath("//body//@class | //body//@id")
    )
    # Without the extensive search, a date is one that the page states, and not the year of a copyright line.
    said = extract_metadata(deepcopy(page), extensive=False) if is_site or "og:title" in tags else None
    categories = list(said.categories or []) if said else []
    title = _title(page, _first(tags, TITLE_TAGS), (said.sitename if said else None) or "")
    tagged = _first(tags, KEYWORD_TAGS)
    keywords = keyword_list(tagged[0] if len(tagged) == 1 else tagged) or _own_tags(page, categories)
    dates = [*_first(tags, DATE_TAGS), said.date if said else "", *page.xpath("//article//time/@datetime")]
    for element in page.xpath(FURNITURE):
        if html_role(element) != flow.NOTE:
            drop(element)
    source.keep_alive()
    pieces = without_gutenberg(html_pieces(page))
    if is_site:
        pieces = _article(page, pieces)
    named = next((p for p in pieces[:5] if p.kind == Kind.HEADING and p.text.casefold() == title.casefold()), None)
    record = record_of(
        with_speakers([piece for piece in pieces if piece is not named] or pieces),
        title=title,
        authors=_first(tags, AUTHOR_TAGS) or [(said.author if said else None) or ""],
        date=next(filter(None, dates), ""),
        likely_language=page.get("lang", ""),
        keywords=keywords,
        abstract="".join(_first(tags, ("citation_abstract", "dcterms.abstract"))[:1]),
        description="".join(_first(tags, ("description", "og:description"))[:1]),
        categories=categories,
        url=(said.url if said else None) or "",
    )
    yield with_labelled_parts(record)


def _meta_tags(page: Element) -> dict[str, list[str]]:
    tags: dict[str, list[str]] = {}
    for tag in page.iter("meta"):
        if content := one_line(tag.get("content", "")):
            tags.setdefault((tag.get("name") or tag.get("property") or "").lower(), []).append(content)
    return tags


def _first(tags: dict[str, list[str]], names: tuple[str, ...]) -> list[str]:
    return next((tags[name] for name in names if name in tags), [])


def _title(page: Element, tagged: list[str], site: str) -> str:
    """The heading that the page's title holds. The title itself often has the site's name attached."""
    given = tagged[0] if tagged else text_at(page, "//title")
    tops, seconds = ([flow.line_of(element, html_role) for element in page.iter(tag)] for tag in ("h1", "h2"))
    parts = SITE_NAME.split(given)
    held = [text for text in tops + seconds if text and text != site and text.casefold() in given.casefold()]
    held = [text for text in held if text in parts or 2 * len(text) > len(given) or "Project Gutenberg" in given]
    if held:
        return max(held, key=len)
    if len(parts) > 1 and parts[-1] == site:
        return given.removesuffix(site).rstrip()[:-1].rstrip()
    return given or (tops[0] if len(tops) == 1 else "")


def _own_tags(page: Element, categories: list[str]) -> list[str]:
    """Menus and teasers link to tags as well. The article's own stand within it, or are its categories."""
    for script in page.xpath("//script[@type='application/ld+json']/text()"):
        with suppress(ValueError, RecursionError):
            if keywords := next(_linked_keywords(json.loads(script)), None):
                return list(keywords)
    within = texts_at(page, "(//article)[1]//a[@rel='tag'][not(ancestor::nav or ancestor::aside)]")
    linked = {text_in(link) for link in page.xpath("//a[@rel='tag']")}
    return within or [category for category in categories if category in linked]


def _linked_keywords(data: Any) -> Iterator[tuple[str, ...]]:
    for item in data if isinstance(data, list) else [data]:
        if isinstance(item, dict):
            written = item.get("keywords")
            if isinstance(written, str) or (isinstance(written, list) and all(isinstance(k, str) for k in written)):
                yield keyword_list(written)
            yield from _linked_keywords(item.get("@graph"))


def _article(page: Element, whole: list[Piece]) -> list[Piece]:
    """trafilatura finds the article. `whole` tells which of its blocks are notes, headings or verse."""
    from trafilatura import bare_extraction

    notes = []
    for element in page.xpath("//body//*"):
        role = html_role(element) if element.getparent() is not None else flow.INLINE
        if role == flow.NOTE:
            notes += flow.flow([element], html_role)
        if role in (flow.NOTE, flow.SKIPPED, flow.MARK):
            drop(element)
    found: Any = bare_extraction(page, include_comments=False)
    extracted = flow.flow([found.body], _extracted_role) if found else []
    places = {_letters(piece.text): place for place, piece in reversed(list(enumerate(whole)))}
    pieces: list[Piece] = []
    taken: set[int] = set()
    for piece in extracted:
        place = places.get(_letters(piece.text))
        if place is None:
            pieces.append(piece)
        elif place not in taken or len(piece.text) < 50:
            # trafilatura drops a heading whose class looks like navigation, but keeps the text under it.
            if pieces and place and place - 1 not in taken and whole[place - 1].kind == Kind.HEADING:
                pieces.append(whole[place - 1])
            pieces.append(whole[place])
            taken |= {place, place - 1}
    # On a short page trafilatura fails, and gives all of the text as one paragraph.
    if len(extracted) == 1 and not taken:
        letters = _letters(extracted[0].text)
        pieces = [piece for piece in whole if piece.kind != Kind.NOTE and _letters(piece.text) in letters] or pieces
    return pieces + notes


def _letters(text: str) -> str:
    return re.sub(r"\W+", "", text)


def _extracted_role(element: Element) -> flow.Role:
    if element.tag == "head":
        level = element.get("rend", "")[1:]
        return flow.heading(int(level) if level.isdecimal() else 2)
    return EXTRACTED.get(element.tag, flow.INLINE)
