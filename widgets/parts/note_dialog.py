"""Writing a note on a passage."""

from PySide6.QtGui import QKeySequence, QShortcut, QTextCursor
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QPlainTextEdit, QVBoxLayout, QWidget

from widgets.parts.style import plain_label, resize_within_screen


def ask_for_note(parent: QWidget, note: str) -> str | None:
    """The note, or None if cancelled. Qt's ready-made dialog doesn't wrap lines, and has no key to save the text."""
    dialog = QDialog(parent)
    dialog.setWindowTitle("Note")
    text = QPlainTextEdit(note, tabChangesFocus=True)
    text.setAccessibleName("Note")
    text.moveCursor(QTextCursor.MoveOperation.End)
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Save | QDialogButtonBox.StandardButton.Cancel)
    buttons.accepted.connect(dialog.accept)
    buttons.rejected.connect(dialog.reject)
    QShortcut(QKeySequence("Ctrl+Return"), dialog).activated.connect(dialog.accept)
    layout = QVBoxLayout(dialog)
    for widget in (plain_label("Your note on this passage. Ctrl+Enter saves it."), text, buttons):
        layout.addWidget(widget)
    resize_within_screen(dialog, 480, 260)
    written = text.toPlainText() if dialog.exec() else None
    dialog.deleteLater()
    return written
