"""A report with details that can be read at leisure and copied."""

from collections.abc import Callable

from PySide6.QtWidgets import QApplication, QDialogButtonBox, QPlainTextEdit, QPushButton, QWidget

from widgets.parts.dialog import Dialog, Standard
from widgets.parts.style import plain_label


class ReportDialog(Dialog):
    def __init__(self, parent: QWidget | None, title: str, summary: str, details: str) -> None:
        super().__init__(parent, title, 680, 380 if details else 0)
        self.details = QPlainTextEdit(readOnly=True)
        self.details.setPlainText(details)
        self.details.setAccessibleName("Details")
        self.buttons = self.button_box()
        self.buttons.accepted.connect(self.accept)
        if details:
            self.copy_button = self.add_action("Cop&y", lambda: QApplication.clipboard().setText(details))
        self.add(plain_label(summary), self.details, self.buttons)
        self.details.setVisible(bool(details))

    def add_action(self, title: str, act: Callable[[], None]) -> QPushButton:
        """Add a button that leaves the dialog open."""
        added = self.buttons.addButton(title, QDialogButtonBox.ButtonRole.ActionRole)
        added.setAutoDefault(False)
        added.clicked.connect(lambda: act())
        return added

    def offer(self, title: str) -> None:
        """Add a button that accepts the dialog. Enter still closes it."""
        self.buttons.addButton(title, QDialogButtonBox.ButtonRole.AcceptRole).setAutoDefault(False)
        self.buttons.button(Standard.Close).setDefault(True)
