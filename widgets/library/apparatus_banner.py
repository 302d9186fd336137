"""The line that points out words in a book that are probably not its author's."""

from PySide6.QtWidgets import QFrame

from engines.citations.apparatus import Apparatus
from engines.text.document import shortened
from widgets.parts.buttons import Button, IconButton
from widgets.parts.layout import label, toolbar
from widgets.parts.tokens import GAP, MARGIN

LONGEST_NAME = 40


class ApparatusBanner(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("notice")
        self.setProperty("banner", True)
        self.sentence = label(wrap=True)
        self.read_button = Button("Read", kind="flat")
        self.credit_button = Button("", tip="It is still searched, and is cited under that name")
        self.exclude_button = Button("Exclude", tip="It stays readable, but is no longer searched or counted")
        self.own_button = Button("It is the author's")
        self.close_button = IconButton("x", "Leave them all as they are")
        self.choices = self.credit_button, self.exclude_button, self.own_button
        layout = toolbar(self.sentence, self.read_button, *self.choices, self.close_button, stretch=self.sentence)
        layout.setContentsMargins(MARGIN, GAP, GAP, GAP)
        self.setLayout(layout)
        self.hide()

    def offer(self, apparatus: Apparatus, more: int) -> None:
        names = apparatus.title, apparatus.work, apparatus.likely_author
        title, work, writer = (shortened(name, LONGEST_NAME) for name in names)
        self.sentence.setText(
            f"“{title}” in {work} ({apparatus.words:,} words) is probably not "
            f"the author's. {apparatus.reason}." + (f" {more:,} more to look at." if more else "")
        )
        self.credit_button.set_title(f"Credit to {writer}" if writer else "Credit to…")
        self.set_busy(False)
        self.show()

    def set_busy(self, is_busy: bool) -> None:
        """So that a double click doesn't answer the next offer too."""
        for button in self.choices:
            button.setEnabled(not is_busy)
