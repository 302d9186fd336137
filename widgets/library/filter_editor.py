"""The panel in which a filter is put together. Each change applies at once."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QPoint, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QHideEvent, QKeyEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QFrame,
    QHeaderView,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QStackedWidget,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from engines.text.conditions import LENGTH, NOT, TEXT, TO, Where, range_of
from engines.text.keys import search_key
from widgets.library.conditions import by_field, filter_in_words, title_of, value_title
from widgets.parts.buttons import Button
from widgets.parts.icons import icon
from widgets.parts.layout import STRETCH, column, label, rule, toolbar
from widgets.parts.notice import Notice
from widgets.parts.style import on_key, plain_tip, strong_font
from widgets.parts.tables import FLUSH_RIGHT, Column, Table
from widgets.parts.theme import colour
from widgets.parts.tokens import GAP, ICON_SIZE, MARGIN

TYPING_PAUSE_MS = 250
MOST_LISTED, FEW = 300, 10
NAME = Qt.ItemDataRole.UserRole
NO_RANGE = "Type numbers or dates, such as 1990 or 2020-03-31."


def _field(name: str, hint: str = "") -> QLineEdit:
    made = QLineEdit(placeholderText=hint or name)
    made.setAccessibleName(name)
    return made


class ValuesPane(QWidget):
    """The condition on one field: values to tick, a range, or words to look for."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.field = ""
        self._ticked: list[str] = []
        self._counts: Sequence[tuple[str, int]] = []
        self.words = _field("Words in the text", "Words that the text must hold")
        self.lowest, self.highest = _field("From"), _field("Up to")
        self._unit = label("characters", "muted")
        self.range = QWidget()
        self.range.setLayout(toolbar(label("From"), self.lowest, label("to"), self.highest, self._unit))
        self.search = _field("Find a value")
        self.values = QTreeWidget(columnCount=2)
        self.values.setHeaderHidden(True)
        self.values.setRootIsDecorated(False)
        self.values.setAccessibleName("Values")
        self.values.header().setStretchLastSection(False)
        self.values.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.values.header().setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        self.hint = label(tone="muted", wrap=True)
        self.leave_out = QCheckBox("Leave these texts out instead")
        layout = column(
            self.words, self.range, self.search, self.values, self.hint, self.leave_out, stretch=self.values
        )
        layout.addStretch(0)
        self.setLayout(layout)

        self.pause = QTimer(self, singleShot=True, interval=TYPING_PAUSE_MS)
        self.pause.timeout.connect(self.changed)
        for typed in self.words, self.lowest, self.highest:
            typed.textEdited.connect(lambda: self.pause.start())
        self.changed.connect(self._check_range)
        self.leave_out.clicked.connect(self.changed)
        self.search.textChanged.connect(self._list)
        self.values.itemPressed.connect(self._toggle)
        self.values.itemDoubleClicked.connect(self._toggle)
        on_key(self.values, "Space", lambda: self._toggle(self.values.currentItem()))
        on_key(self.search, "Down", self.values.setFocus)
        on_key(self.search, "Return", lambda: self._toggle(self.values.topLevelItem(0)))

    @property
    def conditions(self) -> Where:
        values = [self.words.text().strip()] if self.words.text().strip() else []
        values += [*self._ticked, *([self._range] if range_of(self._range) else [])]
        return [(self.field + NOT if self.leave_out.isChecked() else self.field, value) for value in values]

    @property
    def _range(self) -> str:
        return f"{self.lowest.text().strip()}{TO}{self.highest.text().strip()}"

    def begin(self, field: str, where: Where) -> None:
        """Shows what the filter asks of this field. Its values follow."""
        grouped = by_field(where)
        values = grouped.get(field) or grouped.get(field + NOT, [])
        ranges = [value for value in values if range_of(value)][:1]
        self.field = field
        self._ticked = [] if field == TEXT else [value for value in values if value not in ranges]
        self.leave_out.setChecked(field not in grouped and bool(values))
        self.words.setText(" ".join(values) if field == TEXT else "")
        lowest, _, highest = "".join(ranges).partition(TO)
        self.lowest.setText(lowest)
        self.highest.setText(highest)
        self.words.setVisible(field == TEXT)
        self._unit.setVisible(field == LENGTH)
        self.search.clear()
        self.show_values([], None)

    def show_values(self, counts: Sequence[tuple[str, int]], extent: tuple[str, str] | None) -> None:
        """Values that are ticked are listed even if no text has them, so that they can be unticked."""
        held = {value.casefold() for value, _ in counts}
        self._counts = [*((value, 0) for value in self._ticked if value.casefold() not in held), *counts]
        self.range.setVisible(bool(extent) or self._range != TO)
        for typed, end in zip((self.lowest, self.highest), extent or ("", ""), strict=True):
            typed.setPlaceholderText(end)
        self.search.setVisible(len(self._counts) > FEW)
        self.values.setVisible(bool(self._counts))
        self._list()

    def _list(self) -> None:
        typed, ticked = search_key(self.search.text().strip()), {value.casefold() for value in self._ticked}
        fitting = [pair for pair in self._counts if not typed or typed in search_key(value_title(self.field, pair[0]))]
        listed = [*(pair for pair in fitting[MOST_LISTED:] if pair[0].casefold() in ticked), *fitting[:MOST_LISTED]]
        self.values.clear()
        for value, count in listed:
            item = QTreeWidgetItem(self.values, [value_title(self.field, value), f"{count:,}"])
            item.setFlags(item.flags() & ~Qt.ItemFlag.ItemIsUserCheckable)  # the whole row ticks it
            item.setData(0, NAME, value)
            item.setCheckState(0, Qt.CheckState.Checked if value.casefold() in ticked else Qt.CheckState.Unchecked)
            item.setTextAlignment(1, FLUSH_RIGHT)
            item.setForeground(1, colour("muted"))
        more = len(fitting) - len(listed)
        self._tell(f"And {more:,} more. Type to find one." if more else "")

    def _toggle(self, item: QTreeWidgetItem | None) -> None:
        if item:
            value, was_ticked = item.data(0, NAME), item.checkState(0) == Qt.CheckState.Checked
            item.setCheckState(0, Qt.CheckState.Unchecked if was_ticked else Qt.CheckState.Checked)
            others = [other for other in self._ticked if other.casefold() != value.casefold()]
            self._ticked = others if was_ticked else [*others, value]
            self.changed.emit()

    def _check_range(self) -> None:
        if self._range != TO and not range_of(self._range):
            self._tell(NO_RANGE)
        elif self.hint.text() == NO_RANGE:
            self._tell("")

    def _tell(self, hint: str) -> None:
        self.hint.setText(hint)
        self.hint.setVisible(bool(hint))


