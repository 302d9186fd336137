"""The Library's page: the texts that the filter keeps, as a table."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QMenu

from engines.readers.name_fields import fields_in, split_names
from engines.text.conditions import LENGTH, TAG
from engines.text.document import Summary, field_name, one_line
from engines.text.languages import language_name
from widgets.library.conditions import title_of
from widgets.library.name_fields_dialog import NameFieldsDialog
from widgets.library.texts_table import TITLE, Field
from widgets.library.texts_view import TextsView
from widgets.parts.dialog import ask_for_name
from widgets.parts.style import counted, literal, on_key
from widgets.parts.tables import order_mark
from workbench.operations.library import editing as editing_operations
from workbench.operations.library import table
from workbench.operations.library.filters import Fields
from workbench.operations.library.list_search import ids_containing, prepare_search
from workbench.operations.library.table import Order
from workbench.operations.work import Work
from workbench.project import tags
from workbench.ui.library import editing, references
from workbench.ui.library.arrivals import open_arrivals
from workbench.ui.parts.failures import report_in
from workbench.ui.parts.open_project import OpenProject
from workbench.ui.parts.page import Page

NO_MATCH = "No text matches. Change the search, or remove a filter."


class Shown(NamedTuple):
    rows: list[Summary]
    fields: Fields
    first_columns: list[str]


class TextsPage(Page):
    name = "library.texts"
    topics = tags.PRESENT
    reader_share = 0.45

    def __init__(self, opened: OpenProject) -> None:
        self.panel = panel = TextsView()
        super().__init__(opened, panel, panel.notice, panel.search)
        self._order = Order(self.recall("sort", ""), self.recall("descending", False))
        self._shown = Shown([], Fields(), [])
        self._is_to_be_sorted = True
        opened.corpus_changed.connect(self.invalidate)
        opened.listing_changed.connect(self.invalidate)
        open_arrivals(self)
        opened.document_changed.connect(lambda: panel.table.select(opened.document_id))
        panel.search_changed.connect(self.invalidate)
        panel.table.chosen.connect(self._open_chosen)
        panel.table.read_wanted.connect(self.read)
        panel.table.sort_wanted.connect(self._sort_by)
        panel.table.edited.connect(self._store_edit)
        panel.sort_menu.aboutToShow.connect(self._offer_orders)
        panel.columns_menu.aboutToShow.connect(self._offer_columns)
        panel.empty.button.clicked.connect(opened.import_wanted)
        panel.read_button.clicked.connect(self.read)
        panel.edit_button.clicked.connect(self.edit_fields)
        panel.reference_button.clicked.connect(self.edit_reference)
        panel.only_button.clicked.connect(self.keep_selected)
        panel.remove_button.clicked.connect(self.remove)
        on_key(panel.table, "Delete", self.remove)

    @property
    def selected(self) -> list[Summary]:
        return self.panel.table.selected

    def refresh(self) -> None:
        project, listed, order = self.opened.project, self.opened.listed, self._order
        words, before = one_line(self.panel.search.text()).split(), [] if self._is_to_be_sorted else self._shown.rows

        def arrange(_: Work) -> Shown:
            fields, found = Fields.of(project), ids_containing(project, listed, words) if words else None
            by_id = {summary.id: summary for summary in listed if found is None or summary.id in found}
            # While the user edits or removes texts, the rest stay where they are.
            if by_id.keys() <= {row.id for row in before}:
                rows = [by_id[row.id] for row in before if row.id in by_id]
            else:
                rows = table.in_order_of(list(by_id.values()), order, fields)
            return Shown(rows, fields, table.first_columns(listed, fields))

        self.compute("Searching", arrange, self._show)

    def read(self) -> None:
        if summary := self.panel.table.current:
            self.opened.read(summary.id)

    def edit_cell(self) -> None:
        if self.panel.table.current and not self.panel.table.edit_cell():
            self.opened.announced.emit("This column is not typed in. Tags are changed in Keywords.")

    def edit_fields(self) -> None:
        editing.edit_metadata(self.opened, self.view, self.selected)

    def edit_reference(self) -> None:
        if document_id := self.opened.document_id:
            references.edit_reference(self.opened, self.view, document_id)

    def export_references(self) -> None:
        """Of the selected texts if there are several, or else of all that are listed."""
        texts = self.selected if len(self.selected) > 1 else self.opened.listed
        references.export_references(self, texts)

    def keep_selected(self) -> None:
        if selected := self.selected:
            self.opened.filter_wanted.emit([("id", summary.id) for summary in selected])

    def remove(self) -> None:
        editing.remove(self.opened, self.selected)

    def show_columns(self, names: Sequence[str]) -> None:
        """Adds those that are not in view."""
        self._choose_columns(list(dict.fromkeys([*self._columns, *(name for name in names if name != TITLE)])))

    def take_fields_from_names(self) -> None:
        """For the selected texts if there are several, or else for all. A text's id is its file's name."""
        ids = [summary.id for summary in (self.selected if len(self.selected) > 1 else self._shown.rows)]
        dialog = NameFieldsDialog(self.view, ids, f"Set for {counted(len(ids), 'text')}")

        def store() -> None:
            found = fields_in(split_names(ids, dialog.meaning.separator), dialog.meaning)
            names = dict.fromkeys(name for fields in found for name in fields)
            edit = partial(editing_operations.edit_each, self.opened.project, dict(zip(ids, found, strict=True)))
            self.opened.write(edit, lambda _: self.show_columns(list(names)), report_in(self.notice))

        dialog.accepted.connect(store)
        dialog.open()

    def add_field(self) -> None:
        prompt = "A name for the new column, such as genre:"
        ask_for_name(self.view, "New field", prompt, lambda name: self.show_columns([field_name(name)]))

    @property
    def _has_own_columns(self) -> bool:
        return isinstance(self.opened.settings.get(f"{self.name}.columns"), list)

    @property
    def _columns(self) -> list[str]:
        """Besides the title."""
        return [str(name) for name in self.recall("columns", self._shown.first_columns)]

    def _show(self, shown: Shown) -> None:
        panel, opened = self.panel, self.opened
        self._shown, was_sorted, self._is_to_be_sorted = shown, self._is_to_be_sorted, False
        panel.show_empty(not opened.total)
        panel.table.set_placeholder(NO_MATCH)
        self._fill()
        if not panel.table.selected:
            panel.table.select(opened.document_id)
        elif was_sorted:
            panel.table.scrollToTop()
        if panel.search.text() and not opened.jobs.is_running("search index"):
            prepare = partial(prepare_search, opened.project)
            opened.jobs.start("search index", "", lambda work: prepare(work.progress), lambda _: None, opened.report)

    def _fill(self) -> None:
        fields = [self._field(name) for name in (TITLE, *self._columns)]
        mark = order_mark(self._order.is_descending)
        fields = [f._replace(title=f.title + mark) if f.name == self._order.field else f for f in fields]
        self.panel.table.show_texts(self._shown.rows, fields, may_hide=not self._has_own_columns)
        self.panel.show_count()

    def _field(self, name: str) -> Field:
        fields = self._shown.fields
        if name == "language":
            return Field(name, title_of(name), lambda summary: language_name(summary.language))
        if name == LENGTH and name not in fields.own:
            return Field(name, "Characters", lambda summary: f"{summary.characters:,}", False, is_number=True)
        read, is_editable = fields.reader(name), name != "id" and (name != TAG or name in fields.own)
        return Field(name, title_of(name), lambda summary: one_line("; ".join(read(summary))), is_editable)

    def _sort_by(self, field: str) -> None:
        self._order = Order(field, self._order == Order(field, False) and bool(field))
        self.remember(sort=field, descending=self._order.is_descending)
        self._is_to_be_sorted = True
        self.invalidate()

    def _offer_orders(self) -> None:
        menu, titles = self.panel.sort_menu, {name: self._field(name).title for name in (TITLE, *self._columns)}
        menu.clear()
        for name, title in {"": "As imported", **titles}.items():
            is_current = name == self._order.field
            hint = ("\tback to ascending" if self._order.is_descending else "\treverse") if is_current and name else ""
            _add_tick(menu, title + hint, is_current, partial(self._sort_by, name))

    def _offer_columns(self) -> None:
        menu, shown = self.panel.columns_menu, self._columns
        menu.clear()
        for name in dict.fromkeys([*self.opened.field_names, *shown, "id"]):
            chosen = [other for other in shown if other != name] if name in shown else [*shown, name]
            _add_tick(menu, self._field(name).title, name in shown, partial(self._choose_columns, chosen))
        menu.addSeparator()
        menu.addAction("New field…", self.add_field)
        menu.addAction("The usual columns", partial(self._choose_columns, None)).setEnabled(self._has_own_columns)

    def _choose_columns(self, names: list[str] | None) -> None:
        self.remember(columns=names)
        self._fill()

    def _store_edit(self, texts: Sequence[Summary], field: str, value: str) -> None:
        def stored(_: None) -> None:
            if len(texts) > 1:
                said = f"Set {title_of(field).lower()} for {counted(len(texts), 'text')}. Undo takes that back."
                self.opened.announced.emit(said)

        self.notice.tell("")
        edit = partial(editing_operations.edit_metadata, self.opened.project, [s.id for s in texts], {field: value})
        self.opened.write(edit, stored, report_in(self.notice))

    def _open_chosen(self) -> None:
        if summary := self.panel.table.current:
            self.opened.open_document(summary.id)


def _add_tick(menu: QMenu, title: str, is_ticked: bool, act: Callable[[], None]) -> None:
    action = menu.addAction(literal(title), act)
    action.setCheckable(True)
    action.setChecked(is_ticked)
