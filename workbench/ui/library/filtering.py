"""Wires a filter's chips and its panel to the project. The window has one, and Keyness one for each side."""

from collections.abc import Mapping
from functools import partial

import shiboken6
from PySide6.QtCore import QObject, Signal

from engines.text.conditions import Where
from widgets.library.filter_bar import FilterBar
from widgets.library.filter_editor import FilterEditor
from workbench.operations.library import filters, table
from workbench.operations.library.table import Values
from workbench.ui.parts.failures import report_in, while_open
from workbench.ui.parts.open_project import OpenProject

JOB = "values to filter by"


class FilterPresenter(QObject):
    changed = Signal()

    def __init__(self, opened: OpenProject, bar: FilterBar, where: Where, is_inner: bool = False) -> None:
        """An inner filter chooses among the texts that the window's keeps."""
        super().__init__(opened)
        self._opened, self.bar, self._is_inner = opened, bar, is_inner
        self.where = list(where)
        self._editor: FilterEditor | None = None
        self._outcome = ""
        bar.edit_wanted.connect(self.edit)
        bar.removal_wanted.connect(lambda names: self.set([pair for pair in self.where if pair[0] not in names]))
        self._show_chips()

    @property
    def editor(self) -> FilterEditor | None:
        return self._editor if self._editor and shiboken6.isValid(self._editor) else None

    def set(self, where: Where) -> None:
        if list(where) != self.where:
            self.where = list(where)
            self._show_chips()
            self.changed.emit()

    def show_outcome(self, outcome: str) -> None:
        """Such as "12 of 40 texts"."""
        self._outcome = outcome
        if editor := self.editor:
            editor.outcome.setText(outcome)

    def edit(self, field: str = "") -> None:
        editor = self._editor = FilterEditor(self.bar, self._opened.field_names, self.where)
        editor.changed.connect(self.set)
        editor.values_wanted.connect(partial(self._offer_values, editor))
        editor.save_wanted.connect(partial(self._save, editor))
        editor.outcome.setText(self._outcome)
        editor.saved.show_saved(self._saved)
        editor.drop_down(self.bar, field)

    @property
    def _saved(self) -> Mapping[str, Where]:
        return filters.saved_in(self._opened.settings)

    def _show_chips(self) -> None:
        name = next((name for name, where in self._saved.items() if where == self.where), "")
        self.bar.show_filter(self.where, name)

    def _offer_values(self, editor: FilterEditor, field: str) -> None:
        def show(values: Values) -> None:
            if editor.pane.field == field:
                editor.pane.show_values(*values)

        where = [*self._opened.where, *self.where] if self._is_inner else self.where
        count = partial(table.values_to_offer, self._opened.project, field, where)
        failed = while_open(editor, report_in(editor.notice))
        self._opened.jobs.start(JOB, "", lambda _: count(), while_open(editor, show), failed)

    def _save(self, editor: FilterEditor, name: str, where: Where) -> None:
        def show(stored: object) -> None:
            self._opened.settings[filters.SAVED_SETTING] = stored
            self._show_chips()
            if self.editor is editor:
                editor.notice.tell("")
                editor.saved.show_saved(self._saved)

        save = partial(filters.save_filter, self._opened.project, name, where)
        self._opened.write(save, show, while_open(editor, report_in(editor.notice)))
