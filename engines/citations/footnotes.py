"""A Word file with real footnotes, which python-docx has no call for."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from engines.citations.styled_text import Styled

NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
# Word expects these two before any note: the rule above the notes, and the one above a note that runs on.
SEPARATORS = {-1: "separator", 0: "continuationSeparator"}


class WordFile:
    def __init__(self, title: str) -> None:
        import docx
        from docx.enum.style import WD_STYLE_TYPE
        from docx.oxml import parse_xml
        from docx.oxml.ns import nsdecls
        from docx.shared import Inches, Pt, RGBColor

        self._document = docx.Document()
        properties, styles = self._document.core_properties, self._document.styles
        properties.title, properties.author, properties.comments = NOT_IN_XML.sub("", title)[:255], "", ""
        # Upright, so that the source's own italics show.
        styles["Quote"].font.italic, styles["Quote"].paragraph_format.left_indent = False, Inches(0.5)
        styles["Heading 1"].paragraph_format.space_after = Pt(8)
        concepts = styles.add_style("Concepts", WD_STYLE_TYPE.PARAGRAPH)
        concepts.font.size, concepts.font.color.rgb = Pt(9), RGBColor(0x5C, 0x62, 0x6C)
        notes = styles.add_style("footnote text", WD_STYLE_TYPE.PARAGRAPH, builtin=True)
        notes.font.size, notes.paragraph_format.space_after = Pt(10), Pt(0)
        styles.add_style("footnote reference", WD_STYLE_TYPE.CHARACTER, builtin=True).font.superscript = True
        entries = styles.add_style("Bibliography", WD_STYLE_TYPE.PARAGRAPH, builtin=True).paragraph_format
        entries.left_indent, entries.first_line_indent = Inches(0.5), Inches(-0.5)
        # Styles are set by id, since python-docx's search by name, once for each paragraph, takes seconds in all.
        self._style_ids = {style.name: style.style_id for style in styles}
        rules = "".join(
            f'<w:footnote w:type="{kind}" w:id="{number}"><w:p><w:r><w:{kind}/></w:r></w:p></w:footnote>'
            for number, kind in SEPARATORS.items()
        )
        self._notes = parse_xml(f"<w:footnotes {nsdecls('w')}>{rules}</w:footnotes>")
        self._count = 0

    def paragraph(self, parts: Sequence[Styled], style: str = "Normal", footnote: Styled | None = None) -> None:
        paragraph = self._document.add_paragraph()._p
        paragraph.style = self._style_ids[style]
        for part in parts:
            _add_runs(paragraph, part)
        if footnote:
            self._count += 1
            self._mark(paragraph, "w:footnoteReference", self._count)
            note = _element("w:footnote", self._count)
            note.append(text := _element("w:p"))
            text.style = self._style_ids["footnote text"]
            self._mark(text, "w:footnoteRef")
            _add_runs(text, Styled(" "))
            _add_runs(text, footnote)
            self._notes.append(note)

    def save(self, path: Path) -> None:
        from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
        from docx.opc.packuri import PackURI
        from docx.opc.part import XmlPart

        if self._count:
            main = self._document.part
            part = XmlPart(PackURI("/word/footnotes.xml"), CONTENT_TYPE.WML_FOOTNOTES, self._notes, main.package)
            main.relate_to(part, RELATIONSHIP_TYPE.FOOTNOTES)
        self._document.save(str(path))

    def _mark(self, paragraph: Any, tag: str, number: int | None = None) -> None:
        run = paragraph.add_r()
        run.style = self._style_ids["footnote reference"]
        run.append(_element(tag, number))


def _element(tag: str, number: int | None = None) -> Any:
    from docx.oxml import OxmlElement
    from docx.oxml.ns import qn

    return OxmlElement(tag, {} if number is None else {qn("w:id"): str(number)})


def _add_runs(paragraph: Any, styled: Styled) -> None:
    for text, is_italic in styled.runs():
        run = paragraph.add_r()
        run.text = NOT_IN_XML.sub("", text)
        if is_italic:
            run.get_or_add_rPr().get_or_add_i()
