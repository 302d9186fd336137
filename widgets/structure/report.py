"""The report for a paper's author: as it will look, on the clipboard, and as a PDF of one page."""

from html import escape

from PySide6.QtCore import QBuffer, QMarginsF, QMimeData, QSizeF, Qt
from PySide6.QtGui import QPageLayout, QPageSize, QPainter, QPdfWriter, QTextDocument
from PySide6.QtWidgets import QApplication, QDialog, QTextBrowser, QWidget

from engines.structure.results import Report, ReportLine
from widgets.parts.buttons import Button
from widgets.parts.layout import STRETCH, column, toolbar
from widgets.parts.notice import Notice
from widgets.parts.style import resize_within_screen
from widgets.parts.tokens import GAP, LIGHT, MARGIN

MARGIN_MILLIMETRES, DOTS_AN_INCH = 22, 96
# In pixels, so that the page is the same on any screen.
STYLE = f"""
    body {{ font-size: 14px; color: {LIGHT.text} }}
    p {{ margin: 0 0 4px }}
    td {{ padding: 4px 12px 4px 0; border-bottom: 1px solid {LIGHT.line} }}
    .quiet {{ color: {LIGHT.muted} }}
    .title {{ font-size: 21px; font-weight: 600 }}
    .verdict {{ margin-top: 16px; font-weight: 600 }}
    .heading {{ margin-top: 20px; font-size: 12px; font-weight: 600; color: {LIGHT.muted}; text-transform: uppercase }}
    .fault {{ color: {LIGHT.bad} }}
"""


class AuthorReportDialog(QDialog):
    def __init__(self, parent: QWidget, report: Report) -> None:
        super().__init__(parent)
        self.setWindowTitle("Report for the author")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.report, self.notice, self.page = report, Notice(), QTextBrowser()
        self.page.setAccessibleName("The report")
        self.page.setStyleSheet(f"QTextBrowser {{ background: {LIGHT.surface} }}")  # it is paper, in any theme
        self.page.setHtml(_html(report))
        self.page.document().setDocumentMargin(MARGIN + GAP)
        self.copy_button = Button("Copy", "copy", tip="To paste into a message")
        self.save_button, close = Button("Save as PDF or Word…", "save", kind="primary"), Button("Close")
        self.copy_button.clicked.connect(self._copy)
        close.clicked.connect(self.reject)
        buttons = toolbar(self.copy_button, STRETCH, close, self.save_button)
        layout = column(self.page, self.notice, buttons, stretch=self.page)
        layout.setContentsMargins(MARGIN, MARGIN, MARGIN, MARGIN)
        self.setLayout(layout)
        self.save_button.setDefault(True)
        self.save_button.setFocus()
        resize_within_screen(self, 740, 820)

    def _copy(self) -> None:
        copied = QMimeData()
        copied.setHtml(self.page.toHtml())  # with the styles on each element, as mail programs need them
        copied.setText(_plain(self.report))
        QApplication.clipboard().setMimeData(copied)
        self.notice.tell("Copied. Paste it into your message.")


def report_pdf(report: Report) -> bytes:
    """One A4 page. A report that would be longer is set smaller."""
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setCreator("Lectern")
    writer.setTitle(f"{report.sender}: {report.title}")
    writer.setResolution(DOTS_AN_INCH)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF(*[MARGIN_MILLIMETRES] * 4), QPageLayout.Unit.Millimeter)
    document, room, scale = QTextDocument(), QSizeF(writer.width(), writer.height()), 1.0
    document.documentLayout().setPaintDevice(writer)
    document.setUseDesignMetrics(True)
    document.setHtml(_html(report))
    document.setTextWidth(room.width())
    while document.size().height() * scale > room.height():
        scale *= 0.95
        document.setTextWidth(room.width() / scale)
    with QPainter(writer) as painter:
        painter.scale(scale, scale)
        document.drawContents(painter)
    return bytes(buffer.data().data())


def _html(report: Report) -> str:
    def row(line: ReportLine) -> str:
        text = f"<td class={'fault' if line.is_fault else 'text'}>{escape(line.text)}</td>"
        return f"<tr><td width=34%>{escape(line.subject)}</td>{text}</tr>"

    head = ("quiet", report.sender), ("title", report.title), ("quiet", report.author), ("verdict", report.verdict)
    parts = [f"<p class={style}>{escape(text)}</p>" for style, text in head if text]
    for heading, lines in report.sections.items():
        table = f"<table width=100% style='border-collapse: collapse'>{''.join(map(row, lines))}</table>"
        parts += f"<p class=heading>{escape(heading)}</p>", table
    return f"<html><head><style>{STYLE}</style></head><body>{''.join(parts)}</body></html>"


def _plain(report: Report) -> str:
    parts = ["\n".join(filter(None, (report.sender, report.title, report.author))), report.verdict]
    for heading, lines in report.sections.items():
        parts.append("\n".join([heading, *(f"- {line.subject}: {line.text}" for line in lines)]))
    return "\n\n".join(parts)
