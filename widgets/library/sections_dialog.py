"""The dialog that asks whose words a document's sections are."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QAbstractItemView, QCheckBox, QLineEdit, QWidget

from engines.text.sections import Attribution, Section
from widgets.parts.dialog import Dialog
from widgets.parts.layout import toolbar
from widgets.parts.style import button, plain_label
from widgets.parts.tables import Column, Table

Row = tuple[Section, Attribution]
HELP = (
    "Select one or more sections or speakers. An excluded one stays readable, but no workspace analyses it. "
    "A credited one is analysed, and is cited and counted under that name."
)


class SectionsDialog(Dialog):
    attributed = Signal(object, object, bool)  # the sections, their Attribution, and whether it holds everywhere

    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent, "Whose words are these?", 700, 520)
        self.table: Table[Row] = Table("Sections")
        self.table.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.author = QLineEdit(placeholderText="Such as the translator's name")
        self.author.setAccessibleName("Who wrote these sections")
        self.exclude_button, self.credit_button = button("E&xclude"), button("&Credit to")
        self.restore_button = button("The &author's own")
        self.exclude_button.clicked.connect(lambda: self._attribute(Attribution(excluded=True)))
        self.restore_button.clicked.connect(lambda: self._attribute(Attribution()))
        self.credit_button.clicked.connect(self._credit)
        self.credit_button.setDefault(True)
        self.everywhere = QCheckBox("Do the same for this speaker in &every text")
        self.everywhere.hide()
        choices = toolbar(
            self.restore_button, self.exclude_button, self.credit_button, self.author, stretch=self.author
        )
        self.add(
            plain_label(f"{title}\n\n{HELP}"), self.table, self.everywhere, self.notice, choices, self.button_box()
        )

    def show_sections(self, rows: Sequence[Row]) -> None:
        total = sum(section.characters for section, _ in rows if not section.speaker)
        current, has_speakers = max(0, self.table.currentIndex().row()), any(section.speaker for section, _ in rows)
        self.everywhere.setVisible(has_speakers)
        columns: list[Column[Row]] = [
            Column("Speaker or section" if has_speakers else "Section", lambda entry: _title(entry[0])),
            Column("Share", lambda entry: f"{entry[0].characters / total:.0%}", 8),
            Column("Words of", _whose, 22),
        ]
        self.table.fill(rows, columns)
        self.table.move_to(current)

    def _credit(self) -> None:
        if self.author.text().strip():
            self._attribute(Attribution(author=self.author.text()))
        else:
            self.notice.tell("Type the name of whoever wrote these sections.")
            self.author.setFocus()

    def _attribute(self, attribution: Attribution) -> None:
        self.notice.tell("")
        self.attributed.emit([section for section, _ in self.table.selected], attribution, self.everywhere.isChecked())


def _title(section: Section) -> str:
    return f"What {section.speaker} says" if section.speaker else section.title


def _whose(entry: Row) -> str:
    section, attribution = entry
    return "(excluded)" if attribution.excluded else attribution.author or section.speaker or "the author"
