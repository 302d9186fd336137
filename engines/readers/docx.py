"""Word documents, transitional and strict, as they read with all tracked changes accepted."""

import posixpath
from collections.abc import Iterator
from contextlib import suppress

from engines.errors import LecternError
from engines.readers import flow
from engines.readers.archives import Package
from engines.readers.limits import check_length
from engines.readers.markup import Element, attribute, parse_xml, text_at
from engines.readers.records import Record
from engines.readers.source import Source
from engines.readers.typescripts import typescript_records
from engines.readers.word_styles import SYMBOL_FONT, Style, lineage, role_of_style, styled

ROLES = flow.roles(
    {
        flow.BLOCK: "p",
        flow.BREAK: "br cr",
        flow.WORD: "tab ptab",
        flow.NOTE: "footnote endnote",
        flow.TABLE: "tbl",
        flow.ROW: "tr",
        flow.CELL: "tc",
        # A fallback repeats a text box for older versions of Word.
        flow.SKIPPED: "del moveFrom pPr rPr sdtPr sectPr tblPr tblGrid trPr tcPr Fallback rt",
    }
)
CHARACTERS = {"noBreakHyphen": "-"}
BODY_TEXT_LEVEL = 9
ON = "[not(@*[. = '0' or . = 'false' or . = 'off'])]"
BOLD_PARAGRAPHS = f"p[.//r/rPr/b][not(.//r[normalize-space(t)][not(rPr/b{ON})])]"


def read_docx(source: Source) -> Iterator[Record]:
    with source.seekable() as file:
        package = Package(file)
        top = _related(package, "")
        main = top.get("officeDocument", "word/document.xml")
        body = parse_xml(package.part(main)).find("body")
        if body is None:
            raise LecternError("It is not a Word document. Give it the suffix of what it is.")
        related = {**top, **_related(package, main)}
        wanted = ("styles", "footnotes", "endnotes", "core-properties")
        parts = {kind: parse_xml(package.part(related[kind])) for kind in wanted if related.get(kind, "") in package}
    check_length(sum(len(text.text or "") for text in body.iter("t")))
    source.keep_alive()
    _place_notes(body, parts)
    _keep_only_text(body)
    _join_paragraphs(body)
    styles = dict(map(_style, parts["styles"].findall("style"))) if "styles" in parts else {}
    hidden = set(body.xpath(f".//r[rPr/vanish{ON}]"))

    def role(element: Element) -> flow.Role:
        source.keep_alive()
        return flow.SKIPPED if element in hidden else _role(styles, element)

    bold = {flow.line_of(paragraph, role) for paragraph in body.xpath(BOLD_PARAGRAPHS)}
    properties = parts.get("core-properties")
    yield from typescript_records(
        flow.flow([body], role),
        bold,
        title=text_at(properties, "title"),
        authors=[text_at(properties, "creator")],
        date=text_at(properties, "created"),
        likely_language=text_at(properties, "language"),
        keywords=text_at(properties, "keywords"),
        subject=text_at(properties, "subject"),
        description=text_at(properties, "description"),
    )


def _related(package: Package, part: str) -> dict[str, str]:
    """The parts that this one refers to, by the last word of their type."""
    folder, name = posixpath.split(part)
    listing = posixpath.join(folder, "_rels", f"{name}.rels")
    return {
        link.get("Type", "").rpartition("/")[2]: posixpath.normpath(target).lstrip("/")
        for link in (parse_xml(package.part(listing)) if listing in package else ())
        for target in [posixpath.join(folder, link.get("Target", ""))]
    }


def _place_notes(body: Element, parts: dict[str, Element]) -> None:
    for kind in ("footnote", "endnote"):
        notes = {attribute(note, "id"): note for note in parts.get(f"{kind}s", ())}
        for reference in list(body.iter(f"{kind}Reference")):
            if (note := notes.pop(attribute(reference, "id"), None)) is not None:
                reference.append(note)
    # A text box is anchored within a paragraph, and follows it here.
    for box in reversed(body.xpath(".//p//txbxContent[not(ancestor::Fallback or ancestor::del)]")):
        next(box.iterancestors("p")).addnext(box)


def _keep_only_text(body: Element) -> None:
    """Field codes and the positions of drawings are character data too."""
    for element in body.iter():
        element.tail = None
        if element.tag != "t":
            element.text = _symbol(element) if element.tag == "sym" else CHARACTERS.get(element.tag)


def _symbol(element: Element) -> str:
    """A character that was picked from a font by its number. Those of picture fonts are not text."""
    with suppress(ValueError):
        code = int(attribute(element, "char"), 16)
        if attribute(element, "font") == "Symbol":
            return SYMBOL_FONT.get(code & 0xFF, "")
    return ""


def _join_paragraphs(body: Element) -> None:
    """Where a tracked change deletes a paragraph's mark, its words open the next one."""
    for paragraph in body.xpath(".//p[pPr/rPr/del or pPr/rPr/moveFrom]"):
        following = next(paragraph.itersiblings("p", "tbl"), None)
        if following is not None and following.tag == "p":
            first = len(following.findall("pPr"))
            following[first:first] = paragraph.xpath("*[not(self::pPr)]")


def _style(element: Element) -> tuple[str, Style]:
    look = _look(element.find("rPr"))
    name, parent = _value(element, "name"), _value(element, "basedOn")
    return attribute(element, "styleId"), look._replace(name=name, parent=parent, outline_level=_level(element))


def _look(properties: Element | None) -> Style:
    """What a run's or a style's properties say of its letters."""
    said = {} if properties is None else {entry.tag: attribute(entry, "val") for entry in properties}
    lift = said.get("position", "")  # LibreOffice may write this for a superscript
    is_lifted = lift.isdecimal() and int(lift) > 0
    return Style(
        "",
        parent=said.get("rStyle", ""),
        is_italic=said["i"] not in ("0", "false", "off") if "i" in said else None,
        is_raised=is_lifted or (said["vertAlign"] == "superscript" if "vertAlign" in said else None),
    )


def _value(element: Element, path: str) -> str:
    return attribute(element.find(path), "val")


def _level(element: Element) -> int | None:
    level = _value(element, "pPr/outlineLvl")
    return (int(level) + 1 if int(level) < BODY_TEXT_LEVEL else 0) if level.isdecimal() else None


def _role(styles: dict[str, Style], element: Element) -> flow.Role:
    if element.tag == "p" and len(element):
        style = _value(element, "pPr/pStyle")
        role, level = role_of_style(styles, style), _level(element)
        return styled(flow.heading(level) if level and role == flow.BLOCK else role, lineage(styles, style))
    if element.tag == "r" and len(element) and element[0].tag == "rPr":
        look = _look(element[0])
        return styled(flow.INLINE, [look, *lineage(styles, look.parent)])
    if element.tag == "sdt" and _value(element, "sdtPr/docPartObj/docPartGallery") == "Table of Contents":
        return flow.SKIPPED
    return ROLES.get(element.tag, flow.INLINE)
