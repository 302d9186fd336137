"""The page for one text: which contours it shows, and keeping them up with the window's size."""

from dataclasses import asdict, replace
from functools import partial

from engines.contours.measures import FAMILIES, MEASURES, Contours, by_measure, contours_of
from engines.contours.totals import TOTAL_NAMES
from engines.contours.windows import Windowing
from engines.contours.word_lists import LIST_LANGUAGE, WORD_LISTS
from engines.text.document import Document
from widgets.contours.chart import HEAT, Chart, Series
from widgets.contours.panel import ContourPanel
from widgets.parts.style import choose
from workbench.operations.contours import counting_rules
from workbench.operations.contours.close_reading import CountedText, count_text
from workbench.operations.contours.measuring import why_no_windows
from workbench.operations.models import missing_pipelines
from workbench.ui.contours.text_counting import CountingMenu
from workbench.ui.contours.text_export import ExportMenu
from workbench.ui.contours.text_selection import Selection
from workbench.ui.parts.failures import report_in
from workbench.ui.parts.open_project import OpenProject, ReaderPlace
from workbench.ui.parts.page import Page
from workbench.ui.parts.text_chooser import TextChooser

FIRST_MEASURES = ["MLS", "DC_T"]
POOLING = "contours over pooled windows"
IN_FAMILIES = {
    family: [(name, m.title, m.formula(TOTAL_NAMES)) for name, m in MEASURES.items() if m.number in numbers]
    for family, numbers in FAMILIES.items()
}


