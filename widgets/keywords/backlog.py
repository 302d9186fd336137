"""The dialog in which many articles are tagged at once."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QDialog, QProgressBar, QSlider, QWidget

from widgets.keywords.suggestions import percent
from widgets.parts.buttons import Button
from widgets.parts.layout import STRETCH, column, label, strong_label, toolbar
from widgets.parts.notice import Notice
from widgets.parts.segmented import Segmented
from widgets.parts.style import dialog_layout, on_key, resize_within_screen
from widgets.parts.tables import Column, Table
from widgets.parts.tokens import TITLE_TYPE

STEP = 5  # of the slider, in percent
PURPOSE = (
    "The tags stay marked as Lectern's until someone confirms them, and it learns nothing from them. "
    "One undo takes them all back."
)


class Addition(NamedTuple):
    id: str
    title: str
    tag: str
    chance: float


COLUMNS: list[Column[Addition]] = [
    Column("Article", lambda addition: addition.title),
    Column("Tag", lambda addition: addition.tag, 30),
    Column("Chance", lambda addition: percent(addition.chance), 8, is_number=True),
]


class BacklogDialog(QDialog):
    choice_changed = Signal()

    def __init__(self, parent: QWidget, scopes: Mapping[str, str], least_percent: int) -> None:
        super().__init__(parent)
        self.setWindowTitle("Tag the backlog")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.scope = Segmented("Which articles", scopes)
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setRange(2, 100 // STEP - 1)
        self.slider.setPageStep(2)
        self.slider.setAccessibleName("How sure Lectern must be")
        self.slider.setValue(least_percent // STEP)
        self._sureness = strong_label()
        self.left_out: set[tuple[str, str]] = set()  # an article's id, or nothing for all of them, and a tag
        self.new_tags = QCheckBox("Also add tags that you have never used")
        self.outcome = strong_label(wrap=True)
        self.busy = QProgressBar(maximum=0)
        self.busy.setAccessibleName("Reading the articles")
        self.table: Table[Addition] = Table("The tags that would be added")
        self.notice = Notice()
        self.apply_button, cancel = Button("Apply", "sparkles", kind="primary"), Button("Cancel")
        self.line_button = Button("Leave out", "x", "Delete", tip="Don't add the selected tag to its article")
        self.tag_button = Button("Leave out everywhere", tip="Add the selected tag to no article this time")
        self.line_button.clicked.connect(lambda: self._leave_out(everywhere=False))
        self.tag_button.clicked.connect(lambda: self._leave_out(everywhere=True))
        on_key(self.table, "Delete", self.line_button.click)
        self.apply_button.setDefault(True)
        self.apply_button.clicked.connect(self.accept)
        cancel.clicked.connect(self.reject)
        self.slider.valueChanged.connect(self._show_sureness)
        self.slider.valueChanged.connect(self.choice_changed)
        self.new_tags.toggled.connect(self.choice_changed)
        self._show_sureness()

        ends = toolbar(label("More tags", "muted"), self.slider, label("Fewer mistakes", "muted"), stretch=self.slider)
        top = column(strong_label(self.windowTitle(), TITLE_TYPE), label(PURPOSE, "muted", wrap=True), self.scope)
        layout = dialog_layout(self)
        layout.addLayout(top)
        layout.addLayout(column(self._sureness, ends, self.new_tags))
        layout.addLayout(column(self.outcome, self.busy, self.table, self.notice, stretch=self.table), 1)
        layout.addLayout(toolbar(self.line_button, self.tag_button, STRETCH, cancel, self.apply_button))
        resize_within_screen(self, 760, 580)
        self.slider.setFocus()

    @property
    def least_percent(self) -> int:
        return self.slider.value() * STEP

    def show_outcome(self, sentence: str, additions: Sequence[Addition] = (), is_busy: bool = False) -> None:
        self.outcome.setText(sentence)
        self.busy.setVisible(is_busy)
        row = max(self.table.currentIndex().row(), 0)
        self.table.fill(additions, COLUMNS)
        self.table.move_to(min(row, len(additions) - 1) if additions else None)
        for button in (self.line_button, self.tag_button, self.apply_button):
            button.setEnabled(bool(additions))

    def _leave_out(self, everywhere: bool) -> None:
        if current := self.table.current:
            self.left_out.add(("" if everywhere else current.id, current.tag))
            self.choice_changed.emit()

    def _show_sureness(self) -> None:
        self._sureness.setText(f"Add a tag when Lectern is at least {self.least_percent}% sure")
