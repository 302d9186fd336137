"""OpenDocument text, zipped or flat, as it reads with all tracked changes accepted."""

from collections.abc import Iterator
from functools import partial

from engines.errors import LecternError
from engines.readers import flow
from engines.readers.archives import Package
from engines.readers.markup import Element, attribute, parse_xml, text_at, texts_at
from engines.readers.records import Record
from engines.readers.source import Source
from engines.readers.typescripts import typescript_records
from engines.readers.word_styles import Style, lineage, role_of_style, styled

ROLES = flow.roles(
    {
        flow.BREAK: "line-break",
        flow.WORD: "s tab",
        flow.NOTE: "note",
        flow.TABLE: "table",
        flow.ROW: "table-row",
        flow.CELL: "table-cell",
        flow.SKIPPED: "tracked-changes annotation note-citation table-of-content illustration-index table-index "
        "alphabetical-index forms desc binary-data object ruby-text number",
    }
)


def read_odt(source: Source) -> Iterator[Record]:
    with source.seekable() as file:
        package = Package(file)
        manifest = "META-INF/manifest.xml"
        if manifest in package and b"encryption-data" in package.part(manifest):
            raise LecternError("It is protected by a password. Save a copy without one.")
        root = parse_xml(package.part("content.xml"))
        for name in ("styles.xml", "meta.xml"):
            if name in package:
                root[:0] = parse_xml(package.part(name)).xpath("styles | meta")
    source.keep_alive()
    yield from read_flat_odt(root)


def read_flat_odt(root: Element) -> Iterator[Record]:
    if (body := root.find("body/text")) is None:
        raise LecternError("It is not a text document. Save a spreadsheet as .xlsx or .csv.")
    for box in reversed(body.xpath(".//p//text-box")):  # anchored within a paragraph, which it follows here
        next(box.iterancestors("p")).addnext(box)
    styles = dict(map(_style, root.xpath("styles/style | automatic-styles/style")))
    role = partial(_role, styles)
    bold = {flow.line_of(paragraph, role) for paragraph in body.findall("p") if _is_bold(styles, paragraph)}
    meta, keywords = root.find("meta"), texts_at(root, "meta/keyword")
    yield from typescript_records(
        flow.flow([body], role),
        bold,
        title=text_at(meta, "title"),
        authors=[text_at(meta, "initial-creator", "creator")],
        date=text_at(meta, "creation-date", "date"),
        likely_language=text_at(meta, "language"),
        keywords=keywords[0] if len(keywords) == 1 else keywords,
        subject=text_at(meta, "subject"),
        description=text_at(meta, "description"),
    )


def _style(element: Element) -> tuple[str, Style]:
    name, level = attribute(element, "name"), attribute(element, "default-outline-level")
    letters = element.find("text-properties")
    slant, position = attribute(letters, "font-style"), attribute(letters, "text-position")
    return name, Style(
        name,
        attribute(element, "parent-style-name"),
        int(level) if level.isdecimal() else None,
        is_bold=attribute(letters, "font-weight") == "bold",
        is_italic=slant != "normal" if slant else None,
        is_raised=not position.startswith(("sub", "-", "0")) if position else None,
    )


def _is_bold(styles: dict[str, Style], paragraph: Element) -> bool:
    is_one_span = len(paragraph) == 1 and not paragraph.text and not paragraph[0].tail
    holders = [paragraph, paragraph[0]] if is_one_span else [paragraph]
    return any(style.is_bold for holder in holders for style in lineage(styles, attribute(holder, "style-name")))


def _role(styles: dict[str, Style], element: Element) -> flow.Role:
    if element.tag in ("p", "h"):
        style, level = attribute(element, "style-name"), attribute(element, "outline-level")
        role = role_of_style(styles, style)
        if element.tag == "h" and role != flow.TITLE:
            role = flow.heading(int(level) if level.isdecimal() else role.level)
        return styled(role, lineage(styles, style))
    if element.tag == "section" and attribute(element, "display") == "none":
        return flow.SKIPPED
    if element.tag == "span":
        return styled(flow.INLINE, lineage(styles, attribute(element, "style-name")))
    if element.tag == "title" and element.getparent().tag in ("frame", "custom-shape", "g"):  # a picture's
        return flow.SKIPPED
    return ROLES.get(element.tag, flow.INLINE)
