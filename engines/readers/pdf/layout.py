"""The order in which a page is read: its columns, without the running heads and page numbers."""

import re
import unicodedata
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from engines.readers.pdf.glyphs import LOWERED, RAISED, Run, gap, is_raised, typical

Column = list[Run]  # its lines, from the top

SHORTEST_PROSE = 18  # characters; shorter runs are cells or labels, and prove no column
EDGE_ROWS = 3
PAGE_NUMBER = re.compile(
    r"(?i)(?:page |seite |p\. ?)?[-–—\[( ]*(?:\d{1,5}|[ivx]{1,6})(?: ?(?:/|of|von|de|sur) ?\d+)?[-–—\]) ]*"
)
FIGURES = re.compile(r"[\d.,%±−+ -]+")
LEADER = re.compile(r"(?: ?\.){5,} ?(?=(?:\d{1,4}|[ivxl]+)\b)")  # of an entry in the contents
ROW_OF_FIGURES = re.compile(r"(?: [-−+±]?\d+[.,]\d+%?){3,}$")
NUMBER_AT_AN_END = re.compile(r"^\d{1,5}\b|\b\d{1,5}$")
NUMBERED_NOTE = re.compile(r"\d{1,3}\. ")


def without_furniture(pages: list[list[Run]], body_size: float) -> list[list[Run]]:
    """Removes running heads, footers and page numbers: rows at a page's edge that recur or count the pages."""
    edges = [list(_edges(_rows(runs), number, body_size)) for number, runs in enumerate(pages)]
    seen = Counter(mark for of_page in edges for mark in {m for edge in of_page for m in edge.words + edge.counts})
    some = 2 if len(pages) < 8 else 3

    def is_furniture(edge: _Edge) -> bool:
        words, counts = (max((seen[mark] for mark in marks), default=0) for marks in (edge.words, edge.counts))
        if not edge.is_apart:  # as with double spacing
            return words >= max(3, len(pages) / 3)
        # In a long book, some notes' numbers keep step with the pages by chance.
        return words >= some or counts >= max(some, len(pages) / 10) or edge.is_page_number

    dropped = [{run for edge in of_page if is_furniture(edge) for run in edge.row} for of_page in edges]
    return [[run for run in runs if run not in gone] for runs, gone in zip(pages, dropped, strict=True)]


def printed_numbers(pages: list[list[Run]], body_size: float) -> list[str]:
    """Each page's number as it is printed, or an empty text. A page that shows none counts on from its neighbours."""
    shifts = [
        {
            int(printed) - number
            for edge in _edges(_rows(runs), number, body_size)
            if edge.is_apart and edge.counts
            for printed in NUMBER_AT_AN_END.findall(_line(edge.row).text)
        }
        for number, runs in enumerate(pages)
    ]
    seen = Counter(shift for of_page in shifts for shift in of_page)
    usual = {shift for shift, count in seen.items() if count >= max(2, len(pages) / 4)}
    if not usual:
        return [""] * len(pages)
    shift, numbers = next(min(of_page & usual) for of_page in shifts if of_page & usual), []
    for number, of_page in enumerate(shifts):
        shift = min(of_page & usual, default=shift)
        numbers.append(str(number + shift) if number + shift > 0 else "")
    return numbers


class _Edge(NamedTuple):
    """A row at a page's top or foot, with the keys by which similar rows on other pages are recognised."""

    row: list[Run]
    is_apart: bool
    is_page_number: bool
    words: list[object]
    counts: list[object]  # its numbers' distances from the page's


def _edges(rows: list[list[Run]], page: int, body_size: float) -> Iterator[_Edge]:
    for is_foot, inward in enumerate((rows, rows[::-1])):
        apart = _rows_apart(inward, body_size)
        for place, row in enumerate(inward[: max(1, apart)]):
            line = _line(row)
            # Larger type is a title or a chapter's heading. And many notes read "Ibid."
            if line.size >= 1.15 * body_size or line.text[0] == RAISED or (is_foot and NUMBERED_NOTE.match(line.text)):
                continue
            is_page_number = not place and bool(PAGE_NUMBER.fullmatch(line.text))
            yield _Edge(row, place < apart, is_page_number, *_marks(line, page))


