"""The page that compares groups of texts, and follows learners over time."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QApplication

from engines.contours.measures import measure_named
from engines.contours.units import FRAGMENT
from engines.contours.windows import Windowing
from engines.text.document import Span, Summary
from widgets.contours.compare_view import ALONG, OVER_TIME, WHOLE, CompareView
from widgets.contours.plot import number_text
from widgets.library.conditions import filter_in_words
from widgets.reader.view import Mark
from workbench.operations.contours import paper, testing
from workbench.operations.contours.counting_rules import left_out_kinds
from workbench.operations.contours.groups import CURVE_COLUMNS, compare_texts, place_of, sentences_at
from workbench.operations.contours.results import pair_rows, result_rows
from workbench.operations.contours.testing import Design, Tested, run_tests, writer_field
from workbench.operations.contours.text_sets import left_out_warnings
from workbench.operations.contours.write_up import WriteUp, write_up
from workbench.operations.exporting import save_rows
from workbench.operations.library.table import LIKELY_GROUPS
from workbench.operations.work import Work
from workbench.project.file import Project
from workbench.project.kinds import SENTENCE_CHECKED
from workbench.ui.contours.compare_plots import MOST_CURVES, Case, Pick, Shown
from workbench.ui.contours.corpus_page import MEASURING, CorpusPage
from workbench.ui.contours.counting import CountingMenu
from workbench.ui.contours.exporting import TABLE_FORMATS, export
from workbench.ui.contours.naming import families_of
from workbench.ui.parts.failures import report_in
from workbench.ui.parts.figures import export_figure
from workbench.ui.parts.open_project import OpenProject

FIRST_MEASURES = ["MLT", "DC_C", "CN_C"]
LIKELY_TIMES = ("time", "date", "week", "month", "year", "semester", "term", "session", "occasion", "wave", "draft")
CHARACTERS_A_SENTENCE, WINDOWS_WANTED = 75, 4
FINDING = "sentences behind a point"


class Outcome(NamedTuple):
    shown: Shown
    written: WriteUp
    is_skewed: bool  # by sentences without a verb


def _compare(project: Project, texts: Sequence[Summary], design: Design, work: Work) -> Outcome:
    tested = run_tests(project, texts, design, work)
    is_skewed = _is_skewed_by_fragments(tested) and FRAGMENT not in left_out_kinds(project)
    return Outcome(Shown(tested), write_up(project, tested, work), is_skewed)


def _is_skewed_by_fragments(tested: Tested) -> bool:
    """A fragment adds words, phrases and a sentence, but no clause or T-unit."""
    is_touched = any(measure_named(name).denominator in ("S", "T", "C") for name in tested.design.measures)
    return is_touched and tested.table.fragmentary > len(tested.table.texts) / 4


class ComparePage(CorpusPage):
    name = "contours.compare"
    when_empty = "Import texts of several groups, such as levels or genres, and see here how they differ."
    topics = (*CorpusPage.topics, SENTENCE_CHECKED)
    keys_help = """On a plot of groups
