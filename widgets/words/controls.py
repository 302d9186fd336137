"""The controls that several pages of Words have."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QSpinBox, QWidget

from widgets.parts.buttons import Button, IconButton
from widgets.parts.icons import icon
from widgets.parts.layout import label, toolbar
from widgets.parts.offsets import utf16_offset
from widgets.parts.style import chooser, literal, scaled_font
from widgets.parts.tokens import TIGHT

AROUND_A_NUMBER = 44  # pixels
EXAMPLES = {
    "develop": "a word in all its forms",
    '"developed"': "only as written",
    "free will": "a phrase",
    "libert*": "any letters; ? is any one letter",
    "the * of": "any one word",
    "free ... will": "a gap of up to five words",
    "free {0,10} will": "a gap of up to ten",
    "civil liberty|freedom": "either word in that place",
    "free will | liberty": "either phrase",
    "light/NOUN": "a word class, such as VERB or ADJ",
    "/ADJ liberty": "any word of a class",
}


class QueryField(QWidget):
    asked = Signal()

    def __init__(self, hint: str) -> None:
        super().__init__()
        self.field = QLineEdit(placeholderText=hint)
        self.field.setAccessibleName("Query")
        self.field.setFont(scaled_font(self.font(), 1.1))
        self.field.addAction(icon("search", "muted"), QLineEdit.ActionPosition.LeadingPosition).setText("Search")
        self.help_button = IconButton("circle-help", "How to write a query")
        self.button = Button("Find", key="Return", kind="primary")
        self.setLayout(toolbar(self.field, self.help_button, self.button, stretch=self.field))
        self.setFocusProxy(self.field)
        examples = self.help_button.add_menu()
        for example, meaning in EXAMPLES.items():
            examples.addAction(f"{literal(example)}\t{meaning}", partial(self._try, example))
        self.field.returnPressed.connect(self.asked)
        self.button.clicked.connect(self.asked)

    def point_at(self, place: int) -> None:
        """Selects the character at which the query can't be read."""
        self.field.setFocus()
        self.field.setCursorPosition(utf16_offset(self.field.text(), place))
        self.field.cursorForward(True)

    def _try(self, example: str) -> None:
        self.field.setFocus()
        self.field.selectAll()
        self.field.insert(example)  # which Undo in the field takes back
        self.field.selectAll()


def choice(name: str, entries: Iterable[tuple[str, str, str]]) -> QComboBox:
    """As wide as its longest entry."""
    box = chooser(name, entries)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
    return box


def number_box(name: str, lowest: int, highest: int) -> QSpinBox:
    box = QSpinBox(minimum=lowest, maximum=highest)
    box.setKeyboardTracking(False)
    box.setAccessibleName(name)
    box.setFixedWidth(box.fontMetrics().horizontalAdvance(str(highest)) + AROUND_A_NUMBER)
    return box


def tick_box(title: str, tip: str) -> QCheckBox:
    box = QCheckBox(title)
    box.setToolTip(tip)
    return box


def phrase(*parts: str | QWidget) -> QWidget:
    """Words and controls that stay on one line."""
    made = QWidget()
    made.setLayout(row := toolbar(*(label(part) if isinstance(part, str) else part for part in parts)))
    row.setSpacing(TIGHT + 2)
    return made


def export_button() -> Button:
    return Button("Export", "download", tip="Saves all of this table as CSV")
