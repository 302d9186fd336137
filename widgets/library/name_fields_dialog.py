"""The preview in which subfolders and the parts of file names are made into fields."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from PySide6.QtWidgets import QDialogButtonBox, QGridLayout, QLineEdit, QWidget

from engines.errors import LecternError
from engines.readers.name_fields import SEPARATORS, NameFields, fields_in, split_names
from widgets.parts.dialog import Dialog, Standard
from widgets.parts.elided_label import ElidedLabel
from widgets.parts.layout import STRETCH, label, scrolling, toolbar
from widgets.parts.style import choose, chooser, counted, field_title
from widgets.parts.tables import Column, Table
from widgets.parts.tokens import MARGIN

PURPOSE = "Folders and parts of file names can become fields, to filter and compare by. Name those that you want."
SEPARATOR_TITLES = {"_": "Underscores", " - ": "Spaced hyphens", "-": "Hyphens", ".": "Full stops", " ": "Spaces"}
VALUES_SHOWN, MOST_PARTS = 6, 12


class NameFieldsDialog(Dialog):
    def __init__(self, parent: QWidget, names: Sequence[str], action: str) -> None:
        super().__init__(parent, "Fields from file names", 720, 580)
        self._names = names
        self.folders: list[QLineEdit] = []
        self.parts: list[QLineEdit] = []
        self.separator = chooser("Where names are cut", ((mark, SEPARATOR_TITLES[mark], "") for mark in SEPARATORS))
        self.separator.setMinimumContentsLength(14)
        choose(self.separator, split_names(names).separator)
        self._form = scrolling(QWidget())
        self.table: Table[tuple[str, dict[str, str]]] = Table("Preview")
        self.buttons = self.button_box(Standard.Cancel)
        self.proceed_button = self.buttons.addButton(action, QDialogButtonBox.ButtonRole.AcceptRole)
        cutting = toolbar(label("Cut names at"), self.separator, STRETCH)
        items = label(PURPOSE, wrap=True), cutting, self._form, self.table, self.notice, self.buttons
        self.add(*items, stretch=self.table)
        self.proceed_button.setDefault(True)
        self.buttons.accepted.connect(self.accept)
        self.separator.currentIndexChanged.connect(self._offer_parts)
        self._offer_parts()
        [*self.folders, *self.parts, self.separator][0].setFocus()

    @property
    def meaning(self) -> NameFields:
        folders, parts = ([typed.text().strip() for typed in its] for its in (self.folders, self.parts))
        return NameFields(folders, parts, self.separator.currentData())

    def _offer_parts(self) -> None:
        split = self._split = split_names(self._names, self.separator.currentData())
        typed_before, form = self.meaning.folders, QWidget()
        grid = QGridLayout(form)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setColumnStretch(1, 1)
        grid.setHorizontalSpacing(MARGIN)

        def offer(title: str, pieces: Sequence[Sequence[str]], place: int) -> QLineEdit:
            values = list(dict.fromkeys(its[place] for its in pieces if place < len(its)))
            examples, row = ElidedLabel(), grid.rowCount()
            examples.setText(", ".join(values[:VALUES_SHOWN]) + (", …" if len(values) > VALUES_SHOWN else ""))
            typed = QLineEdit(placeholderText="Name the field, or skip it")
            typed.setAccessibleName(f"Field for {title.lower()}, such as {values[0]}")
            typed.setMinimumWidth(self.fontMetrics().averageCharWidth() * 28)
            typed.textEdited.connect(self._preview)
            for place_in_row, widget in enumerate((label(title, "muted"), examples, typed)):
                grid.addWidget(widget, row, place_in_row)
            return typed

        self.folders = [offer(f"Folder {at + 1}", split.folders, at) for at in range(min(split.depth, MOST_PARTS))]
        self.parts = [offer(f"Part {at + 1}", split.parts, at) for at in range(min(split.width, MOST_PARTS))]
        for typed, text in zip(self.folders, typed_before, strict=False):
            typed.setText(text)
        self._form.setWidget(form)
        self._form.setFixedHeight(min(form.sizeHint().height(), self.fontMetrics().height() * 14))
        for earlier, later in pairwise([self.separator, *self.folders, *self.parts, self.table]):
            QWidget.setTabOrder(earlier, later)
        self._preview()

    def _preview(self) -> None:
        try:
            found = fields_in(self._split, self.meaning)
        except LecternError as error:
            self.notice.tell(str(error), is_error=True)
            self.proceed_button.setEnabled(False)
            return
        self.proceed_button.setEnabled(True)
        odd = [name for name, parts in zip(self._names, self._split.parts, strict=True) if not parts]
        said = f"No fields are taken from {counted(len(odd), 'name')} with more or fewer parts than the others: "
        self.notice.tell(said + ", ".join(odd[:3]) if odd and any(self.meaning.parts) else "")
        columns: list[Column[tuple[str, dict[str, str]]]] = [Column("File", lambda row: row[0])]
        for name in dict.fromkeys(name for fields in found for name in fields):
            columns.append(Column(field_title(name), partial(_value, name), 12))
        self.table.fill(list(zip(self._names, found, strict=True)), columns)


def _value(name: str, row: tuple[str, dict[str, str]]) -> str:
    return row[1].get(name, "")