class SavedPane(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.table: Table[tuple[str, Where]] = Table("Saved filters")
        self.table.set_placeholder("Filters that you save are kept here, in the project.")
        self.table.horizontalHeader().hide()
        self.table.contents.roles[Qt.ItemDataRole.ToolTipRole] = lambda saved: plain_tip(filter_in_words(saved[1]))
        self.name = _field("Name of the filter", "A name for the present filter")
        self.save_button, self.delete_button = Button("Save"), Button("Delete")
        self.setLayout(column(self.table, toolbar(self.name, self.save_button, self.delete_button, stretch=self.name)))

    def show_saved(self, saved: Mapping[str, Where]) -> None:
        columns: list[Column[tuple[str, Where]]] = [
            Column("Name", lambda each: each[0], 18),
            Column("Keeps", lambda each: filter_in_words(each[1])),
        ]
        self.table.fill(list(saved.items()), columns)
        self.delete_button.setEnabled(False)


class FilterEditor(QFrame):
    changed = Signal(object)  # the whole filter
    values_wanted = Signal(str)  # of this field
    save_wanted = Signal(str, object)  # a name, and the filter; an empty one deletes it

    def __init__(self, parent: QWidget, fields: Sequence[str], where: Where) -> None:
        super().__init__(parent, Qt.WindowType.Popup)
        self.setObjectName("popup")
        self.setAccessibleName("Filter")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.where = list(where)
        self.fields = QListWidget()
        self.fields.setAccessibleName("Field to filter by")
        self.fields.setProperty("bare", True)
        self.fields.setIconSize(QSize(ICON_SIZE, ICON_SIZE))
        self.fields.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.fields.setFixedWidth(self.fontMetrics().averageCharWidth() * 22)
        in_use = [name.removesuffix(NOT) for name, _ in where if name.removesuffix(NOT) != "id"]
        for name in dict.fromkeys([*fields, *in_use, TEXT]):
            QListWidgetItem(title_of(name), self.fields).setData(NAME, name)
        QListWidgetItem(icon("bookmark"), "Saved filters", self.fields)
        self.pane, self.saved, self._panes = ValuesPane(), SavedPane(), QStackedWidget()
        self._panes.addWidget(self.pane)
        self._panes.addWidget(self.saved)
        self.notice, self.outcome = Notice(), label(tone="muted")
        self.clear_button, self.save_button = Button("Clear", kind="flat"), Button("Save…", "bookmark", kind="flat")
        self.done_button = Button("Done", kind="primary")
        buttons = toolbar(self.outcome, STRETCH, self.clear_button, self.save_button, self.done_button)
        layout = column(toolbar(self.fields, rule(vertical=True), self._panes), self.notice, rule(), buttons)
        layout.setContentsMargins(GAP + 4, GAP + 4, GAP + 4, GAP + 4)
        self.setLayout(layout)
        self.resize(self.fontMetrics().averageCharWidth() * 74, self.fontMetrics().height() * 26)

        self.fields.currentItemChanged.connect(self._turn_to)
        self.pane.changed.connect(self._take_pane)
        self.clear_button.clicked.connect(lambda: self._replace([]))
        self.save_button.clicked.connect(self._ask_for_name)
        self.done_button.clicked.connect(self.close)
        self.saved.table.chosen.connect(self._take_saved)
        self.saved.name.returnPressed.connect(self._save)
        self.saved.save_button.clicked.connect(self._save)
        self.saved.delete_button.clicked.connect(self._delete)
        self._show_state()

    def drop_down(self, under: QWidget, field: str) -> None:
        """It stays within the window."""
        window, corner = under.window().geometry(), under.mapToGlobal(QPoint(under.width(), under.height() + GAP))
        self.move(max(window.left() + MARGIN, corner.x() - self.width()), corner.y())
        self.show_field(field)
        self.show()
        self.fields.setFocus()

    def show_field(self, field: str) -> None:
        rows = (row for row in range(self.fields.count()) if self.fields.item(row).data(NAME) == field)
        self.fields.setCurrentRow(next(rows, 0))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and not self.saved.name.hasFocus():
            self.close()
        else:
            super().keyPressEvent(event)

    def hideEvent(self, event: QHideEvent) -> None:
        self._finish_typing()
        super().hideEvent(event)

    def _finish_typing(self) -> None:
        if self.pane.pause.isActive():
            self.pane.pause.stop()
            self._take_pane()

    def _turn_to(self, item: QListWidgetItem) -> None:
        self._finish_typing()
        field = item.data(NAME)
        self._panes.setCurrentWidget(self.pane if field else self.saved)
        if field:
            self.pane.begin(field, self.where)
        if field and field != TEXT:
            self.values_wanted.emit(field)

    def _take_pane(self) -> None:
        """The condition keeps its place among the others, so that its chip does not move."""
        is_its = [name.removesuffix(NOT) == self.pane.field for name, _ in self.where]
        others = [pair for pair, its in zip(self.where, is_its, strict=True) if not its]
        place = is_its.index(True) if any(is_its) else len(others)
        self._set([*others[:place], *self.pane.conditions, *others[place:]])

    def _replace(self, where: Where) -> None:
        self.pane.pause.stop()
        self._set(where)
        self._turn_to(self.fields.currentItem())

    def _set(self, where: Where) -> None:
        self.where = list(where)
        self._show_state()
        self.changed.emit(self.where)

    def _show_state(self) -> None:
        in_use = {name.removesuffix(NOT) for name, _ in self.where}
        for item in map(self.fields.item, range(self.fields.count() - 1)):
            is_used = item.data(NAME) in in_use
            item.setFont(strong_font(self.font()) if is_used else self.font())
            item.setText(title_of(item.data(NAME)) + (" •" if is_used else ""))
        for needing in self.clear_button, self.save_button, self.saved.name, self.saved.save_button:
            needing.setEnabled(bool(self.where))

    def _ask_for_name(self) -> None:
        self.fields.setCurrentRow(self.fields.count() - 1)
        self.saved.name.setFocus()

    def _take_saved(self) -> None:
        if saved := self.saved.table.current:
            self.saved.delete_button.setEnabled(True)
            self._replace(saved[1])

    def _save(self) -> None:
        self.save_wanted.emit(self.saved.name.text(), self.where)
        self.saved.name.clear()

    def _delete(self) -> None:
        if saved := self.saved.table.current:
            self.fields.setFocus()
            self.save_wanted.emit(saved[0], [])
