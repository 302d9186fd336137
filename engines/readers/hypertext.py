"""The roles of HTML's elements, for web pages, e-books and blog posts."""

import re
from functools import lru_cache

from engines.readers import flow
from engines.readers.markup import Element, attribute, parse_html, text_in
from engines.text.document import PAGE, Kind, Piece

ROLES = flow.roles(
    {
        flow.BLOCK: "p div section article main header footer aside li ul ol dl dt dd figure address center hr hgroup "
        "details summary body form",
        flow.QUOTATION: "blockquote",
        flow.CAPTION: "figcaption caption",
        flow.CODE: "pre",
        flow.BREAK: "br",
        flow.WORD: "img",
        flow.ITALIC: "i em cite dfn var",
        flow.RAISED: "sup",
        flow.TABLE: "table",
        flow.ROW: "tr",
        flow.CELL: "td th",
        flow.SKIPPED: "head title script style noscript template nav svg button select textarea iframe object audio "
        "video canvas dialog rt rp annotation",
        **{flow.heading(level): f"h{level}" for level in range(1, 7)},
    }
)
# By class, ARIA role or epub:type.
MARKED = flow.roles(
    {
        flow.MARK: "noteref footnote-ref footnote-reference fnanchor msofootnotereference sdfootnoteanc",
        flow.SKIPPED: "footnote-back backlink pagenum pageno toc pg-boilerplate pg-header pg-footer mw-editsection "
        "mw-cite-backlink navigation screen-reader-text sr-only sdfootnotesym",
        flow.NOTE: "footnote footnotes endnote endnotes rearnote rearnotes sidenote marginnote msofootnotetext "
        "sdfootnote wp-block-footnotes reference-text",
        flow.ABSTRACT: "abstract",
        flow.QUOTATION: "epigraph",
        flow.CAPTION: "wp-caption-text",
    }
)
VERSE = frozenset({"stanza", "verse", "poem", "poetry", "lg", "linegroup", "line-block"})
VERSE_LINE = re.compile(r"(?:line|l|i\d+|indent\d+)")
HIDDEN = re.compile(r"display:\s*none")
HEADINGS = frozenset(f"h{level}" for level in range(1, 7))
SLANT = re.compile(r"(?i)font-style\s*:\s*(italic|oblique|normal)")
ITALIC_CLASSES = frozenset({"italic", "italics", "ital"})
CSS_COMMENT = re.compile(r"(?s)/\*.*?(?:\*/|\Z)|<!--")
NOTE_MARK = re.compile(r"[\[(]?(?:\d{1,4}|[*†‡↩↑^]+|[a-z])[\])]?\.?\ufe0e?")
NOTE_TARGET = re.compile(r"(?i)#.*(?:fn|ftn|note|edn)")
PAGE_MARKS = frozenset({"pagebreak", "pagenum", "pageno"})
PAGE_NUMBER = re.compile(r"(?i)\W*(?:page|pg|p)?[\W_]*(\d{1,4}|[ivxlc]{1,9})\W*")
LONGEST_ABSTRACT = 5_000


def marks_of(element: Element) -> list[str]:
    if not element.attrib:
        return []
    written = [element.get(name, "") for name in ("class", "role", "epub:type")] + [attribute(element, "type")]
    return [mark.removeprefix("doc-").rpartition(":")[2] for mark in " ".join(written).lower().split()]


def html_role(element: Element) -> flow.Role:
    role = _role(element)
    if element.attrib and (page := _page_number(element)):
        return role._replace(milestone=(PAGE, page))
    if role in (flow.NOTE, flow.SKIPPED, flow.MARK) or not element.attrib:
        return role
    if slant := SLANT.search(element.get("style", "")):
        return role._replace(italic=slant[1].lower() != "normal")
    return role if ITALIC_CLASSES.isdisjoint(marks_of(element)) else role._replace(italic=True)


