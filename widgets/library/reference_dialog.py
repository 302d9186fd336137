"""The dialog in which a text's reference is edited, with its citation as it will be printed."""

from collections.abc import Mapping

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QLabel, QLineEdit, QWidget

from engines.citations.references import FIELDS
from widgets.parts.buttons import Button
from widgets.parts.dialog import Dialog
from widgets.parts.layout import STRETCH, Card, label, strong_label, toolbar
from widgets.parts.segmented import Segmented
from widgets.parts.theme import serif_font
from widgets.parts.tokens import GAP

ROWS = (
    ("author",),
    ("title",),
    ("translator", "editor"),
    ("year", "edition_year"),
    ("publisher", "publisher_place"),
    ("edition", "volume"),
    ("book_title", "page_range"),
    ("journal", "issue"),
    ("site", "date"),
    ("doi", "url"),
)
HINTS = {
    "author": "Part several names with a semicolon",
    "year": "1651, or 375 BC",
    "edition": "2, or rev.",
    "book_title": "For a chapter",
    "journal": "For an article",
    "site": "For a web page",
    "date": "Such as 2021-03-05",
}


class ReferenceDialog(Dialog):
    """It stays open until its owner has saved the reference and accepts it."""

    edited = Signal()

    def __init__(self, parent: QWidget, styles: Mapping[str, str]) -> None:
        super().__init__(parent, "Reference", 760, 640)
        self.fields: dict[str, QLineEdit] = {}
        form = QGridLayout()
        form.setSpacing(GAP - 2)
        for row, names in enumerate(ROWS):
            for half, name in enumerate(names):
                field = self.fields[name] = QLineEdit(placeholderText=HINTS.get(name, ""))
                field.setAccessibleName(FIELDS[name])
                field.textChanged.connect(self.edited)
                title = label(FIELDS[name], "muted")
                title.setIndent(GAP * half)
                form.addWidget(title, row, 2 * half)
                form.addWidget(field, row, 2 * half + 1, 1, 3 if len(names) == 1 else 1)
        self.style_choice = Segmented("Citation style", styles)
        self.citation, self.entry = _preview_label(), _preview_label()
        self.paste_button = Button("Paste", "copy", tip="A reference that you have copied as BibTeX, RIS or CSL JSON")
        self.file_button = Button("From a file…", "folder-open", tip="BibTeX, RIS or CSL JSON, as Zotero exports them")
        self.save_button, cancel = Button("Save", kind="primary"), Button("Cancel")
        self.save_button.setDefault(True)
        cancel.clicked.connect(self.reject)
        heading = toolbar(strong_label("As it is cited"), STRETCH, self.style_choice)
        preview = Card(heading, self.citation, self.entry, STRETCH)
        buttons = toolbar(self.paste_button, self.file_button, STRETCH, cancel, self.save_button)
        self.add(form, preview, self.notice, buttons, stretch=preview)

    @property
    def values(self) -> dict[str, str]:
        return {name: field.text() for name, field in self.fields.items()}

    def fill(self, values: Mapping[str, str]) -> None:
        """Fields that are not among them stay as they are."""
        for name, value in values.items():
            self.fields[name].setText(value)
            self.fields[name].setCursorPosition(0)


def _preview_label() -> QLabel:
    """It takes HTML, for the italics."""
    made = QLabel(wordWrap=True, textFormat=Qt.TextFormat.RichText)
    made.setFont(serif_font(1.05))
    made.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    return made
