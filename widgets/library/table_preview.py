"""The dialog that shows a table as it would be imported, and lets the user correct that."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialogButtonBox,
    QGridLayout,
    QLabel,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from engines.text.languages import NAMES
from widgets.library.encoding_dialog import ENCODINGS, encoding_title
from widgets.parts.dialog import Dialog, Standard
from widgets.parts.style import choose, chooser, plain_label, plain_tip

FIELDS = {
    "": "A field", "text": "Text", "title": "Title", "abstract": "Abstract", "keywords": "Keywords", "id": "Id",
    "author": "Author", "language": "Language", "sections": "Sections", "skip": "Leave out",
}  # fmt: skip
SEPARATORS = {",": "Comma", ";": "Semicolon", "\t": "Tab", "|": "Bar"}
KEYWORD_SEPARATORS = {";": "Semicolon", ",": "Comma", "|": "Bar", "/": "Slash", "\n": "Line break", " ": "Space"}
DETECTED = "Detected"
HELP = "Each row becomes a text. Above each column, say what it holds."
NO_TEXT = "Choose Text above the column that holds the texts."
SINGLE_FIELDS = ("id", "language", "author", "sections")


class Choices(NamedTuple):
    """An empty choice means that Lectern detects it."""

    columns: dict[str, str]
    encoding: str
    separator: str
    keyword_separator: str
    language: str


class TablePreview(Dialog):
    """Accepted to import the table, finished with SKIPPED to go on without it, and rejected to import nothing."""

    SKIPPED = 2
    reading_changed = Signal()  # the encoding or the separator

    def __init__(self, parent: QWidget, name: str, further_tables: int, has_other_files: bool) -> None:
        super().__init__(parent, "Import a table", 900, 540)
        self.encoding = _options("Encoding", {code: encoding_title(code) for code in ENCODINGS})
        self.separator = _options("Column separator", SEPARATORS)
        self.keyword_separator = _options("Keyword separator", KEYWORD_SEPARATORS)
        self.language = _options("Language", dict(sorted(NAMES.items(), key=lambda entry: entry[1])))
        self.encoding.activated.connect(self.reading_changed)
        self.separator.activated.connect(self.reading_changed)
        self.fields: dict[str, QComboBox] = {}
        self._chosen: dict[str, str] = {}  # by the user, and kept when the table is read anew
        self._problem = ""
        self._known: Mapping[str, str] = {}  # what the columns of a known export give without being mapped
        self.known_as = plain_label("")
        self.known_as.hide()
        self.table = QTableWidget()
        self.table.setAccessibleName("The first rows")
        self.table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.table.setTabKeyNavigation(False)
        self.table.setWordWrap(False)
        self.table.setHorizontalScrollMode(QTableWidget.ScrollMode.ScrollPerPixel)
        self.table.verticalHeader().hide()
        self.table.horizontalHeader().setStretchLastSection(True)
        self.table.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.for_all = QCheckBox(
            f"Read the &other tables ({further_tables:,}) the same way, where they have these columns"
        )
        self.for_all.setChecked(further_tables > 0)
        self.buttons = self.button_box(Standard.Cancel)
        self.import_button = self.buttons.addButton("&Import", QDialogButtonBox.ButtonRole.AcceptRole)
        self.skip_button = self.buttons.addButton("&Skip this table", QDialogButtonBox.ButtonRole.ActionRole)
        self.skip_button.clicked.connect(lambda: self.done(self.SKIPPED))
        self.import_button.setDefault(True)
        self.buttons.accepted.connect(self.accept)

        settings = QGridLayout()
        titles = ("&Encoding", "&Column separator", "&Keyword separator", "&Language")
        for place, (title, box) in enumerate(zip(titles, self._settings(), strict=True)):
            label = QLabel(title)
            label.setBuddy(box)
            settings.addWidget(label, 0, place)
            settings.addWidget(box, 1, place)
        self.add(plain_label(f"{name}\n{HELP}"), self.known_as, settings, self.table, stretch=self.table)
        self.add(self.notice, self.for_all, self.buttons)
        self.for_all.setVisible(further_tables > 0)
        self.skip_button.setVisible(has_other_files)

    @property
    def choices(self) -> Choices:
        chosen = {column: box.currentData() for column, box in self.fields.items()}
        if self._known:
            chosen = {column: name for column, name in chosen.items() if name != self._known.get(column, "")}
        columns = {column: name or _as_metadata(column) for column, name in chosen.items()}
        changed = {column: name for column, name in columns.items() if name != column or column in self._known}
        return Choices(changed, *(box.currentData() for box in self._settings()))

    def show_waiting(self) -> None:
        self.import_button.setEnabled(False)
        self.notice.tell("Reading the table…")

    def show_detected(self, encoding: str, separator: str) -> None:
        """Shows the detected encoding and separator. A workbook has neither."""
        for box, found in ((self.encoding, encoding), (self.separator, SEPARATORS.get(separator, "none").lower())):
            if not box.currentData():
                box.setItemText(0, f"{DETECTED}: {found}" if encoding else DETECTED)

    def show_export(self, name: str, fields: Mapping[str, str]) -> None:
        """Whose export the table is, or nobody's, and the fields that its columns give."""
        self._known = fields if name else {}
        self.known_as.setText(f"This is an export from {name}. A reference with no abstract is imported by its title.")
        self.known_as.setVisible(bool(name))

    def set_is_workbook(self, is_workbook: bool) -> None:
        self.encoding.setDisabled(is_workbook)
        self.separator.setDisabled(is_workbook)

    def show_table(
        self, columns: Sequence[str], rows: Sequence[Sequence[str]], proposed: Mapping[str, str], problem: str
    ) -> None:
        is_first = not (self.fields or self._problem)
        self._problem, self.fields = problem, {}
        self.table.setRowCount(0)
        self.table.setColumnCount(len(columns))
        self.table.setRowCount(len(rows) + 1)
        self.table.setHorizontalHeaderLabels(list(columns))
        before: QWidget = self.language
        for place, column in enumerate(columns):
            box = self.fields[column] = chooser(f"What {column} holds", ((*entry, "") for entry in FIELDS.items()))
            choose(box, self._chosen.get(column, proposed.get(column, "")))
            box.activated.connect(lambda _, column=column: self._choose(column))
            self.table.setCellWidget(0, place, box)
            self.setTabOrder(before, box)
            before = box
            for number, row in enumerate(rows, 1):
                item = QTableWidgetItem(" ".join(row[place].split()))
                item.setToolTip(plain_tip(row[place]) if row[place] else "")
                self.table.setItem(number, place, item)
            longest = max([len(column), *(len(row[place]) for row in rows)])
            self.table.setColumnWidth(place, self.fontMetrics().horizontalAdvance("0" * min(32, max(14, longest))))
        self.setTabOrder(before, self.table)
        self._check()
        if is_first and self.import_button.isEnabled():
            self.import_button.setFocus()  # a drop-down list would take Enter for itself

    def _settings(self) -> tuple[QComboBox, ...]:
        return self.encoding, self.separator, self.keyword_separator, self.language

    def _choose(self, column: str) -> None:
        name = self._chosen[column] = self.fields[column].currentData()
        for other, box in self.fields.items():
            if other != column and box.currentData() == name and name in SINGLE_FIELDS:
                choose(box, "")
                self._chosen[other] = ""
        self._check()

    def _check(self) -> None:
        texts = ("text", "abstract", "sections", "title") if self._known else ("text", "abstract", "sections")
        has_text = any(box.currentData() in texts for box in self.fields.values())
        self.notice.tell(self._problem or ("" if has_text else NO_TEXT), is_error=bool(self._problem))
        self.import_button.setEnabled(has_text and not self._problem)


def _options(name: str, titles: Mapping[str, str]) -> QComboBox:
    return chooser(name, [("", DETECTED, ""), *((value, title, "") for value, title in titles.items())])


def _as_metadata(column: str) -> str:
    """Under its own name, a column called "title" would be the title."""
    return f"{column} column" if column in FIELDS and column not in ("author", "skip") else column
