"""How a typist laid out paragraphs: by double spacing, by indents or by short last lines."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from engines.readers.transcripts import ENDS_SENTENCE, label_of

# No one wraps lines wider than this, so a longer line is a paragraph of its own.
WIDEST_WRAP = 160
NARROWEST_MEASURE = 30
# A line is full if, with the next word, it would reach this share of the longest: letters differ in width.
FULL = 0.85
FEWEST_RUN_ON_LINES = 2
SHARE_OF_RUN_ON_LINES = 0.4
BLANK_LINE = re.compile(r"\n[^\S\n]*\n")
WIDE_GAP = re.compile(r"\n(?:[^\S\n]*\n){2,}")
LEADING_BLANK_LINES = re.compile(r"\A\s*\n")


def with_blank_lines(text: str) -> str:
    """The text with a blank line after each hard-wrapped paragraph, and none within it."""
    text = LEADING_BLANK_LINES.sub("", text).rstrip()
    if "\n" not in text:
        return text
    chunks = [chunk.strip("\n") for chunk in re.split(r"\n\s*\n", text)]
    if _is_double_spaced(chunks):
        chunks = [BLANK_LINE.sub("\n", chunk) for chunk in WIDE_GAP.split(text)]
        return "\n\n".join(part for chunk in chunks for part in _paragraphs(chunk, by_length=True))
    return "\n\n".join(part for chunk in chunks for part in _paragraphs(chunk, by_length=len(chunks) == 1))


def is_hard_wrapped(lines: Sequence[str]) -> bool:
    """Many lines are full, and their sentence goes on in the next."""
    measure = max(map(len, lines))
    if len(lines) <= FEWEST_RUN_ON_LINES or not NARROWEST_MEASURE <= measure <= WIDEST_WRAP:
        return False
    run_on = sum(
        _is_full(line, following, measure) and _runs_on(line, following) for line, following in pairwise(lines)
    )
    # Without any stop they may as well be a list, or sentences that were stripped of their punctuation.
    is_prose = any(ENDS_SENTENCE.search(word) for line in lines for word in line.split())
    return is_prose and run_on >= max(FEWEST_RUN_ON_LINES, SHARE_OF_RUN_ON_LINES * (len(lines) - 1))


def _is_double_spaced(chunks: Sequence[str]) -> bool:
    single = [chunk for chunk in chunks if "\n" not in chunk]
    return len(single) > 1 and 5 * len(single) >= 4 * len(chunks) and is_hard_wrapped(single)


def _is_full(line: str, following: str, measure: int) -> bool:
    return len(line.rstrip()) + 1 + len(following.strip().partition(" ")[0]) >= FULL * measure


def _runs_on(line: str, following: str) -> bool:
    opening = following.lstrip()[:1]
    if ENDS_SENTENCE.search(line[-8:]) or not opening.isalpha():
        return False
    return (not opening.isupper() or following.isupper()) and label_of(following) is None


def _indent(line: str) -> int:
    return len(line[: len(line) - len(line.lstrip())].expandtabs())


def _paragraphs(chunk: str, by_length: bool) -> Iterator[str]:
    """An indent opens a paragraph. With `by_length`, so does the line after one that stops short."""
    lines = chunk.split("\n")
    if len(lines) <= FEWEST_RUN_ON_LINES or max(map(len, lines)) > WIDEST_WRAP:
        yield chunk
        return
    indents = list(map(_indent, lines))
    margin = min(indents)
    is_indented = [indent > margin for indent in indents]
    # Where two indented lines follow each other within a sentence, it is verse, a quotation or a hanging indent.
    hangs = any(
        is_indented[place] and is_indented[place + 1] and _runs_on(lines[place], lines[place + 1])
        for place in range(len(lines) - 1)
    )
    by_indent = any(is_indented) and not hangs
    if not (by_length or by_indent) or not is_hard_wrapped(lines):
        yield chunk
        return
    measure, start = max(map(len, lines)), 0
    for place, (line, following) in enumerate(pairwise(lines), 1):
        has_ended = bool(ENDS_SENTENCE.search(line[-8:])) or line.rstrip().endswith(":")
        stops_short = not _is_full(line, following, measure) and (has_ended or not following.lstrip()[:1].islower())
        if (by_indent and is_indented[place] and (has_ended or stops_short)) or (by_length and stops_short):
            yield "\n".join(lines[start:place])
            start = place
    yield "\n".join(lines[start:])
