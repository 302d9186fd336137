"""A button that opens the list of measures, to tick several."""

from collections.abc import Collection, Mapping, Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget, QWidgetAction

from widgets.parts.buttons import Button
from widgets.parts.layout import STRETCH, column, heading_font, toolbar
from widgets.parts.style import counted, muted, on_key, plain_tip

LINES_IN_VIEW = 16
L2SCA_MEASURES = (
    *("MLS", "MLT", "MLC", "C_S", "C_T", "DC_C", "DC_T"),
    *("CT_T", "CP_C", "CP_T", "CN_C", "CN_T", "T_S", "VP_T"),
)

# By family, each measure's name, title and formula.
Families = Mapping[str, Sequence[tuple[str, str, str]]]


class MeasurePicker(Button):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__("Measures", tip="Choose one measure or several")
        self.setAccessibleName("Measures")
        self.list = QListWidget()
        self.list.setAccessibleName("Measures. Space ticks one.")
        self.list.setProperty("bare", True)
        self.items: dict[str, QListWidgetItem] = {}
        self._families: Families = {}
        self._wanted: Collection[str] = ()
        self._unavailable: Collection[str] = ()
        self.all_button, self.none_button = Button("All", kind="flat"), Button("None", kind="flat")
        self.all_button.clicked.connect(lambda: self._choose([n for n in self.items if n not in self._unavailable]))
        self.none_button.clicked.connect(lambda: self._choose([]))
        self.l2sca_button = Button("L2SCA's 14", kind="flat", tip="Lu's measures of syntactic complexity")
        self.l2sca_button.clicked.connect(lambda: self._choose(L2SCA_MEASURES))
        self.list.itemClicked.connect(self._tick)
        on_key(self.list, "Space", lambda: self._tick(self.list.currentItem()))
        on_key(self.list, "Ctrl+A", self.all_button.click)
        on_key(self.list, "Delete", self.none_button.click)
        menu, self._holder, content = self.add_menu(), QWidgetAction(self), QWidget()
        content.setLayout(column(self.list, toolbar(self.all_button, self.none_button, self.l2sca_button, STRETCH)))
        self._holder.setDefaultWidget(content)
        menu.addAction(self._holder)
        menu.aboutToShow.connect(self.list.setFocus)
        on_key(self.list, "Return", menu.close)

    @property
    def chosen(self) -> list[str]:
        return [name for name in self.items if name in self._wanted]

    def show_families(self, families: Families) -> None:
        if families == self._families:
            return
        self._families, self.items = families, {}
        self.list.clear()
        for family, measures in families.items():
            heading = QListWidgetItem(family, self.list)
            heading.setFlags(Qt.ItemFlag.NoItemFlags)
            heading.setFont(heading_font(self.font()))
            for name, title, _ in measures:
                item = self.items[name] = QListWidgetItem(title, self.list)
                # Not user-checkable: a click anywhere on the row ticks it, and one on the box would count twice.
                item.setFlags(Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable)
        self.show_chosen(self._wanted)
        self.show_remarks({}, {})
        self.list.setFixedSize(self.list.sizeHintForColumn(0) + 40, LINES_IN_VIEW * self.list.sizeHintForRow(1))

    def show_chosen(self, names: Collection[str]) -> None:
        self._wanted = names
        for name, item in self.items.items():
            item.setCheckState(Qt.CheckState.Checked if name in names else Qt.CheckState.Unchecked)
        self._name_the_choice()

    def show_remarks(self, unavailable: Mapping[str, str], caveats: Mapping[str, str]) -> None:
        """A measure that these texts can't have is grey, but can be ticked for other texts."""
        self._unavailable = unavailable
        for name, _, formula in (measure for measures in self._families.values() for measure in measures):
            item, remark = self.items[name], unavailable.get(name) or caveats.get(name, "")
            item.setToolTip(plain_tip(f"{name} = {formula}\n{remark}".strip()))
            item.setData(Qt.ItemDataRole.ForegroundRole, muted(self.palette()) if name in unavailable else None)

    def show_as_all(self, is_all: bool) -> None:
        """Shows that all measures are in use. The ticked ones are remembered for later."""
        self.setDisabled(is_all)
        self._name_the_choice()

    def _tick(self, item: QListWidgetItem | None) -> None:
        if ticked := {name for name, own in self.items.items() if own is item}:
            self._choose(ticked ^ set(self.chosen))

    def _choose(self, names: Collection[str]) -> None:
        self.show_chosen(names)
        self.changed.emit()

    def _name_the_choice(self) -> None:
        is_all = not self.isEnabled() or len(self.chosen) == len(self.items)
        self.set_title("All measures" if is_all else counted(len(self.chosen), "measure"))
