"""Writing a note on a passage."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QPlainTextEdit, QWidget

from widgets.parts.keys import key_text
from widgets.parts.notice import Notice
from widgets.parts.style import bind, dialog_layout, plain_label, resize_within_screen

SAVE_KEY = "Ctrl+Return"


class NoteDialog(QDialog):
    """It stays open until its owner has saved the note and accepts it, so that a failure loses no text."""

    save_wanted = Signal(str)

    def __init__(self, parent: QWidget, note: str) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Note")
        self.notice = Notice()
        self.text = QPlainTextEdit(note, tabChangesFocus=True)
        self.text.setAccessibleName("Note")
        self.text.moveCursor(QTextCursor.MoveOperation.End)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Save | QDialogButtonBox.StandardButton.Cancel)
        buttons.accepted.connect(self.save)
        buttons.rejected.connect(self.reject)
        bind(self, SAVE_KEY, self.save, Qt.ShortcutContext.WindowShortcut)
        hint = plain_label(f"Your note on this passage. {key_text(SAVE_KEY)} saves it.")
        layout = dialog_layout(self)
        for widget in (hint, self.text, self.notice, buttons):
            layout.addWidget(widget)
        resize_within_screen(self, 480, 260)

    def save(self) -> None:
        self.notice.tell("Saving…")
        self.save_wanted.emit(self.text.toPlainText())
