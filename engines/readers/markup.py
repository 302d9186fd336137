"""Parsing XML and HTML with entities, DTDs and the network off."""

import re
from html.entities import html5
from typing import Any

from engines.errors import LecternError
from engines.readers.limits import LARGEST_MARKUP, TOO_DEEP, TOO_MUCH_MARKUP
from engines.readers.source import Source
from engines.text.document import one_line

Element = Any  # lxml's, which is imported only when a file is read

ENTITIES = "It declares XML entities, which Lectern never expands. Save it with the entities written out."
DECLARES_ENTITY = re.compile(r"<!DOCTYPE[^>\[]{0,500}\[[^\]]{0,5000}<!ENTITY")
# XML forbids them, yet databases export them.
CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
CONTROL_BYTES = bytes([*range(1, 9), 11, 12, *range(14, 27), *range(28, 32)])
XML_DECLARATION = re.compile(r"\A\s*<\?xml[^>]*>")
NAMED_ENCODING = re.compile(rb"<\?xml[^>]*encoding=.(?!utf)", re.IGNORECASE)


def source_xml(source: Source) -> Element:
    """XML is UTF-8 or names its encoding, but editors save it otherwise and leave the declaration."""
    with source.stream() as file:
        opening = file.read(200)
    if NAMED_ENCODING.match(opening) and not source.options.encoding:
        return parse_xml(source.content(LARGEST_MARKUP, TOO_MUCH_MARKUP).translate(None, CONTROL_BYTES))
    text = XML_DECLARATION.sub("", source.text(LARGEST_MARKUP, TOO_MUCH_MARKUP))
    return parse_xml(text.encode().translate(None, CONTROL_BYTES))


def parse_xml(content: bytes) -> Element:
    """The root. Tags lose their namespaces, which differ between the versions of every format."""
    root = parse_with_namespaces(content)
    for element in root.iter("*"):
        element.tag = element.tag.rpartition("}")[2]
    return root


def parse_with_namespaces(content: bytes) -> Element:
    from lxml import etree

    refuse_entities(content)
    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True)
    try:
        root = etree.fromstring(content, parser)
    except etree.XMLSyntaxError as error:
        _refuse_excess(parser)
        cause = one_line(error.msg or "it is empty").rstrip(".")
        raise LecternError(f"Its XML is broken ({cause}). Export or download it again.") from error
    if (dtd := root.getroottree().docinfo.internalDTD) is not None and dtd.entities():
        raise LecternError(ENTITIES)
    # A DTD that is never loaded would define the standard names, such as &nbsp;.
    for entity in root.iter(etree.Entity):
        if f"{entity.name};" not in html5:
            raise LecternError(ENTITIES)
        entity.tail = html5[f"{entity.name};"] + (entity.tail or "")
    etree.strip_elements(root, etree.Entity, with_tail=False)
    return root


def refuse_entities(content: bytes) -> None:
    if DECLARES_ENTITY.search(content[: 1 << 16].replace(b"\0", b"").decode("latin-1")):
        raise LecternError(ENTITIES)


def parse_html(text: str) -> Element:
    from lxml import etree, html

    content = XML_DECLARATION.sub("", CONTROL_CHARACTERS.sub(" ", text)).encode()
    refuse_entities(content)
    # Without `huge_tree`, a page with 10 MB of embedded pictures is cut short. HTML has no entities to expand.
    parser = html.HTMLParser(encoding="utf-8", huge_tree=True, no_network=True, remove_comments=True, remove_pis=True)
    root = etree.fromstring(content, parser)
    _refuse_excess(parser)  # the parser just stops there, and would lose the rest in silence
    return html.Element("html") if root is None else root


def _refuse_excess(parser: Any) -> None:
    for entry in parser.error_log:
        if "depth" in entry.message:
            raise LecternError(TOO_DEEP)
        if "amplification" in entry.message:
            raise LecternError(ENTITIES)
        if entry.type_name == "ERR_RESOURCE_LIMIT" or re.search("XML_PARSE_HUGE|too big", entry.message):
            raise LecternError("It has more than 10 MB of text in one paragraph or post. Split it.")


def attribute(element: Element | None, name: str) -> str:
    """In whatever namespace. Empty if the element or the attribute is missing."""
    items = () if element is None else element.items()
    return next((str(value) for key, value in items if key.rpartition("}")[2] == name), "")


def text_in(element: Element | None) -> str:
    return "" if element is None else one_line("".join(element.itertext()))


def texts_at(element: Element | None, path: str) -> list[str]:
    """Of the elements that an XPath finds, without empty ones and repeats."""
    return [] if element is None else list(dict.fromkeys(filter(None, map(text_in, element.xpath(path)))))


def text_at(element: Element | None, *paths: str) -> str:
    """The first text that any of the paths finds."""
    return next((text for path in paths for text in texts_at(element, path)), "")


def drop(element: Element) -> None:
    """Empties the element, and keeps the text that follows it."""
    element.clear(keep_tail=True)
    element.tag = "span"
