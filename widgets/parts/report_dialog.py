"""A report with details that can be read at leisure and copied."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QDialog, QDialogButtonBox, QPlainTextEdit, QWidget

from widgets.parts.style import dialog_layout, plain_label, resize_within_screen


class ReportDialog(QDialog):
    def __init__(self, parent: QWidget | None, title: str, summary: str, details: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.details = QPlainTextEdit(readOnly=True)
        self.details.setPlainText(details)
        self.details.setAccessibleName("Details")
        self.buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)
        if details:
            self.copy_button = self.buttons.addButton("Cop&y", QDialogButtonBox.ButtonRole.ActionRole)
            self.copy_button.setAutoDefault(False)
            self.copy_button.clicked.connect(lambda: QApplication.clipboard().setText(details))
        layout = dialog_layout(self)
        layout.addWidget(plain_label(summary))
        layout.addWidget(self.details)
        layout.addWidget(self.buttons)
        self.details.setVisible(bool(details))
        resize_within_screen(self, 680, 380 if details else 0)

    def add_action(self, title: str, act: Callable[[], None]) -> None:
        """Add a button that leaves the dialog open."""
        added = self.buttons.addButton(title, QDialogButtonBox.ButtonRole.ActionRole)
        added.setAutoDefault(False)
        added.clicked.connect(lambda: act())

    def offer(self, title: str) -> None:
        """Add a button that accepts the dialog. Enter still closes it."""
        self.buttons.addButton(title, QDialogButtonBox.ButtonRole.AcceptRole).setAutoDefault(False)
        self.buttons.button(QDialogButtonBox.StandardButton.Close).setDefault(True)
