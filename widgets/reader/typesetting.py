"""Sets a document like a book. Qt needs seconds to lay out a whole one, so all but a stretch of it is kept hidden."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator

from PySide6.QtCore import QPointF
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontInfo,
    QTextBlock,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
)

from engines.text.document import Block, Document, Kind, Span
from widgets.parts.style import scaled_font

BEYOND_UTF16_UNIT = re.compile("[\U00010000-\U0010ffff]")
# It has no width, and stands in for an underscore that marks italics, so that offsets stay the same.
WORD_JOINER = "\u2060"
# In characters: how much is laid out on each side of the place in view.
BEFORE, AFTER = 8_000, 16_000
# These are in ems.
LINE_PITCH, HEADING_PITCH, PARAGRAPH_GAP, HEADING_GAP, INDENT = 1.55, 1.3, 0.7, 1.4, 1.5
SIZES = {Kind.TITLE: 1.35, Kind.NOTE: 0.88, Kind.TABLE: 0.88}
HEADING_SIZES = {1: 1.25, 2: 1.15}
LESSER_HEADING_SIZE = 1.03


class Typeset:
    """Takes offsets in code points. Qt counts UTF-16 units, in which an emoji is two."""

    def __init__(self, document: Document | None, font: QFont, faint: QColor) -> None:
        self._blocks = document.blocks if document else ()
        self._italics = document.italics if document else ()
        self._font, self._faint = font, faint
        self.text = _without_underscores(document) if document else ""
        self._two_unit_offsets = (
            [] if self.text.isascii() else [found.start() for found in BEYOND_UTF16_UNIT.finditer(self.text)]
        )
        self._shown = range(0)
        self._formatted: set[int] = set()
        self.qt_document = QTextDocument()
        self.qt_document.setUndoRedoEnabled(False)
        self.qt_document.setDefaultFont(font)
        self.qt_document.setPlainText(self.text)
        self.em = QFontInfo(font).pixelSize()
        line = self.qt_document.begin()
        while self.text and line.isValid():
            line.setVisible(False)
            line = line.next()

    @property
    def stretch(self) -> Span:
        """What is laid out."""
        return (self._blocks[self._shown[0]].start, self._blocks[self._shown[-1]].end) if self._shown else (0, 0)

    def lay_out_around(self, offset: int) -> None:
        first = bisect_left(self._blocks, offset - BEFORE, key=lambda block: block.end)
        wanted = range(first, bisect_right(self._blocks, offset + AFTER, key=lambda block: block.start))
        if wanted == self._shown:
            return
        cursor = QTextCursor(self.qt_document)
        cursor.beginEditBlock()
        for index in set(wanted).symmetric_difference(self._shown):
            block = self._blocks[index]
            if index not in self._formatted:
                self._formatted.add(index)
                self._format(block)
            for line in self._lines(block):
                line.setVisible(index in wanted)
                # Qt would take a click to a hidden line that still stood where it was last laid out.
                line.layout().setPosition(QPointF(0, -1))
        self._shown = wanted
        self.qt_document.markContentsDirty(0, self.qt_document.characterCount())
        cursor.endEditBlock()

    def nearest_shown(self, offset: int) -> int:
        """The offset itself, unless it is in the hidden line that parts two blocks."""
        index = bisect_left(self._blocks, offset, key=lambda block: block.end)
        return max(offset, self._blocks[index].start) if index < len(self._blocks) else len(self.text)

    def cursor(self, span: Span) -> QTextCursor:
        cursor = QTextCursor(self.qt_document)
        cursor.setPosition(self.in_utf16(min(span[0], len(self.text))))
        cursor.setPosition(self.in_utf16(min(span[1], len(self.text))), QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def words(self, span: Span) -> str:
        """The text as it is seen."""
        return self.text[span[0] : span[1]].replace(WORD_JOINER, "")

    def in_utf16(self, offset: int) -> int:
        return offset + bisect_left(self._two_unit_offsets, offset)

    def in_code_points(self, units: int) -> int:
        return units - bisect_left(
            range(len(self._two_unit_offsets)), units, key=lambda index: self._two_unit_offsets[index] + index
        )

    def _lines(self, block: Block) -> Iterator[QTextBlock]:
        """Qt makes a block of each line, as in verse."""
        line, end = self.qt_document.findBlock(self.in_utf16(block.start)), self.in_utf16(block.end)
        while line.isValid() and line.position() < end:
            yield line
            line = line.next()

    def _format(self, block: Block) -> None:
        is_heading = block.kind in (Kind.TITLE, Kind.HEADING)
        size = (
            HEADING_SIZES.get(block.level, LESSER_HEADING_SIZE)
            if block.kind == Kind.HEADING
            else SIZES.get(block.kind, 1)
        )
        letters = QTextCharFormat()
        letters.setFont(scaled_font(self._font, size, bold=is_heading))
        letters.setFontItalic(bool(block.author))
        if block.kind == Kind.EXCLUDED:
            letters.setForeground(self._faint)
        self.cursor((block.start, block.end)).setCharFormat(letters)

        # Within italics, as a book has it, emphasis is upright.
        letters.setFontItalic(not block.author)
        first = bisect_right(self._italics, block.start, key=lambda span: span[1])
        for start, end in self._italics[first : bisect_left(self._italics, (block.end, 0))]:
            self.cursor((max(start, block.start), min(end, block.end))).setCharFormat(letters)

        for line in self._lines(block):
            shape = QTextBlockFormat()
            pitch = round(self.em * size * (HEADING_PITCH if is_heading else LINE_PITCH))
            shape.setLineHeight(pitch, QTextBlockFormat.LineHeightTypes.FixedHeight.value)
            if is_heading:
                shape.setHeadingLevel(1 if block.kind == Kind.TITLE else min(block.level + 1, 6))
            if block.start and line.position() == self.in_utf16(block.start):
                shape.setTopMargin(round(self.em * (HEADING_GAP if is_heading else PARAGRAPH_GAP)))
            if block.kind == Kind.QUOTATION:
                shape.setLeftMargin(self.em * INDENT)
                shape.setRightMargin(self.em * INDENT)
            QTextCursor(line).setBlockFormat(shape)


def _without_underscores(document: Document) -> str:
    text, parts, position = document.text, [], 0
    for start, end in document.italics:
        if end - start > 2 and text[start] == text[end - 1] == "_":
            parts += [text[position:start], text[start + 1 : end - 1]]
            position = end
    return WORD_JOINER.join([*parts, text[position:]])
