"""Key words by the size of their difference, across, and by the evidence for it, upwards."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
import pyqtgraph
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFontMetricsF

from engines.words.results import WordTable
from widgets.figures.figure import Drawing, Look, add_plot, space_ticks
from widgets.parts.style import tint

MOST_POINTS, MOST_LABELS = 400, 50
# The log-likelihood at which p is .0001, with one degree of freedom.
CLEAR = 15.13
AXES = 70, 60  # the pixels that the axes take from the width and the height, roughly


def keyness_drawing(ranked: WordTable, on_click: Callable[[str], object]) -> Drawing | None:
    """The words come in falling order of log-likelihood. Those below 1 are left out."""
    count = min(MOST_POINTS, int((ranked.columns["log_likelihood"] >= 1).sum()))
    if not count:
        return None
    words, across = ranked.words[:count], ranked.columns["log_ratio"][:count]
    up = np.log10(ranked.columns["log_likelihood"][:count])
    left, right = min(across.min(), 0) - 1, max(across.max(), 0) + 1
    bottom, top = up.min() - 0.05, up.max() + 0.1 + 0.08 * np.ptp(up)

    def draw(layout: pyqtgraph.GraphicsLayout, look: Look) -> None:
        plot = add_plot(layout, look, "Log ratio (← rarer here · commoner here →)", "Log-likelihood")
        plot.setRange(xRange=(left, right), yRange=(bottom, top), padding=0)
        space_ticks(plot.getAxis("bottom"), right - left, look.width / 70, 1)
        rounds = [digit * 10**power for power in range(math.ceil(top) + 1) for digit in (1, 2, 5)]
        ticks = rounds[::3] if top - bottom > 3 else rounds
        plot.getAxis("left").setTicks([[(math.log10(value), f"{value:,}") for value in ticks]])
        plot.addLine(x=0, pen=pyqtgraph.mkPen(look.grid))
        plot.addLine(y=math.log10(CLEAR), pen=pyqtgraph.mkPen(look.muted, style=Qt.PenStyle.DashLine))
        brushes = [pyqtgraph.mkBrush(tint(look.colour(series), 0.6)) for series in (0, 1)]
        fills = [brushes[int(ratio < 0)] for ratio in across]
        dots = pyqtgraph.ScatterPlotItem(across, up, size=7, pen=None, brush=fills, data=list(words), hoverable=True)
        dots.opts["tip"] = lambda x, y, data: data
        dots.sigClicked.connect(report_click)
        plot.addItem(dots)

        metrics, taken = QFontMetricsF(look.font), list[QRectF]()
        width, height = look.width - AXES[0], look.height - AXES[1]
        for word, x, y in zip(words[:MOST_LABELS], across.tolist(), up.tolist(), strict=False):
            room = QRectF(0, 0, metrics.horizontalAdvance(word) + 6, metrics.height() + 5)
            room.moveTo((x - left) / (right - left) * width - room.width() / 2, (top - y) / (top - bottom) * height)
            if room.left() >= 0 and room.right() <= width and not any(map(room.intersects, taken)):
                taken.append(room)
                name = pyqtgraph.TextItem(word, look.text, anchor=(0.5, 1.15), fill=tint(look.background.name(), 0.7))
                name.textItem.document().setDocumentMargin(0)
                name.setFont(look.font)
                name.setPos(x, y)
                plot.addItem(name)

    def report_click(_dots: object, points: Any, _event: object) -> None:
        on_click(points[-1].data())

    return draw
