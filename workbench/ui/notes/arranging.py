"""Arranging the list of notes: moving and removing quotations, and adding, renaming and ordering headings."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject

from widgets.notes.cards import Row
from widgets.notes.view import NotesView
from widgets.parts.dialog import ask_for_name
from widgets.parts.style import counted, literal
from workbench.operations.notes import keeping
from workbench.operations.notes.entries import Entry, Group
from workbench.ui.parts.failures import report_in
from workbench.ui.parts.open_project import OpenProject


class Line(NamedTuple):
    """A row of the list: a group's title, or one of its entries."""

    group: Group
    entry: Entry | None

    def key(self, grouping: str) -> str:
        """By which it stays selected. Only by concept can an entry stand in the list twice."""
        if self.entry is None:
            return self.group.title
        return f"{self.group.title} {self.entry.key}" if grouping == "concept" else self.entry.key


class Arranger(QObject):
    def __init__(self, opened: OpenProject, panel: NotesView) -> None:
        super().__init__(panel)
        self._opened, self._panel = opened, panel
        self._headings: Sequence[str] = []
        self._to_select: list[str] = []  # when the list next has them
        self.lines: Sequence[Line] = []
        panel.list.selectionModel().selectionChanged.connect(self._enable)
        panel.list.dropped.connect(self._drop)
        panel.heading_button.clicked.connect(self.add_heading)
        panel.move_menu.aboutToShow.connect(self._offer_headings)
        panel.up_button.clicked.connect(partial(self._step, -1))
        panel.down_button.clicked.connect(partial(self._step, 1))
        panel.remove_button.clicked.connect(self._remove)

    @property
    def selected_entries(self) -> list[Entry]:
        chosen = filter(None, (self.lines[number].entry for number in self._panel.list.selected))
        return list({entry.key: entry for entry in chosen}.values())

    def show(self, headings: Sequence[str], lines: Sequence[Line], rows: Sequence[Row]) -> None:
        view = self._panel.list
        keys = self._to_select or [view.rows[number].key for number in view.selected]
        # In another arrangement the same entry has another row, and after its removal the next takes its row.
        row, kept = view.currentIndex().row(), {entry.key for entry in self.selected_entries}
        entries = [(number, line.entry) for number, line in enumerate(lines) if line.entry]
        nearest = row if row >= 0 or not entries else entries[0][0]
        fallback = max(0, next((number for number, entry in entries if entry.key in kept), nearest))
        self._headings, self.lines, self._to_select = headings, lines, []
        view.fill(rows, keys, fallback)
        view.allow_dragging(self._is_by_heading)
        self._panel.heading_button.setVisible(self._is_by_heading)
        self._enable()

    def add_heading(self) -> None:
        self._ask("New heading", "", lambda name: self._set_headings([*self._headings, name], name))

    def rename_heading(self) -> None:
        def rename(new: str) -> None:
            self._set_headings([new if name == old else name for name in self._headings], new, (old, new))

        if old := self._selected_heading:
            self._ask("Rename the heading", old, rename)

    @property
    def _is_by_heading(self) -> bool:
        return self._panel.grouping.value == "heading"

    @property
    def _selected_heading(self) -> str:
        """If it is all that is selected."""
        lines = [self.lines[number] for number in self._panel.list.selected]
        return lines[0].group.title if self._is_by_heading and len(lines) == 1 and not lines[0].entry else ""

    def _enable(self) -> None:
        panel, has_entries, has_heading = self._panel, bool(self.selected_entries), bool(self._selected_heading)
        for button in panel.copy_button, panel.move_button, panel.reference_button:
            button.setEnabled(has_entries)
        for button in panel.edit_button, panel.remove_button:
            button.setEnabled(has_entries or has_heading)
        for button in panel.up_button, panel.down_button:
            button.setEnabled(self._is_by_heading and (has_entries or has_heading))

    def _offer_headings(self) -> None:
        menu = self._panel.move_menu
        menu.clear()
        for heading in [*self._headings, ""]:
            menu.addAction(literal(heading) or "No heading", partial(self._move, heading))
        menu.addSeparator()
        menu.addAction("New heading…", partial(self._ask, "New heading", "", self._move))

    def _step(self, by: int) -> None:
        if heading := self._selected_heading:
            self._place_heading(heading, max(0, self._headings.index(heading) + by))
        elif numbers := [number for number in self._panel.list.selected if self.lines[number].entry]:
            before = numbers[0] - 1 if by < 0 else numbers[-1] + 2
            if (0 if self.lines[0].entry else 1) <= before <= len(self.lines):
                self._drop(before)

    def _drop(self, before: int) -> None:
        if heading := self._selected_heading:
            above = {line.group.title for line in self.lines[:before]} - {heading}
            self._place_heading(heading, sum(name in above for name in self._headings))
        elif moved := self.selected_entries:
            group = self.lines[max(0, before - 1)].group
            following = (line.entry for line in self.lines[before:] if line.group is group and line.entry)
            self._move(group.title, next((entry for entry in following if entry not in moved), None))

    def _move(self, heading: str, before: Entry | None = None) -> None:
        def select(moved: list[Entry]) -> None:
            self._to_select = [entry.key for entry in moved]

        move = partial(keeping.move, self._opened.project, self.selected_entries, heading, before)
        self._opened.write(move, select, report_in(self._panel.notice))

    def _place_heading(self, heading: str, place: int) -> None:
        others = [name for name in self._headings if name != heading]
        self._set_headings([*others[:place], heading, *others[place:]], heading)

    def _set_headings(self, headings: Sequence[str], selected: str, renamed: tuple[str, str] | None = None) -> None:
        def select(_: None) -> None:
            self._to_select = [selected] if selected else []

        write = partial(keeping.set_headings, self._opened.project, headings, renamed)
        self._opened.write(write, select, report_in(self._panel.notice))

    def _remove(self) -> None:
        if heading := self._selected_heading:
            self._set_headings([name for name in self._headings if name != heading], "")
            self._opened.announced.emit("The heading is removed. Its quotations stand under no heading.")
        elif chosen := self.selected_entries:
            said = f"Removed {counted(len(chosen), 'quotation')}. Undo takes that back."
            remove = partial(keeping.remove, self._opened.project, chosen)
            self._opened.write(remove, lambda _: self._opened.announced.emit(said), report_in(self._panel.notice))

    def _ask(self, title: str, name: str, take: Callable[[str], None]) -> None:
        ask_for_name(self._panel, title, "A heading of your paper, such as “Two kinds of liberty”:", take, name)