def _page_number(element: Element) -> str:
    """That of the printed page which begins here, in an e-book that marks them."""
    if PAGE_MARKS.isdisjoint(marks_of(element)):
        return ""
    written = (element.get("title"), element.get("aria-label"), text_in(element), element.get("id"))
    return next((found[1] for text in written if (found := PAGE_NUMBER.fullmatch(text or ""))), "")


def apply_style_sheet(root: Element, sheet: str) -> None:
    """Word processors and converters put italics in a class. Rules of the forms `.a` and `span.a` are followed."""
    slants = _slants(sheet)
    for element in root.xpath("//*[@class]") if slants else ():
        for name in element.get("class").split():
            if declared := slants.get(f"{element.tag}.{name}") or slants.get(f".{name}"):
                element.set("style", f"{element.get('style', '')};{declared}")


@lru_cache(2)
def _slants(sheet: str) -> dict[str, str]:
    slants: dict[str, str] = {}
    for rule in CSS_COMMENT.sub("", sheet).split("}"):
        selectors, _, declarations = rule.rpartition("{")
        if slant := SLANT.search(declarations):
            slants |= {selector.strip(): slant[0] for selector in selectors.rpartition(";")[2].split(",")}
    return slants


def _role(element: Element) -> flow.Role:
    role = ROLES.get(element.tag, flow.INLINE)
    if role == flow.SKIPPED or element.tag in ("html", "body"):
        return role
    if element.get("hidden") is not None or HIDDEN.search(element.get("style", "")):
        return flow.SKIPPED
    if _is_note_mark(element):
        return flow.MARK
    marks = marks_of(element)
    for mark in marks:
        if mark == "pagebreak" and len(text_in(element)) < 10:
            return flow.SKIPPED
        if mark in MARKED and (mark != "abstract" or len(text_in(element)) < LONGEST_ABSTRACT):
            return MARKED[mark]
    if element.tag in ("div", "p", "span") and _is_verse_line(element, marks):
        return flow.LINE
    if element.tag == "p" and (level := _level_beside_heading(element, marks)):
        return flow.heading(level)
    if role.kind == Kind.HEADING and any(MARKED.get(mark) == flow.NOTE for mark in marks_of(element.getparent())):
        return flow.SKIPPED
    return role


def _level_beside_heading(paragraph: Element, marks: list[str]) -> int:
    """A heading's name or subtitle is a paragraph in the same group."""
    group = paragraph.getparent()
    if group is not None and (group.tag == "hgroup" or (group.tag == "header" and {"title", "subtitle"} & set(marks))):
        return next((ROLES[other.tag].level for other in group if other.tag in HEADINGS), 0)
    return 0


def _is_note_mark(element: Element) -> bool:
    if element.tag != "a" or "#" not in (target := element.get("href", "")):
        return False
    is_raised = element.getparent().tag == "sup" or element.find("sup") is not None
    return bool((is_raised or NOTE_TARGET.search(target)) and NOTE_MARK.fullmatch(text_in(element)))


def _is_verse_line(element: Element, marks: list[str]) -> bool:
    parent = element.getparent()
    if parent is None or VERSE.isdisjoint(outer := marks_of(parent)):
        return False
    if any(map(VERSE_LINE.fullmatch, marks)):
        return True
    is_in_stanza = "stanza" in outer or "lg" in outer or "linegroup" in outer
    return element.tag != "span" and is_in_stanza and element.find(".//br") is None


def html_pieces(root: Element) -> list[Piece]:
    apply_style_sheet(root, "".join(root.xpath("//style/text()")))
    # Two breaks in a row part paragraphs.
    for second in list(root.iter("br")):
        first = second.getprevious()
        if first is not None and first.tag == "br" and not (first.tail or "").strip():
            second.tag = "br" if ROLES.get(second.getparent().tag, flow.INLINE).kind == Kind.HEADING else "hr"
    return flow.flow([root], html_role)


def without_tags(text: str) -> str:
    """A title or a summary that may hold HTML, as plain text with its paragraphs."""
    return "\n\n".join(piece.text for piece in html_pieces(parse_html(text))) if "<" in text or "&" in text else text
