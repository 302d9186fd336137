"""HTML without a page around it: a blog post, or a cell of a table."""

import html
import re
from html.entities import html5

from engines.readers.hypertext import html_pieces
from engines.readers.markup import Element, parse_html
from engines.text.document import Piece

TAGS = (
    "a|abbr|article|b|big|blockquote|body|br|center|cite|code|dd|del|div|dl|dt|em|figcaption|figure|font|h[1-6]|head|hr"
    "|html|i|iframe|img|inf|ins|li|mark|ol|p|pre|q|s|script|section|small|span|strike|strong|style|sub|sup|table|tbody"
    r"|td|th|thead|tr|tt|u|ul|(?:jats|mml|o):[\w-]+"
)
# A tag that is only spoken of, as in "the <p> element", is not closed.
SURE_TAG = re.compile(rf"(?i)</(?:{TAGS})\s*>|<br\s*/?>|<img\s[^<>]*src=")
BLOCKS = re.compile(r"(?i)</(?:jats:)?(?:p|li|h[1-6]|blockquote|table)\s*>|\A\s*<(?:p|div|html|body|article)[\s>]")
BREAK = re.compile(r"(?i)<br\s*/?>\n?")
STRAY_BRACKET = re.compile(r"""<(?!!|/?[a-zA-Z][\w:-]*(?:\s+[\w:-]+(?:\s*=[^<>]*)?)?\s*/?>|[a-z]+\s[^<>]*=["'])""")
ENTITY = re.compile(r"&(?:#\d{1,7}|#[xX][\da-fA-F]{1,6}|([a-zA-Z][a-zA-Z\d]{1,30}));")
# Crossref's abstracts are JATS.
JATS_TAG = re.compile(r"(?<=[</])jats:(\w+)")
JATS_NAMES = {"title": "p", "italic": "i", "sec": "div"}
AS_TYPED = frozenset({"pre", "script", "style", "table"})
LINE_END = re.compile(r"\n")
BLANK_LINE = re.compile(r"\n(?=[^\S\n]*\n)|(?<=\n)[^\S\n]*\n")  # each of its two line ends
# In a cell, a line that ends within a sentence was only wrapped.
MEANT_LINE_END = re.compile(r"\n(?=[^\S\n]*\n)|(?<=[.!?:…\"”\n])[^\S\n]*\n")


def has_html_blocks(text: str) -> bool:
    """As against plain text, whose line ends part its paragraphs, and which may have a few tags among its words."""
    return "<" in text and bool(BLOCKS.search(text))


def unescaped(text: str) -> str:
    """Only whole entities, so that "R&D" and an address with "&copy=1" stay."""
    if "&" not in text:
        return text
    return ENTITY.sub(
        lambda found: found[0] if found[1] and f"{found[1]};" not in html5 else html.unescape(found[0]), text
    )


def cell_pieces(text: str) -> list[Piece]:
    text = JATS_TAG.sub(lambda tag: JATS_NAMES.get(tag[1], tag[1]), STRAY_BRACKET.sub("&lt;", text))
    return fragment_pieces(text, MEANT_LINE_END)


def cell_text(text: str) -> str:
    """What may be HTML, as plain text with its paragraphs."""
    if "<" not in text or not (SURE_TAG.search(text) or BLOCKS.search(text)):
        return unescaped(text)
    if has_html_blocks(text):
        return "\n\n".join(piece.text for piece in cell_pieces(text))
    lines = BREAK.sub("\n", text).split("\n")
    return "\n".join(" ".join(p.text for p in cell_pieces(line)) if "<" in line else unescaped(line) for line in lines)


def fragment_pieces(content: str, line_end: re.Pattern[str] = LINE_END) -> list[Piece]:
    """Outside <p>, the writer's line ends count, as they do for WordPress: two of them part paragraphs."""
    root = parse_html(f"<body>{content}</body>")
    # Where there are paragraphs, single line ends within other elements only lay out the markup.
    has_paragraphs = root.find(".//p") is not None
    for holder in list(root.iter("*")):
        if holder.tag not in AS_TYPED and next(holder.iterancestors(*AS_TYPED), None) is None:
            if not has_paragraphs or holder.tag in ("body", "blockquote"):
                _break_lines(holder, line_end)
            elif line_end is LINE_END:
                _break_lines(holder, BLANK_LINE)
    return html_pieces(root)


def _break_lines(holder: Element, line_end: re.Pattern[str]) -> None:
    def breaks(lines: list[str]) -> list[Element]:
        made = [holder.makeelement("br") for _ in lines]
        for element, line in zip(made, lines, strict=True):
            element.tail = line
        return made

    holder.text, *lines = line_end.split(holder.text or "")
    children = breaks(lines)
    for child in list(holder):
        tail = child.tail or ""
        child.tail, *lines = line_end.split(tail.removeprefix("\n") if child.tag == "br" else tail)
        children += [child, *breaks(lines)]
    if len(children) > len(holder):
        holder[:] = children
