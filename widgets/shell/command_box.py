"""The box that finds any command, text, tag or concept by its name."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from heapq import nsmallest

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QDialog, QLineEdit, QWidget

from engines.text.keys import search_key
from widgets.parts.icons import icon
from widgets.parts.keys import key_text
from widgets.parts.layout import column, rule
from widgets.parts.style import scaled_font
from widgets.parts.tables import Column, Table
from widgets.parts.tokens import GAP, TITLE_TYPE

MOST_SHOWN = 200
LIST_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


@dataclass(frozen=True)
class Entry:
    name: str
    kind: str  # "Text", "Tag", or a command's menu
    act: Callable[[], object]
    key: str = ""

    @cached_property
    def searched(self) -> tuple[str, str]:
        name = search_key(self.name)
        return name, f"{name} {self.kind.casefold()}"


def best_matches(entries: Sequence[Entry], typed: str) -> list[Entry]:
    """Those that hold every word typed: the very name first, then names that begin so, then words that begin so."""
    wanted = " ".join(search_key(typed).split())
    if not (words := wanted.split()):
        return list(entries[:MOST_SHOWN])

    def rank(entry: Entry) -> tuple[bool, ...]:
        name = entry.searched[0]
        begins_words = all(f" {word}" in f" {name}" for word in words)
        return name.rstrip(".…") != wanted, not name.startswith(wanted), not begins_words, wanted not in name

    return nsmallest(MOST_SHOWN, (e for e in entries if all(word in e.searched[1] for word in words)), key=rank)


NAME: Column[Entry] = Column("Name", lambda entry: entry.name)
KEY: Column[Entry] = Column("Key", lambda entry: key_text(entry.key), 14, is_number=True, is_muted=True)
KIND: Column[Entry] = Column("Kind", lambda entry: entry.kind, 11, is_number=True, is_muted=True)


class CommandBox(QDialog):
    def __init__(self, window: QWidget, prompt: str, entries: Iterable[Entry]) -> None:
        super().__init__(window, Qt.WindowType.Popup)
        self.setObjectName("popup")
        self.setAccessibleName(prompt)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._window, self._entries = window, list(entries)
        self.query = QLineEdit(placeholderText=prompt)
        self.query.setAccessibleName(prompt)
        self.query.setProperty("bare", True)
        self.query.setFont(scaled_font(self.font(), TITLE_TYPE))
        self.query.addAction(icon("search", "muted"), QLineEdit.ActionPosition.LeadingPosition)
        self.table: Table[Entry] = Table("What was found")
        self.table.setProperty("bare", True)
        self.table.setProperty("ruled", False)
        self.table.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.table.horizontalHeader().hide()
        self.table.set_placeholder("Nothing has that name.")
        layout = column(self.query, rule(), self.table)
        layout.setContentsMargins(GAP, GAP, GAP, GAP)
        self.setLayout(layout)
        self.query.textChanged.connect(self._list)
        self.query.returnPressed.connect(self._act)
        self.query.installEventFilter(self)
        self.table.clicked.connect(self._act)
        self.resize(min(680, window.width() - 40), min(420, window.height() - 100))
        self.move(window.mapToGlobal(QPoint((window.width() - self.width()) // 2, 72)))
        self._list()
        self.query.setFocus()

    def add(self, entries: Iterable[Entry]) -> None:
        """For what took longer to list. If the user has moved down the list, their row stays the current one."""
        current = self.table.current if self.table.currentIndex().row() > 0 else None
        self._entries += entries
        self._list()
        if current in self.table.rows:
            self.table.move_to(self.table.rows.index(current))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key() in LIST_KEYS:
            QApplication.sendEvent(self.table, event)
            return True
        return False

    def _list(self) -> None:
        found = best_matches(self._entries, self.query.text())
        self.table.fill(found, [NAME, KEY, KIND] if any(entry.key for entry in found) else [NAME, KIND])
        self.table.move_to(0 if self.table.rows else None)

    def _act(self) -> None:
        if entry := self.table.current:
            self.accept()
            # Later, since an action that waits for a dialog would let the box be deleted within its own key press.
            QTimer.singleShot(0, self._window, entry.act)
