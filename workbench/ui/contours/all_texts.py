"""The page of every text by every measure."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from engines.contours.windows import WHOLE_TEXT
from widgets.contours.all_texts_view import KEY, AllTextsView, Values
from widgets.parts.style import counted, field_title
from workbench.operations.contours.ordering import natural_order
from workbench.operations.contours.results import decimals
from workbench.operations.contours.text_sets import why_left_out
from workbench.operations.contours.whole_texts import TextTable, text_table
from workbench.operations.contours.workbook import save_workbook
from workbench.ui.contours.corpus_page import MEASURING, CorpusPage
from workbench.ui.contours.counting import CountingMenu
from workbench.ui.contours.exporting import export, export_measures
from workbench.ui.contours.naming import families_of, formula_of, labelled
from workbench.ui.parts.open_project import OpenProject

FIELDS_SHOWN = 3


class AllTextsPage(CorpusPage):
    name = "contours.all"
    when_empty = "Import some texts, and see here each one's value of every measure."

    def __init__(self, opened: OpenProject) -> None:
        panel = self.panel = AllTextsView()
        super().__init__(opened, panel, panel.notice, panel.results)
        self.table: TextTable | None = None
        self._fields: Sequence[str] = ()
        self._sorted_by, self._is_descending = self.recall("sorted_by", ""), self.recall("descending", True)
        self.counting = CountingMenu(self, panel.counting.add_menu())
        menu = panel.export.add_menu()
        menu.addAction("For &Excel and SPSS, with the counts and a key…", self.export_workbook)
        menu.addSeparator()
        menu.addAction("A row for each &text, as CSV…", self.export_table)
        menu.addAction("A row for each &sentence, as CSV…", partial(self.export_table, "sentence"))
        panel.measures.changed.connect(self._change_measures)
        panel.outliers_box.clicked.connect(lambda: self._list())
        panel.sort_button.clicked.connect(lambda: self.sort())
        panel.table.sort_wanted.connect(self.sort)
        panel.table.moved.connect(self._describe_cell)
        panel.table.opened.connect(self._open)
        panel.open_button.clicked.connect(self._open)

    def clear(self) -> None:
        self.table = None
        self.panel.table.show_values([], [], [])
        self._describe_cell()

    def continue_with_fields(self, fields: Mapping[str, int]) -> None:
        self._fields = list(fields)[:FIELDS_SHOWN]
        if not self.table:
            self.show_nothing(MEASURING)
        self.compute("Measuring", partial(text_table, self.opened.project, self.opened.listed), self._show)

    def sort(self, place: int | None = None) -> None:
        """By a column: first from the highest value, then from the lowest, and then as imported."""
        view = self.panel.table
        if view.contents.columns:
            name = view.contents.columns[max(view.currentIndex().column(), 0) if place is None else place].name
            is_again = name == self._sorted_by
            self._sorted_by, self._is_descending = "" if is_again and not self._is_descending else name, not is_again
            self.remember(sorted_by=self._sorted_by, descending=self._is_descending)
            self._list(top_of=name)

    def export_figure(self) -> None:
        self.notice.tell("This page has no figure. Compare has one for each measure.")

    def export_table(self, level: str = "text") -> None:
        export_measures(self, [text.id for text in self.opened.listed], level, WHOLE_TEXT)

    def export_workbook(self) -> None:
        save = partial(save_workbook, self.opened.project, self.opened.listed)
        export(self, "Measures by text", {"xlsx": "Excel workbook"}, save)

    def _show(self, table: TextTable) -> None:
        if not table.texts:
            self.show_nothing(f"No listed text can be measured. {why_left_out(table.left_out)}")
            return
        earlier, self.table, picker = self._current_id(), table, self.panel.measures
        picker.show_families(families_of(self.opened.project))
        picker.show_chosen(picker.items.keys() - set(self.recall("hidden", [])))
        picker.show_remarks(table.unavailable, table.caveats)
        self.results.show_content()
        self._list(keep=earlier)
        self.offer_grammar(table.texts, table.unavailable)

    def _change_measures(self) -> None:
        picker = self.panel.measures
        self.remember(hidden=[name for name in picker.items if name not in picker.chosen])
        self._list()

    def _current_id(self) -> str | None:
        current = self.panel.table.current
        return self.table.texts[current[0]].id if self.table and current else None

    def _list(self, top_of: str = "", keep: str | None = None) -> None:
        """The chosen cell stays chosen, unless the top of a column is wanted."""
        if not (table := self.table):
            return
        view, columns = self.panel.table, self._columns(table)
        keep, name = keep or self._current_id(), top_of or (view.current[1].name if view.current else "")
        order = np.arange(len(table.texts))
        for place, values in enumerate(columns):
            if values.name == self._sorted_by:
                order = np.argsort(-values.numbers if self._is_descending else values.numbers, kind="stable")
                columns[place] = replace(values, title=f"{values.title} {'↓' if self._is_descending else '↑'}")
        is_flagged = np.any([np.zeros(len(order)), *(c.outliers for c in columns if c.outliers is not None)], axis=0)
        self.panel.outliers_box.setText(f"Only texts with outliers ({is_flagged.sum():,})")
        rows = (order[is_flagged[order]] if self.panel.outliers_box.isChecked() else order).tolist()
        view.show_values([text.title for text in table.texts], columns, rows)
        row = 0 if top_of else next((n for n, text in enumerate(rows) if table.texts[text].id == keep), 0)
        view.move_to(row, next((n for n, values in enumerate(columns) if values.name == name), 0))
        self._describe_cell()

    def _columns(self, table: TextTable) -> list[Values]:
        columns = []
        for field in self._fields:
            words = [", ".join(text.values(field)) for text in table.texts]
            ranks = {word: rank for rank, word in enumerate(natural_order(list(set(words) - {""})))}
            numbers = np.array([ranks.get(word, np.nan) for word in words])
            columns.append(Values(f"field {field}", field_title(field), numbers, words=words))
        counts = {"Words": table.words, "Sentences": table.sentences}
        if (corrected := table.corrected + table.sentences_left_out).any():
            counts["Your corrections"] = corrected
        columns += [Values(title, title, numbers.astype(float)) for title, numbers in counts.items()]
        available = table.available
        for name in (name for name in self.panel.measures.chosen if name in available):
            place, numbers = table.names.index(name), table.column(name)
            median = float(np.nanmedian(numbers))
            sides = np.where(numbers > median, 1, -1) * table.outliers[:, place]
            tip = f"{name} = {formula_of(name)}\n{table.caveats.get(name, '')}".strip()
            places = 0 if name == "NDW" else decimals(float(np.nanmean(np.abs(numbers))))
            columns.append(
                Values(name, labelled(name, table.caveats)[1], numbers, places, (), sides, table.thin[:, place], tip)
            )
        return columns

    def _describe_cell(self) -> None:
        panel, table, current = self.panel, self.table, self.panel.table.current
        panel.open_button.setEnabled(current is not None)
        panel.cell.clear()
        panel.key.setText(f"{counted(len(table.texts), 'text')}. {why_left_out(table.left_out)} {KEY}" if table else "")
        if table and current:
            text, values = table.texts[current[0]], current[1]
            said = f"{text.title} · {values.title.rstrip(' ↓↑')}: {values.text(current[0]).strip('▲▼() ')}"
            panel.cell.setText(", ".join(filter(None, [said, values.remark(current[0])])))
            if self.is_active and self.opened.reader.isVisible():
                self.opened.open_document(text.id)

    def _open(self) -> None:
        if self.table and (current := self.panel.table.current):
            name = current[1].name
            self.open_contour(self.table.texts[current[0]].id, name if name in self.table.names else None)
