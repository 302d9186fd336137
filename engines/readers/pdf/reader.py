"""A PDF file as one document, whose blocks know their page."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from engines.errors import LecternError
from engines.readers.archives import DAMAGED
from engines.readers.headings import LABELS, STANDARD_NAME
from engines.readers.hyphens import LineJoiner
from engines.readers.imprint import ABSTRACT_LABEL, record_of, with_labelled_parts
from engines.readers.limits import check_length
from engines.readers.pdf.glyphs import LOWERED, RAISED, Run, page_runs, typical
from engines.readers.pdf.layout import columns_of, printed_numbers, without_furniture
from engines.readers.pdf.paragraphs import SMALL, Paragraph, is_verse, paragraphs_of
from engines.readers.records import Record
from engines.readers.source import Source
from engines.readers.transcripts import split_turns, with_turns_continued
from engines.text.document import PAGE, Kind, Milestone, Piece, visible_length

NO_TEXT = "It has no text layer, as with a scan. Run it through text recognition (OCR) first."
RAISED_TEXT = re.compile(f"( ?){RAISED}([^{LOWERED}]*){LOWERED}")
CITATION = re.compile(r"[\d,–*∗†‡ -]+")
ENDS_WORD = re.compile(r"""(?:[^\W\d]{3}|[.,;:!?”’"»)])$""")
BASE_OF_A_POWER = re.compile(r"\b(?:[ck]?m|10|[b-zR])$")
NUMBERED = re.compile(r"(?:(?:\d{1,2}|[A-Z](?=\.))(?:\.\d{1,2})*\.?|[IVX]+\.) (?=[^\W\d])")
# What programs put in when the writer gave none.
NO_TITLE = re.compile(
    r"(?i)untitled.*|microsoft word - .*|.*\.(?:docx?|pdf|dvi|tex|indd|qxd|rtf|odt)|\S*[\d_]\S*|title"
)
NO_AUTHOR = frozenset({"anonymous", "unknown", "user", "admin", "administrator"})
LARGE = 1.08  # of the body's size
LONGEST_HEADING = 160
LONGEST_STAMP = 100  # characters, such as the name of the program that scanned the page
MANY_PAGES = 1_500


class Pages(NamedTuple):
    runs: list[list[Run]]
    properties: dict[str, str]
    outline: dict[str, int]  # from a heading's letters to its level
    labels: list[str]  # the numbers that the file gives its pages, or empty texts


def read_pdf(source: Source) -> Iterator[Record]:
    pages, properties, outline, labels = _opened(source)
    body_size = typical([run for runs in pages for run in runs]).size
    columns = []
    for runs in without_furniture(pages, body_size):
        source.keep_alive()
        columns.append(list(columns_of(runs)))
    paragraphs = paragraphs_of(columns, body_size)
    if not paragraphs:
        raise LecternError(NO_TEXT)
    source.keep_alive()
    pieces = _pieces(paragraphs)
    title = "" if NO_TITLE.fullmatch(given := properties.get("Title", "").strip()) else given
    title_place = _title_place(paragraphs, pieces, title, body_size)
    pieces = _with_headings(paragraphs, pieces, outline, body_size, title_place)
    is_renumbered = any(label not in ("", str(number)) for number, label in enumerate(labels, 1))
    pieces = list(_with_pages(paragraphs, pieces, labels if is_renumbered else printed_numbers(pages, body_size)))
    if title_place is not None and len(pieces) > 1:
        printed = pieces.pop(title_place).text
        title = title if _letters(printed) == _letters(title) else printed
    author, created = properties.get("Author", ""), properties.get("CreationDate", "").removeprefix("D:")
    record = record_of(
        with_turns_continued(split_turns(pieces)),
        title=title,
        authors=[] if author.lower() in NO_AUTHOR else [author],
        date=f"{created[:4]}-{created[4:6]}-{created[6:8]}",
        keywords=properties.get("Keywords", ""),
        pages=len(pages),
        pages_without_text=[number for number, runs in enumerate(pages, 1) if not runs],
    )
    yield with_labelled_parts(record)


def _opened(source: Source) -> Pages:
    import pypdfium2

    source.size()
    try:
        with source.seekable() as file, pypdfium2.PdfDocument(file) as document:
            _check_length_ahead(source, document)
            pages, length, scans = [], 0, 0
            for page in document:
                source.keep_alive()
                pages.append(page_runs(page))
                characters = sum(len(run.text) for run in pages[-1])
                scans += not characters or (characters < LONGEST_STAMP and _is_picture(page))
                page.close()
                check_length(length := length + characters)
            if scans == len(pages):
                raise LecternError(NO_TEXT)
            return Pages(pages, *_described(document))
    except pypdfium2.PdfiumError as error:
        if "password" in str(error).lower():
            raise LecternError("It is protected by a password. Save a copy without one.") from error
        raise LecternError(DAMAGED) from error


def _check_length_ahead(source: Source, document: Any) -> None:
    """Counting a page's characters is far quicker than placing them."""
    length = 0
    for page in document if len(document) > MANY_PAGES else ():
        source.keep_alive()
        check_length(length := length + page.get_textpage().count_chars())
        page.close()


def _is_picture(page: Any) -> bool:
    from pypdfium2 import raw

    bounds = (picture.get_bounds() for picture in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
    half: float = page.get_width() * page.get_height() / 2
    return any((right - left) * (top - bottom) > half for left, bottom, right, top in bounds)


def _described(document: Any) -> tuple[dict[str, str], dict[str, int], list[str]]:
    try:
        outline = {_letters(mark.get_title()): mark.level + 1 for mark in document.get_toc()}
        return document.get_metadata_dict(), outline, list(map(document.get_page_label, range(len(document))))
    except UnicodeError:  # the text is worth having without them
        return {}, {}, []


def _pieces(paragraphs: list[Paragraph]) -> list[Piece]:
    marks = {(paragraph.page, paragraph.mark) for paragraph in paragraphs if paragraph.mark}
    texts = [[_without_marks(line.text, paragraph.page, marks) for line in paragraph.lines] for paragraph in paragraphs]
    joiner = LineJoiner(line for lines in texts for line in lines)
    return [
        Piece(p.kind, "\n".join(lines) if p.kind == Kind.TABLE or is_verse(p) else joiner.join(lines), page=p.page)
        for p, lines in zip(paragraphs, texts, strict=True)
    ]


def _with_pages(paragraphs: list[Paragraph], pieces: list[Piece], numbers: list[str]) -> Iterator[Piece]:
    """Each piece says on which printed page it begins, as a note may be read after a paragraph that has run on."""
    for paragraph, piece in zip(paragraphs, pieces, strict=True):
        # A line's last hyphen is mostly dropped where the lines are joined.
        lengths = [visible_length(RAISED_TEXT.sub("", line.text).rstrip("-")) for line in paragraph.lines]
        turns = [(0, paragraph.page), *paragraph.turns] if any(numbers) else []
        stones = (Milestone(sum(lengths[:line]), PAGE, numbers[page - 1]) for line, page in turns)
        yield piece._replace(milestones=tuple(stones))


def _without_marks(line: str, page: int, marks: set[tuple[int, str]]) -> str:
    """Removes raised numbers that refer to notes or sources. One after "m" or "10" is a power, and stays."""

    def shown(raised: re.Match[str]) -> str:
        before = line[: raised.start()]
        is_note = not marks.isdisjoint({(page, raised[2]), (page + 1, raised[2])})
        refers = (is_note and not BASE_OF_A_POWER.search(before)) or (
            CITATION.fullmatch(raised[2]) and ENDS_WORD.search(before)
        )
        return "" if refers and before else raised[1] + raised[2]

    return RAISED_TEXT.sub(shown, line)


def _letters(text: str) -> str:
    return re.sub(r"[\W\d_]+", "", text).casefold()


def _title_place(paragraphs: list[Paragraph], pieces: list[Piece], given: str, body_size: float) -> int | None:
    """The first page's paragraph that the properties name, or else its largest, unless headings are as large."""
    first = [
        place
        for place, piece in enumerate(pieces)
        if piece.page == pieces[0].page and len(_letters(piece.text)) > 2 and len(piece.text) < 300
    ]
    if named := [place for place in first if _letters(pieces[place].text) == _letters(given)]:
        return named[0]
    if given or not first:
        return None
    largest = max(first, key=lambda place: paragraphs[place].size)
    size = paragraphs[largest].size
    rivals = sum(other.size == size and len(other.lines[0].text) > 3 for other in paragraphs)
    return largest if size > 1.15 * body_size and rivals <= 2 and not _is_named(pieces[largest].text) else None


def _is_named(text: str) -> bool:
    return bool(STANDARD_NAME.fullmatch(text) or any(label.match(text) for label in LABELS.values()))


def _with_headings(
    paragraphs: list[Paragraph], pieces: list[Piece], outline: dict[str, int], body_size: float, title: int | None
) -> list[Piece]:
    # Between a paper's title and its abstract, large and bold lines name the authors.
    abstract = next((place for place, piece in enumerate(pieces[:30]) if ABSTRACT_LABEL.match(piece.text)), 0)
    found = [
        place
        for place in range(abstract if pieces[abstract].page == pieces[0].page else 0, len(pieces) - 1)
        if place != title and _is_heading(paragraphs[place], pieces[place].text, outline, body_size)
    ]
    sizes = sorted({round(paragraphs[place].size) for place in found}, reverse=True)
    pieces = list(pieces)
    for place in found:
        text = " ".join(pieces[place].text.split())
        number = NUMBERED.match(text)
        by_looks = number[0].rstrip(". ").count(".") + 1 if number else sizes.index(round(paragraphs[place].size)) + 1
        pieces[place] = Piece(Kind.HEADING, text, outline.get(_letters(text), min(by_looks, 6)), pieces[place].page)
    if title is not None:
        pieces[title] = pieces[title]._replace(text=" ".join(pieces[title].text.split()))
    return pieces


def _is_heading(paragraph: Paragraph, text: str, outline: dict[str, int], body_size: float) -> bool:
    if paragraph.kind != Kind.PARAGRAPH or len(text) > LONGEST_HEADING or len(paragraph.lines) > 3:
        return False
    letters = _letters(text)
    if len(letters) < max(2, len(text) / 2) or text[0].islower() or "=" in text:
        return False
    if letters in outline or STANDARD_NAME.fullmatch(text):
        return True
    if text[-1] in ",;" or (text[-1] in ".:" and not (NUMBERED.match(text) or text.isupper())):
        return False
    is_marked = all(line.is_bold for line in paragraph.lines) or text.isupper()
    is_numbered = NUMBERED.match(text) and "." in text.split()[0].rstrip(".") and len(text) < 80 and text[-1] != "."
    return paragraph.size > LARGE * body_size or (paragraph.size > SMALL * body_size and bool(is_marked or is_numbered))
