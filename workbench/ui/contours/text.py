"""The Contours workspace."""

import math
from dataclasses import asdict

import numpy as np

from engines.contours.counts import SentenceCounts
from engines.contours.measures import DEFAULT_MEASURE, MEASURES, Contours, Measure, by_measure, contours_of
from engines.contours.totals import TOTAL_NAMES as UNIT_NAMES
from engines.contours.windows import Windowing
from engines.text.document import Document, Span
from widgets.contour_panel import ContourPanel
from widgets.reader import Mark
from widgets.style import choose, counted
from workbench.operations import contours
from workbench.operations.models import missing_pipelines
from workbench.ui.desk import Desk
from workbench.ui.workspace import Workspace

POINTING_HELP = "Point at the curve, or use the arrow keys, to see a window's sentences."


class TextPage(Workspace):
    title = "One text"
    keys_help = "On a contour\nLeft, Right\tprevious or next window\nHome, End\tfirst or last window"

    def __init__(self, desk: Desk) -> None:
        self.panel = ContourPanel((name, measure.title, _made_from(measure)) for name, measure in MEASURES.items())
        super().__init__(desk, self.panel, self.panel.notice)
        self._document: Document | None = None
        self._counts: SentenceCounts | None = None
        self._contours: Contours | None = None
        choose(self.panel.measure, desk.settings.get("contours.measure", DEFAULT_MEASURE))
        self.panel.show_windowing(Windowing(**desk.settings.get("contours.windowing", {})))

        desk.document_changed.connect(self._follow_document)
        self.panel.changed.connect(self._change_settings)
        self.panel.plot.pointed.connect(self._show_window)

    def refresh(self) -> None:
        document = self._document = self.desk.document
        self._counts = None
        self._clear()
        if document is None:
            self.notice.tell("Import some texts, and see here how complexity moves along each.")
            return
        self.notice.tell("")
        project = self.desk.project
        self.compute(
            "Analysing sentences", lambda work: next(contours.count_documents(project, [document], work)), self._show
        )

    def mark_reader(self) -> None:
        self.mark({Mark.PASSAGE: self._sentences()})

    def show_busy(self, is_busy: bool) -> None:
        self.panel.readout.setText("Analysing the sentences…" if is_busy else "")

    def open_contour(self, document_id: str, measure: str | None = None, position: float | None = None) -> None:
        self.desk.open_document(document_id)

    def _follow_document(self) -> None:
        if self.desk.document is not self._document:
            self.invalidate()

    def _change_settings(self) -> None:
        panel = self.panel
        self.desk.remember(
            {"contours.measure": panel.measure.currentData(), "contours.windowing": asdict(panel.windowing)}
        )
        self._draw()

    def _show(self, counts: SentenceCounts) -> None:
        self._counts = counts
        self._draw()

    def _clear(self) -> None:
        self._contours = None
        self.panel.plot.draw(np.zeros(0), np.zeros(0), "")
        self.panel.readout.clear()
        self.mark_reader()

    def _draw(self) -> None:
        document, counts, panel = self._document, self._counts, self.panel
        if document is None or counts is None:
            return
        self._clear()
        name = panel.measure.currentData()
        measured = contours_of(counts, panel.windowing.over(len(counts)), [name])
        values = measured.values(name)
        if values is None:
            reason = by_measure(counts.lacking)[name]
            self.notice.tell(f"{reason} Sentence length and the measures of different words still work.")
            for pipeline in missing_pipelines([document.language]):
                self.offer_download(reason, pipeline)
            return
        self.notice.tell(contours.why_no_windows(document.title, len(counts), panel.windowing) or "")
        if len(values):
            self._contours, windows = measured, measured.windows
            panel.plot.draw((windows.firsts + 1 + windows.ends) / 2, values, MEASURES[name].title)
            panel.readout.setText(
                f"{counted(len(counts), 'sentence')}, {counted(len(windows), 'window')}. {POINTING_HELP}"
            )

    def _sentences(self) -> list[Span]:
        """Those of the window that is pointed at."""
        index = self.panel.plot.current
        if index is None or self._contours is None or self._counts is None or self._document is not self.desk.document:
            return []
        return list(
            map(
                tuple,
                self._counts.spans[self._contours.windows.firsts[index] : self._contours.windows.ends[index]].tolist(),
            )
        )

    def _show_window(self, index: int) -> None:
        if self._contours is None or not (sentences := self._sentences()):
            return
        measure, value = MEASURES[self.panel.measure.currentData()], self.panel.plot.values[index]
        windows, totals = self._contours.windows, self._contours.totals
        units = ", ".join(f"{UNIT_NAMES[unit]}: {totals[unit][index]:,}" for unit in measure.units)
        self.panel.readout.setText(
            f"Sentences {windows.firsts[index] + 1:,}–{windows.ends[index]:,}\n"
            f"{measure.title}: {'undefined' if math.isnan(value) else f'{value:.2f}'} ({units})"
        )
        self.mark({Mark.PASSAGE: sentences}, (sentences[0][0], sentences[-1][1]))


def _made_from(measure: Measure) -> str:
    return "From each window's " + " and ".join(UNIT_NAMES[unit] for unit in measure.units)
