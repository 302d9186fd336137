"""What the user sets for a printed figure: its title, its axes, its type, and whether it is grey."""

from dataclasses import replace
from typing import NamedTuple

import pyqtgraph

from widgets.figures.figure import Drawing, Look, space_ticks

MOST_TICKS = 7


class Axis(NamedTuple):
    """What is empty or None stays as the figure has it."""

    label: str = ""
    low: float | None = None
    high: float | None = None


class Options(NamedTuple):
    points: int = 8
    is_grey: bool = False
    title: str = ""
    across: Axis = Axis()
    up: Axis = Axis()


USUAL = Options()


def with_options(drawing: Drawing, options: Options, layout: pyqtgraph.GraphicsLayout, look: Look) -> None:
    """Draws any figure. The options of an axis apply to each of its plots."""
    if options.title:
        title = layout.addLabel(f'<div align="center">{look.rich(options.title)}</div>', row=0, col=0)
        title.item.setTextWidth(look.width - 3 * look.line)  # so that a long one wraps
        title.updateMin()
        title.setMaximumHeight(title.minimumHeight())
        look, layout = replace(look, height=int(look.height - title.minimumHeight())), layout.addLayout(row=1, col=0)
    drawing(layout, look)
    plots = [item for item in layout.scene().items() if isinstance(item, pyqtgraph.PlotItem)]
    for plot in plots:
        for dimension, (side, wanted) in enumerate((("bottom", options.across), ("left", options.up))):
            axis = plot.getAxis(side)
            if wanted.label and axis.style["showValues"]:
                axis.setLabel(look.rich(wanted.label))
            if wanted.low is not None or wanted.high is not None:
                _set_range(plot, axis, dimension, wanted)


def _set_range(plot: pyqtgraph.PlotItem, axis: pyqtgraph.AxisItem, dimension: int, wanted: Axis) -> None:
    plot.vb.updateAutoRange()
    low, high = plot.viewRange()[dimension]
    low, high = low if wanted.low is None else wanted.low, high if wanted.high is None else wanted.high
    if low < high:
        (plot.setXRange, plot.setYRange)[dimension](low, high, padding=0)
        space_ticks(axis, high - low, MOST_TICKS)
        axis.setStyle(hideOverlappingLabels=False)  # or the numbers at the very ends would be dropped
