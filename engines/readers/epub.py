"""EPUB 2 and 3: one book, in the order of its spine."""

import posixpath
from collections.abc import Iterator, Mapping
from urllib.parse import unquote

from engines.errors import LecternError
from engines.readers.archives import DAMAGED, Package
from engines.readers.hypertext import apply_style_sheet, html_pieces, marks_of, without_tags
from engines.readers.imprint import record_of
from engines.readers.limits import LARGEST_MARKUP, TOO_DEEP, TOO_MUCH_MARKUP, check_length
from engines.readers.markup import ENTITIES, Element, attribute, drop, parse_html, parse_xml, text_at, text_in, texts_at
from engines.readers.plain import without_gutenberg
from engines.readers.records import Record
from engines.readers.source import Source
from engines.text.document import Kind, Piece, normalise, one_line

# The publisher's pages, by epub:type or by their type in the guide.
NOT_THE_WORK = frozenset("cover titlepage title-page halftitlepage imprint colophon copyright-page toc loi".split())
DATE_EVENTS = ("original-publication", "publication", "", "ops-publication", "creation")
ENCRYPTION = "META-INF/encryption.xml"


class Unpacked:
    """The parts of a book that is a folder, as `Package` gives those of an archive."""

    def __init__(self, parts: Mapping[str, Source]) -> None:
        self._parts = {normalise(name).lower(): part for name, part in parts.items()}

    def __contains__(self, name: str) -> bool:
        return normalise(name).lower() in self._parts

    def part(self, name: str) -> bytes:
        if name not in self:
            raise LecternError(DAMAGED)
        return self._parts[normalise(name).lower()].content(LARGEST_MARKUP, TOO_MUCH_MARKUP)


def read_epub(source: Source) -> Iterator[Record]:
    if source.parts:
        yield _book(Unpacked(source.parts), source)
        return
    with source.seekable() as file:
        yield _book(Package(file), source)


def _book(package: Package | Unpacked, source: Source) -> Record:
    name = attribute(parse_xml(package.part("META-INF/container.xml")).find(".//rootfile"), "full-path")
    book = parse_xml(package.part(name))
    items = {item.get("id"): item for item in book.xpath("manifest/item")}
    spine = [_shown(items[entry], items) for entry in book.xpath("spine/itemref/@idref") if entry in items]
    pages = [_resolved(name, item.get("href", "")) for item in spine if _is_page(item)]
    if not pages:
        raise LecternError(DAMAGED)
    locked = parse_xml(package.part(ENCRYPTION)).xpath("//@URI") if ENCRYPTION in package else []
    if set(pages) & set(map(unquote, locked)):
        raise LecternError("It is copy-protected (DRM). Import a copy without protection.")
    # A reference with a fragment points into a page that holds more than that.
    guide = [entry for entry in book.xpath("guide/reference") if entry.get("type") in NOT_THE_WORK]
    aside = {_resolved(name, entry.get("href", "")) for entry in guide if "#" not in entry.get("href", "")}
    contents = _contents(package, name, list(items.values()))
    sheets = [_resolved(name, item.get("href", "")) for item in items.values() if item.get("media-type") == "text/css"]
    style_sheet = "\n".join(package.part(sheet).decode("latin-1") for sheet in sheets if sheet in package)
    pieces: list[Piece] = []
    length = 0
    for page in dict.fromkeys(pages):
        source.keep_alive()
        found = _page_pieces(package.part(page), contents.get(page, ""), style_sheet)
        size = sum(len(piece.text) for piece in found)
        if page not in aside or size > 3_000:
            pieces += found
            check_length(length := length + size)
    meta = book.find("metadata")
    creators = book.xpath("metadata//creator")
    return record_of(
        without_gutenberg(pieces),
        title=_title(book, "main") or text_at(meta, ".//title"),
        subtitle=_title(book, "subtitle"),
        authors=[text_in(creator) for creator in creators if _part_played(book, creator) in ("", "aut")],
        date=_published(book),
        language=text_at(meta, ".//language"),
        keywords=texts_at(meta, ".//subject"),
        description=one_line(without_tags(text_at(meta, ".//description"))),
        publisher=text_at(meta, ".//publisher"),
    )


def _title(book: Element, kind: str) -> str:
    marks = book.xpath("metadata/meta[@property='title-type' and normalize-space() = $kind]/@refines", kind=kind)
    return next((text_in(title) for title in book.xpath("metadata//title") if f"#{title.get('id')}" in marks), "")


def _published(book: Element) -> str:
    """EPUB 2 may also date the file's conversion and its last change."""
    dates = {attribute(date, "event"): text_in(date) for date in reversed(book.xpath("metadata//date"))}
    return next((dates[event] for event in DATE_EVENTS if event in dates), "")


def _shown(item: Element, items: Mapping[str, Element]) -> Element:
    """An item that is not a page may name another to be shown in its place."""
    return item if _is_page(item) else items.get(item.get("fallback"), item)


def _is_page(item: Element) -> bool:
    return "html" in item.get("media-type", "html") and "nav" not in item.get("properties", "").split()


def _resolved(origin: str, link: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(origin), unquote(link.partition("#")[0])))


def _part_played(book: Element, creator: Element) -> str:
    refined = book.xpath("metadata/meta[@property='role' and @refines=$id]", id=f"#{creator.get('id')}")
    parts = [text_in(meta) for meta in refined] or [attribute(creator, "role")]
    return "aut" if "aut" in parts else parts[0]


def _contents(package: Package | Unpacked, origin: str, items: list[Element]) -> dict[str, str]:
    """What the table of contents calls each page."""
    names: dict[str, str] = {}
    for item in items:
        path = _resolved(origin, item.get("href", ""))
        if path in package and path.endswith(".ncx"):
            for point in parse_xml(package.part(path)).iter("navPoint"):
                names.setdefault(_resolved(path, attribute(point.find("content"), "src")), text_at(point, "navLabel"))
        elif path in package and "nav" in item.get("properties", "").split():
            for link in _parsed(package.part(path)).xpath("(//nav)[1]//a"):
                names.setdefault(_resolved(path, link.get("href", "")), text_in(link))
    return names


def _parsed(content: bytes) -> Element:
    """Parses a page. It should be XML, but many are not, and e-readers accept them."""
    try:
        return parse_xml(content)
    except LecternError as error:
        if str(error) in (ENTITIES, TOO_DEEP):
            raise
    try:
        return parse_html(content.decode())
    except UnicodeError as error:
        raise LecternError(DAMAGED) from error


def _page_pieces(content: bytes, listed_as: str, style_sheet: str) -> list[Piece]:
    page = _parsed(content)
    apply_style_sheet(page, style_sheet)
    for case in page.xpath("//switch[default]/case"):  # the same content in a form that few devices show
        drop(case)
    for part in page.xpath("body | body/section | body/div"):
        if not NOT_THE_WORK.isdisjoint(marks_of(part)):
            part.clear()
    pieces = html_pieces(page)
    # Converted books style a paragraph as the chapter's heading.
    has_heading = any(piece.kind == Kind.HEADING for piece in pieces)
    if not has_heading and pieces and one_line(pieces[0].text).casefold() == listed_as.casefold():
        pieces[0] = Piece(Kind.HEADING, one_line(pieces[0].text), 1)
    return pieces
