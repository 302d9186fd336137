"""What word processors' paragraph styles mean. Word and LibreOffice store their built-in names in English."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from engines.readers import flow
from engines.readers.headings import classify
from engines.text.document import Kind, Piece

ROLES = {
    "title": flow.TITLE,
    **dict.fromkeys(("abstract", "abstract text"), flow.ABSTRACT),
    **dict.fromkeys(("quote", "intense quote", "block text", "quotations", "block quote"), flow.QUOTATION),
    **dict.fromkeys(("source code", "html preformatted", "preformatted text"), flow.CODE),
    **dict.fromkeys(("caption", "image caption", "table caption", "tablecaption", "figurecaption"), flow.CAPTION),
    # These are often based on a title or a heading, and are neither.
    **dict.fromkeys(("subtitle", "author", "date", "abstract title"), flow.BLOCK),
}
HEADING = re.compile(r"heading ?(\d{1,2})")
CONTENTS = re.compile(r"(?:toc|contents) (?:\d+|heading)|table of figures")
LONGEST_HEADING = 120
SYMBOL_FONT = {
    **dict(enumerate("ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ", 0x41)),
    **dict(enumerate("αβχδεφγηιϕκλμνοπθρστυϖωξψζ", 0x61)),
    **dict(zip(b"\x22\x24\x2d\xa3\xab\xae\xb0\xb1\xb3\xb4\xb9\xce\xd8\xd9\xda", "∀∃−≤↔→°±≥×≠∈¬∧∨", strict=True)),
}


class Style(NamedTuple):
    name: str
    parent: str = ""
    outline_level: int | None = None  # from 1; 0 for body text
    is_bold: bool = False
    is_italic: bool | None = None  # None leaves it to the parent, as does the next
    is_raised: bool | None = None


def lineage(styles: Mapping[str, Style], key: str) -> Iterator[Style]:
    seen = set()
    while key and key not in seen:
        seen.add(key)
        yield (style := styles.get(key, Style(key)))
        key = style.parent


def styled(role: flow.Role, styles: Iterable[Style]) -> flow.Role:
    """The role with the slant and the height of the first styles that say."""
    italic = raised = None
    for style in styles:
        italic = style.is_italic if italic is None else italic
        raised = style.is_raised if raised is None else raised
    return (flow.RAISED if raised and role == flow.INLINE else role)._replace(italic=italic)


def role_of_style(styles: Mapping[str, Style], key: str) -> flow.Role:
    for style in lineage(styles, key):
        name = style.name.lower().replace("_20_", " ")
        if name in ROLES:
            return ROLES[name]
        if CONTENTS.fullmatch(name):
            return flow.SKIPPED
        if numbered := HEADING.fullmatch(name):
            return flow.heading(int(numbered[1]))
        if style.outline_level is not None:
            return flow.heading(style.outline_level) if style.outline_level else flow.BLOCK
    return flow.BLOCK


def with_unstyled_headings(pieces: list[Piece], bold_texts: set[str]) -> list[Piece]:
    """Many writers use no styles. Their headings are short lines in bold, or look as they would in plain text."""
    if not pieces or any(piece.kind == Kind.HEADING for piece in pieces):
        return pieces
    marked = []
    for piece, guess in zip(pieces[:-1], classify([piece.text for piece in pieces]), strict=False):
        is_bold = len(piece.text) <= LONGEST_HEADING and piece.text in bold_texts and piece.text[-1] not in ".,:;!"
        if piece.kind == Kind.PARAGRAPH and not piece.speaker and (is_bold or guess.kind == Kind.HEADING):
            piece = piece._replace(kind=Kind.HEADING, level=1 if is_bold else guess.level)
        marked.append(piece)
    return [*marked, pieces[-1]]
