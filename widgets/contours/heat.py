"""A heat map of z-scores, with a row for each measure."""

from collections.abc import Sequence

import numpy as np
import pyqtgraph
from numpy.typing import NDArray
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QFont, QFontMetricsF

from engines.arrays import Reals
from widgets.figures.figure import Look
from widgets.parts.style import BLUE, GREY, VERMILION

COLUMNS, STRONGEST_Z = 1_000, 2.5
# Programs that show an SVG or PDF blur an image's pixels into each other, so a row is many pixels high.
PIXELS_A_ROW = 16
WIDE_ENOUGH_FOR_TITLES, LABEL_PIXELS = 620, 9
SHADES = 9
GREY_SCALE = "#eeeeee", "#909090", "#000000", "#ffffff"  # low, middle, high, and undefined


class HeatMap:
    def __init__(
        self, layout: pyqtgraph.GraphicsLayout, plot: pyqtgraph.PlotItem, look: Look, rows: Sequence[tuple[str, str]]
    ) -> None:
        """Each row has a short name and a title."""
        self._look = look
        self._image = pyqtgraph.ImageItem(axisOrder="row-major")
        self._image.setZValue(-1)
        plot.addItem(self._image)
        plot.invertY()
        font = QFont(look.font)
        font.setPixelSize(LABEL_PIXELS)
        labels = [title if look.width >= WIDE_ENOUGH_FOR_TITLES else name for name, title in rows]
        axis = plot.getAxis("left")
        axis.setTicks([[(index + 0.5, label) for index, label in enumerate(labels)]])
        axis.setStyle(
            tickFont=font, tickLength=0, tickTextOffset=4, hideOverlappingLabels=False, textFillLimits=[(0, 9)]
        )
        axis.setWidth(max(map(QFontMetricsF(font).horizontalAdvance, labels)) + 16)
        shades = self._colours(np.linspace(-STRONGEST_Z, STRONGEST_Z, SHADES))
        scale = "".join(f'<span style="color: {QColor(*shade).name()}">█</span>' for shade in shades.tolist())
        low, high = look.rich(f"z-score within this text: −{STRONGEST_Z} "), look.rich(f" +{STRONGEST_Z}")
        layout.addLabel(low + scale + high, row=2, col=0)

    def show(self, rows: Sequence[tuple[Reals, Reals]], box: QRectF) -> None:
        """A row is positions and z-scores. `box` is the part of the plot in view."""
        edges = np.linspace(box.left(), box.right(), (COLUMNS if self._look.is_print else self._look.width // 2) + 1)
        pixels = self._colours(np.stack([_in_columns(*row, edges) for row in rows]))
        self._image.setImage(pixels.repeat(PIXELS_A_ROW if self._look.is_print else 1, axis=0), autoLevels=False)
        self._image.setRect(box)

    def _colours(self, z_scores: Reals) -> NDArray[np.uint8]:
        scale = GREY_SCALE if self._look.is_grey else (BLUE, self._look.background.name(), VERMILION, GREY)
        low, middle, high, missing = (np.array(QColor(colour).getRgb())[:3] for colour in scale)
        strength = np.clip(z_scores / STRONGEST_Z, -1, 1)[..., None]
        mixed = middle + np.abs(strength) * (np.where(strength < 0, low, high) - middle)
        return np.where(np.isnan(strength), missing, mixed).astype(np.uint8)


def _in_columns(positions: Reals, z_scores: Reals, edges: Reals) -> Reals:
    """The mean of the windows in each column or, where it has none, the nearest window."""
    is_defined, bounds = np.isfinite(z_scores), np.searchsorted(positions, edges)
    sums, counts = (np.diff(np.append(0, np.cumsum(each))[bounds]) for each in (np.nan_to_num(z_scores), is_defined))
    nearest = np.searchsorted((positions[1:] + positions[:-1]) / 2, (edges[1:] + edges[:-1]) / 2)
    return np.where(counts > 0, sums / np.maximum(counts, 1), z_scores[nearest])
