"""From the lines of columns to paragraphs, which run on past notes, figures and the ends of pages."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from engines.readers.pdf.glyphs import LOWERED, RAISED, Run
from engines.readers.pdf.layout import Column
from engines.text.document import Kind

FINISHED = re.compile(rf"""[.!?:…。]["'”’»)\]]*(?: ?{RAISED}[^{LOWERED}]*{LOWERED})*$""")
NOTE_MARK = re.compile(rf"(?:{RAISED}([^{LOWERED}]{{1,4}}){LOWERED}|([*∗†‡§]+)|(\d{{1,3}})\.?(?= ?[^\W\d]|\s\D))\s*")
LIST_ITEM = re.compile(r"[•◦▪●■]|(?:[–*-]|\(?(?:\d{1,2}|[a-z])[.)]|\[\d{1,3}\]) ")
CAPTION = re.compile(r"(?i)(?:fig(?:ure|\.)?|table|tab\.|abb(?:ildung|\.)|tabelle|tableau|рис\.) ?[\dIVX]+ ?[.:|–—] ")
REFERENCES = re.compile(
    r"(?i)(?:\d+\.? )?(?:references|bibliography|works cited|literatur\w*|bibliographie|références)"
)
SMALL = 0.95  # of the body's size


@dataclass
class Paragraph:
    lines: list[Run]
    page: int
    kind: Kind = Kind.PARAGRAPH
    mark: str = ""  # of a note
    is_indented: bool = False
    opens_column: bool = False
    room: tuple[float, ...] = ()  # what each line leaves unused of its column
    turns: tuple[tuple[int, int], ...] = ()  # each line at which it goes on in another column, and that column's page

    @property
    def size(self) -> float:
        return self.lines[0].size

    def extend(self, other: "Paragraph") -> None:
        self.turns += ((len(self.lines), other.page),)
        self.lines += other.lines
        self.room += other.room

    def ends_early(self, place: int, following: Run) -> bool:
        """Whether the following line's first word would have fitted on this line."""
        letter = (following.right - following.left) / len(following.text)
        return self.room[place] > letter * (len(following.text.split()[0]) + 3)