def _rows_apart(rows: list[list[Run]], body_size: float) -> int:
    """How many of the outer rows are separated from the rest by white space."""
    lines = [typical(row) for row in rows]
    steps = [abs(second.y - first.y) for first, second in pairwise(lines)]
    if not steps:  # a page left blank but for its head
        return sum(bool(NUMBER_AT_AN_END.search(_line(row).text)) for row in rows)
    leading = min(sorted(steps)[len(steps) // 3], 2 * body_size)
    apart = [place + 1 for place, step in enumerate(steps[:EDGE_ROWS]) if step > 1.45 * leading]
    # Beyond the first gap only small type counts, since a one-line paragraph may stand apart too.
    ends = [end for end in apart if end == apart[0] or all(line.size < 0.95 * body_size for line in lines[:end])]
    return max(ends, default=0)


def _marks(line: Run, page: int) -> tuple[list[object], list[object]]:
    height = round(line.y / 6)
    words = re.sub(r"[\W\d]+", "", line.text)
    digits = [int(number) for number in re.findall(r"\d{1,6}", line.text)]
    # All of its numbers stay the same, but for one that may count the pages.
    recurring: list[object] = [
        (
            height,
            words,
            counter,
            *(number - page if place == counter else number for place, number in enumerate(digits)),
        )
        for counter in range(-1, min(len(digits), 8))
    ]
    numbers = NUMBER_AT_AN_END.findall(line.text) if len(line.text) < 120 else []
    return recurring, [(height, int(number) - page) for number in numbers]


def columns_of(runs: list[Run], depth: int = 0) -> Iterator[Column]:
    """Lines that cross a gutter cut the page into bands, and each band is read side by side."""
    gutter = _gutter(runs) if depth < 4 else None
    if gutter is None:
        if runs:
            yield [_as_entry(_line(row)) for row in _rows(runs)]
        return
    for crosses, band in _bands(runs, gutter):
        sides = [[run for run in band if run.left < gutter], [run for run in band if run.left >= gutter]]
        if crosses or not all(any(len(run.text) >= SHORTEST_PROSE for run in side) for side in sides):
            yield from columns_of(band, depth + 1)
        else:
            for side in sides[::-1] if _is_right_to_left(band) else sides:
                yield from columns_of(side, depth + 1)


def _bands(runs: list[Run], gutter: float) -> list[tuple[bool, list[Run]]]:
    bands: list[tuple[bool, list[Run]]] = []
    for row in _rows(runs):
        crosses = any(run.left < gutter < run.right for run in row)
        if bands and bands[-1][0] and not crosses and all(run.left < gutter for run in row):
            # The short last line of a paragraph that spans the columns.
            above = bands[-1][1][-1]
            crosses = row[0].size == above.size and row[0].y - above.y < 1.5 * above.size
        if not bands or bands[-1][0] != crosses:
            bands.append((crosses, []))
        bands[-1][1].extend(row)
    return bands


def _gutter(runs: list[Run]) -> float | None:
    """Finds the gap between columns: just left of where lines of prose begin, with other prose beside them."""
    prose = [run for run in runs if len(run.text) >= SHORTEST_PROSE]
    best, most = None, 0
    for edge, _ in Counter(round(run.left) for run in prose).most_common(12):
        gutter = edge - 2.5
        beside = sorted(run.y for run in prose if run.right < gutter)
        crossing = sorted(run.y for run in runs if run.left < gutter < run.right)
        flush = [run for run in prose if abs(run.left - edge) < 2]
        count = sum(_is_near(beside, run) and not _is_near(crossing, run) for run in flush)
        if count > most and (count >= 3 or (len(beside) >= 8 and len(crossing) < len(beside) / 4)):
            best, most = gutter, count
    # The next column may be indented, or centred, where it is not flush with that edge.
    if best is not None:
        inner = max(run.right for run in prose if run.right < best)
        middle = (inner + best) / 2
        if sum(run.left < middle < run.right for run in runs) <= sum(run.left < best < run.right for run in runs):
            return middle
    return best


def _is_near(heights: list[float], run: Run) -> bool:
    place = bisect_left(heights, run.y - 1.3 * run.size)
    return place < len(heights) and heights[place] < run.y + 1.3 * run.size


def _rows(runs: list[Run]) -> list[list[Run]]:
    rows: list[list[Run]] = []
    for run in sorted(dict.fromkeys(runs), key=lambda run: run.y):
        if not rows or run.y - rows[-1][0].y > 0.5 * min(max(run.size, rows[-1][0].size), 1.6 * rows[-1][0].size):
            rows.append([])
        rows[-1].append(run)
    return rows


def _line(row: list[Run]) -> Run:
    if len(row) == 1:
        return row[0]
    row, main = sorted(row, key=lambda run: run.left, reverse=_is_right_to_left(row)), typical(row)
    gaps = [gap(first, second) / main.size for first, second in pairwise(row)]
    # Justified prose has wide spaces too, but they are all alike, and between single words.
    wide = [width for width in gaps if width > 1.3]
    is_justified = (
        len(gaps) >= 2 and max(gaps) - min(gaps) < 0.15 and all(re.search(r"[^\W\d]", run.text) for run in row)
    )
    is_tabular = (len(wide) >= 2 and not is_justified) or (
        len(row) > 2 and all(FIGURES.fullmatch(run.text) for run in row[-2:])
    )
    # A chapter in the contents, or a label and its value. A plain number may count the lines of a poem.
    if gaps[-1] > 3 and FIGURES.fullmatch(row[-1].text) and (main.is_bold or not row[-1].text.isdecimal()):
        is_tabular = True
    texts = [
        f"{RAISED}{run.text}{LOWERED}" if is_raised(run, main) and RAISED not in run.text else run.text for run in row
    ]
    text = (" | " if is_tabular else " ").join(texts)
    left, right = min(run.left for run in row), max(run.right for run in row)
    return Run(text, left, right, main.y, main.size, all(run.is_bold for run in row), is_tabular)


def _as_entry(line: Run) -> Run:
    """Marks the rows of contents and of tables that have no wide gaps."""
    text, leaders = LEADER.subn(" | ", line.text.replace(" | ", " "))
    if leaders:
        return line._replace(text=text, is_tabular=True)
    return line._replace(is_tabular=True) if ROW_OF_FIGURES.search(line.text) else line


def _is_right_to_left(runs: list[Run]) -> bool:
    return 2 * sum(unicodedata.bidirectional(run.text[len(run.text) // 2]) in ("R", "AL") for run in runs) > len(runs)
