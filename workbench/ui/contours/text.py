"""The page for one text: which contours it shows, and keeping them up with the window's size."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from functools import partial
from typing import Any

from engines.contours.languages import CHECKS, how_checked
from engines.contours.measures import Contours, by_measure, contours_of, measure_named
from engines.contours.windows import Windowing
from engines.contours.word_lists import LIST_LANGUAGE
from engines.text.document import Document, Span
from engines.text.languages import language_name
from widgets.contours.chart import HEAT, Chart, Series
from widgets.contours.panel import ContourPanel
from widgets.parts.style import choose, counted, plain_tip
from widgets.reader.view import Mark
from workbench.operations.contours import counting_rules
from workbench.operations.contours.close_reading import CountedText, count_text
from workbench.operations.contours.measuring import why_no_windows
from workbench.operations.contours.tables import LEVELS
from workbench.operations.models import missing_pipelines
from workbench.ui.contours.counting import CountingMenu
from workbench.ui.contours.exporting import export_measures
from workbench.ui.contours.naming import families_of, labelled
from workbench.ui.contours.text_selection import Selection
from workbench.ui.contours.text_sentence import Sentence
from workbench.ui.parts.failures import report_in
from workbench.ui.parts.figures import export_figure
from workbench.ui.parts.open_project import OpenProject, ReaderPlace
from workbench.ui.parts.page import TWO_PANES, Page
from workbench.ui.parts.sections import edit_sections
from workbench.ui.parts.text_chooser import TextChooser

FIRST_MEASURES = ["MLS", "DC_T"]
POOLING = "contours over pooled windows"
# A text that would have fewer windows than this opens with smaller ones.
FEWEST_WINDOWS = 5


class TextPage(Page):
    least_height = TWO_PANES
    name = "contours.text"
    reader_place = ReaderPlace.BESIDE
    topics = counting_rules.KINDS
    keys_help = """On a contour
