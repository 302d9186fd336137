"""For a page about one text: which text, with the ways to another."""

from PySide6.QtWidgets import QSizePolicy, QWidget

from widgets.parts.buttons import Button, IconButton
from widgets.parts.elided_label import ElidedLabel
from widgets.parts.layout import label, toolbar
from widgets.parts.style import scaled_font
from workbench.ui.parts.open_project import OpenProject

CHOOSE_KEY, PREVIOUS_KEY, NEXT_KEY = "Ctrl+P", "Alt+Up", "Alt+Down"


class TextChooser(QWidget):
    def __init__(self, opened: OpenProject) -> None:
        super().__init__()
        self._opened = opened
        self.title, self.count = ElidedLabel(), label(tone="muted")
        self.title.setFont(scaled_font(self.font(), 1.1, bold=True))
        self.previous_button = IconButton("chevron-left", "Previous text", PREVIOUS_KEY)
        self.next_button = IconButton("chevron-right", "Next text", NEXT_KEY)
        self.choose_button = Button("Choose a text", "file-text", tip="Find a text by its title")
        controls = self.count, self.previous_button, self.next_button, self.choose_button
        self.setLayout(toolbar(self.title, *controls, stretch=self.title))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.previous_button.clicked.connect(lambda: opened.step(-1))
        self.next_button.clicked.connect(lambda: opened.step(1))
        self.choose_button.clicked.connect(opened.text_choice_wanted)
        for changed in (opened.document_changed, opened.listing_changed, opened.corpus_changed):
            changed.connect(self._show)
        self._show()

    def _show(self) -> None:
        document, listed = self._opened.document, self._opened.listed
        place = next((n for n, summary in enumerate(listed, 1) if document and summary.id == document.id), 0)
        self.title.setText(document.title if document else "")
        self.count.setText(f"{place:,} of {len(listed):,}" if place else "")
        self.previous_button.setEnabled(place > 1)
        self.next_button.setEnabled(place < len(listed))
        self.choose_button.setEnabled(bool(listed))
