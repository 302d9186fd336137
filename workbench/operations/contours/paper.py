"""Saving a test for a paper: its tables and paragraphs as a Word document, or its numbers as CSV."""

import re
from collections.abc import Sequence
from html import unescape
from pathlib import Path
from typing import Any

from engines.errors import LecternError
from workbench.operations.contours import results
from workbench.operations.contours.results import PaperTable
from workbench.operations.contours.testing import Tested
from workbench.operations.contours.write_up import WriteUp, write_up
from workbench.operations.exporting import save_rows, saving
from workbench.operations.work import Work
from workbench.project.file import Project

TYPEFACE, POINTS, TABLE_POINTS = "Times New Roman", 11, 9
HANGING_CM = 1.27
# The symbols of statistics in a table's header, which journals set in italics.
STATISTIC = re.compile(r"(?:[FHtzpgr]|df)(?=$| [(\[])")


def save(project: Project, tested: Tested, path: Path, work: Work, pairs: bool = False) -> None:
    """In the format that the suffix names. A document has all the tables; the others have either tests or pairs."""
    if path.suffix.lower() == ".docx":
        tables = [results.summary_table(tested), results.pair_table(tested)]
        _save_docx(path, write_up(project, tested, work), [table for table in tables if table.rows])
    elif path.suffix.lower() in (".csv", ".jsonl"):
        save_rows(path, *(results.pair_rows if pairs else results.result_rows)(tested))
    else:
        raise LecternError(f"Can't tell which format {path.name} should have. End its name in .docx, .csv or .jsonl.")


def _save_docx(path: Path, written: WriteUp, tables: Sequence[PaperTable]) -> None:
    import docx
    from docx.enum.section import WD_ORIENT
    from docx.shared import Cm, Pt

    document = docx.Document()
    document.core_properties.author = document.core_properties.comments = ""  # or both would name python-docx
    font = document.styles["Normal"].font
    font.name, font.size = TYPEFACE, Pt(POINTS)
    for heading, paragraphs in written.sections().items():
        _add_heading(document, heading).bold = True
        for marked in paragraphs:
            paragraph = document.add_paragraph()
            if paragraphs is written.references:
                paragraph.paragraph_format.left_indent = Cm(HANGING_CM)
                paragraph.paragraph_format.first_line_indent = Cm(-HANGING_CM)
            for place, part in enumerate(re.split("</?i>", marked)):
                paragraph.add_run(unescape(part)).italic = place % 2 == 1
    wide = document.add_section()
    wide.orientation, wide.page_width, wide.page_height = WD_ORIENT.LANDSCAPE, wide.page_height, wide.page_width
    wide.left_margin = wide.right_margin = Cm(2)
    for number, table in enumerate(tables, 1):
        _add_heading(document, f"Table {number}").bold = True
        _add_heading(document, table.title).italic = True
        _add_table(document, table)
        note = document.add_paragraph()
        note.add_run("Note. ").italic = True
        note.add_run(table.note)
    with saving(path) as partial:
        document.save(str(partial))


def _add_heading(document: Any, text: str) -> Any:
    paragraph = document.add_paragraph()
    paragraph.paragraph_format.keep_with_next = True
    return paragraph.add_run(text)


def _add_table(document: Any, table: PaperTable) -> None:
    """As journals set them: a rule above and below the header, and one at the end."""
    from docx.enum.text import WD_ALIGN_PARAGRAPH
    from docx.oxml import parse_xml
    from docx.oxml.ns import nsdecls
    from docx.shared import Pt

    grid, rows = document.add_table(0, len(table.header)), [table.header, *table.rows]
    lengths = [min(max(map(len, column)), 28) + 3 for column in zip(*rows, strict=True)]
    whole = sum(column.width for column in grid.columns)
    for column, length in zip(grid.columns, lengths, strict=True):
        column.width = whole * length // sum(lengths)
    for number, texts in enumerate(rows):
        row = grid.add_row()
        if number == 0:  # repeated on each page of a long table
            row._tr.get_or_add_trPr().append(parse_xml(f"<w:tblHeader {nsdecls('w')}/>"))
        edges = ("top", "bottom") if number == 0 else ("bottom",) if number == len(rows) - 1 else ()
        rules = "".join(f'<w:{edge} w:val="single" w:sz="6"/>' for edge in edges)
        for place, (cell, text) in enumerate(zip(row.cells, texts, strict=True)):
            (paragraph,) = cell.paragraphs
            symbol = match[0] if number == 0 and (match := STATISTIC.match(text)) else ""
            for part, is_italic in ((symbol, True), (text.removeprefix(symbol), False)):
                font = paragraph.add_run(part).font
                font.size, font.italic = Pt(TABLE_POINTS), is_italic
            paragraph.alignment = WD_ALIGN_PARAGRAPH.CENTER if place else WD_ALIGN_PARAGRAPH.LEFT
            paragraph.paragraph_format.space_before = paragraph.paragraph_format.space_after = Pt(2)
            if rules:  # python-docx has no interface for borders
                cell._tc.get_or_add_tcPr().append(parse_xml(f"<w:tcBorders {nsdecls('w')}>{rules}</w:tcBorders>"))
