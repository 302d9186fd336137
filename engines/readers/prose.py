"""From unmarked text to paragraphs and headings."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from engines.readers.headings import classify
from engines.text.document import Kind, Piece, normalise, single_spaced

BLANK_LINES = re.compile(r"\n\s*\n")
LIST_ITEM = re.compile(r"(?:[-*•–]|\(?\d{1,2}[.)]) ")
ENDS_SENTENCE = re.compile(r"""[.!?:…]["'”’»)]*$""")
ENDS_IN_JOINER = re.compile(r"\S[-—]$")
BROKEN_WORD = re.compile(r"\b(\w+)- *\n *(\w+)")
CONJUNCTION = re.compile(r"(?:and|or|und|oder) ")  # as in "pre- and post-war"
# A line of asterisks or dashes.
ORNAMENT = re.compile(r"(?:[*=_~#-] ?){3,}")
# No one wraps lines wider than this, so a longer line is a paragraph of its own.
WIDEST_WRAP = 160
NARROWEST_WRAP = 55
WIDEST_VERSE = 80
FEWEST_VERSE_LINES = 3


def prose_pieces(text: str, sentence_per_line: bool = False) -> list[Piece]:
    """Hard-wrapped lines are joined. A text with no blank lines has a paragraph on each line."""
    text = normalise(text).strip()
    chunks = BLANK_LINES.split(text if sentence_per_line or not BLANK_LINES.search(text) else _mend_broken_words(text))
    groups = [list(map(single_spaced, chunk.split("\n"))) for chunk in chunks if chunk]
    if len(groups) == 1:
        groups = [[line] for line in groups[0]]
    if sentence_per_line:
        return [Piece(Kind.PARAGRAPH, "\n".join(lines)) for lines in groups]
    widths = sorted(len(line) for lines in groups for line in lines[:-1])
    wrap = widths[len(widths) * 9 // 10] if widths else 0
    pieces = classify(
        [p for lines in groups for p in (["\n".join(lines)] if _is_verse(lines, wrap) else _unwrap(lines))]
    )
    return [piece._replace(text=piece.text.replace("\n", " ")) if piece.level else piece for piece in pieces]


def _is_verse(lines: Sequence[str], wrap: int) -> bool:
    """Each line opens with a capital, and one ends although the next word would have fitted on it."""
    if len(lines) < FEWEST_VERSE_LINES or max(map(len, lines)) > WIDEST_VERSE or any(map(str.isupper, lines)):
        return False
    if not all(line.lstrip("\"'“‘«(_")[:1].isupper() for line in lines):
        return False
    wrap = max(wrap, NARROWEST_WRAP)
    return any(len(line) + len(following.split()[0]) + 6 < wrap for line, following in pairwise(lines))


def _mend_broken_words(text: str) -> str:
    """Join "phil-" and "osophy" across a line end if the text elsewhere has the word whole, and never hyphenated."""
    if not re.search(r"- *\n", text):
        return text
    words = set(re.findall(r"[\w-]+", text.lower()))

    def mended(broken: re.Match[str]) -> str:
        whole, hyphenated = broken[1] + broken[2], f"{broken[1]}-{broken[2]}"
        return whole if whole.lower() in words and hyphenated.lower() not in words else broken[0]

    return BROKEN_WORD.sub(mended, text)


def _unwrap(lines: Sequence[str]) -> Iterator[str]:
    lines = [line for line in lines if not ORNAMENT.fullmatch(line)]
    is_wrapped = all(len(line) <= WIDEST_WRAP for line in lines)
    parts: list[str] = []
    for line in lines:
        if parts and _opens_paragraph(line, parts[0], parts[-1], is_wrapped):
            yield "".join(parts)
            parts = []
        if parts and (not ENDS_IN_JOINER.search(parts[-1]) or (parts[-1][-2:] != "--" and CONJUNCTION.match(line))):
            parts.append(" ")
        parts.append(line)
    if parts:
        yield "".join(parts)


def _opens_paragraph(line: str, first_line: str, last_line: str, is_wrapped: bool) -> bool:
    if LIST_ITEM.match(line) and (LIST_ITEM.match(first_line) or last_line.endswith(":")):
        return True
    return not is_wrapped and (not line[0].islower() or bool(ENDS_SENTENCE.search(last_line)))
