"""From unmarked text to paragraphs and headings."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from engines.readers.headings import classify
from engines.readers.transcripts import split_turns, with_turns_continued
from engines.readers.wrapping import WIDEST_WRAP, is_hard_wrapped, with_blank_lines
from engines.text.document import Kind, Piece, normalise, single_spaced

BLANK_LINES = re.compile(r"\n\s*\n")
LIST_ITEM = re.compile(r"(?:[-*•–]|\(?\d{1,2}[.)]) ")
ENDS_SENTENCE = re.compile(r"""[.!?:…]["'”’»)]*$""")
ENDS_IN_JOINER = re.compile(r"\S[-—]$")
BROKEN_WORD = re.compile(r"\b(\w+)- *\n *(\w+)")
CONJUNCTION = re.compile(r"(?:and|or|und|oder) ")  # as in "pre- and post-war"
# A line of asterisks or dashes.
ORNAMENT = re.compile(r"(?:[*=_~#-] ?){3,}")
NARROWEST_WRAP = 55
WIDEST_VERSE = 80
FEWEST_VERSE_LINES = 3


def prose_pieces(text: str, sentence_per_line: bool = False, may_be_speech: bool = False) -> list[Piece]:
    """Hard-wrapped lines are joined. Any other text with no blank lines has a paragraph on each line."""
    if not (text := normalise(text)):
        return []
    if sentence_per_line:
        groups = [_lines(chunk) for chunk in BLANK_LINES.split(text.strip()) if chunk]
        return [Piece(Kind.PARAGRAPH, line) for line in (groups[0] if len(groups) == 1 else map("\n".join, groups))]
    text = with_blank_lines(text).strip()
    has_blank_lines = bool(BLANK_LINES.search(text))
    chunks = [
        Piece(Kind.PARAGRAPH, c) for c in BLANK_LINES.split(_mend_broken_words(text) if has_blank_lines else text) if c
    ]
    turns = split_turns(chunks) if may_be_speech else chunks
    speakers, groups = [turn.speaker for turn in turns], [_lines(turn.text) for turn in turns]
    if turns == chunks and len(groups) == 1 and not is_hard_wrapped(groups[0]):
        speakers, groups = [""] * len(groups[0]), [[line] for line in groups[0]]
    widths = sorted(len(line) for lines in groups for line in lines[:-1])
    wrap = widths[len(widths) * 9 // 10] if widths else 0
    paragraphs = [
        (paragraph, speaker)
        for lines, speaker in zip(groups, speakers, strict=True)
        for paragraph in (["\n".join(lines)] if _is_verse(lines, wrap) else _unwrap(lines))
    ]
    pieces = [
        Piece(Kind.PARAGRAPH, paragraph, speaker=speaker) if speaker else piece
        for piece, (paragraph, speaker) in zip(classify([text for text, _ in paragraphs]), paragraphs, strict=True)
    ]
    return with_turns_continued([p._replace(text=p.text.replace("\n", " ")) if p.level else p for p in pieces])


def unwrapped(chunk: str) -> list[str]:
    """The paragraphs in lines that have no blank one between them."""
    return list(_unwrap(list(filter(None, _lines(chunk)))))


def _lines(chunk: str) -> list[str]:
    return list(map(single_spaced, chunk.split("\n")))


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