class TextPage(Page):
    name = "contours.text"
    reader_place = ReaderPlace.BESIDE
    topics = counting_rules.KINDS
    keys_help = """On a contour
Left, Right\tprevious or next window
Home, End\tfirst or last window
Up, Down\tprevious or next measure
P, T\tnext highest peak, or next lowest trough; back with Shift
+, -, 0\tzoom in, out, or to the whole text"""

    def __init__(self, opened: OpenProject) -> None:
        panel = self.panel = ContourPanel(IN_FAMILIES)
        super().__init__(opened, panel, panel.notice)
        panel.add_heading(TextChooser(opened))
        self._document: Document | None = None
        self._text: CountedText | None = None
        self._series: dict[str, Series] = {}
        self._windowings: dict[str, Windowing] = {}  # that each series is for
        self._wanted_place: tuple[str, str | None, float | None] | None = None
        self.selection = Selection(opened, panel, self.mark, lambda: self.is_active)
        self.counting = CountingMenu(opened, panel, lambda: self._text if self.is_active else None)
        self.export = ExportMenu(opened, panel)
        panel.measures.show_chosen(opened.settings.get("contours.measures", FIRST_MEASURES))
        choose(panel.form, opened.settings.get("contours.form"))
        panel.share_room()
        panel.show_windowing(Windowing(**opened.settings.get("contours.windowing", {})))

        opened.document_changed.connect(self._follow_document)
        panel.changed.connect(self._change_settings)
        panel.slider.sliderReleased.connect(self._change_settings)

    def refresh(self) -> None:
        is_same = self._document is not None and self._document.id == self.opened.document_id
        document = self._document = self.opened.document
        self._text = None
        self.opened.jobs.drop(POOLING)
        self.selection.suspend(keep_place=is_same)
        self.notice.tell("")
        if not is_same or document is None:
            self.panel.plot.show_chart(Chart())
        if document is None:
            self.offer_import("Import some texts, and see here how complexity moves along each.")
        else:
            self.compute("Analysing sentences", partial(count_text, self.opened.project, document), self._show)

    def mark_reader(self) -> None:
        self.selection.mark_reader()

    def show_busy(self, is_busy: bool) -> None:
        self.panel.plot.set_placeholder("Analysing the sentences…" if is_busy else "")
        self.panel.place.setText("Counting again…" if is_busy and self.panel.plot.chart.series else "")

    def open_contour(self, document_id: str, measure: str | None = None, position: float | None = None) -> None:
        if measure and measure not in self.panel.measures.chosen:
            self.panel.measures.show_chosen([measure])
            self._change_settings()
        self._wanted_place = document_id, measure, position
        self.opened.open_document(document_id)

    def export_figure(self) -> None:
        self.export.export_figure()

    def export_table(self) -> None:
        self.export.export_table("window", is_all=False)

    def _follow_document(self) -> None:
        if self.opened.document is not self._document:
            self.invalidate()
        else:
            self._go_to_wanted_place()

    def _go_to_wanted_place(self) -> None:
        if self._text and self._wanted_place and self._wanted_place[0] == self._text.document.id:
            (_, measure, position), self._wanted_place = self._wanted_place, None
            if position is not None:
                self.selection.select_near(measure or "", 1 + position * (len(self._text.counts) - 1))

    def _change_settings(self) -> None:
        panel = self.panel
        if not panel.slider.isSliderDown():
            chosen = {"measures": panel.measures.chosen, "form": panel.form.currentData()}
            chosen["windowing"] = asdict(panel.windowing)
            self.opened.remember({f"contours.{name}": value for name, value in chosen.items()})
        self._draw()

    def _show(self, text: CountedText) -> None:
        self._text, self._series, self._windowings = text, {}, {}
        self.panel.fit_slider(len(text.counts))
        self.panel.measures.show_remarks(by_measure(text.counts.lacking), by_measure(text.counts.caveats))
        self._draw()
        self._go_to_wanted_place()

    def _draw(self) -> None:
        """Additive measures follow the slider at once. The others keep their last curve until the next arrives."""
        if not (text := self._text):
            return
        panel, windowing = self.panel, self.panel.windowing
        wanted = list(panel.measures.items) if panel.form.currentData() == HEAT else panel.measures.chosen
        windows, reasons = windowing.over(len(text.counts)), by_measure(text.counts.lacking)
        names = [name for name in wanted if name not in reasons] if len(windows) else []
        stale = [name for name in names if self._windowings.get(name) != windowing]
        additive = [name for name in stale if MEASURES[name].is_additive]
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
        stand_ins = {listed.unit for listed in WORD_LISTS.values()} & text.counts.caveats.keys()
        for name in names:
            if (values := contours.values(name)) is not None:
                measure = MEASURES[name]
                title = f"{measure.title}, approximate" if measure.numerator in stand_ins else measure.title
                self._series[name], self._windowings[name] = Series(name, title, positions, values), windowing

    def _remark(self, text: CountedText, wanted: list[str], reasons: dict[str, str]) -> None:
        """Says why something is missing from the plot, and offers the remedy."""
        document, sentences, size_box = text.document, len(text.counts), self.panel.size_box
        missing = [name for name in wanted if name in reasons]
        self.selection.remark = ""
        if not sentences:
            self.notice.tell("No sentence of this text is counted. See what the Counting menu leaves out.")
        elif too_short := why_no_windows(document.title, sentences, self.panel.windowing):
            size = max(1, sentences // 3)
            self.notice.tell(too_short, (f"Use {size}", partial(size_box.setValue, size)))
        elif not missing:
            self.notice.tell("" if wanted else "Choose one measure or several, with the button above.")
        else:
            subject = MEASURES[missing[0]].title + " is" if len(missing) == 1 else f"{len(missing)} measures are"
            message = " ".join([f"{subject} not shown.", *dict.fromkeys(reasons[name] for name in missing)])
            pipelines = [] if text.rules.is_universal else missing_pipelines([document.language])
            if pipelines:
                self.offer_download(f"{subject} not shown. {reasons[missing[0]]}", pipelines[0])
            elif self.panel.form.currentData() == HEAT:
                self.notice.tell("")  # its rows need the room
                self.selection.remark = message
            elif document.language == LIST_LANGUAGE:
                self.notice.tell(message, ("Load word lists…", self.counting.show_lists))
            else:
                self.notice.tell(message)
