"""A document's headings as a tree, for its table of contents and the path to a place."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from engines.text.document import Document, Kind, single_spaced

# "CHAPTER. IV.", "Part 2" or "§ 22", at the start of a heading.
NUMBERED = re.compile(r"(?:(§|[^\W\d]+)\.? )?([IVXLC]+|\d+(?:\.\d+)*)(?:[.:]|$| [-–—]| (?=[A-Z]{2}))")

NEVER_ABOVE = {"contents", "table of contents", "footnotes"}


class Heading(NamedTuple):
    start: int
    title: str
    parent: int | None  # its place in the outline

    @property
    def label(self) -> str:
        """As short as it can be and still be told from its neighbours: "Chapter XXI"."""
        found = NUMBERED.match(self.title)
        return f"{found[1].capitalize()} {found[2]}" if found and found[1] else self.title


class _Entry(NamedTuple):
    start: int
    title: str
    level: int


def outline(document: Document) -> list[Heading]:
    entries = _entries(document)
    ranks = _ranks(entries)
    headings: list[Heading] = []
    above: list[int] = []
    for entry in entries:
        while above and ranks[entries[above[-1]].level] >= ranks[entry.level]:
            above.pop()
        headings.append(Heading(entry.start, entry.title, above[-1] if above else None))
        if entry.title.casefold().rstrip(".:") not in NEVER_ABOVE:
            above.append(len(headings) - 1)
    return headings


def path_to(headings: Sequence[Heading], offset: int) -> list[Heading]:
    """The headings that a place stands under, from the outermost."""
    path: list[Heading] = []
    passed = bisect_right(headings, offset, key=lambda heading: heading.start)
    place = passed - 1 if passed else None
    while place is not None:
        path.insert(0, headings[place])
        place = headings[place].parent
    return path


def _entries(document: Document) -> list[_Entry]:
    """A heading that is only a number takes the next as its name."""
    entries: list[_Entry] = []
    wants_name = False
    for block in document.blocks:
        if block.kind != Kind.HEADING:
            wants_name = False
            continue
        title = single_spaced(document.text_of(block).replace("_", ""))
        if wants_name and not NUMBERED.match(title):
            entries[-1] = entries[-1]._replace(title=f"{entries[-1].title.rstrip('.:')}. {title}")
        else:
            entries.append(_Entry(block.start, title, block.level))
        wants_name = bool(NUMBERED.fullmatch(title))
    return entries


def _ranks(entries: Sequence[_Entry]) -> dict[int, float]:
    """Levels guessed from plain text put parts above sections, but parts that begin anew in each are below."""
    titles: dict[int, list[str]] = {}
    for entry in entries:
        titles.setdefault(entry.level, []).append(entry.title)
    ranks: dict[int, float] = {}
    running = 0  # the deepest level so far that is numbered straight through
    for level, found in titles.items():
        is_numbered = len(found) > 1 and all(map(NUMBERED.match, found))
        begins_anew = len(set(found)) < len(found)
        ranks[level] = running + 0.5 if is_numbered and begins_anew and level < running else level
        if is_numbered and not begins_anew:
            running = max(running, level)
    return ranks
