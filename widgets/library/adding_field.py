"""A box in which Enter adds what was typed to a text, such as its keywords."""

from PySide6.QtCore import QEvent
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit

HISTORY_KEYS = QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo


class AddingField(QLineEdit):
    """Once it is emptied, the keys for undo and redo act on the project, and so take back what was added."""

    def clear(self) -> None:
        self.setText("")  # Qt's own `clear` can be undone, which would bring the typing back.

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            has_history = self.isUndoAvailable() or self.isRedoAvailable()
            if not has_history and any(map(event.matches, HISTORY_KEYS)):
                event.ignore()
                return False
        return super().event(event)
