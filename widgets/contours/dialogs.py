"""Checking random sentences, and editing a paragraph."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLayout, QPlainTextEdit, QWidget

from widgets.contours.sentence_view import SentenceView
from widgets.parts.buttons import Button, IconButton
from widgets.parts.keys import key_text
from widgets.parts.layout import STRETCH, Card, column, label, strong_label, toolbar
from widgets.parts.notice import Notice
from widgets.parts.style import bind, resize_within_screen
from widgets.parts.theme import serif_font
from widgets.parts.tokens import MARGIN

DONE_KEY = "Ctrl+Return"


class _Dialog(QDialog):
    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.notice = Notice()

    def _lay_out(self, layout: QLayout, width: int, height: int) -> None:
        layout.setContentsMargins(*[MARGIN] * 4)
        self.setLayout(layout)
        resize_within_screen(self, width, height)


class CheckDialog(_Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "Check the counts")
        self.known = label(tone="muted", wrap=True)
        self.place, self.words = strong_label("Drawing sentences at random…"), label(wrap=True)
        self.words.setFont(serif_font(1.1))
        self.sentence = SentenceView()
        self.figures = label(wrap=True)
        self.back_button = IconButton("chevron-left", "The sentence before")
        self.next_button = Button("These counts are right", "check", DONE_KEY, "primary")
        self.next_button.setEnabled(False)
        close = Button("Close")
        close.clicked.connect(self.reject)
        bind(self, DONE_KEY, self.next_button.click, Qt.ShortcutContext.WindowShortcut)
        card = Card(self.place, self.words, self.sentence, stretch=self.sentence)
        buttons = toolbar(self.back_button, self.next_button, STRETCH, close)
        self._lay_out(column(self.known, self.notice, card, self.figures, buttons, stretch=card), 940, 600)


class ParagraphDialog(_Dialog):
    def __init__(self, parent: QWidget, wording: str, caret: int) -> None:
        super().__init__(parent, "Edit the paragraph")
        self.text = QPlainTextEdit(wording, tabChangesFocus=True)
        self.text.setAccessibleName("The paragraph")
        self.text.setFont(serif_font())
        cursor = self.text.textCursor()
        cursor.setPosition(len(wording[:caret].encode("utf-16-le")) // 2)
        self.text.setTextCursor(cursor)
        hint = f"This changes the project's copy, and not your file. Undo takes it back. {key_text(DONE_KEY)} saves."
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Save | QDialogButtonBox.StandardButton.Cancel)
        self.save_button = buttons.button(QDialogButtonBox.StandardButton.Save)
        buttons.rejected.connect(self.reject)
        bind(self, DONE_KEY, self.save_button.click, Qt.ShortcutContext.WindowShortcut)
        self._lay_out(column(label(hint, "muted", wrap=True), self.text, self.notice, buttons), 720, 460)

    @property
    def wording(self) -> str:
        """Qt's plain text would turn a space that doesn't break into an ordinary one."""
        return self.text.document().toRawText().replace("\u2029", "\n").replace("\u2028", "\n")
