"""A button that opens the list of measures, to tick several."""

from collections.abc import Collection, Mapping, Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QMenu, QPushButton, QSizePolicy, QWidgetAction

from widgets.parts.style import muted, on_key, plain_tip, scaled_font

LINES_IN_VIEW, ROOM_FOR_ARROW = 22, 36

# By family, each measure's name, title and formula.
Families = Mapping[str, Sequence[tuple[str, str, str]]]


class MeasurePicker(QPushButton):
    changed = Signal()

    def __init__(self, families: Families) -> None:
        super().__init__()
        self.setAccessibleName("Measures")
        self.setToolTip("Choose one measure or several")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setMinimumWidth(self.fontMetrics().horizontalAdvance("0 measures") + ROOM_FOR_ARROW)
        self.list = QListWidget()
        self.list.setAccessibleName("Measures. Space ticks one.")
        self.items: dict[str, QListWidgetItem] = {}
        self._formulas = {name: formula for measures in families.values() for name, _, formula in measures}
        for family, measures in families.items():
            heading = QListWidgetItem(family, self.list)
            heading.setFlags(Qt.ItemFlag.NoItemFlags)
            heading.setFont(scaled_font(self.font(), 1, bold=True))
            for name, title, _ in measures:
                item = self.items[name] = QListWidgetItem(title, self.list)
                # Not user-checkable: a click anywhere on the row ticks it, and one on the box would count twice.
                item.setFlags(Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable)
        self.show_chosen([])
        self.show_remarks({}, {})
        self.list.setFixedSize(self.list.sizeHintForColumn(0) + 30, LINES_IN_VIEW * self.list.sizeHintForRow(1))
        self.list.itemClicked.connect(self._tick)
        on_key(self.list, "Space", lambda: self._tick(self.list.currentItem()))
        menu, holder = QMenu(self), QWidgetAction(self)
        holder.setDefaultWidget(self.list)
        menu.addAction(holder)
        menu.aboutToShow.connect(self.list.setFocus)
        on_key(self.list, "Return", menu.close)
        self.setMenu(menu)

    @property
    def chosen(self) -> list[str]:
        return [name for name, item in self.items.items() if item.checkState() == Qt.CheckState.Checked]

    def show_chosen(self, names: Collection[str]) -> None:
        for name, item in self.items.items():
            item.setCheckState(Qt.CheckState.Checked if name in names else Qt.CheckState.Unchecked)
        self._name_the_choice()

    def show_remarks(self, unavailable: Mapping[str, str], caveats: Mapping[str, str]) -> None:
        """A measure that this text can't have is grey, but can be ticked for other texts."""
        for name, item in self.items.items():
            remark = unavailable.get(name) or caveats.get(name, "")
            item.setToolTip(plain_tip(f"{name} = {self._formulas[name]}\n{remark}".strip()))
            item.setData(Qt.ItemDataRole.ForegroundRole, muted(self.palette()) if name in unavailable else None)

    def show_as_all(self, is_all: bool) -> None:
        """Shows that all measures are in use. The ticked ones are remembered for later."""
        self.setDisabled(is_all)
        self._name_the_choice()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._name_the_choice()

    def _tick(self, item: QListWidgetItem | None) -> None:
        if ticked := {name for name, own in self.items.items() if own is item}:
            self.show_chosen(ticked ^ set(self.chosen))
            self.changed.emit()

    def _name_the_choice(self) -> None:
        chosen = self.chosen
        text = self.items[chosen[0]].text() if len(chosen) == 1 else f"{len(chosen) or 'Choose'} measures"
        text = text if self.isEnabled() else "All measures"
        self.setText(self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, self.width() - ROOM_FOR_ARROW))
