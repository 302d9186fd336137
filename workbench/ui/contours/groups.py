"""The page of many texts."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from functools import partial

import numpy as np

from engines.contours.groups import positions
from engines.contours.measures import MEASURES
from engines.contours.windows import Windowing
from engines.text.document import Span, Summary
from widgets.contours.group_figures import Curves
from widgets.contours.group_panel import GroupPanel, figure_of
from widgets.contours.text_list import Listed
from widgets.parts.style import choose, counted
from widgets.reader.view import Mark
from workbench.operations.contours.groups import CURVE_COLUMNS, MEAN_COLUMNS, Compared, compare_texts, sentences_at
from workbench.operations.contours.text_sets import why_left_out
from workbench.operations.work import Work
from workbench.ui.contours.corpus_page import ADD_A_FIELD, CorpusPage, OpenContour, labelled
from workbench.ui.parts.failures import report_in
from workbench.ui.parts.figures import export_figure
from workbench.ui.parts.open_project import OpenProject

MOST_CURVES = 10
OVERLAID_AT_FIRST = 3
SETTING = "contours.groups"


class GroupsPage(CorpusPage):
    name = "contours.compare"
    when_empty = "Import some texts, and compare their contours here."
    keys_help = "On the contours of many texts\nLeft, Right\tlist the texts at a position\nEscape\tback to all measures"

    def __init__(self, opened: OpenProject, open_contour: OpenContour) -> None:
        panel = self.panel = GroupPanel({name: measure.title for name, measure in MEASURES.items()})
        super().__init__(opened, panel, panel.notice, open_contour)
        self.compared: Compared | None = None
        self._drawn: list[int] = []
        self._point: int | None = None
        self._overlaid: set[str] = set()
        self.marked: tuple[str, list[Span]] = "", []
        remembered = opened.settings.get(SETTING, {})
        self._field: str | None = remembered.get("field")
        panel.show_windowing(Windowing(**remembered.get("windowing", {})))
        choose(panel.measure, remembered.get("measure"))

        panel.export_menu.addAction("The &figure…", self.export_figure)
        panel.export_menu.addAction("The table of &means…", self.export_table)
        panel.export_menu.addAction("The points of the &curves…", self.export_curves)
        panel.regrouped.connect(self._regroup)
        panel.measure.currentIndexChanged.connect(self._change_measure)
        panel.plot.pointed.connect(self._point_at)
        panel.means.activated.connect(self._open_row)
        panel.group.activated.connect(self._list_texts)
        panel.texts.chosen.connect(self._show_sentences)
        panel.texts.activated.connect(self._open_text)
        panel.open_button.clicked.connect(self._open_text)
        self.lead_to_texts(panel.texts)
        self.lead_to_texts(panel.left_out)
        opened.document_changed.connect(self.mark_reader)
        opened.several_selected.connect(self._overlay)

    def clear(self) -> None:
        self._show(None)

    def continue_with_fields(self, fields: Mapping[str, int]) -> None:
        project, listed, windowing = self.opened.project, self.opened.listed, self.panel.windowing
        self.panel.show_fields(fields, self._field)
        field = self.panel.field.currentData() or None
        texts = listed if field else self._to_overlay()
        self.compute("Measuring", partial(compare_texts, project, texts, field, windowing), self._show)

    def show_busy(self, is_busy: bool) -> None:
        if is_busy:
            self.notice.tell("Measuring the listed texts. The first time can take some minutes; then it is kept.")
        elif self.compared is None:
            self.notice.tell("")

    def mark_reader(self) -> None:
        document, spans = self.marked
        if spans and self.opened.document and self.opened.document.id == document:
            self.mark({Mark.PASSAGE: spans}, (spans[0][0], spans[-1][1]))
        else:
            self.mark({})

    def export_figure(self) -> None:
        name = f"Contours {self.panel.measure.currentData()}".strip()
        export_figure(self.opened, self.panel, self.notice, self.panel.plot.drawing, name)

    def export_table(self) -> None:
        if self.compared:
            self.save_table("Group means", MEAN_COLUMNS, self.compared.mean_rows)

    def export_curves(self) -> None:
        if self.compared:
            self.save_table("Group contours", CURVE_COLUMNS, self.compared.curve_rows)

    def _to_overlay(self) -> Sequence[Summary]:
        chosen = [text for text in self.opened.listed if text.id in self._overlaid]
        return chosen or self.opened.listed[:OVERLAID_AT_FIRST]

    def _overlay(self, texts: Sequence[Summary]) -> None:
        self._overlaid = {text.id for text in texts}
        if not self.panel.field.currentData():
            self.invalidate()

    def _regroup(self) -> None:
        self._field = self.panel.field.currentData()
        self._remember()
        self.invalidate()

    def _change_measure(self) -> None:
        self._remember()
        if self.compared:
            self._draw()

    def _remember(self) -> None:
        measure, windowing = self.panel.measure.currentData(), asdict(self.panel.windowing)
        self.opened.remember({SETTING: {"field": self._field, "measure": measure, "windowing": windowing}})

    def _show(self, compared: Compared | None) -> None:
        self.compared, self._point = compared, None
        self.panel.show_groups(compared.names if compared and compared.field else [])
        self.list_left_out(self.panel.left_out, compared.left_out if compared else [])
        self._draw()

    def _draw(self) -> None:
        panel, compared, column = self.panel, self.compared, self.panel.column
        if compared is None:
            panel.plot.show_curves(None)
            panel.means.fill([], [])
            panel.caption.clear()
        else:
            sizes = np.bincount(compared.group_of_text)
            self._drawn = sorted(np.argsort(-sizes, kind="stable")[:MOST_CURVES].tolist())
            curves = Curves(
                [compared.names[group] + (f" ({sizes[group]:,})" if compared.field else "") for group in self._drawn],
                [compared.comparison.groups[group].contour for group in self._drawn],
                [labelled(name, compared.caveats) for name in MEASURES],
                "Means with 95% bands" if compared.field else "",
            )
            panel.plot.show_curves(curves, column)
            panel.show_means(compared.names, compared.comparison, curves.measured)
            self._explain(compared, len(curves.measured))
        panel.export_button.setEnabled(compared is not None)
        self._list_texts()

    def _explain(self, compared: Compared, measured: int) -> None:
        name = self.panel.measure.currentData()
        said = [f"{counted(len(compared.texts), 'text')}.", why_left_out(compared.left_out)]
        if len(compared.names) > len(self._drawn):
            said.append(f"Only {len(self._drawn)} of {len(compared.names):,} are drawn, the largest groups first.")
        if not name and measured < len(MEASURES):
            said.append(f"{measured} of {len(MEASURES)} measures.")
        said.append("Click a curve for its texts. Esc shows all measures." if name else "Click a plot to enlarge it.")
        self.panel.caption.setText(" ".join(filter(None, [*said, compared.caveats.get(name)])))
        advice = " ".join(compared.cautions)
        if not compared.field and len(self.opened.listed) > 1 and not self._overlaid:
            advice = "To choose the texts, hold Ctrl and click them in the list on the left."
            if self.panel.field.count() == 1:
                advice += f" Groups need a field. {ADD_A_FIELD}"
        self.notice.tell(compared.unavailable.get(name, advice))
        self.offer_grammar(compared.texts, compared.unavailable)

    def _point_at(self, point: int, curve: int) -> None:
        self._point = point
        if curve >= 0 and self.compared and self.compared.field:
            self.panel.group.setCurrentIndex(self._drawn[curve] + 1)
        self._list_texts()
        self.panel.tables.setCurrentWidget(self.panel.texts_tab)
        if self.panel.texts.rows:
            self.panel.texts.move_to(0)
            self.panel.texts.chosen.emit()

    def _open_row(self) -> None:
        """Opens a measure's groups, or a group's texts."""
        panel = self.panel
        if (row := panel.means.current) is not None and panel.column is None:
            panel.choose_measure(row)
        elif row is not None:
            panel.group.setCurrentIndex(row + 1 if panel.group.count() > 1 else 0)
            self._point = None
            self._list_texts()
            panel.tables.setCurrentWidget(panel.texts_tab)
            panel.texts.setFocus()

    def _list_texts(self) -> None:
        panel, compared, column, point = self.panel, self.compared, self.panel.column, self._point
        rows, position = [], None
        if compared and column is not None:
            means, group = compared.means[:, column], panel.group.currentIndex() - 1
            values = means if point is None else compared.profiles[:, point, column]
            position = None if point is None else float(positions(compared.profiles.shape[1])[point])
            rows = [
                Listed(compared.texts[index], [figure_of(means[index]), figure_of(values[index])])
                for index in np.argsort(-values, kind="stable")
                if group in (-1, compared.group_of_text[index])
            ]
            panel.plot.point_at(point)
        panel.texts.show_texts(rows, [("Its mean", 11), *([] if position is None else [("Here", 8)])])
        panel.name_tabs(position, len(compared.left_out) if compared else 0)
        panel.open_button.setEnabled(bool(rows))
        self._mark_sentences("", [])

    def _show_sentences(self) -> None:
        if self.compared and self._point is not None and (row := self.panel.texts.current):
            project, point, points = self.opened.project, self._point, self.compared.profiles.shape[1]
            windowing, document = self.compared.windowing, row.text.id

            def find(work: Work) -> list[Span]:
                return sentences_at(project, document, windowing, point, points, work)

            mark = partial(self._mark_sentences, document)
            self.opened.jobs.start(SETTING, "Finding the sentences", find, mark, report_in(self.notice))

    def _mark_sentences(self, document: str, spans: list[Span]) -> None:
        self.opened.jobs.drop(SETTING)
        self.marked = document, spans
        self.mark_reader()

    def _open_text(self) -> None:
        texts = self.panel.texts
        if self.compared and texts.rows:
            text = (texts.current or texts.rows[0]).text
            position = None if self._point is None else self.compared.place_of(text, self._point)
            self.open_contour(text.id, self.panel.measure.currentData(), position)
