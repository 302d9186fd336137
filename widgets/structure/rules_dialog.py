"""Setting what the journal asks of keywords."""

from collections.abc import Mapping

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QDialog, QLayout, QLineEdit, QSpinBox, QWidget

from engines.structure.rules import Rules
from widgets.parts.buttons import Button
from widgets.parts.layout import STRETCH, column, label, section_heading, strong_label, toolbar
from widgets.parts.notice import Notice
from widgets.parts.style import counted
from widgets.parts.tokens import GAP, MARGIN, TIGHT, TITLE_TYPE

MOST_KEYWORDS, LONGEST_NAME, FIELD_DIGITS = 50, 120, 54
NO_VOCABULARY = "None is loaded. Lectern reads a list with a term on each line, a table, or SKOS."


class RulesDialog(QDialog):
    """It stays open until its owner has saved the rules and accepts it."""

    save_wanted = Signal(Rules)

    def __init__(self, parent: QWidget, rules: Rules) -> None:
        super().__init__(parent)
        self.setWindowTitle("The journal's rules")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.journal = QLineEdit(rules.journal, maxLength=LONGEST_NAME, placeholderText="It heads the report")
        self.journal.setAccessibleName("The journal's name")
        self.journal.setMinimumWidth(self.fontMetrics().horizontalAdvance("0" * FIELD_DIGITS))
        self.fewest, self.most = _number("At least", rules.fewest), _number("At most", rules.most)
        self.not_in_title = QCheckBox("No keyword may stand in the title")
        self.from_vocabulary = QCheckBox("Every keyword must be a term of the journal's vocabulary")
        self.not_in_title.setChecked(rules.not_in_title)
        self.from_vocabulary.setChecked(rules.from_vocabulary)
        self.vocabulary, self.notice = label(tone="muted", wrap=True), Notice()
        self.load_button = Button("Load a vocabulary…", "upload")
        self.save_button, cancel = Button("Save", "check", kind="primary"), Button("Cancel")
        self.save_button.clicked.connect(lambda: self.save_wanted.emit(self.rules))
        cancel.clicked.connect(self.reject)
        layout = column(
            strong_label(self.windowTitle(), TITLE_TYPE),
            label("Every paper of this project is checked against them.", "muted"),
            section_heading("The journal's name"),
            self.journal,
            section_heading("How many keywords"),
            toolbar(label("At least"), self.fewest, label("and at most"), self.most, STRETCH),
            section_heading("Which keywords"),
            self.not_in_title,
            self.from_vocabulary,
            toolbar(self.vocabulary, self.load_button, stretch=self.vocabulary),
            self.notice,
        )
        layout.addSpacing(GAP)
        layout.addLayout(toolbar(STRETCH, cancel, self.save_button))
        layout.setContentsMargins(MARGIN + TIGHT, MARGIN, MARGIN + TIGHT, MARGIN)
        layout.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        self.setLayout(layout)
        self.save_button.setDefault(True)

    @property
    def rules(self) -> Rules:
        kinds = self.not_in_title.isChecked(), self.from_vocabulary.isChecked()
        return Rules(self.journal.text(), self.fewest.value(), self.most.value(), *kinds)

    def show_vocabulary(self, sizes: Mapping[str, int]) -> None:
        """The number of terms in each list, by its name."""
        lists = "; ".join(f"{name}, {counted(size, 'term')}" for name, size in sizes.items())
        self.vocabulary.setText(lists or NO_VOCABULARY)


def _number(name: str, value: int) -> QSpinBox:
    box = QSpinBox(maximum=MOST_KEYWORDS)
    box.setSpecialValueText("no limit")
    box.setValue(value)
    box.setAccessibleName(f"{name} so many keywords")
    return box
