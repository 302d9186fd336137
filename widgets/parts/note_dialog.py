"""Writing a note on a passage."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from widgets.parts.dialog import Dialog, Standard
from widgets.parts.keys import key_text
from widgets.parts.style import bind, plain_label

SAVE_KEY = "Ctrl+Return"


class NoteDialog(Dialog):
    """It stays open until its owner has saved the note and accepts it, so that a failure loses no text."""

    save_wanted = Signal(str)

    def __init__(self, parent: QWidget, note: str) -> None:
        super().__init__(parent, "Note", 480, 260)
        self.text = QPlainTextEdit(note, tabChangesFocus=True)
        self.text.setAccessibleName("Note")
        self.text.moveCursor(QTextCursor.MoveOperation.End)
        buttons = self.button_box(Standard.Save | Standard.Cancel)
        buttons.accepted.connect(self.save)
        bind(self, SAVE_KEY, self.save, Qt.ShortcutContext.WindowShortcut)
        hint = plain_label(f"Your note on this passage. {key_text(SAVE_KEY)} saves it.")
        self.add(hint, self.text, self.notice, buttons)

    def save(self) -> None:
        self.notice.tell("Saving…")
        self.save_wanted.emit(self.text.toPlainText())
