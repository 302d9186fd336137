"""What all dialogs share, and the one that asks for a name."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QInputDialog, QWidget

from engines.text.document import one_line
from widgets.parts.layout import Item, add_items
from widgets.parts.notice import Notice
from widgets.parts.style import dialog_layout, resize_within_screen

Standard = QDialogButtonBox.StandardButton


class Dialog(QDialog):
    """It is deleted when it closes. Add its `notice` to its `body`, at the place where errors are to appear."""

    def __init__(self, parent: QWidget | None, title: str, width: int, height: int) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.notice, self.body = Notice(), dialog_layout(self)
        resize_within_screen(self, width, height)

    def add(self, *items: Item, stretch: Item = None) -> None:
        add_items(self.body, items, stretch)

    def button_box(self, buttons: Standard = Standard.Close) -> QDialogButtonBox:
        """Its Close or Cancel rejects the dialog."""
        box = QDialogButtonBox(buttons)
        box.rejected.connect(self.reject)
        return box


def ask_for_name(parent: QWidget, title: str, prompt: str, take: Callable[[str], object], name: str = "") -> None:
    """Calls `take` with what was typed, unless that is empty."""
    dialog = QInputDialog(parent)
    dialog.setWindowTitle(title)
    dialog.setLabelText(prompt)
    dialog.setTextValue(name)
    dialog.textValueSelected.connect(lambda typed: take(one_line(typed)) if one_line(typed) else None)
    dialog.finished.connect(dialog.deleteLater)
    dialog.open()