def paragraphs_of(pages: list[list[Column]], body_size: float) -> list[Paragraph]:
    columns = [column for page in pages for column in page]
    leadings = _leadings(columns)
    widths = [_right(column) - min(line.left for line in column) for column in columns if len(column) > 5]
    widest = sorted(widths)[len(widths) // 2] if widths else 0
    text = _RunningText()
    in_references = False
    for number, page in enumerate(pages, 1):
        for column in page:
            in_references = in_references or any(REFERENCES.fullmatch(line.text) for line in column)
            start = _first_note_line(column, body_size, text.has_open_note(number), in_references)
            if start == len(column):
                start = _first_full_size_note_line(column, page)
            if number == 1 and column is page[-1] and start == len(column):
                start = _first_imprint_line(column, page, body_size)
            for paragraph in _split(column[:start], number, leadings, widest):
                text.add(paragraph)
            for note in _notes(column[start:], number):
                text.add_note(note)
    return text.paragraphs


class _RunningText:
    def __init__(self) -> None:
        self.paragraphs: list[Paragraph] = []
        self._last: Paragraph | None = None
        self._broken_off: Paragraph | None = None  # prose that stopped in mid-sentence, as it does before a figure
        self._note: Paragraph | None = None

    def add(self, paragraph: Paragraph) -> None:
        if paragraph.kind != Kind.PARAGRAPH:
            self.paragraphs.append(paragraph)
            return
        resumed = self._broken_off if paragraph.lines[0].text[0].islower() else None
        before = next((open_ for open_ in (resumed, self._last) if open_ and _runs_on(open_, paragraph)), None)
        if before:
            before.extend(paragraph)
        else:
            self.paragraphs.append(paragraph)
        self._last = last = before or paragraph
        is_inset = self._broken_off and last.size < SMALL * self._broken_off.size  # a figure's or a table's
        if sum(room < 3 * last.size for room in last.room[:-1]) > 0.8 * (len(last.lines) - 1) and not is_inset:
            self._broken_off = None if _is_finished(last) else last

    def has_open_note(self, page: int) -> bool:
        return bool(self._note and self._note.mark and self._note.page >= page - 1 and not _is_finished(self._note))

    def add_note(self, note: Paragraph) -> None:
        if self._note and self.has_open_note(note.page) and not note.mark and note.lines[0].text[0].islower():
            self._note.extend(note)
        else:
            self.paragraphs.append(note)
            self._note = note


def _leadings(columns: list[Column]) -> dict[float, float]:
    """For each size of type, the distance between its lines within a paragraph."""
    steps: dict[float, Counter[int]] = {}
    for above, below in (pair for column in columns for pair in pairwise(column)):
        if above.size == below.size and below.y - above.y < 2.6 * below.size and not FINISHED.search(above.text):
            steps.setdefault(below.size, Counter())[round(below.y - above.y)] += 1
    return {size: counts.most_common(1)[0][0] for size, counts in steps.items()}


def _right(column: Column) -> float:
    """The right margin, which a line or two may overrun."""
    return sorted(line.right for line in column)[-1 - len(column) // 12]


def _first_note_line(column: Column, body_size: float, has_open_note: bool, in_references: bool) -> int:
    """Notes are the small lines at a column's foot, from the first that opens with a mark."""
    start = len(column)
    while start and column[start - 1].size < SMALL * body_size and not column[start - 1].is_tabular:
        start -= 1
    if has_open_note and 0 < start < len(column) and column[start].text[0].islower():
        return start
    for place in range(start, len(column)):
        mark = NOTE_MARK.match(column[place].text)
        # A plain number opens a note only below the text and apart from it: it may be a year, or number a reference.
        is_apart = start and not in_references and column[place].y - column[place - 1].y > 1.5 * column[place].size
        if mark and (is_apart if mark[3] else place or len(column) < 12):
            return place
    return len(column)


def _first_full_size_note_line(column: Column, page: list[Column]) -> int:
    """Notes as large as the text end a column, each opening with a raised mark that the page cites."""
    start = len(column)
    for place in range(len(column) - 1, len(column) // 3, -1):
        line, above = column[place], column[place - 1]
        mark = NOTE_MARK.match(line.text)
        if mark and mark[1]:
            cited = f"{RAISED}{mark[1]}{LOWERED}"
            if not any(cited in other.text[1:] for lines in page for other in lines if other.y < line.y):
                break
            start = place
        elif line.is_bold or (line.y - above.y > 1.6 * line.size and FINISHED.search(above.text)):
            break
    return start


def _first_imprint_line(column: Column, page: list[Column], body_size: float) -> int:
    """Small print that stands apart at the foot of a first page names the journal or the licence."""
    start = len(column)
    while start and column[start - 1].size < SMALL * body_size:
        start -= 1
    above = [line.y for other in page for line in other if start < len(column) and line.y < column[start].y]
    is_apart = above and column[start].y - max(above) > 1.8 * column[start].size
    return start if is_apart and len(column) - start <= 4 else len(column)


def _notes(lines: Column, page: int) -> list[Paragraph]:
    notes: list[Paragraph] = []
    for line in lines:
        mark = NOTE_MARK.match(line.text)
        if mark and mark[3] and notes and notes[-1].mark.isdecimal() and int(mark[3]) != int(notes[-1].mark) + 1:
            mark = None
        if mark and line.text[mark.end() :]:
            text = line.text[mark.end() :]
            notes.append(
                Paragraph([line._replace(text=text)], page, Kind.NOTE, mark[1] or mark[2] or mark[3], room=(0,))
            )
        elif notes:
            notes[-1].extend(Paragraph([line], page, room=(0,)))
        else:
            notes.append(Paragraph([line], page, Kind.NOTE, room=(0,)))
    return notes


def _split(lines: Column, page: int, leadings: dict[float, float], widest: float) -> Iterator[Paragraph]:
    if not lines:
        return
    margin = Counter(round(line.left) for line in lines).most_common(1)[0][0]
    right = max(_right(lines), margin + widest if len(lines) <= 5 else margin)
    current = None
    for line in lines:
        kind = Kind.TABLE if line.is_tabular else Kind.NOTE if CAPTION.match(line.text) else Kind.PARAGRAPH
        is_indented = line.left > margin + 0.6 * line.size
        made = Paragraph([line], page, kind, "", is_indented, current is None, (right - line.right,))
        if current and not _opens(current, made, leadings.get(line.size, 1.25 * line.size)):
            current.extend(made)
        else:
            if current:
                yield current
            current = made
    if current:
        yield current


def _opens(current: Paragraph, following: Paragraph, leading: float) -> bool:
    above, line = current.lines[-1], following.lines[0]
    step, shift = line.y - above.y, (line.left - above.left) / line.size
    if Kind.TABLE in (current.kind, following.kind):
        return current.kind != following.kind or step > 2.5 * leading
    if abs(line.size - above.size) > 0.07 * line.size or step > leading + max(2.5, 0.22 * leading):
        return True
    is_finished, is_short = _is_finished(current), current.ends_early(-1, line)
    if line.is_bold != above.is_bold and (is_finished or is_short or not line.text[0].islower()):
        return True
    if LIST_ITEM.match(line.text) and (is_finished or is_short or line.text[0] in "•◦▪●■"):
        return True
    if line.text[0].islower():
        return False
    is_centred = abs(line.left + line.right - above.left - above.right) < line.size and abs(shift) > 0.6
    if is_centred and not is_finished:
        return False
    # An indent opens a paragraph, and in a list of references the lack of one does.
    is_hanging = len(current.lines) > 1 and above.left > current.lines[0].left + 0.6 * line.size
    if (shift > 0.6 and is_finished and (is_short or len(current.lines) > 1)) or (shift < -0.6 and is_hanging):
        return True
    return is_finished and is_short and not is_verse(current)


def _is_finished(paragraph: Paragraph) -> bool:
    return bool(FINISHED.search(paragraph.lines[-1].text))


def is_verse(paragraph: Paragraph) -> bool:
    """Most of its lines end early by choice, and the next opens with a capital."""
    breaks = [
        paragraph.ends_early(place, following) and not following.text[0].islower()
        for place, following in enumerate(paragraph.lines[1:])
    ]
    return bool(breaks) and sum(breaks) > 0.7 * len(breaks)


def _runs_on(before: Paragraph, after: Paragraph) -> bool:
    first, last = after.lines[0], before.lines[-1]
    if abs(first.size - last.size) > 0.04 * first.size or first.is_bold != last.is_bold or LIST_ITEM.match(first.text):
        return False
    if first.text[0].islower():
        return not _is_finished(before) and not before.ends_early(-1, first)
    # The line is full. After a full stop that is weak evidence, unless this document indents its paragraphs.
    follows = after.opens_column or first.y < last.y or after.page > before.page
    may_go_on = not _is_finished(before) or (before.is_indented and after.opens_column)
    is_prose = len(before.lines) > 1 or after.opens_column
    return follows and may_go_on and is_prose and not after.is_indented and not before.ends_early(-1, first)
