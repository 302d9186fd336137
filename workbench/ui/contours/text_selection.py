"""The sentences that are selected, on the contours and in the text alike, and why their value is what it is."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from textwrap import shorten

import numpy as np
from PySide6.QtCore import QObject, Signal

from engines.contours.explanation import UNMARKED_UNITS, Explanation
from engines.contours.landmarks import peaks
from engines.contours.measures import measure_named
from engines.contours.totals import total_name
from engines.contours.unit_names import LU_NOTES
from engines.contours.windows import Windows
from engines.text.document import Span
from widgets.contours.panel import ContourPanel
from widgets.contours.plot import number_text
from widgets.contours.why import HINT, Found
from widgets.parts.style import counted
from widgets.reader.view import Mark
from workbench.operations.contours.close_reading import CountedText
from workbench.ui.parts.failures import report_in
from workbench.ui.parts.open_project import OpenProject

JOB = "why this number"
NO_WINDOWS = Windows(np.zeros(0, int), np.zeros(0, int))

MarkReader = Callable[[Mapping[Mark, Sequence[Span]], Span | None], None]


class Selection(QObject):
    """Either the window nearest to a place, which follows the window size, or a stretch of any length."""

    pointed = Signal(int)  # at the sentence with this offset

    def __init__(
        self, opened: OpenProject, panel: ContourPanel, mark: MarkReader, is_active: Callable[[], bool]
    ) -> None:
        super().__init__(opened)
        self._opened, self._panel, self._mark, self._is_active = opened, panel, mark, is_active
        self._text: CountedText | None = None
        self._windows = NO_WINDOWS
        self._position: float | None = None
        self._stretch: range | None = None
        self._extreme: tuple[int, int] | None = None  # the sign and the rank of the one last gone to
        self._explained: tuple[str, range, Explanation] | None = None
        self.measure = ""
        self.remark = ""  # shown while nothing is selected
        panel.plot.clicked.connect(self.select_near)
        panel.plot.dragged.connect(lambda measure, first, end: self._select(measure, None, range(first, end)))
        panel.plot.stepped.connect(self._step)
        panel.plot.measure_picked.connect(self._pick_measure)
        panel.extreme_wanted.connect(self._go_to_extreme)
        panel.all_button.clicked.connect(lambda: self.select_all(self.measure))
        panel.why.table.activated.connect(lambda: panel.details.setCurrentWidget(panel.sentence))
        panel.why.unit_picked.connect(self._list_instances)
        panel.why.table.chosen.connect(self._show_instance)
        opened.reader.page.selected.connect(self._follow_reader)

    @property
    def sentences(self) -> range | None:
        if not self._text or not self._panel.plot.chart.series:
            return None
        if self._position is None:
            stretch = self._stretch or range(0)
            return range(stretch.start, min(stretch.stop, len(self._text.counts))) or None
        index = self._nearest_window(self._position)
        return range(int(self._windows.firsts[index]), int(self._windows.ends[index]))

    def suspend(self, keep_place: bool) -> None:
        """Clears the selection's display while the text is being counted."""
        self._opened.jobs.drop(JOB)
        self._text = self._explained = None
        if not keep_place:
            self._position = self._stretch = None
        self._update()

    def follow(self, text: CountedText, windows: Windows) -> None:
        """Updates the selection after the chart has changed."""
        self._text, self._windows, self._extreme = text, windows, None
        self._update()

    def select_near(self, measure: str, position: float) -> None:
        self._select(measure, position, None)

    def begin(self) -> None:
        """A text opens with its first window explained, which shows what a click on the curve does."""
        if not self.sentences and len(self._windows):
            self._select(self.measure, float(self._windows.firsts[0] + 1 + self._windows.ends[0]) / 2, None, False)

    def select_all(self, measure: str) -> None:
        if self._text:
            self._select(measure, None, range(len(self._text.counts)))

    def mark_reader(self, reveal: Span | None = None) -> None:
        marks: dict[Mark, Sequence[Span]] = {}
        if self._text and self._text.document is self._opened.document and (sentences := self.sentences):
            spans, odd = self._text.spans(sentences), sentences.start % 2
            marks = {Mark.PASSAGE: spans[odd::2], Mark.NEXT_SENTENCE: spans[1 - odd :: 2]}
            if self._is_explained and self._unit not in UNMARKED_UNITS:
                instances = [found.instance for found in self._panel.why.table.rows]
                marks = {Mark.WINDOW: spans, Mark.UNIT: [span for one in instances if one.head for span in one.spans]}
                marks[Mark.HEAD] = [one.head or one.spans[0] for one in instances]
            if self._is_explained and (current := self._panel.why.table.current):
                marks[Mark.CURRENT] = current.instance.spans
        self._mark(marks, reveal)

    @property
    def _is_explained(self) -> bool:
        return bool(self._explained and self._explained[:2] == (self.measure, self.sentences))

    @property
    def _unit(self) -> str:
        return measure_named(self.measure).units[self._panel.why.units.currentIndex()]

    def _nearest_window(self, position: float) -> int:
        if not self._panel.windowing.scaled or self._panel.windowing.overlapping:
            return int(np.abs((self._windows.firsts + 1 + self._windows.ends) / 2 - position).argmin())
        return min(int(np.searchsorted(self._windows.ends, round(position))), len(self._windows) - 1)

    def _select(self, measure: str, position: float | None, stretch: range | None, reveal: bool = True) -> None:
        self.measure, self._position, self._stretch, self._extreme = measure, position, stretch, None
        self._update(reveal)
        if reveal and self._text and (sentences := self.sentences):
            self.pointed.emit(int(self._text.counts.spans[sentences[(len(sentences) - 1) // 2], 0]))

    def _select_window(self, index: int) -> None:
        self.select_near(self.measure, float(self._windows.firsts[index] + 1 + self._windows.ends[index]) / 2)

    def _step(self, by: int) -> None:
        sentences, index = self.sentences, max(0, by - 1)
        if sentences:
            index = self._nearest_window((sentences.start + 1 + sentences.stop) / 2) + by
        if self._text:
            self._select_window(min(max(index, 0), len(self._windows) - 1))

    def _pick_measure(self, measure: str) -> None:
        self.measure, self._extreme = measure, None
        self._update() if self.sentences else self._step(0)

    def _go_to_extreme(self, sign: int, by: int) -> None:
        series = next((series for series in self._panel.plot.chart.series if series.name == self.measure), None)
        if not self._text or not series or len(series.values) != len(self._windows):
            return
        kind = "Peak" if sign > 0 else "Trough"
        if not (found := peaks(sign * series.values, self._windows)):
            self._panel.place.setText(f"No {kind.lower()}: it is flat")
            return
        rank = (self._extreme[1] + by) % len(found) if self._extreme and self._extreme[0] == sign else 0
        self._select_window(found[rank])
        self._extreme = sign, rank
        self._panel.place.setText(f"{kind} {rank + 1} of {len(found)}")

    def _follow_reader(self, start: int, end: int) -> None:
        """A click, or a selection within one sentence, selects the window around it."""
        if self._text and self._is_active() and (touched := self._text.sentences_in(start, end)):
            if len(touched) > 1:
                self._select(self.measure, None, touched, reveal=False)
            else:
                self._select(self.measure, touched.stop, None, reveal=False)

    def _update(self, reveal: bool = False) -> None:
        text, sentences, panel = self._text, self.sentences, self._panel
        names = [series.name for series in panel.plot.chart.series]
        if names and self.measure not in names:
            self.measure = names[0]
        panel.plot.show_selection(self.measure, sentences)
        panel.place.clear()
        if text and sentences:
            if not panel.why.units.count():
                panel.why.tell("Counting…", "")
            self._explain(text, sentences)
            first, last = text.counts.spans[sentences[0], 0], text.counts.spans[sentences[-1], 1]
            self.mark_reader((int(first), int(last)) if reveal else None)
            return
        if text and names:
            sizes = counted(len(text.counts), "sentence"), counted(len(self._windows), "window")
            panel.why.tell(", ".join(sizes), self.remark or HINT)
        else:
            panel.why.tell("", "")
        self.mark_reader()

    def _explain(self, text: CountedText, sentences: range) -> None:
        """One request at a time, so that answers keep coming while a key is held down."""

        def show(measure: str, explanation: Explanation) -> None:
            is_new_measure = not self._explained or self._explained[0] != measure
            self._explained = measure, sentences, explanation
            self._show_explanation(text, is_new_measure)
            if now := self.sentences:
                self._explain(text, now)
            else:
                self._update()

        if self._is_explained and not self._panel.why.units.count():
            self._show_explanation(text, is_new_measure=True)
        elif not self._is_explained and not self._opened.jobs.is_running(JOB):
            operation = partial(text.explain, self.measure, sentences)
            self._opened.jobs.start(
                JOB, "Counting", operation, partial(show, self.measure), report_in(self._panel.notice)
            )

    def _show_explanation(self, text: CountedText, is_new_measure: bool) -> None:
        assert self._explained
        name, sentences, explanation = self._explained
        measure, why = measure_named(name), self._panel.why
        totals = {unit: number_text(total) for unit, total in explanation.totals.items()}
        result = number_text(explanation.value)
        sum_ = f"{measure.formula(totals)} = {result}" if measure.denominator else result
        where = f"Sentences {sentences.start + 1:,}–{sentences.stop:,}"
        if len(sentences) == 1:
            where = f"Sentence {sentences.stop:,}"
        is_whole = len(sentences) == len(text.counts)
        where, section = (
            ("The whole text", "") if is_whole else (where, text.section_at(sentences[len(sentences) // 2]))
        )
        corrected = [unit for place, unit, _ in text.counts.overruled if place in sentences and unit in measure.units]
        notes = [
            f"{where}, in “{shorten(section, 36, placeholder='…')}”." if section else f"{where}.",
            f"The first {len(explanation.listed)} are listed." if explanation.listed != sentences else "",
            f"With {counted(len(corrected), 'correction')} of yours, which the list lacks." if corrected else "",
        ]
        names = {unit: shorten(total_name(unit), 22, placeholder="…") for unit in measure.units}
        units = [f"{name[0].upper()}{name[1:]}: {totals[unit]}" for unit, name in names.items()]
        why.tell(f"{measure.title}: {sum_}", " ".join(filter(None, notes)), units)
        if is_new_measure:
            why.units.choose("0")
        self._list_instances()

    def _list_instances(self) -> None:
        if self._text and self._explained:
            name, _, explanation = self._explained
            unit, source = measure_named(name).units[self._panel.why.units.currentIndex()], self._text.document.text
            instances = explanation.instances.get(unit)
            rows = [Found(one, " … ".join(source[start:end] for start, end in one.spans)) for one in instances or ()]
            otherwise = "This is taken over the window as a whole." if instances is None else "There are none here."
            self._panel.why.show_found(rows, otherwise)
            self._panel.why.show_note(f"{LU_NOTES.get(unit, '')} {self._text.counts.caveats.get(unit, '')}".strip())
            self.mark_reader()

    def _show_instance(self) -> None:
        if current := self._panel.why.table.current:
            spans = current.instance.spans
            self.pointed.emit(spans[0][0])
            self.mark_reader((spans[0][0], spans[-1][1]))
