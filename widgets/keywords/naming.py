"""The dialog that asks what one tag or several are to be called."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QDialog, QWidget

from widgets.keywords.entry import KeywordEntry
from widgets.parts.buttons import Button
from widgets.parts.chips import Chip, Flow
from widgets.parts.layout import STRETCH, label, strong_label, toolbar
from widgets.parts.notice import Notice
from widgets.parts.style import dialog_layout
from widgets.parts.tokens import TITLE_TYPE

MOST_CHOICES, WIDTH_IN_DIGITS = 12, 60


class NamingDialog(QDialog):
    """It stays open until it is accepted by its caller, so that a refused name can be put right."""

    named = Signal(str)

    def __init__(
        self,
        parent: QWidget,
        action: str,
        question: str,
        choices: Sequence[str],
        complete: Callable[[str], Sequence[str]],
    ) -> None:
        """The first of the choices is filled in."""
        super().__init__(parent)
        self.setWindowTitle(action)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.entry, self.notice = KeywordEntry("Name", "A tag of yours, or a new name"), Notice()
        self.entry.complete = complete
        self.entry.setText(choices[0] if choices else "")
        self.entry.selectAll()
        self.entry.setMinimumWidth(self.fontMetrics().horizontalAdvance("0" * WIDTH_IN_DIGITS))
        chips = [Chip(name, "plain") for name in choices[:MOST_CHOICES]] if len(choices) > 1 else []
        for chip in chips:
            chip.clicked.connect(partial(self.entry.setText, chip.title))
        self.main_button, cancel = Button(action, kind="primary"), Button("Cancel")
        self.main_button.clicked.connect(lambda: self.named.emit(self.entry.text()))
        self.entry.entered.connect(self.named)
        self.entry.left.connect(self.reject)
        cancel.clicked.connect(self.reject)

        layout = dialog_layout(self)
        note = label("It changes on every article. Lectern still knows a tag by its former names.", "muted", wrap=True)
        for widget in (strong_label(question, TITLE_TYPE, wrap=True), self.entry, Flow(*chips), note, self.notice):
            layout.addWidget(widget)
        layout.addLayout(toolbar(STRETCH, cancel, self.main_button))
        self.entry.setFocus()
