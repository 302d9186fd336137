"""Saving the report for a paper's author."""

from pathlib import Path

from engines.errors import LecternError
from engines.structure.results import Report
from workbench.operations.exporting import saving

FORMATS = {"pdf": "PDF", "docx": "Word document"}
TYPEFACE, POINTS, TITLE_POINTS = "Calibri", 10, 15
MARGIN_CM, SUBJECT_CM = 2, 5.5


def save(path: Path, report: Report, pdf: bytes) -> None:
    """In the format that the suffix names. Only the window can set the PDF, so it brings that along."""
    if (suffix := path.suffix.lower().removeprefix(".")) not in FORMATS:
        raise LecternError(f"Can't tell which format {path.name} should have. End its name in .pdf or .docx.")
    with saving(path) as partial:
        if suffix == "pdf":
            partial.write_bytes(pdf)
        else:
            _write_docx(partial, report)


def _write_docx(path: Path, report: Report) -> None:
    import docx
    from docx.shared import Cm, Pt

    document = docx.Document()
    document.core_properties.author = document.core_properties.comments = ""
    page, normal = document.sections[0], document.styles["Normal"]
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Cm(MARGIN_CM)
    normal.font.name, normal.font.size = TYPEFACE, Pt(POINTS)
    normal.paragraph_format.space_after, normal.paragraph_format.line_spacing = Pt(3), 1
    document.add_paragraph(report.sender)
    title = document.add_paragraph().add_run(report.title)
    title.bold, title.font.size = True, Pt(TITLE_POINTS)
    if report.author:
        document.add_paragraph(report.author)
    verdict = document.add_paragraph()
    verdict.add_run(report.verdict).bold, verdict.paragraph_format.space_before = True, Pt(POINTS)
    for heading, lines in report.sections.items():
        document.add_heading(heading, 3)
        table = document.add_table(0, 2)
        subject, text = table.columns
        subject.width, text.width = Cm(SUBJECT_CM), subject.width + text.width - Cm(SUBJECT_CM)
        for line in lines:
            for cell, words in zip(table.add_row().cells, (line.subject, line.text), strict=True):
                cell.paragraphs[0].add_run(words).bold = line.is_fault
    document.save(str(path))
