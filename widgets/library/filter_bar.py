"""A filter as chips, with the button that adds to it."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from engines.text.conditions import NOT, Where
from widgets.library.conditions import by_field, filter_in_words, in_words
from widgets.parts.chips import Chip
from widgets.parts.layout import toolbar
from widgets.parts.style import plain_tip
from widgets.parts.tokens import GAP

MOST_CHIPS = 3


class FilterBar(QWidget):
    edit_wanted = Signal(str)  # the field to begin with, if any
    removal_wanted = Signal(object)  # the names of the conditions

    def __init__(self, title: str = "Filter", tip: str = "") -> None:
        super().__init__()
        self.chips: list[Chip] = []
        self.button = Chip(title, "add", icon="funnel")
        self.button.setMinimumWidth(self.button.sizeHint().width())
        self.button.setToolTip(tip)
        self.button.clicked.connect(lambda: self.edit_wanted.emit(""))
        self._row = toolbar(self.button)
        self._row.setSpacing(GAP - 2)
        self.setLayout(self._row)
        self.setFocusProxy(self.button)

    def show_filter(self, where: Where, saved_as: str = "") -> None:
        """A saved filter is one chip with its name. Conditions that have no room share the last chip."""
        if any(chip.hasFocus() for chip in self.chips):
            self.button.setFocus()
        for chip in self.chips:
            chip.hide()
            chip.deleteLater()
        self.chips = []
        grouped = by_field(where)
        names = list(grouped)
        alone = [] if saved_as else names if len(names) <= MOST_CHIPS else names[: MOST_CHIPS - 1]
        for name in alone:
            self._add(Chip(in_words(name, grouped[name]), removable=True), [name], where)
        if rest := names[len(alone) :]:
            title, icon = (saved_as, "bookmark") if saved_as else (f"{len(rest)} more", "")
            self._add(Chip(title, removable=True, icon=icon), rest, where)

    def _add(self, chip: Chip, names: list[str], where: Where) -> None:
        said = filter_in_words([(name, value) for name, value in where if name in names])
        chip.setToolTip(plain_tip(said))
        chip.setAccessibleName(f"Filter: {said}")
        chip.clicked.connect(lambda: self.edit_wanted.emit(names[0].removesuffix(NOT)))
        chip.removed.connect(partial(self.removal_wanted.emit, names))
        self._row.insertWidget(len(self.chips), chip)
        QWidget.setTabOrder(self.button, chip)
        QWidget.setTabOrder(chip, self.button)
        self.chips.append(chip)
