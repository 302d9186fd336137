"""The reader that all workspaces share: one document, with the selected thing marked in place."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from enum import Enum

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QColor, QResizeEvent, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit, QVBoxLayout, QWidget

from engines.text.document import Block, Document, Kind, Span, as_texts
from engines.text.languages import language_name
from widgets.parts.elided_label import ElidedLabel
from widgets.parts.style import GREEN, GREY, ORANGE, SKY, plain_label, plain_tip, row, scaled_font, tint
from widgets.reader.article_editor import ArticleEditor
from widgets.reader.speaker_margin import SpeakerMargin

BEYOND_UTF16_UNIT = re.compile("[\U00010000-\U0010ffff]")
CAPTION_FIELDS, LONGEST_CAPTION_FIELD, LONGEST_CAPTION_PART = 3, 40, 70
LINES_OF_CONTEXT = 3


class Mark(Enum):
    """Later ones are drawn over earlier ones."""

    WINDOW = (GREY, 0.16)
    PASSAGE = (SKY, 0.22)
    NEXT_SENTENCE = (SKY, 0.42)
    SUGGESTED = (SKY, 0.3)
    ACCEPTED = (GREEN, 0.3)
    UNIT = (GREEN, 0.16)
    HEAD = (GREEN, 0.36)
    CURRENT = (ORANGE, 0.6)


class Reader(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.caption = ElidedLabel()
        self.page = Page()
        self.folio = plain_label(wrap=False)
        self.folio.setToolTip("The page of the original on which the text at the top begins")
        self.editor = ArticleEditor()
        self._paged: list[Block] = []
        self.page.verticalScrollBar().valueChanged.connect(self._show_folio)
        layout = QVBoxLayout(self)
        layout.addLayout(row(self.caption, self.folio, stretch=self.caption))
        layout.addWidget(self.page)
        layout.addWidget(self.editor)
        self.set_editing(False)

    def set_editing(self, is_editing: bool) -> None:
        self.editor.setVisible(is_editing)
        self.caption.setHidden(is_editing)
        self.page.setHidden(is_editing)
        self._show_folio()

    def _show_folio(self) -> None:
        self.folio.setVisible(bool(self._paged) and self.editor.isHidden())
        if self._paged:
            index = bisect_left(self._paged, self.page.offset_at(QPoint(0, 0)), key=lambda block: block.end)
            self.folio.setText(f"p. {self._paged[min(index, len(self._paged) - 1)].page}")

    def show_document(self, document: Document | None) -> None:
        self._paged = [block for block in document.blocks if block.page] if document else []
        self.page.set_document(document)
        self._show_folio()
        self.caption.clear()
        self.caption.setToolTip("")
        if document:
            fields = {name: ", ".join(as_texts(value)) for name, value in document.metadata.items()}
            parts = [document.title]
            if credited := dict.fromkeys(block.author for block in document.blocks if block.author):
                parts.append(f"in italics: by {', '.join(credited)}")
            if any(block.kind == Kind.EXCLUDED for block in document.blocks):
                parts.append("in grey: excluded")
            brief = [value for value in fields.values() if len(value) <= LONGEST_CAPTION_FIELD]
            parts += [*brief[:CAPTION_FIELDS], language_name(document.language)]
            self.caption.setText(" · ".join(map(_shortened, parts)))
            details = {"title": document.title, "id": document.id, **fields}
            self.caption.setToolTip(
                plain_tip("\n".join(f"{name}: {_shortened(text)}" for name, text in details.items()))
            )


class Page(QPlainTextEdit):
    """Takes offsets in code points. Qt counts UTF-16 units, in which an emoji is two."""

    selected = Signal(int, int)  # the user's selection; its start and end are equal when only the caret moved

    def __init__(self) -> None:
        super().__init__()
        self.setReadOnly(True)
        self.setUndoRedoEnabled(False)
        self.setAccessibleName("Document text")
        self.setPlaceholderText("The document that you choose appears here.")
        self.setTextInteractionFlags(
            Qt.TextInteractionFlag.TextSelectableByMouse | Qt.TextInteractionFlag.TextSelectableByKeyboard
        )
        self.setFont(scaled_font(self.font(), 1.15))
        self.document().setDocumentMargin(14)
        self.speakers = SpeakerMargin(self)
        self._wide_characters: list[int] = []
        self._marks: dict[Mark, list[Span]] = {}
        self.verticalScrollBar().valueChanged.connect(self._draw_marks)
        self._is_moving_itself = False
        self._reported: Span = (0, 0)
        self.selectionChanged.connect(self._report_selection)
        self.cursorPositionChanged.connect(self._report_selection)

    @property
    def selection(self) -> Span:
        cursor = self.textCursor()
        return self._in_code_points(cursor.selectionStart()), self._in_code_points(cursor.selectionEnd())

    def offset_at(self, point: QPoint) -> int:
        """The offset of the text at a point of the viewport."""
        return self._in_code_points(self.cursorForPosition(point).position())

    def select(self, span: Span) -> None:
        """Selects the span without emitting `selected`."""
        cursor = QTextCursor(self.document())
        cursor.setPosition(self._in_units(span[0]))
        cursor.setPosition(self._in_units(span[1]), QTextCursor.MoveMode.KeepAnchor)
        with self._moving_itself():
            self.setTextCursor(cursor)

    def set_document(self, document: Document | None) -> None:
        self._marks = {}
        self.setExtraSelections([])
        text = document.text if document else ""
        self._wide_characters = [] if text.isascii() else [m.start() for m in BEYOND_UTF16_UNIT.finditer(text)]
        self.setCurrentCharFormat(QTextCharFormat())
        with self._moving_itself():
            self.setPlainText(text)
        formats = self._formats()
        cursor = QTextCursor(self.document())
        cursor.beginEditBlock()
        for block in document.blocks if document else ():
            if block.kind in formats or block.author:
                cursor.setPosition(self._in_units(block.start))
                cursor.setPosition(self._in_units(block.end), QTextCursor.MoveMode.KeepAnchor)
                look = QTextCharFormat(formats.get(block.kind, QTextCharFormat()))
                if block.author:
                    look.setFontItalic(True)
                cursor.setCharFormat(look)
        cursor.endEditBlock()
        self.speakers.show_turns({self._in_units(start): name for start, name in document.turns} if document else {})

    def mark(self, marks: Mapping[Mark, Sequence[Span]]) -> None:
        """Replaces all marks."""
        self._marks = {
            mark: [(self._in_units(start), self._in_units(end)) for start, end in marks.get(mark, ())] for mark in Mark
        }
        self._draw_marks()

    def reveal(self, span: Span) -> None:
        """Scroll so that the span starts near the top, unless all of it is in view."""
        start, end = map(self._in_units, span)
        first, last = self._visible_range()
        if first <= start and end <= last:
            return
        self.select((span[0], span[0]))
        self.centerCursor()
        lines_above = self.cursorRect().top() // self.fontMetrics().lineSpacing()
        scroll_bar = self.verticalScrollBar()
        scroll_bar.setValue(scroll_bar.value() + max(0, lines_above - LINES_OF_CONTEXT))
        self._draw_marks()

    @property
    def place(self) -> int:
        """The offset of the first line in view."""
        return self.offset_at(QPoint(0, 0)) if self.verticalScrollBar().value() else 0

    def return_to(self, place: int) -> None:
        """Scrolls back to a place, to within a line, since Qt lays out a paragraph only once it is in view."""
        scroll_bar = self.verticalScrollBar()
        scroll_bar.setValue(self.document().findBlock(self._in_units(place)).firstLineNumber())
        while self.place < place and scroll_bar.value() < scroll_bar.maximum():
            scroll_bar.setValue(scroll_bar.value() + 1)

    def marked(self, mark: Mark) -> list[str]:
        """The words in view that carry this mark."""
        colour = tint(*mark.value)
        return [s.cursor.selectedText() for s in self.extraSelections() if s.format.background().color() == colour]

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.speakers.fit()
        self._draw_marks()

    def _draw_marks(self) -> None:
        """Draws only the marks in view, since a book can have thousands."""
        first, last = self._visible_range()
        margin = last - first
        selections = []
        for mark, spans in self._marks.items():
            look = QTextCharFormat()
            look.setBackground(tint(*mark.value))
            for start, end in spans:
                if end >= first - margin and start <= last + margin:
                    cursor = QTextCursor(self.document())
                    cursor.setPosition(start)
                    cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
                    selection = QTextEdit.ExtraSelection()
                    selection.cursor, selection.format = cursor, look
                    selections.append(selection)
        self.setExtraSelections(selections)

    def _visible_range(self) -> Span:
        corners = QPoint(0, 0), self.viewport().rect().bottomRight()
        first, last = (self.cursorForPosition(corner).position() for corner in corners)
        return first, last

    def _in_units(self, offset: int) -> int:
        return offset + bisect_left(self._wide_characters, offset)

    def _in_code_points(self, units: int) -> int:
        wide = self._wide_characters
        return units - bisect_left(range(len(wide)), units, key=lambda index: wide[index] + index)

    @contextmanager
    def _moving_itself(self) -> Iterator[None]:
        self._is_moving_itself = True
        yield
        self._is_moving_itself = False

    def _report_selection(self) -> None:
        is_new, self._reported = self.selection != self._reported, self.selection
        if is_new and not self._is_moving_itself:
            self.selected.emit(*self._reported)

    def _formats(self) -> dict[Kind, QTextCharFormat]:
        formats = {
            kind: QTextCharFormat() for kind in (Kind.TITLE, Kind.HEADING, Kind.NOTE, Kind.QUOTATION, Kind.EXCLUDED)
        }
        formats[Kind.TITLE].setFont(scaled_font(self.font(), 1.45, bold=True))
        formats[Kind.HEADING].setFont(scaled_font(self.font(), 1.1, bold=True))
        formats[Kind.NOTE].setFont(scaled_font(self.font(), 0.9))
        formats[Kind.QUOTATION].setFontItalic(True)
        formats[Kind.EXCLUDED].setForeground(QColor(GREY))
        return formats


def _shortened(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= LONGEST_CAPTION_PART else text[: LONGEST_CAPTION_PART - 1] + "…"
