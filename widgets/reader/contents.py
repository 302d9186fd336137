"""The table of contents, which drops down from the reader's header."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtWidgets import QFrame, QLineEdit, QTreeWidget, QTreeWidgetItem, QWidget

from engines.text.keys import search_key
from engines.text.outline import Heading
from widgets.parts.layout import column
from widgets.parts.style import on_key, plain_tip
from widgets.parts.tokens import GAP

WIDEST, TALLEST = 520, 560
MOST_SHOWN_OPEN = 40  # a longer table opens with only its first two levels


class Contents(QFrame):
    chosen = Signal(int)  # the heading's offset

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Popup)
        self.setObjectName("card")
        self.setAccessibleName("Contents")
        self.box = QLineEdit(placeholderText="Find a heading")
        self.box.setAccessibleName("Find a heading")
        self.tree = QTreeWidget()
        self.tree.setHeaderHidden(True)
        self.tree.setUniformRowHeights(True)
        self.tree.setIndentation(2 * GAP)
        self.tree.setAccessibleName("Contents")
        self.tree.setProperty("bare", True)
        layout = column(self.box, self.tree)
        layout.setContentsMargins(GAP, GAP, GAP, GAP)
        self.setLayout(layout)
        self._items: dict[Heading, QTreeWidgetItem] = {}

        self.box.textChanged.connect(self._narrow)
        on_key(self.box, "Down", self.tree.setFocus)
        for widget in (self.box, self.tree):
            on_key(widget, "Return", lambda: self._choose(self.tree.currentItem()))
        self.tree.itemClicked.connect(self._choose)

    def drop_down(self, headings: Sequence[Heading], current: Heading | None, over: QWidget) -> None:
        self.box.clear()
        self.tree.clear()
        items: list[QTreeWidgetItem] = []
        for heading in headings:
            item = QTreeWidgetItem(self.tree if heading.parent is None else items[heading.parent], [heading.title])
            item.setData(0, Qt.ItemDataRole.UserRole, heading.start)
            item.setToolTip(0, plain_tip(heading.title))
            item.setExpanded(heading.parent is None or len(headings) <= MOST_SHOWN_OPEN)
            items.append(item)
        self._items = dict(zip(headings, items, strict=True))
        rows = self.tree.sizeHintForRow(0) * len(headings) + self.box.sizeHint().height() + 5 * GAP
        self.resize(min(over.width() - 2 * GAP, WIDEST), min(over.height() - GAP, TALLEST, rows))
        self.move(over.mapToGlobal(QPoint(GAP, 0)))
        self.show()
        here = self._items[current or headings[0]]
        self.tree.setCurrentItem(here)
        self.tree.scrollToItem(here, QTreeWidget.ScrollHint.PositionAtCenter)
        self.box.setFocus()

    def _narrow(self, typed: str) -> None:
        """Keeps the headings that have the words, and those above them."""
        words = search_key(typed).split()
        matches = [item for heading, item in self._items.items() if all(w in search_key(heading.title) for w in words)]
        for item in self._items.values():
            item.setHidden(True)
        for match in matches:
            match.setHidden(False)
            above = match.parent()
            while above and words:
                above.setHidden(False)
                above.setExpanded(True)
                above = above.parent()
        if matches and words:
            self.tree.setCurrentItem(matches[0])

    def _choose(self, item: QTreeWidgetItem | None) -> None:
        if item and not item.isHidden():
            self.hide()
            self.chosen.emit(item.data(0, Qt.ItemDataRole.UserRole))
