"""The corpus list, with its search box and metadata filters."""

from collections.abc import Mapping, Sequence
from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QAbstractItemView, QLineEdit, QVBoxLayout, QWidget

from engines.text.document import Summary
from engines.text.languages import language_name
from widgets.parts.notice import Notice
from widgets.parts.style import button, choose, chooser, field_title, literal, plain_tip, row
from widgets.parts.tables import Column, Table

TYPING_PAUSE_MS = 200
# The first of these that the corpus has gets a column, with its width in digits.
DETAIL_FIELDS = {"author": 15, "year": 7, "date": 12, "genre": 11}
FEW_VALUES, MOST_VALUES = 50, 1_000
CHIP_WIDTH, NARROWEST = 220, 200


class CorpusPanel(QWidget):
    filter_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.filters: dict[str, str] = {}
        self._values: Mapping[str, Mapping[str, int]] = {}
        self._ticks: Mapping[str, str] = {}

        self.search = QLineEdit(placeholderText="Search titles and texts", clearButtonEnabled=True)
        self.search.setAccessibleName("Search the corpus")
        self._pause = QTimer(self, singleShot=True, interval=TYPING_PAUSE_MS)
        self._pause.timeout.connect(self.filter_changed)
        self.search.textChanged.connect(lambda: self._pause.start())
        self.field, self.value = chooser("Field to filter by"), chooser("Value to filter by")
        self.field.currentIndexChanged.connect(self._offer_values)
        self.value.activated.connect(lambda: self._set_filter(self.field.currentData(), self.value.currentData()))
        self._chips = QVBoxLayout()
        self.notice = Notice()
        self.table: Table[Summary] = Table("Documents")
        self.table.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.table.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.table.contents.roles[Qt.ItemDataRole.ToolTipRole] = lambda summary: plain_tip(summary.title)

        self.setMinimumWidth(NARROWEST)
        layout = QVBoxLayout(self)
        layout.addWidget(self.search)
        layout.addLayout(row(self.field, self.value))
        layout.addLayout(self._chips)
        layout.addWidget(self.notice)
        layout.addWidget(self.table)

    def show_fields(self, values: Mapping[str, Mapping[str, int]]) -> None:
        """For each field, its values and how many documents have each."""
        self._values = values
        self.filters = {name: value for name, value in self.filters.items() if name in values}
        chosen = self.field.currentData()
        self.field.clear()
        # The fields that part the corpus into a few groups come first.
        for name in sorted(values, key=lambda name: not 1 < len(values[name]) <= FEW_VALUES):
            self.field.addItem(field_title(name), name)
        choose(self.field, chosen)
        self.field.setVisible(bool(values))
        self.value.setVisible(bool(values))
        self._show_chips()

    def show_documents(self, summaries: Sequence[Summary]) -> None:
        columns: list[Column[Summary]] = [Column("Title", lambda summary: summary.title)]
        if detail := next((name for name in DETAIL_FIELDS if name in self._values), None):
            width = DETAIL_FIELDS[detail]
            columns.append(Column(detail.capitalize(), lambda s: ", ".join(s.values(detail)), width, gives_way=True))
        self.table.fill(summaries, [*columns, Column("✓", lambda summary: self._ticks.get(summary.id, ""), 4)])

    def show_accepted(self, counts: Mapping[str, int]) -> None:
        """How many keywords each document with a decision has had accepted."""
        self._ticks = {id_: str(count) for id_, count in counts.items()}
        self.table.viewport().update()

    def select(self, document_id: str | None) -> None:
        """Selects the document. A selection of several is kept if this is its current document."""
        if not (self.table.current and self.table.current.id == document_id):
            self.table.move_to(next((i for i, entry in enumerate(self.table.rows) if entry.id == document_id), None))

    def _offer_values(self) -> None:
        name = self.field.currentData()
        counts = self._values.get(name, {})
        self.value.clear()
        self.value.addItem("All", None)
        for value in sorted(sorted(counts, key=lambda value: -counts[value])[:MOST_VALUES], key=str.casefold):
            self.value.addItem(f"{_shown(name, value)} ({counts[value]:,})", value)
        choose(self.value, self.filters.get(name))

    def _set_filter(self, name: str, value: str | None) -> None:
        self.filters.pop(name, None)
        if value is not None:
            self.filters[name] = value
        self._offer_values()
        self._show_chips()
        self.filter_changed.emit()

    def _show_chips(self) -> None:
        while (item := self._chips.takeAt(0)) and (chip := item.widget()):
            chip.deleteLater()
        for name, value in self.filters.items():
            text = f"{field_title(name)}: {_shown(name, value)}"
            elided = self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, CHIP_WIDTH)
            chip = button(f"✕  {literal(elided)}", "Remove this filter")
            chip.setAccessibleName(f"Remove the filter {text}")
            chip.clicked.connect(partial(self._remove_filter, name))
            self._chips.addWidget(chip, alignment=Qt.AlignmentFlag.AlignLeft)

    def _remove_filter(self, name: str, _checked: bool = False) -> None:
        self._set_filter(name, None)


def _shown(name: str, value: str) -> str:
    return language_name(value) if name == "language" else " ".join(value.split())[:80]
