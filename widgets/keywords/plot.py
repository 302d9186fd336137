"""A few values in a row: a learning curve, or the share of suggestions accepted."""

from collections.abc import Sequence

import pyqtgraph
from PySide6.QtCore import Qt

from widgets.figures.figure import Figure, Look, add_plot

MOST_TICKS, CHARACTERS_OF_TICKS = 10, 40


class StepPlot(Figure):
    """It is hidden while it has no values."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setMinimumHeight(110)
        self.values: Sequence[float] = []
        self.hide()

    def draw(self, steps: Sequence[str], values: Sequence[float], across: str, up: str, most: float = 0) -> None:
        """The axis runs from 0 to `most`, or to the highest value."""

        def drawing(layout: pyqtgraph.GraphicsLayout, look: Look) -> None:
            plot = add_plot(layout, look, across, up)
            dots = {"symbol": "o", "symbolSize": 7, "symbolPen": None, "symbolBrush": look.colour(0)}
            plot.plot(list(values), pen=look.pen(0), antialias=True, **dots)
            fitting = max(1, min(MOST_TICKS, CHARACTERS_OF_TICKS // max(map(len, steps))))
            plot.getAxis("bottom").setTicks([list(enumerate(steps))[:: -(-len(steps) // fitting)]])
            margin = max(0.5, len(values) / 10)
            plot.setXRange(-margin, len(values) - 1 + margin, padding=0)
            plot.setYRange(0, most or max(values) or 1, padding=0.08)

        self.values = values
        self.setAccessibleDescription("; ".join(f"{s}: {value:.3g}" for s, value in zip(steps, values, strict=True)))
        self.setVisible(bool(values))
        self.show_drawing(drawing if values else None)
