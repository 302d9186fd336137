"""The dialog in which the fields of one or several documents are edited."""

from collections.abc import Mapping

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFormLayout, QLineEdit, QScrollArea, QVBoxLayout, QWidget

from widgets.parts.notice import Notice
from widgets.parts.style import field_title, plain_label, resize_within_screen, row


class MetadataDialog(QDialog):
    save_wanted = Signal()

    def __init__(self, parent: QWidget, subject: str, values: Mapping[str, str | None]) -> None:
        """A value of None means that the documents have different values."""
        super().__init__(parent)
        self.setWindowTitle("Edit the fields")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._before = values
        self.fields: dict[str, QLineEdit] = {}
        fields = QWidget()
        form = QFormLayout(fields)
        for name, value in values.items():
            placeholder = "(several values)" if value is None else ""
            field = self.fields[name] = QLineEdit(value or "", placeholderText=placeholder)
            field.setAccessibleName(name)
            field.setCursorPosition(0)
            form.addRow(plain_label(field_title(name)[:40], wrap=False), field)
        scroller = QScrollArea(widgetResizable=True)
        scroller.setWidget(fields)
        self.new_name = QLineEdit(placeholderText="A new field, such as genre")
        self.new_name.setAccessibleName("Name of a new field")
        self.new_value = QLineEdit(placeholderText="Its value")
        self.new_value.setAccessibleName("Value of the new field")
        self.notice = Notice()
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Save | QDialogButtonBox.StandardButton.Cancel)
        buttons.accepted.connect(self.save_wanted)
        buttons.rejected.connect(self.reject)
        layout = QVBoxLayout(self)
        layout.addWidget(plain_label(f"{subject}\nEmpty a field to take it away. Undo takes all of this back."))
        layout.addWidget(scroller)
        layout.addLayout(row(self.new_name, self.new_value))
        layout.addWidget(self.notice)
        layout.addWidget(buttons)
        self.fields[next(iter(values))].setFocus()
        resize_within_screen(self, 560, 400)

    @property
    def changes(self) -> dict[str, str]:
        changed = {name: f.text() for name, f in self.fields.items() if f.text() != (self._before[name] or "")}
        return changed | ({self.new_name.text(): self.new_value.text()} if self.new_value.text().strip() else {})
