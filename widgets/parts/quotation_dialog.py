"""Keeping some words: under which concepts and which heading, and with what note."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QComboBox, QCompleter, QLineEdit, QPlainTextEdit, QWidget

from engines.text.document import one_line
from widgets.parts.buttons import Button
from widgets.parts.chips import Chip, Flow
from widgets.parts.dialog import Dialog
from widgets.parts.layout import STRETCH, Card, label, section_heading, toolbar
from widgets.parts.style import bind
from widgets.parts.theme import serif_font

SAVE_KEY = "Ctrl+Return"
WORDS_SHOWN = 320  # characters
CONCEPTS_OFFERED = 6


class Filing(NamedTuple):
    concepts: Sequence[str]
    note: str
    heading: str


class ConceptChips(Flow):
    """The chosen concepts, a few to add with a click, and a field for any other."""

    def __init__(self, chosen: Sequence[str], known: Sequence[str]) -> None:
        super().__init__()
        self._chosen, self._known = list(chosen), known
        self.field = QLineEdit(placeholderText="Type a concept, then Enter")
        self.field.setAccessibleName("Add a concept")
        self.field.setMinimumWidth(self.fontMetrics().averageCharWidth() * 28)
        completer = QCompleter(list(known), self.field)
        completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        self.field.setCompleter(completer)
        # Queued, since the completer writes its choice into the field after Enter.
        self.field.returnPressed.connect(self._take_typed, Qt.ConnectionType.QueuedConnection)
        self._show()

    @property
    def chosen(self) -> list[str]:
        """With what is typed, which is meant even without Enter."""
        return [*self._chosen, *filter(None, map(one_line, self.field.text().split(";")))]

    def _take_typed(self) -> None:
        self._set(self.chosen)
        self.field.clear()

    def _switch(self, name: str) -> None:
        others = [other for other in self._chosen if other != name]
        self._set(others if name in self._chosen else [*others, name])

    def _set(self, names: Sequence[str]) -> None:
        self._chosen = list({name.casefold(): name for name in names}.values())
        self.field.setFocus()
        self._show()

    def _show(self) -> None:
        taken = {name.casefold() for name in self._chosen}
        chips = [Chip(name, removable=True) for name in self._chosen]
        offered = [name for name in self._known if name.casefold() not in taken][:CONCEPTS_OFFERED]
        chips += [Chip(name, "add", icon="plus") for name in offered]
        for chip in chips:
            (chip.removed if chip.is_removable else chip.clicked).connect(partial(self._switch, chip.title))
        self.fill([*chips, self.field])


class QuotationDialog(Dialog):
    """It stays open until its owner has saved it and accepts it, so that a failure loses no text."""

    save_wanted = Signal(Filing)

    def __init__(
        self, parent: QWidget, words: str, source: str, filing: Filing, concepts: Sequence[str], headings: Sequence[str]
    ) -> None:
        super().__init__(parent, "Quotation", 580, 520)
        self.words = label(_shortened(one_line(words)), wrap=True)
        self.words.setFont(serif_font(1.08))
        self.note = QPlainTextEdit(filing.note, tabChangesFocus=True, placeholderText="What you make of it")
        self.note.setAccessibleName("Note")
        self.note.moveCursor(QTextCursor.MoveOperation.End)
        self.concepts = ConceptChips(filing.concepts, concepts)
        self.heading = QComboBox(editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert)
        self.heading.setAccessibleName("Heading")
        self.heading.addItems(["", *headings])
        self.heading.setCurrentText(filing.heading)
        self.heading.setCompleter(QCompleter(list(headings), self.heading))
        if typed := self.heading.lineEdit():
            typed.setPlaceholderText("None. Choose one, or type a new one")
        self.remove_button = Button("Remove", "trash-2", kind="flat")
        self.save_button, cancel = Button("Save", key=SAVE_KEY, kind="primary"), Button("Cancel")
        self.save_button.clicked.connect(self.save)
        cancel.clicked.connect(self.reject)
        bind(self, SAVE_KEY, self.save, Qt.ShortcutContext.WindowShortcut)

        self.add(Card(label(source, "muted", wrap=True), self.words))
        for title, control in (("Note", self.note), ("Concepts", self.concepts), ("Heading", self.heading)):
            self.add(section_heading(title), control, stretch=self.note)
        self.add(self.notice, toolbar(self.remove_button, STRETCH, cancel, self.save_button))
        self.note.setFocus()

    def save(self) -> None:
        self.save_wanted.emit(Filing(self.concepts.chosen, self.note.toPlainText(), self.heading.currentText()))


def _shortened(words: str) -> str:
    half = WORDS_SHOWN // 2
    if len(words) <= WORDS_SHOWN:
        return words
    return f"{words[:half].rsplit(' ', 1)[0]} … {words[-half:].split(' ', 1)[-1]}"