Up, Down\tthe next higher or lower text
Left, Right\tthe next group, or further along the texts
Enter\tthe counts behind that text's value"""

    def __init__(self, opened: OpenProject) -> None:
        panel = self.panel = CompareView()
        super().__init__(opened, panel, panel.notice, panel.results)
        self.shown: Shown | None = None
        self.written: WriteUp | None = None
        self.case: Case | None = None
        self.pick: Pick | None = None
        self.marked: tuple[str, list[Span]] = "", []
        self._roles = {"by": "", "learner": "", "within": ""}  # as the view last showed them
        self._view, self._windowing = self.recall("view", WHOLE), Windowing()
        panel.measures.show_chosen(self.recall("measures", FIRST_MEASURES))
        self.counting = CountingMenu(self, panel.counting.add_menu())
        menu = panel.export.add_menu()
        menu.addAction("This &figure…", self.export_figure)
        menu.addAction("One figure of &all these measures…", partial(self.export_figure, True))
        menu.addSeparator()
        menu.addAction("Tables and paragraph for &Word…", self.export_document)
        menu.addAction("The &tests as CSV…", self.export_table)
        self._pairs_action = menu.addAction("The &pairs as CSV…", self.export_pairs)
        self._curves_action = menu.addAction("The points of the &curves as CSV…", self.export_curves)
        panel.changed.connect(self._change)
        panel.copy_button.clicked.connect(self.copy)
        panel.table.chosen.connect(self._follow_table)
        panel.cards.chosen.connect(lambda place: self._choose(self.shown.plotted[place]) if self.shown else None)
        for card in panel.cards.cards:
            card.plot.clicked.connect(self._click)
            card.plot.stepped.connect(self._step)
            card.plot.activated.connect(self._open)
        panel.higher_button.clicked.connect(lambda: self._step(0, -1))
        panel.lower_button.clicked.connect(lambda: self._step(0, 1))
        panel.open_button.clicked.connect(self._open)
        opened.document_changed.connect(self.mark_reader)

    @property
    def tested(self) -> Tested | None:
        return self.shown.tested if self.shown else None

    def clear(self) -> None:
        self.shown = self.written = None
        self.panel.export.setEnabled(False)

    def continue_with_fields(self, fields: Mapping[str, int]) -> None:
        panel, listed = self.panel, self.opened.listed
        panel.measures.show_families(families_of(self.opened.project))
        windowing: dict[str, Any] = {"size": _fitting_window(listed)}
        self._windowing = Windowing(**self.recall("windowing", windowing))
        panel.show_choices(self._view, self.recall("test", testing.WELCH), self._windowing)
        offered, self._roles = self._offer(fields)
        panel.show_fields(offered, self._roles)
        by, learner, within = self._roles.values()
        if self._view == OVER_TIME and not (by and learner):
            self.ask_for_field(
                "This follows each learner through their texts. It needs a field for who, and one for when."
            )
        elif not by:
            self.ask_for_field("This compares groups of texts. It needs a field such as level or genre.")
        elif not panel.measures.chosen:
            self.show_nothing("Choose the measures to compare.", "Choose measures", panel.measures.showMenu)
        else:
            test = {WHOLE: panel.test.currentData(), ALONG: testing.ALONG}.get(self._view, testing.TREND)
            design = Design(test, by, within or None, panel.measures.chosen, learner or None, panel.windowing)
            design = replace(design, selection=filter_in_words(self.opened.where))
            if not self.shown:
                self.show_nothing(MEASURING)
            self.compute("Comparing", partial(_compare, self.opened.project, listed, design), self._show)

    def show_busy(self, is_busy: bool) -> None:
        """The last results stay in view, but can't be taken for those of the new choices."""
        self.panel.export.setEnabled(not is_busy and self.shown is not None)
        for widget in (self.panel.table, self.panel.paper):
            widget.setEnabled(not is_busy)

    def mark_reader(self) -> None:
        document, spans = self.marked
        is_open = bool(spans and self.opened.document and self.opened.document.id == document)
        self.mark({Mark.PASSAGE: spans} if is_open else {}, (spans[0][0], spans[-1][1]) if is_open else None)

    def copy(self) -> None:
        if self.written and self.panel.paper.isEnabled():
            content = QMimeData()
            content.setText(self.written.plain())
            content.setHtml(self.written.html())
            QApplication.clipboard().setMimeData(content)
            self.opened.announced.emit("Copied the methods, results, caption and references.")

    def export_figure(self, is_all: bool = False) -> None:
        shown, case, drawing, size = self.shown, self.case, None, None
        if shown and case:
            drawing = shown.all_together(case) if is_all else shown.plots[shown.plot_of(case)].drawing
            size = shown.size_together if is_all else None
        export_figure(self.opened, self.panel, self.notice, drawing, "Comparison", size)

    def export_document(self) -> None:
        if tested := self.tested:
            export(self, "Comparison", {"docx": "Word document"}, partial(paper.save, self.opened.project, tested))

    def export_table(self) -> None:
        if tested := self.tested:
            table = result_rows(tested)
            self.save_table("Tests", table.columns, lambda: table.rows)

    def export_pairs(self) -> None:
        if tested := self.tested:
            table = pair_rows(tested)
            self.save_table("Pairs", table.columns, lambda: table.rows)

    def export_curves(self) -> None:
        """Those of the chosen plot's value of the second field."""
        if not (tested := self.tested) or not (case := self.case):
            return
        strata = zip(tested.table.texts, tested.strata.of_text, strict=True)
        texts, design = [text for text, stratum in strata if stratum == case.stratum], tested.design

        def save(path: Path, work: Work) -> None:
            rows = compare_texts(self.opened.project, texts, design.by, design.windowing, work).curve_rows()
            save_rows(path, CURVE_COLUMNS, (row for row in rows if row["measure"] in design.measures))

        export(self, "Group contours", TABLE_FORMATS, save)

    def _offer(self, fields: Mapping[str, int]) -> tuple[dict[str, list[str]], dict[str, str]]:
        """By role, the fields that fit it, and the one that is chosen."""
        listed = self.opened.listed
        shared = [name for name, values in fields.items() if values < len(listed)]
        few = [name for name in shared if fields[name] <= testing.MOST_GROUPS]

        def chosen(setting: str, offered: Sequence[str], likely: Sequence[str | None]) -> str:
            return next((name for name in (self.recall(setting, ""), *likely) if name and name in offered), "")

        learner, learners = "", []
        if self._view == OVER_TIME:
            learner = chosen("learner", learners := shared, [writer_field(listed), *reversed(shared)])
            by = chosen("time", groups := [name for name in fields if name != learner], [*LIKELY_TIMES, *groups])
        else:
            # A few texts can be overlaid, each as a group of its own.
            groups = [*few, *(["title"] if self._view == ALONG and 1 < len(listed) <= MOST_CURVES else [])]
            by = chosen("by", groups, [*LIKELY_GROUPS, *groups])
        others = [name for name in few if name not in (by, learner)]
        offered = {"by": groups, "learner": learners, "within": others}
        return offered, {"by": by, "learner": learner, "within": chosen("within", others, [])}

    def _change(self) -> None:
        """Only what the user has changed is remembered, so that the rest goes on fitting itself to the texts."""
        panel = self.panel
        now = {"by": panel.field.currentData(), "learner": panel.learner.currentData(), "within": panel.within}
        changed: dict[str, object] = {role: name for role, name in now.items() if (name or "") != self._roles[role]}
        if "by" in changed and self._view == OVER_TIME:
            changed["time"] = changed.pop("by")
        if panel.windowing != self._windowing:
            changed["windowing"] = asdict(panel.windowing)
        self._view = panel.views.value
        self.remember(view=self._view, test=panel.test.currentData(), measures=panel.measures.chosen, **changed)
        self.invalidate()

    def _show(self, outcome: Outcome) -> None:
        panel, (shown, written, is_skewed), tested = self.panel, outcome, outcome.shown.tested
        panel.measures.show_remarks(tested.table.unavailable, tested.table.caveats)
        remarks = [*left_out_warnings(tested.left_out), *tested.remarks(in_words=True)]
        if not shown.cases:
            self.show_nothing(" ".join(["These texts have none of the chosen measures.", *remarks]))
        else:
            self.shown, self.written, self.pick = shown, written, None
            table = shown.table()
            panel.table.show_cells(table.header, table.rows, 2 if tested.design.within else 1)
            if shown.is_along and len(tested.groups.names) > MOST_CURVES:
                remarks.append(f"Only the {MOST_CURVES} largest groups are drawn. The test has them all.")
            how = (
                "Click a curve for its texts; its band is the 95% interval."
                if shown.is_along
                else "Click a dot to read its text."
            )
            panel.note.setText(" ".join([f"{tested.test.title}.", table.note, how, *remarks]))
            panel.cautions.setText("\n".join(f"⚠ {caution}" for caution in tested.cautions))
            panel.cautions.setVisible(bool(tested.cautions))
            panel.paragraph.setText(written.html(results_first=True))
            panel.paper.setVisible(bool(tested.results))
            panel.export.setEnabled(True)
            self._pairs_action.setVisible(self._view == WHOLE)
            self._curves_action.setVisible(shown.is_along)
            self.results.show_content()
            self._choose(self.case if self.case in shown.cases else shown.cases[0])
        if is_skewed:
            self.notice.tell(
                f"{tested.table.fragmentary:,} texts have many sentences without a clause, such as addresses and "
                "greetings. These make T-units and clauses seem longer, and sentences shorter.",
                ("Leave out verbless ones", partial(self.counting.leave_out, FRAGMENT, True)),
            )
        self.offer_grammar(tested.table.texts, tested.table.unavailable)

    def _follow_table(self) -> None:
        if self.shown:
            self._choose(self.shown.cases[self.panel.table.currentIndex().row()])

    def _choose(self, case: Case) -> None:
        """The picked text stays picked, so that it can be seen in each measure."""
        assert self.shown
        if self.shown.is_along and self.case and case.stratum != self.case.stratum:
            self.pick = None
        self.case = case
        self.panel.table.move_to(self.shown.cases.index(case))
        self.panel.cards.show_plots(self.shown.plots, self.shown.plot_of(case))
        self._show_pick()

    def _click(self, x: float, y: float, x_pixel: float, y_pixel: float) -> None:
        if self.shown and self.case:
            self._read(self.shown.nearest(self.case, x, y, x_pixel, y_pixel))

    def _step(self, right: int, down: int) -> None:
        if self.shown and self.case:
            self._read(self.shown.stepped(self.case, self.pick, right, down))

    def _read(self, pick: Pick | None) -> None:
        self.pick = pick
        self._show_pick()
        self.opened.jobs.drop(FINDING)
        self._mark_sentences("", [])
        if pick and (tested := self.tested):
            self.opened.read(document := tested.table.texts[pick.text].id)
            if pick.point is not None:
                find = partial(sentences_at, self.opened.project, document, tested.design.windowing, pick.point)
                mark = partial(self._mark_sentences, document)
                self.opened.jobs.start(FINDING, "Finding the sentences", find, mark, report_in(self.notice))

    def _show_pick(self) -> None:
        panel, shown, case, pick = self.panel, self.shown, self.case, self.pick
        panel.picked_bar.setVisible(pick is not None)
        panel.cards.show_ring(shown.ring(case, pick) if shown and case and pick else None)
        if shown and case and pick:
            tested, ranking = shown.tested, shown.ranking(case, pick).tolist()
            names = [factor.names[factor.of_text[pick.text]] for factor in (tested.groups, tested.strata)]
            value = number_text(shown.values(case, pick.point)[pick.text]) + ("" if pick.point is None else " here")
            rank = f", no. {ranking.index(pick.text) + 1:,} of {len(ranking):,}" if pick.text in ranking else ""
            said = f"{value}{rank} in {', '.join(filter(None, names))}: {tested.table.texts[pick.text].title}"
            panel.picked.setText(said)
            self.opened.announced.emit(said)

    def _mark_sentences(self, document: str, spans: list[Span]) -> None:
        self.marked = document, spans
        self.mark_reader()

    def _open(self) -> None:
        if (tested := self.tested) and self.case and (pick := self.pick):
            sentences = int(tested.table.sentences[pick.text])
            position = None if pick.point is None else place_of(tested.design.windowing, sentences, pick.point)
            self.open_contour(tested.table.texts[pick.text].id, self.case.measure, position)


def _fitting_window(texts: Sequence[Summary]) -> int:
    """Short essays would be flat in the usual window."""
    sentences = median(text.characters for text in texts) / CHARACTERS_A_SENTENCE
    return min(max(round(sentences / WINDOWS_WANTED), 2), Windowing().size)
