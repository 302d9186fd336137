"""Find in the text that is open."""

from bisect import bisect_left

from PySide6.QtCore import Signal
from PySide6.QtGui import QShortcut, Qt
from PySide6.QtWidgets import QLineEdit, QWidget

from engines.text.document import Document, Span
from engines.text.finding import Finder
from widgets.parts.buttons import IconButton
from widgets.parts.layout import label, toolbar
from widgets.parts.style import on_key
from widgets.parts.tokens import GAP, TIGHT
from widgets.reader.page import Page

# In a book, one letter is found a hundred thousand times, which helps nobody and slows the typing of the second.
LONG_TEXT = 100_000


class FindBar(QWidget):
    left = Signal(int)  # this place, for the first match of a search

    def __init__(self, page: Page) -> None:
        super().__init__()
        self._page = page
        self._document: Document | None = None
        self._finder: Finder | None = None
        self.found: list[Span] = []
        self._current = 0
        self._origin: int | None = None
        self.box = QLineEdit(placeholderText="Find words, or a “whole phrase” in quotes")
        self.box.setAccessibleName("Find in this text")
        self.count = label(tone="muted")
        self.previous_button = IconButton("chevron-up", "Previous match", "Shift+Return")
        self.next_button = IconButton("chevron-down", "Next match", "Return")
        close_button = IconButton("x", "Stop finding", "Esc")
        row = toolbar(self.box, self.count, self.previous_button, self.next_button, close_button, stretch=self.box)
        row.setContentsMargins(GAP + TIGHT, GAP, GAP, TIGHT)
        row.setSpacing(TIGHT)
        self.count.setContentsMargins(TIGHT, 0, TIGHT, 0)
        self.setLayout(row)
        self.hide()

        self.box.textChanged.connect(self._search)
        on_key(self.box, "Return", lambda: self.step(1))
        on_key(self.box, "Shift+Return", lambda: self.step(-1))
        self.next_button.clicked.connect(lambda: self.step(1))
        self.previous_button.clicked.connect(lambda: self.step(-1))
        close_button.clicked.connect(self.finish)
        escape = QShortcut(Qt.Key.Key_Escape, self)
        escape.setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        escape.activated.connect(self.finish)

    def set_document(self, document: Document | None) -> None:
        """An open search is marked in the new text, which stays at its place."""
        self._document, self._finder = document, None
        if not self.isHidden():
            self._search(reveal=False)

    def start(self) -> None:
        """Begins with the selected words, if they are few."""
        self.show()
        self._origin = self._page.place
        words = self._page.typeset.words(self._page.selection)
        if words.strip() and "\n" not in words and len(words) < 100:
            self.box.setText(words.strip())
        self._search(reveal=False)
        self.box.setFocus()
        self.box.selectAll()

    def finish(self) -> None:
        """Leaves the caret at the match, so that the keys go on from there."""
        if self.found and self._page.place <= self.found[self._current][0] <= self._page.in_view[1]:
            self._page.select((self.found[self._current][0],) * 2)
        self._page.setFocus()
        self.hide()
        self.found = []
        self._page.mark_found([], None)

    def step(self, by: int) -> None:
        if self.isHidden():
            self.start()
        if self.found:
            first, last = self._page.in_view
            if first <= self.found[self._current][0] <= last:
                self._current += by
            else:  # the user has scrolled away, and means the next one from there
                self._current = bisect_left(self.found, (first, 0)) + min(by, 0)
            self._current %= len(self.found)
            self._show(reveal=True)

    def _search(self, _typed: str = "", reveal: bool = True) -> None:
        query, self.found = self.box.text().strip(), []
        is_waiting = not query or (len(query) == 1 and query.isascii() and len(self._page.typeset.text) > LONG_TEXT)
        if self._document and not is_waiting:
            self._finder = self._finder or Finder(self._document)
            self.found = self._finder.find(query)
        self._current = bisect_left(self.found, (self._page.place, 0)) % max(1, len(self.found))
        self._show(reveal)
        if is_waiting:
            self.count.clear()

    def _show(self, reveal: bool) -> None:
        current = self.found[self._current] if self.found else None
        self._page.mark_found(self.found, current)
        self.count.setText(f"{self._current + 1:,} of {len(self.found):,}" if current else "Not found")
        self.next_button.setEnabled(bool(current))
        self.previous_button.setEnabled(bool(current))
        if current and reveal and self._page.scroll_into_view(current) and self._origin is not None:
            self.left.emit(self._origin)
            self._origin = None
