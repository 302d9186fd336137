"""The reader that all workspaces share: one text, set like a book, with a workspace's marks in it."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from engines.text.document import Block, Document
from engines.text.outline import Heading, outline, path_to
from widgets.parts.buttons import IconButton
from widgets.parts.keys import key_text
from widgets.parts.layout import column, label, rule, toolbar
from widgets.parts.style import plain_tip
from widgets.parts.theme import colour
from widgets.parts.tokens import GAP, TIGHT
from widgets.reader.article_editor import ArticleEditor
from widgets.reader.caption import Caption
from widgets.reader.contents import Contents
from widgets.reader.find_bar import FindBar
from widgets.reader.margin import Margin
from widgets.reader.marks import TICKS, Annotation, Mark
from widgets.reader.page import Page
from widgets.reader.scroll_bar import MarkedScrollBar
from widgets.reader.selection_bar import SelectionAction, SelectionBar

__all__ = ["Annotation", "Mark", "Reader", "SelectionAction"]

# The buttons only name these keys. The window's table of actions binds them.
KEYS = {
    "back": "Alt+Left",
    "forward": "Alt+Right",
    "contents": "Ctrl+Shift+T",
    "find": "Ctrl+F",
    "larger": "Ctrl++",
    "smaller": "Ctrl+-",
    "usual": "Ctrl+0",
}


class Reader(QWidget):
    """Whoever lays it out answers `close_wanted` and `full_width_wanted`."""

    close_wanted = Signal()
    full_width_wanted = Signal(bool)
    size_wanted = Signal(int)  # a step up or down, or 0 for the usual size
    jumped = Signal(int)  # from this place, to one that was out of view
    annotation_clicked = Signal(str)  # its key

    def __init__(self) -> None:
        super().__init__()
        self.page = Page()
        self.margin = Margin(self.page)
        self.selection_bar = SelectionBar(self.page)
        self.scroll_bar = MarkedScrollBar()
        self.find_bar = FindBar(self.page)
        self.contents = Contents(self)
        self.editor = ArticleEditor()
        self.headings: list[Heading] = []
        self._paged: list[Block] = []
        self._is_full_width = False

        beside = toolbar(self.page, self.scroll_bar)
        beside.setSpacing(0)
        self._reading = QWidget()
        self._reading.setLayout(reading := column(self._header(), rule(), self.find_bar, beside, stretch=beside))
        reading.setSpacing(0)
        self.setLayout(column(self._reading, self.editor))
        self.setFocusProxy(self.page)

        self.page.moved.connect(self._show_place)
        self.page.marks_changed.connect(self._show_ticks)
        self.page.jumped.connect(self.jumped)
        self.page.size_wanted.connect(self.size_wanted)
        self.find_bar.left.connect(self.jumped)
        self.margin.clicked.connect(self.annotation_clicked)
        self.contents.chosen.connect(self.go_to)
        self.scroll_bar.valueChanged.connect(self._follow_scroll_bar)
        self.scroll_bar.sliderReleased.connect(self._show_place)
        self.add_selection_action(SelectionAction("Copy", "copy", lambda _: self.page.copy(), key="Ctrl+C"))
        self.set_editing(False)
        self.show_document(None)

    def show_document(self, document: Document | None, place: int = 0) -> None:
        """It comes without marks or annotations."""
        self._paged = [block for block in document.blocks if block.page] if document else []
        self.headings = outline(document) if document else []
        self.caption.describe(document)
        self.margin.annotate([])
        self.page.set_document(document, place, self.margin.name_speakers(document.turns if document else []))
        self.find_bar.set_document(document)
        self.folio.setVisible(bool(self._paged))
        self.contents_button.setEnabled(bool(self.headings))
        self.find_button.setEnabled(bool(document))

    def annotate(self, annotations: Sequence[Annotation]) -> None:
        """Replaces all annotations. They stay while workspaces change their marks."""
        self.margin.annotate(annotations)
        self._show_ticks()

    def add_selection_action(self, action: SelectionAction) -> None:
        self.selection_bar.offer(action)

    def show_contents(self) -> None:
        if self.headings:
            self.contents.drop_down(self.headings, next(reversed(self._path()), None), self.page)

    def go_to(self, offset: int) -> None:
        """Puts this place at the top, as a jump that Back undoes."""
        self.jumped.emit(self.page.place)
        self.page.return_to(offset)
        self.page.select((offset, offset))

    def set_editing(self, is_editing: bool) -> None:
        self.editor.setVisible(is_editing)
        self._reading.setHidden(is_editing)

    def set_full_width(self, is_full_width: bool) -> None:
        """Makes the button offer the other layout."""
        self._is_full_width = is_full_width
        name = "Show the text beside the page" if is_full_width else "Give the text the full width"
        self.width_button.set_icon("minimize-2" if is_full_width else "maximize-2")
        self.width_button.setAccessibleName(name)
        self.width_button.setToolTip(plain_tip(name))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), colour("paper"))

    def _header(self) -> QWidget:
        self.back_button = IconButton("arrow-left", "Back", KEYS["back"])
        self.forward_button = IconButton("arrow-right", "Forward", KEYS["forward"])
        self.contents_button = IconButton("list", "Contents", KEYS["contents"])
        self.caption = Caption()
        self.folio = label(tone="muted")
        self.folio.setToolTip("The page of the original on which the text at the top begins")
        self.find_button = IconButton("search", "Find in this text", KEYS["find"])
        self.size_button = IconButton("type", "Text size")
        self.width_button = IconButton("maximize-2", "")
        self.close_button = IconButton("x", "Close the text")
        self.set_full_width(False)

        sizes = self.size_button.add_menu()
        for title, key, step in (("Larger", "larger", 1), ("Smaller", "smaller", -1), ("Usual size", "usual", 0)):
            sizes.addAction(f"{title}\t{key_text(KEYS[key])}", partial(self.size_wanted.emit, step))
        self.contents_button.clicked.connect(self.show_contents)
        self.find_button.clicked.connect(self.find_bar.start)
        self.width_button.clicked.connect(lambda: self.full_width_wanted.emit(not self._is_full_width))
        self.close_button.clicked.connect(self.close_wanted)

        before = self.back_button, self.forward_button, self.contents_button
        after = self.find_button, self.size_button, self.width_button, self.close_button
        for button in (*before, *after):
            button.setFixedWidth(button.sizeHint().width() - TIGHT)
        row = toolbar(*before, self.caption, self.folio, *after, stretch=self.caption)
        row.setContentsMargins(GAP, TIGHT + 1, GAP, TIGHT + 1)
        row.setSpacing(0)
        row.insertSpacing(len(before), TIGHT)
        self.folio.setContentsMargins(GAP, 0, GAP, 0)
        self.folio.setAlignment(Qt.AlignmentFlag.AlignCenter)
        header = QWidget()
        header.setLayout(row)
        return header

    def _path(self) -> list[Heading]:
        """To a line a little below the top, where a jump puts its target."""
        return path_to(self.headings, self.page.line_being_read)

    def _show_place(self) -> None:
        in_view = self.page.in_view
        self.scroll_bar.follow(in_view, len(self.page.typeset.text))
        self.caption.show_path(self._path(), in_view)
        if self._paged:
            index = bisect_left(self._paged, in_view[0], key=lambda block: block.end)
            self.folio.setText(f"p. {self._paged[min(index, len(self._paged) - 1)].page}")

    def _follow_scroll_bar(self, offset: int) -> None:
        self.page.return_to(len(self.page.typeset.text) if offset == self.scroll_bar.maximum() else offset)

    def _show_ticks(self) -> None:
        ticks = [(mark, spans) for mark, spans in self.page.marks.items() if mark in TICKS]
        self.scroll_bar.show_ticks([*ticks, (Mark.ACCEPTED, [each.span for each in self.margin.annotations])])
