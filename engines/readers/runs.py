"""A block's text from its runs: which of them are italic, and what becomes of the marks between its words."""

import re
from collections.abc import Callable, Iterator, Sequence
from enum import Enum, auto
from itertools import groupby
from typing import NamedTuple

import regex

from engines.text.document import Span


class Run(NamedTuple):
    text: str
    italic: bool = False
    raised: bool = False


class Gap(Enum):
    """A place that has no text of its own."""

    MARK = auto()  # of a note or a citation
    JOINT = auto()  # a break within a word
    LINE_END = auto()  # of the printed line
    PAGE_END = auto()  # as a line's end, but no space by itself


# For a line that ends in a hyphen and the next: what stands for that hyphen, which is "", "-" or "- ".
Hyphenation = Callable[[str, str], str]

BREAKING_HYPHENS = "¬\xad"  # these never belong to the word
HYPHENS = "-‐⸗=" + BREAKING_HYPHENS  # black-letter has a double one
CONTEXT = 60  # characters on each side of a gap
SPACED_LETTER = r"[[\p{L}\p{M}\p{N}]--[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]]"
ENDS_WORD = regex.compile(rf"(?V1)(?:{SPACED_LETTER}|[.,;:!?)”»])\Z")
OPENS_WORD = regex.compile(rf"(?V1){SPACED_LETTER}")
NUMBERS = re.compile(r"\s*[\[(]?\d{1,3}(?:\s*[,;–—-]\s*\d{1,3})*[\])]?,?\s*")
LAST_WORD = regex.compile(r"(?r)[\p{L}\p{M}]+\Z")
ENDS_CLAUSE = re.compile(r"""(?:[.,;:!?"'”’»%。，、]|[^\W\d]{3}\)|\d{4}\))\s?\Z""")
# What is raised to a power, though it is as long as a word.
BASES = frozenset("chi cos eta inch inches meter meters metre metres mile miles min mol rho sec sigma sin tan".split())
EXPONENT = re.compile(r"[-−–+]?\d+")
RAISED_FORMS = str.maketrans("0123456789-−–+", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻⁻⁺")


def joined(parts: Sequence[Run | Gap], hyphenation: Hyphenation | None = None) -> tuple[str, tuple[Span, ...]]:
    """The text, and its italic spans."""
    runs: list[Run] = []
    gaps: set[Gap] = set()
    for part in _without_citations(parts):
        if isinstance(part, Gap):
            gaps.add(part)
        elif gaps and not part.text.isspace():
            runs.append(part._replace(text=_bridged(runs, gaps, part.text, hyphenation)))
            gaps = set()
        else:
            runs.append(part)
    spans, position = [], 0
    for run in runs:
        if run.italic:
            spans.append((position, position + len(run.text)))
        position += len(run.text)
    return "".join(run.text for run in runs), tuple(spans)


def _bridged(runs: list[Run], gaps: set[Gap], text: str, hyphenation: Hyphenation | None) -> str:
    """The text that follows a gap. A hyphen that broke a word is taken from the runs before it."""
    before = _ending(runs)
    line, following = before.rstrip(), text.lstrip()
    is_hyphenated = line.endswith(tuple(HYPHENS)) and line[-2:-1].isalnum()
    is_hyphenated &= not line.endswith("=") or line[-3:-1].isalpha()
    if Gap.JOINT in gaps or (is_hyphenated and gaps != {Gap.MARK}):
        _trim(runs, HYPHENS)
        if not is_hyphenated or line[-1] in BREAKING_HYPHENS:
            return following
        if Gap.JOINT in gaps or hyphenation is None:
            is_compound = line[-2].islower() and following[0].isupper()
            return "-" + following if is_compound else following
        return hyphenation(line[:-1] + "-", following[:CONTEXT]) + following
    if Gap.LINE_END in gaps or (Gap.MARK in gaps and ENDS_WORD.search(before) and OPENS_WORD.match(text)):
        return " " + text
    return text


def _ending(runs: Sequence[Run]) -> str:
    text = ""
    for run in runs[: -CONTEXT - 1 : -1]:
        text = run.text + text
        if len(text.rstrip()) >= CONTEXT:
            break
    return text[max(0, len(text.rstrip()) - CONTEXT) :]


def _trim(runs: list[Run], hyphens: str) -> None:
    while runs and not (runs[-1].text.rstrip().rstrip(hyphens)):
        runs.pop()
    if runs:
        runs[-1] = runs[-1]._replace(text=runs[-1].text.rstrip().rstrip(hyphens))


def _without_citations(parts: Sequence[Run | Gap]) -> Iterator[Run | Gap]:
    """A raised number after a word cites a source. After a number, a variable or a unit it is an exponent."""
    seen: list[Run] = []
    groups = [(raised, list(group)) for raised, group in groupby(parts, lambda p: isinstance(p, Run) and p.raised)]
    for place, (is_raised, group) in enumerate(groups):
        runs = [part for part in group if isinstance(part, Run)]
        if is_raised:
            mark, before = "".join(run.text for run in runs), _ending(seen)
            following = groups[place + 1][1][0] if place + 1 < len(groups) else None
            if _cites(mark, before, following.text if isinstance(following, Run) else ""):
                group = [Gap.MARK, Run(" ")] if mark[-1].isspace() else [Gap.MARK]
            elif before[-1:].isdecimal() and EXPONENT.fullmatch(mark):  # or 10⁶ would read as 106
                group = [run._replace(text=run.text.translate(RAISED_FORMS)) for run in runs]
        seen += runs
        yield from group


def _cites(mark: str, before: str, after: str) -> bool:
    if not NUMBERS.fullmatch(mark) or not before.strip():
        return False
    if not mark.strip().isdecimal():  # a list, a range or a number in brackets
        return True
    if before[-1].isspace() and after[:1].isalpha():  # an isotope, or the number of a verse
        return False
    if ENDS_CLAUSE.search(before):
        return True
    if not (word := LAST_WORD.search(before.rstrip())):
        return bool(re.search(r"\b(?:1[5-9]|20)\d\d\Z", before))
    if not OPENS_WORD.match(word[0][-1]):  # a script without spaces, in which one character is a word
        return True
    if len(word[0]) == 2:
        return mark.strip() not in ("2", "3")
    return len(word[0]) > 2 and word[0].lower() not in BASES
