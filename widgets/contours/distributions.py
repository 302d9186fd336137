"""Every text as a dot: on its group's box plot, or on its learner's line through time."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pyqtgraph
from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetricsF

from engines.arrays import Integers, Reals
from engines.contours.groups import mean_of_defined
from widgets.figures.figure import Drawing, Look, add_dots, add_legend, add_line, add_plot, space_ticks
from widgets.parts.style import tint

BOX_WIDTH, JITTER = 0.62, 0.25  # of the room for a group
WHISKER = 1.5  # interquartile ranges
GOLDEN = (5**0.5 - 1) / 2
BETWEEN_STRATA = 0.8
MOST_IN_A_LEGEND = 20


@dataclass(frozen=True)
class Texts:
    """Each array has an entry for each text."""

    title: str
    field: str
    values: Reals  # NaN where undefined
    groups: Sequence[str]  # or the times
    group_of_text: Integers
    strata: Sequence[str]  # the values of a second field, or one that is nameless
    stratum_of_text: Integers
    learner_of_text: Integers | None = None
    times: Reals | None = None  # of each of `groups`

    @cached_property
    def slots(self) -> Reals:
        """The middle of each text's box, or its time."""
        if self.times is not None:
            return self.times[self.group_of_text]
        return np.asarray(self.stratum_of_text * (len(self.groups) + BETWEEN_STRATA) + self.group_of_text)

    @cached_property
    def places(self) -> Reals:
        """The dots of a box are spread evenly across it, so that equal values don't hide each other."""
        if self.times is not None:
            return self.slots
        ranks = np.argsort(np.lexsort((self.values, self.slots)))
        return np.asarray(self.slots + (ranks * GOLDEN % 1 * 2 - 1) * JITTER)


def draw_boxes(texts: Texts, layout: pyqtgraph.GraphicsLayout, look: Look) -> None:
    is_split = len(texts.strata) > 1
    if is_split:
        add_legend(layout, look, texts.groups[:MOST_IN_A_LEGEND], row=0, col=0)
    plot = _add_plot(texts, layout, look, "" if is_split else texts.field)
    is_defined = np.isfinite(texts.values)
    size, opacity = _dot_style(int(is_defined.sum()))
    for group in range(len(texts.groups)):
        own = is_defined & (texts.group_of_text == group)
        add_dots(plot, look, group, texts.places[own], texts.values[own], size, opacity * (0.7 if look.is_grey else 1))
    for slot in np.unique(texts.slots[is_defined]).tolist():
        _add_box(plot, look, slot, texts.values[is_defined & (texts.slots == slot)])
    count = len(texts.groups)
    middles = [number * (count + BETWEEN_STRATA) + (count - 1) / 2 for number in range(len(texts.strata))]
    _name_places(plot, look, middles if is_split else range(count), texts.strata if is_split else texts.groups)
    plot.setXRange(-0.6, middles[-1] + (count - 1) / 2 + 0.6, padding=0)


def draw_lines(texts: Texts, layout: pyqtgraph.GraphicsLayout, look: Look) -> None:
    """A thin line for each learner, and a strong one through the means at each time."""
    assert texts.learner_of_text is not None and texts.times is not None
    if len(texts.strata) > 1:
        add_legend(layout, look, texts.strata[:MOST_IN_A_LEGEND], row=0, col=0)
    plot = _add_plot(texts, layout, look, texts.field)
    size, opacity = _dot_style(len(texts.values))
    for stratum in range(len(texts.strata)):
        own = np.flatnonzero(np.isfinite(texts.values) & (texts.stratum_of_text == stratum))
        own = own[np.lexsort((texts.slots[own], texts.learner_of_text[own]))]
        x, y, learners = texts.slots[own], texts.values[own], texts.learner_of_text[own]
        if not len(own):
            continue
        pen = look.pen(stratum)
        pen.setColor(tint(look.colour(stratum), opacity * 0.55))
        pen.setWidthF(1)
        joined = np.append(learners[1:] == learners[:-1], False)
        plot.addItem(pyqtgraph.PlotCurveItem(x, y, pen=pen, connect=joined, antialias=True))
        add_dots(plot, look, stratum, x, y, size - 1, opacity)
        # Where each text has a date of its own, such means would only zigzag.
        if len(times := np.unique(x)) <= len(own) / 2:
            add_line(plot, look, stratum, times, np.array([mean_of_defined(y[x == time]) for time in times]), width=3)
    _name_places(plot, look, texts.times.tolist(), texts.groups, may_skip=True)
    plot.setXRange(texts.times.min(), texts.times.max(), padding=0.12)