Left, Right\tprevious or next window
Home, End\tfirst or last window
Up, Down\tprevious or next measure
P, T\tnext highest peak, or next lowest trough; back with Shift
A\tthe whole text
C\tcheck a sentence, or go back to what was counted
+, -, 0\tzoom in, out, or to the whole text"""

    def __init__(self, opened: OpenProject) -> None:
        panel = self.panel = ContourPanel(TextChooser(opened))
        super().__init__(opened, panel, panel.notice)
        self._document: Document | None = None
        self._text: CountedText | None = None
        self._series: dict[str, Series] = {}
        self._windowings: dict[str, Windowing] = {}  # that each series is for
        self._wanted_place: Mapping[str, Any] | None = None
        self._is_new = True
        self._fitted: Windowing | None = None  # to a short text, and so not the user's choice
        self.selection = Selection(opened, panel, self._show_marks, lambda: self.is_active)
        self.sentence = Sentence(self, panel)
        self.counting = CountingMenu(self, menu := panel.counting.add_menu())
        menu.addAction("Leave out s&ections of this text…", lambda: edit_sections(opened, panel))
        self._fill_export_menu()
        panel.measures.show_families(families_of(opened.project))
        panel.measures.show_chosen(opened.settings.get("contours.measures", FIRST_MEASURES))
        choose(panel.form, opened.settings.get("contours.form"))
        panel.share_room()
        panel.show_windowing(self._chosen_windowing)

        opened.document_changed.connect(self._follow_document)
        panel.changed.connect(self._change_settings)
        panel.slider.sliderReleased.connect(self._change_settings)
        panel.language.clicked.connect(self.counting.check)
        self.selection.pointed.connect(self.sentence.go_to)
        self.sentence.moved.connect(lambda reveal: self.selection.mark_reader(self.sentence.span if reveal else None))

    @property
    def _chosen_windowing(self) -> Windowing:
        return Windowing(**self.opened.settings.get("contours.windowing", {}))

    def refresh(self) -> None:
        is_same = self._document is not None and self._document.id == self.opened.document_id
        document = self._document = self.opened.document
        self._text, self._is_new = None, self._is_new or not is_same
        self.opened.jobs.drop(POOLING)
        self.selection.suspend(keep_place=is_same)
        self.sentence.follow(None, keep_place=is_same)
        self.notice.tell("")
        if not is_same or document is None:
            self.panel.plot.show_chart(Chart())
        if document is None:
            purpose = "Import some texts, and see here how complexity moves along each."
            self.panel.results.show_empty(purpose, "Import files…", self.opened.import_wanted.emit)
        else:
            self.panel.results.show_content()
            self.compute("Analysing sentences", partial(count_text, self.opened.project, document), self._show)

    def set_active(self, is_active: bool) -> None:
        self.sentence.save()
        super().set_active(is_active)

    def undo(self) -> None:
        self.sentence.save()
        super().undo()

    def mark_reader(self) -> None:
        self.selection.mark_reader()

    def show_busy(self, is_busy: bool) -> None:
        self.panel.plot.set_placeholder("Analysing the sentences…" if is_busy else "")
        self.panel.place.setText("Counting again…" if is_busy and self.panel.plot.chart.series else "")

    def receive(self, request: Mapping[str, Any]) -> None:
        """A `document`, and perhaps a `measure` to explain at a `position` from 0 to 1, or over the whole text."""
        if "document" not in request:
            return
        if (measure := request.get("measure")) and measure not in self.panel.measures.chosen:
            self.panel.measures.show_chosen([measure])
            self._change_settings()
        self._wanted_place = request
        self.opened.open_document(request["document"])

    def export_figure(self) -> None:
        export_figure(self.opened, self.panel, self.notice, self.panel.plot.for_export, "Contours")

    def export_table(self, level: str = "window", is_all: bool = False) -> None:
        texts = self.opened.listed if is_all else [self.opened.document] if self.opened.document else []
        export_measures(self, [text.id for text in texts], level, self.panel.windowing)

    def _fill_export_menu(self) -> None:
        menu = self.panel.export.add_menu()
        menu.addAction("&Figure as PDF, SVG or PNG…", self.export_figure)
        for title, is_all in (("Table of &this text", False), ("Table of &all listed texts", True)):
            submenu = menu.addMenu(title)
            for level, rows in LEVELS.items():
                submenu.addAction(f"{rows}…", partial(self.export_table, level, is_all))

    def _show_marks(self, marks: Mapping[Mark, Sequence[Span]], reveal: Span | None) -> None:
        """While a sentence is being checked, only that is marked. What is left out always is."""
        if self._text and self._text.document is self.opened.document:
            if self.panel.shows_sentence and (span := self.sentence.span):
                marks = {Mark.PASSAGE: [span]}
            left_out = [*self._text.counts.left_out.tolist(), *self._text.counts.ruled_out.tolist()]
            marks = {**marks, Mark.LEFT_OUT: sorted(map(tuple, left_out))}
        self.mark(marks, reveal)

    def _follow_document(self) -> None:
        if self.opened.document is not self._document:
            self.invalidate()
        else:
            self._go_to_wanted_place()

    def _go_to_wanted_place(self) -> None:
        if self._text and (wanted := self._wanted_place) and wanted["document"] == self._text.document.id:
            measure, position, self._wanted_place = wanted.get("measure"), wanted.get("position"), None
            if measure:
                self.panel.details.setCurrentWidget(self.panel.why)
            if position is not None:
                self.selection.select_near(measure or "", 1 + position * (len(self._text.counts) - 1))
            elif measure:
                self.selection.select_all(measure)

    def _change_settings(self) -> None:
        panel = self.panel
        if not panel.slider.isSliderDown():
            chosen = {"measures": panel.measures.chosen, "form": panel.form.currentData()}
            if panel.windowing != self._fitted:
                chosen["windowing"], self._fitted = asdict(panel.windowing), None
            self.opened.remember({f"contours.{name}": value for name, value in chosen.items()})
        self._draw()

    def _show(self, text: CountedText) -> None:
        panel, language = self.panel, text.document.language
        if self._is_new:
            self._fit_windows(len(text.counts))
        self._text, self._series, self._windowings, self._is_new = text, {}, {}, False
        panel.fit_slider(len(text.counts))
        panel.measures.show_families(families_of(self.opened.project))
        panel.measures.show_remarks(by_measure(text.counts.lacking), by_measure(text.counts.caveats))
        panel.language.setText(f"{language_name(language)}: {'checked' if language in CHECKS else 'unchecked'}")
        panel.language.setToolTip(plain_tip(f"{how_checked(language)} Click to check 50 sentences of your own."))
        panel.language.setEnabled("C" in text.counts.units)
        self._draw()
        self.sentence.follow(text)
        self._go_to_wanted_place()
        self.selection.begin()

    def _fit_windows(self, sentences: int) -> None:
        chosen = self._chosen_windowing
        is_short = sentences < chosen.size if chosen.scaled else len(chosen.over(sentences)) < FEWEST_WINDOWS
        size = max(1, sentences if chosen.scaled else min(sentences // 4, chosen.size))
        self._fitted = replace(chosen, size=size) if is_short else None
        self.panel.blockSignals(True)
        self.panel.show_windowing(self._fitted or chosen)
        self.panel.blockSignals(False)

    def _draw(self) -> None:
        """Additive measures follow the slider at once. The others keep their last curve until the next arrives."""
        if not (text := self._text):
            return
        panel, windowing = self.panel, self.panel.windowing
        wanted = list(panel.measures.items) if panel.form.currentData() == HEAT else panel.measures.chosen
        windows, reasons = windowing.over(len(text.counts)), by_measure(text.counts.lacking)
        names = [name for name in wanted if name not in reasons] if len(windows) else []
        stale = [name for name in names if self._windowings.get(name) != windowing]
        additive = [name for name in stale if measure_named(name).is_additive]
        self._keep(text, additive, windowing, contours_of(text.counts, windows, additive))
        if (pooled := [name for name in stale if name not in additive]) and not self.opened.jobs.is_running(POOLING):
            self._pool(text, pooled, windowing)
        series = [self._series[name] for name in names if name in self._series]
        shown = panel.plot.chart
        zoom = shown.zoom if shown.zoom and shown.zoom[1] <= len(text.counts) + 1.5 else None
        chart = Chart(panel.form.currentData(), series, text.sections, len(text.counts))
        panel.plot.set_placeholder("Measuring…" if pooled else "")
        panel.plot.show_chart(replace(chart, zoom=zoom))
        self._remark(text, wanted, reasons)
        self.selection.follow(text, windows)

    def _pool(self, text: CountedText, names: list[str], windowing: Windowing) -> None:
        def show(contours: Contours) -> None:
            self._keep(text, names, windowing, contours)
            self._draw()

        operation = partial(text.drafts, names, windowing)
        self.opened.jobs.start(POOLING, "Measuring", operation, show, report_in(self.notice, self._draw))

    def _keep(self, text: CountedText, names: list[str], windowing: Windowing, contours: Contours) -> None:
        positions = (contours.windows.firsts + 1 + contours.windows.ends) / 2
        caveats = by_measure(text.counts.caveats)
        for name in names:
            if (values := contours.values(name)) is not None:
                title = labelled(name, caveats)[1]
                self._series[name], self._windowings[name] = Series(name, title, positions, values), windowing

    def _remark(self, text: CountedText, wanted: list[str], reasons: dict[str, str]) -> None:
        """Says why something is missing from the plot, and offers the remedy."""
        document, sentences, size_box = text.document, len(text.counts), self.panel.size_box
        missing = [name for name in wanted if name in reasons]
        self.selection.remark = ""
        if not sentences:
            self.notice.tell("No sentence of this text is counted. See what is left out, under “What is counted”.")
        elif too_short := why_no_windows(document.title, sentences, self.panel.windowing):
            size = max(1, sentences // 3)
            self.notice.tell(too_short, (f"Use {size}", partial(size_box.setValue, size)))
        elif wanted and not missing and (ruled_out := len(text.counts.ruled_out)):
            self.notice.tell(
                f"Left out as verbless or quoted, and grey in the text: {counted(ruled_out, 'sentence')}.",
                ("What is counted", self.panel.counting.showMenu),
            )
        elif not missing:
            self.notice.tell("" if wanted else "Choose one measure or several, with the button above.")
        else:
            subject = measure_named(missing[0]).title + " is" if len(missing) == 1 else f"{len(missing)} measures are"
            message = " ".join([f"{subject} not shown.", *dict.fromkeys(reasons[name] for name in missing)])
            pipelines = missing_pipelines([document.language])
            if helped := [name for name in missing if pipelines and str(pipelines[0]) in reasons[name]]:
                subject = measure_named(helped[0]).title + " is" if len(helped) == 1 else f"{len(helped)} measures are"
                self.offer_download(f"{subject} not shown. {reasons[helped[0]]}", pipelines[0])
            elif self.panel.form.currentData() == HEAT:
                self.notice.tell("")  # its rows need the room
                self.selection.remark = message
            elif document.language == LIST_LANGUAGE:
                self.notice.tell(message, ("Load word lists…", self.counting.show_lists))
            else:
                self.notice.tell(message)
