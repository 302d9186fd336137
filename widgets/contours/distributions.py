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
from widgets.figures.figure import Drawing, Look, add_dots, add_legend, add_line, add_plot, space_ticks
from widgets.parts.style import tint

BOX_WIDTH, JITTER = 0.62, 0.25  # of the room for a group
WHISKER = 1.5  # interquartile ranges
GOLDEN = (5**0.5 - 1) / 2
BETWEEN_STRATA = 0.8
MOST_IN_A_LEGEND = 20
SAME_OCCASION, SCATTERED_OCCASIONS = 0.03, 5  # a share of the whole period, and a number
MOST_EVENLY_SPREAD = 150  # more dots would form a lattice
# In lines of text: the least width of a panel that holds a measure's title, and the height under which one is low.
PANEL_WIDTH, LOW_PANEL = 14, 16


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
        across = np.argsort(np.lexsort((self.values, self.slots))) * GOLDEN % 1
        if len(across) > MOST_EVENLY_SPREAD:
            across = np.random.default_rng(0).random(len(across))
        return np.asarray(self.slots + (across * 2 - 1) * JITTER)

    @cached_property
    def heights(self) -> Reals:
        """On screen, a few values that would flatten all the boxes stand at the edge of the plot."""
        defined = self.values[np.isfinite(self.values)]
        low, high = np.quantile(defined, [0.02, 0.98])
        usual = defined[np.abs(defined - np.clip(defined, low, high)) <= high - low]
        if self.times is not None or low == high:
            return self.values
        room = np.ptp(usual) / 12
        return np.asarray(np.clip(self.values, usual.min() - room, usual.max() + room))


def draw_boxes(texts: Texts, layout: pyqtgraph.GraphicsLayout, look: Look) -> None:
    is_split = len(texts.strata) > 1
    if is_split:
        add_legend(layout, look, texts.groups[:MOST_IN_A_LEGEND], row=0, col=0)
    plot = _add_plot(texts, layout, look, "" if is_split else texts.field)
    is_defined = np.isfinite(texts.values)
    size, opacity = _dot_style(int(is_defined.sum()))
    size, opacity = (0.75 * size, opacity * (0.55 if look.is_grey else 0.8)) if look.is_print else (size, opacity)
    size *= 0.75 if _is_low(look) else 1
    is_off_scale = is_defined & (texts.heights != texts.values) & (not look.is_print)
    for group in range(len(texts.groups)):
        own = is_defined & ~is_off_scale & (texts.group_of_text == group)
        add_dots(plot, look, group, texts.places[own], texts.values[own], size, opacity)
    for text in np.flatnonzero(is_off_scale).tolist():
        _add_off_scale(plot, look, texts, text)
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
        add_line(plot, look, stratum, *_means_by_occasion(x, y), width=3)
    _name_places(plot, look, texts.times.tolist(), texts.groups, may_skip=True)
    plot.setXRange(texts.times.min(), texts.times.max(), padding=0.12)


def _means_by_occasion(times: Reals, values: Reals) -> tuple[Reals, Reals]:
    """Texts from the same few days are one occasion, or the line would zigzag between them."""
    distinct = np.unique(times)
    starts = distinct[np.diff(distinct, prepend=-np.inf) > np.ptp(distinct) * SAME_OCCASION]
    if not 1 < len(starts) <= len(times) / 2:  # the dates are scattered
        starts = np.linspace(distinct[0], distinct[-1], SCATTERED_OCCASIONS, endpoint=False)
    _, occasions = np.unique(np.searchsorted(starts, times, side="right"), return_inverse=True)
    sizes = np.bincount(occasions)
    return np.bincount(occasions, times) / sizes, np.bincount(occasions, values) / sizes


def draw_together(drawings: Sequence[Drawing], layout: pyqtgraph.GraphicsLayout, look: Look) -> None:
    across = max(1, min(len(drawings), round(math.sqrt(len(drawings) * look.width / look.height / 1.3))))
    across = len(drawings) if len(drawings) == 3 and across == 2 else across  # or a corner would be empty
    across = max(1, min(across, int(look.width / look.line / PANEL_WIDTH)))
    down = math.ceil(len(drawings) / across)
    own = replace(look, width=look.width // across, height=look.height // down, is_panel=len(drawings) > 1)
    layout.setSpacing(0)
    for place, drawing in enumerate(drawings):
        drawing(layout.addLayout(row=place // across, col=place % across), own)


def _add_plot(texts: Texts, layout: pyqtgraph.GraphicsLayout, look: Look, x_label: str) -> pyqtgraph.PlotItem:
    """On screen, the card around it has the title."""
    fits = not look.is_panel and QFontMetricsF(look.font).horizontalAdvance(texts.title) < look.height - 5 * look.line
    x_label = "" if _is_low(look) else x_label
    labels = (x_label, texts.title if fits else "", "" if fits else texts.title) if look.is_print else ()
    plot = add_plot(layout, look, *labels, row=1, col=0)
    layout.setContentsMargins(0, look.line / 2, 4, 0)
    heights = texts.values if look.is_print else texts.heights
    low, high = float(np.nanmin(heights)), float(np.nanmax(heights))
    room = (high - low) / 22 or abs(high) / 10 or 1
    plot.setYRange(low - room, high + room, padding=0)
    space_ticks(axis := plot.getAxis("left"), high - low + 2 * room, max(4, min(8, look.height / look.line / 2.5)))
    axis.setStyle(hideOverlappingLabels=False)  # or a number at either end would be dropped
    if not look.is_print:
        axis.setGrid(255)
        axis.setZValue(-1000)
    return plot


def _is_low(look: Look) -> bool:
    """Such a panel needs its height for the data."""
    return look.is_panel and look.height < LOW_PANEL * look.line


def _dot_style(dots: int) -> tuple[float, float]:
    return (7, 0.8) if dots < 100 else (5.5, 0.65) if dots < 400 else (4.5, 0.5)


def _add_off_scale(plot: pyqtgraph.PlotItem, look: Look, texts: Texts, text: int) -> None:
    """An arrowhead, and beside the farthest one its value."""
    x, y, value = texts.places[text], texts.heights[text], texts.values[text]
    arrow = add_dots(plot, look, int(texts.group_of_text[text]), np.array([x]), np.array([y]), size=9)
    arrow.setSymbol("t1" if value > y else "t")
    if text in (np.nanargmax(texts.values), np.nanargmin(texts.values)):
        note = pyqtgraph.TextItem(f"{value:.3g}", color=look.muted, anchor=(-0.15, 0.5))
        note.setFont(look.font)
        note.setPos(x, y)
        plot.addItem(note)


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