def draw_together(drawings: Sequence[Drawing], layout: pyqtgraph.GraphicsLayout, look: Look) -> None:
    across = max(1, min(len(drawings), round(math.sqrt(len(drawings) * look.width / look.height / 1.3))))
    own = replace(look, width=look.width // across, height=look.height // math.ceil(len(drawings) / across))
    for place, drawing in enumerate(drawings):
        drawing(layout.addLayout(row=place // across, col=place % across), own)


def _add_plot(texts: Texts, layout: pyqtgraph.GraphicsLayout, look: Look, x_label: str) -> pyqtgraph.PlotItem:
    """On screen, the card around it has the title."""
    fits = QFontMetricsF(look.font).horizontalAdvance(texts.title) < look.height - 5 * look.line
    labels = (x_label, texts.title if fits else "", "" if fits else texts.title) if look.is_print else ()
    plot = add_plot(layout, look, *labels, row=1, col=0)
    layout.setContentsMargins(0, 2, 4, 0)
    low, high = float(np.nanmin(texts.values)), float(np.nanmax(texts.values))
    room = (high - low) / 25 or abs(high) / 10 or 1
    plot.setYRange(low - room, high + room, padding=0)
    space_ticks(axis := plot.getAxis("left"), high - low + 2 * room, max(4, min(8, look.height / look.line / 2.5)))
    if not look.is_print:
        axis.setGrid(255)
        axis.setZValue(-1000)
    return plot


def _dot_style(dots: int) -> tuple[float, float]:
    return (7, 0.8) if dots < 100 else (5.5, 0.65) if dots < 400 else (4.5, 0.5)


def _add_box(plot: pyqtgraph.PlotItem, look: Look, middle: float, values: Reals) -> None:
    """The quartiles, and whiskers to the last values within Tukey's fences."""
    low, median, high = np.quantile(values, [0.25, 0.5, 0.75])
    within = values[np.abs(values - np.clip(values, low, high)) <= WHISKER * (high - low)]
    left, right = middle - BOX_WIDTH / 2, middle + BOX_WIDTH / 2
    lines: list[tuple[list[float], list[float], float]] = [
        ([left, right, right, left, left], [low, low, high, high, low], 1),
        ([middle, middle], [min(within.min(), low), low], 1),
        ([middle, middle], [high, max(within.max(), high)], 1),
        ([left, right], [median, median], 2.2),
    ]
    for x, y, width in lines:
        pen = pyqtgraph.mkPen(look.text, width=width)
        pen.setCapStyle(Qt.PenCapStyle.FlatCap)
        plot.addItem(pyqtgraph.PlotCurveItem(x, y, pen=pen, antialias=True))


def _name_places(
    plot: pyqtgraph.PlotItem, look: Look, places: Sequence[float], names: Sequence[str], may_skip: bool = False
) -> None:
    """Names that don't fit are shortened, or else only some are written."""
    metrics, room = QFontMetricsF(look.font), look.width - 4 * look.line
    ticks = list(zip(places, names, strict=True))
    if may_skip:
        least = (max(map(metrics.horizontalAdvance, names)) + look.line) / room * (max(places) - min(places)) * 1.25
        kept = ticks[:1]
        for tick in ticks:
            kept += [tick] if tick[0] - kept[-1][0] >= least and tick != kept[-1] else []
        ticks = kept
    else:
        ticks = [(at, metrics.elidedText(name, Qt.TextElideMode.ElideRight, room / len(ticks))) for at, name in ticks]
    plot.getAxis("bottom").setTicks([ticks])
    plot.getAxis("bottom").setStyle(hideOverlappingLabels=False, tickLength=0, tickTextOffset=5)
