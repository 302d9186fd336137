"""The order in which a page is read: its columns, without the running heads and page numbers."""

import re
import unicodedata
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise

from engines.readers.pdf.glyphs import LOWERED, RAISED, Run, gap, is_raised, typical

Column = list[Run]  # its lines, from the top

SHORTEST_PROSE = 18  # characters; shorter runs are cells or labels, and prove no column
EDGE_ROWS = 3
PAGE_NUMBER = re.compile(
    r"(?i)(?:page |seite |p\. ?)?[-–—\[( ]*(?:\d{1,5}|[ivx]{1,6})(?: ?(?:/|of|von|de|sur) ?\d+)?[-–—\]) ]*"
)
FIGURES = re.compile(r"[\d.,%±−+ -]+")
NUMBER_AT_AN_END = re.compile(r"^\d{1,5}\b|\b\d{1,5}$")


def without_furniture(pages: list[list[Run]], body_size: float) -> list[list[Run]]:
    """Furniture stands apart at a page's top or foot, and recurs there or counts the pages."""
    edges = [[_edge(rows, body_size), _edge(rows[::-1], body_size)] for rows in map(_rows, pages)]
    seen: dict[object, set[int]] = defaultdict(set)
    for number, both in enumerate(edges):
        for row in (row for edge in both for row in edge):
            for mark in _marks(row, number):
                seen[mark].add(number)
    fewest = 2 if len(pages) < 8 else 3
    cleared = []
    for number, (runs, both) in enumerate(zip(pages, edges, strict=True)):
        dropped = {
            run
            for edge in both
            for row in edge
            if any(len(seen[mark]) >= fewest for mark in _marks(row, number))
            or (row is edge[0] and PAGE_NUMBER.fullmatch(_line(row).text))
            for run in row
        }
        cleared.append([run for run in runs if run not in dropped])
    return cleared


def _edge(rows: list[list[Run]], body_size: float) -> list[list[Run]]:
    """The outer rows that white space parts from the rest. Larger type is a title or a chapter's heading."""
    lines = [typical(row) for row in rows]
    steps = [abs(second.y - first.y) for first, second in pairwise(lines)]
    leading = min(sorted(steps)[len(steps) // 3], 2 * body_size) if steps else 0
    apart = [place + 1 for place, step in enumerate(steps[:EDGE_ROWS]) if step > 1.45 * leading]
    # Beyond the first gap, only small type: a paragraph of one line may stand apart too.
    ends = [end for end in apart if end == apart[0] or all(line.size < 0.95 * body_size for line in lines[:end])]
    return [row for row in rows[: max(ends, default=0)] if typical(row).size < 1.15 * body_size]


def _marks(row: list[Run], page: int) -> list[object]:
    """What a row shares with its like on other pages: its words, or its number's distance from the page's."""
    line = _line(row)
    if line.text.startswith(RAISED):  # a note, and many read "Ibid."
        return []
    height = round(line.y / 6)
    numbers = [int(number) - page for number in NUMBER_AT_AN_END.findall(line.text)]
    words = re.sub(r"[\W\d]+", "", line.text)
    digits = [int(number) for number in re.findall(r"\d{1,6}", line.text)]
    # All of its numbers stay the same, but for one that may count the pages.
    recurring = [
        (height, words, counter, *(number - page * (place == counter) for place, number in enumerate(digits)))
        for counter in range(-1, min(len(digits), 8))
    ]
    return [*recurring, *((height, number) for number in numbers if len(line.text) < 120)]


def columns_of(runs: list[Run], depth: int = 0) -> Iterator[Column]:
    """Lines that cross a gutter cut the page into bands, and each band is read side by side."""
    gutter = _gutter(runs) if depth < 4 else None
    if gutter is None:
        if runs:
            yield [_line(row) for row in _rows(runs)]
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
    """Just left of an edge at which lines of prose begin, with other lines of prose beside them."""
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
    texts = [
        f"{RAISED}{run.text}{LOWERED}" if is_raised(run, main) and RAISED not in run.text else run.text for run in row
    ]
    text = (" | " if is_tabular else " ").join(texts)
    left, right = min(run.left for run in row), max(run.right for run in row)
    return Run(text, left, right, main.y, main.size, all(run.is_bold for run in row), is_tabular)


def _is_right_to_left(runs: list[Run]) -> bool:
    return 2 * sum(unicodedata.bidirectional(run.text[len(run.text) // 2]) in ("R", "AL") for run in runs) > len(runs)
