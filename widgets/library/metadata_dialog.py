"""The dialog in which the fields of one or several documents are edited."""

from collections.abc import Mapping

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFormLayout, QLineEdit, QScrollArea, QWidget

from widgets.parts.dialog import Dialog, Standard
from widgets.parts.layout import toolbar
from widgets.parts.style import field_title, plain_label


class MetadataDialog(Dialog):
    save_wanted = Signal()

    def __init__(self, parent: QWidget, subject: str, values: Mapping[str, str | None]) -> None:
        """A value of None means that the documents have different values."""
        super().__init__(parent, "Edit the fields", 560, 400)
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
        buttons = self.button_box(Standard.Save | Standard.Cancel)
        buttons.accepted.connect(self.save_wanted)
        purpose = plain_label(f"{subject}\nEmpty a field to take it away. Undo takes all of this back.")
        self.add(purpose, scroller, toolbar(self.new_name, self.new_value), self.notice, buttons)
        self.fields[next(iter(values))].setFocus()

    @property
    def changes(self) -> dict[str, str]:
        changed = {name: f.text() for name, f in self.fields.items() if f.text() != (self._before[name] or "")}
        return changed | ({self.new_name.text(): self.new_value.text()} if self.new_value.text().strip() else {})
