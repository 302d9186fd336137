"""One question at a time about one text, answered on a scale, with nothing shown that could sway the rater."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QTabWidget, QWidget

from widgets.parts.dialog import Dialog
from widgets.parts.layout import add_items, toolbar
from widgets.parts.style import button, dialog_layout, plain_label, scaled_font
from widgets.parts.theme import serif_font


def text_box() -> QPlainTextEdit:
    box = QPlainTextEdit(readOnly=True)
    box.setAccessibleName("Passage")
    box.setFont(serif_font())
    box.setTabChangesFocus(True)
    return box


def decimal(value: float | None) -> str:
    return "–" if value is None else f"{value:.2f}"


class RatersDialog(Dialog):
    """The dialog of a study: the rater's name, and a tab for each step. Add `results` as the last tab."""

    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent, title, 820, 600)
        self.rater = QLineEdit(placeholderText="Your name")
        self.rater.setAccessibleName("The rater's name")
        self.undo_button = button("&Undo", "Take back the last answer")
        self.undo_button.setAutoDefault(False)
        self.steps = QTabWidget()
        self.results = QWidget()
        who = toolbar(plain_label("Rater", wrap=False), self.rater, self.undo_button, stretch=self.rater)
        self.add(who, self.notice, self.steps, stretch=self.steps)


class RatingPage(QWidget):
    rated = Signal(int)

    def __init__(self, scale: Mapping[int, str]) -> None:
        super().__init__()
        self.text = text_box()
        self.question = plain_label()
        self.question.setFont(scaled_font(self.font(), 1.15, bold=True))
        self.progress = plain_label()
        self.buttons = [button(f"{value}  {name}", f"Key: {value}") for value, name in scale.items()]
        for made, value in zip(self.buttons, scale, strict=True):
            made.setShortcut(str(value))
            made.setAutoDefault(False)
            made.clicked.connect(partial(self._rate, value))
        add_items(dialog_layout(self), (self.text, self.question, toolbar(*self.buttons), self.progress), self.text)
        self.setFocusProxy(self.text)

    def ask(self, text: str, question: str, progress: str) -> None:
        """Shows the question. An empty text means that there is nothing to answer."""
        if text != self.text.toPlainText():
            self.text.setPlainText(text)
        self.question.setText(question)
        self.progress.setText(progress)
        for made in self.buttons:
            made.setEnabled(bool(text))

    def _rate(self, value: int, _checked: bool = False) -> None:
        self.rated.emit(value)
