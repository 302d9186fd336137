"""A page's glyphs as runs of words that share a baseline. Lengths are in points, and y grows down the page."""

import ctypes
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

# Private use: they enclose raised text, until it is known whether that marks a note.
RAISED, LOWERED = "\ue000", "\ue001"
HYPHEN_CODES = (0x02, 0xFFFE)  # pdfium's marks for a hyphen at a line's end
BOLD_FONT = re.compile(rb"(?i)bold|black|heavy|demi|-medi(?:ital)?$|cmbx|sfbx|[.-]b$|Libertine?T?B")
LIGATURE = re.compile("[\ufb00-\ufb06]")
# Old TeX fonts draw an accent and then its letter.
LOOSE_ACCENTS = dict(zip("¨´ˆ˜ˇ˘˚˝", "\u0308\u0301\u0302\u0303\u030c\u0306\u030a\u030b", strict=True))
LOOSE_ACCENT = re.compile(f"([{''.join(LOOSE_ACCENTS)}])([aeiouyncszrgıAEIOUNCSZ])")
UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd-\uffff]")
WIDEST_SPACE = 0.85  # of the font's size; columns may be as little as one size apart


class Run(NamedTuple):
    text: str
    left: float
    right: float
    y: float  # of the baseline
    size: float
    is_bold: bool
    is_tabular: bool = False


class _Word(NamedTuple):
    run: Run
    turns: int  # quarter turns from the horizontal
    is_spaced: bool  # from the one before


def page_runs(page: Any) -> list[Run]:
    """In the order of drawing. Text across the page's main direction, such as a stamp in the margin, is left out."""
    text_page = page.get_textpage()
    words = list(_words(text_page.raw))
    text_page.close()
    directions: Counter[int] = Counter()
    for word in words:
        directions[word.turns] += len(word.run.text)
    main = max(directions, key=directions.__getitem__, default=0)
    groups: list[list[_Word]] = []
    for word in (word for word in words if word.turns == main):
        if not groups or not _continues(groups[-1][-1].run, word.run):
            groups.append([])
        groups[-1].append(word)
    return [_run(group) for group in groups]


def typical(runs: Sequence[Run]) -> Run:
    """The longest run of the size that most of the text has."""
    sizes: Counter[float] = Counter()
    for run in runs:
        sizes[run.size] += len(run.text)
    size = max(sizes, key=lambda size: (sizes[size], size))
    return max((run for run in runs if run.size == size), key=lambda run: len(run.text))


def gap(first: Run, second: Run) -> float:
    """Whichever way the script runs."""
    return max(second.left - first.right, first.left - second.right)


def is_raised(run: Run, line: Run) -> bool:
    return run.size < 0.9 * line.size and line.y - run.y > 0.15 * line.size


def _continues(before: Run, word: Run) -> bool:
    size = max(before.size, word.size)
    return abs(word.y - before.y) < 0.6 * size and gap(before, word) < WIDEST_SPACE * size


def _run(words: list[_Word]) -> Run:
    runs = [word.run for word in words]
    main = typical(runs)
    text = "".join(
        (" " if word.is_spaced else "") + (f"{RAISED}{run.text}{LOWERED}" if is_raised(run, main) else run.text)
        for word, run in zip(words, runs, strict=True)
    )
    text = LIGATURE.sub(
        lambda found: unicodedata.normalize("NFKC", found[0]), text.strip().replace(LOWERED + RAISED, "")
    )
    text = LOOSE_ACCENT.sub(lambda found: found[2].replace("ı", "i") + LOOSE_ACCENTS[found[1]], text)
    bold = sum(len(run.text) for run in runs if run.is_bold) > 0.9 * sum(len(run.text) for run in runs)
    size = max(run.size for run in runs) if text.isupper() else main.size  # small capitals
    left, right = min(run.left for run in runs), max(run.right for run in runs)
    return Run(unicodedata.normalize("NFC", text), left, right, main.y, size, bold)


def _words(text_page: Any) -> Iterator[_Word]:
    """Asking pdfium about every glyph is slow, so a word is measured at its ends, unless these differ."""
    from pypdfium2 import raw

    codes = [raw.FPDFText_GetUnicode(text_page, index) for index in range(raw.FPDFText_CountChars(text_page))]
    text = "".join("-" if code in HYPHEN_CODES else chr(code) if code < 0x110000 else " " for code in codes)
    matrix, box = raw.FS_MATRIX(), raw.FS_RECTF()
    x, y, font = ctypes.c_double(), ctypes.c_double(), ctypes.create_string_buffer(128)

    def glyph(index: int) -> tuple[float, float, float, float, int]:
        raw.FPDFText_GetMatrix(text_page, index, matrix)
        raw.FPDFText_GetLooseCharBox(text_page, index, box)
        raw.FPDFText_GetCharOrigin(text_page, index, x, y)
        size = round(abs(raw.FPDFText_GetFontSize(text_page, index)) * math.hypot(matrix.c, matrix.d), 1)
        if abs(matrix.a) >= abs(matrix.b):
            return (
                (box.left, box.right, -y.value, size, 0) if matrix.a > 0 else (-box.right, -box.left, y.value, size, 2)
            )
        return (box.bottom, box.top, x.value, size, 1) if matrix.b > 0 else (-box.top, -box.bottom, -x.value, size, 3)

    def stretches(start: int, end: int) -> Iterator[_Word]:
        first, last = glyph(start), glyph(end - 1)
        size = first[3]
        is_even = abs(first[2] - last[2]) <= 0.1 * size and last[3] == size
        if end - start > 1 and (not is_even or last[1] - first[0] > 1.5 * size * (end - start)):
            yield from stretches(start, middle := (start + end) // 2)
            yield from stretches(middle, end)
            return
        written = text[start:end]
        if not written.isascii() or not written.isprintable():
            whole = written.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
            # A symbol font's bullet has no character of its own.
            is_bullet = end - start == 1 and text[start - 1 : start] in "\r\n" and text[end : end + 1] == " "
            ends_line = text[end : end + 1] in "\r\n"
            written = UNPRINTABLE.sub("•" if is_bullet else "", whole.replace("\xad", "-" if ends_line else ""))
        if written and 0 < size < math.inf and math.isfinite(sum(first) + sum(last)):
            font.value = b""
            raw.FPDFText_GetFontInfo(text_page, start, font, len(font), None)
            run = Run(written, min(first[0], last[0]), max(first[1], last[1]), first[2], size, _is_bold(font.value))
            yield _Word(run, first[4], text[start - 1 : start].isspace())

    for word in re.finditer(r"[^\s-]+-?|-", text):
        yield from stretches(*word.span())


def _is_bold(font: bytes) -> bool:
    return bool(BOLD_FONT.search(font))
