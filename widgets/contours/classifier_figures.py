"""The figures of a classifier's results: its confusions, the measures that it relied on, and the models' accuracies."""

from collections.abc import Sequence

import numpy as np
import pyqtgraph
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFontMetrics

from engines.arrays import Integers, Reals
from widgets.figures.figure import Look, add_plot
from widgets.parts.style import BLUE, GREY, VERMILION, tint

DARKEST = 0.6
LINES_BELOW_BARS = 4.5


def cell_colour(confusion: Integers, actual: int, predicted: int, is_grey: bool = False) -> QColor:
    """Blue for a right answer and red for a wrong one, as strong as the cell's share of its row."""
    share = confusion[actual, predicted] / max(confusion[actual].sum(), 1)
    return tint(GREY if is_grey else BLUE if actual == predicted else VERMILION, DARKEST * share**0.75)


def draw_confusion(classes: Sequence[str], confusion: Integers, layout: pyqtgraph.GraphicsLayout, look: Look) -> None:
    plot, size = add_plot(layout, look, "Predicted class", "Actual class"), len(classes)
    actual, predicted = np.nonzero(confusion)
    colours = [cell_colour(confusion, row, column, look.is_grey) for row, column in np.argwhere(confusion).tolist()]
    plot.addItem(pyqtgraph.BarGraphItem(x=predicted, y=actual, width=1, height=1, brushes=colours, pen=(0, 0, 0, 0)))
    for row, column in np.ndindex(size, size):
        if confusion[row, column] or size < 10:
            _write(plot, look, f"{confusion[row, column]:,}", column, row, (0.5, 0.5))
    _name_rows(plot, look, classes)
    plot.getAxis("bottom").setTicks([_shortened(look, classes, 0.7 * look.width / size)])
    plot.setXRange(-0.5, size - 0.5, padding=0)


def draw_reliance(titles: Sequence[str], falls: Reals, layout: pyqtgraph.GraphicsLayout, look: Look) -> None:
    """The strongest come first. As many are drawn as have room for their names."""
    fitting = max(1, int(look.height / look.line - LINES_BELOW_BARS))
    titles, falls = titles[:fitting], falls[:fitting]
    plot = add_plot(layout, look, row=0, col=0)
    # The label goes below the whole figure, since long names can make the axis shorter than its label.
    layout.addLabel(look.rich("Confidence lost without it (points)"), row=1, col=0, justify="right")
    places = np.arange(len(titles))
    plot.addItem(
        pyqtgraph.BarGraphItem(x0=0, y=places, width=100 * falls, height=0.7, brush=look.colour(0), pen=(0, 0, 0, 0))
    )
    _name_rows(plot, look, titles)
    plot.setXRange(0, max(105 * falls.max(initial=0), 1), padding=0)


def draw_accuracies(
    titles: Sequence[str], folds: Sequence[Reals], baseline: float, layout: pyqtgraph.GraphicsLayout, look: Look
) -> None:
    """A dot for each fold, and a bar at their mean."""
    plot = add_plot(layout, look, "Accuracy (%). A dot is a fold")
    for row, accuracies in enumerate(folds):
        offsets = np.linspace(-0.15, 0.15, len(accuracies))
        plot.addItem(
            pyqtgraph.ScatterPlotItem(
                100 * accuracies, row + offsets, size=5, pen=None, brush=tint(look.colour(0), 0.5)
            )
        )
        plot.plot([100 * accuracies.mean()] * 2, [row - 0.3, row + 0.3], pen=pyqtgraph.mkPen(look.text, width=1.5))
    plot.plot([100 * baseline] * 2, [-1, len(titles)], pen=pyqtgraph.mkPen(look.muted, style=Qt.PenStyle.DashLine))
    _write(plot, look, "largest class", 100 * baseline, -0.5, (float(baseline > 0.5), 0.5))
    _name_rows(plot, look, titles)
    plot.setRange(xRange=(0, 104), yRange=(-0.8, len(titles) - 0.5), padding=0)


def _name_rows(plot: pyqtgraph.PlotItem, look: Look, names: Sequence[str]) -> None:
    ticks, axis, metrics = _shortened(look, names, look.width / 2), plot.getAxis("left"), QFontMetrics(look.font)
    axis.setTicks([ticks])
    widest = max((metrics.horizontalAdvance(name) for _, name in ticks), default=0)
    axis.setWidth(widest + metrics.height() * (2 if axis.labelText else 1))
    plot.invertY()
    plot.setYRange(-0.5, len(names) - 0.5, padding=0)


def _shortened(look: Look, names: Sequence[str], width: float) -> list[tuple[int, str]]:
    metrics = QFontMetrics(look.font)
    return [
        (place, metrics.elidedText(name, Qt.TextElideMode.ElideRight, int(width))) for place, name in enumerate(names)
    ]


def _write(plot: pyqtgraph.PlotItem, look: Look, text: str, x: float, y: float, anchor: tuple[float, float]) -> None:
    label = pyqtgraph.TextItem(text, color=look.text, anchor=anchor)
    label.setFont(look.font)
    label.setPos(x, y)
    plot.addItem(label)
