import re
from functools import partial
from xml.etree import ElementTree

import numpy as np
import pyqtgraph
import pytest
from PySide6.QtWidgets import QGraphicsPathItem

from engines.contours.groups import Estimate
from widgets.contours.distributions import Texts, draw_boxes, draw_together
from widgets.contours.group_figures import Curves, draw_grid, draw_measure
from widgets.figures.figure import Figure, Look
from widgets.figures.files import Size, figure_file


def corners(path):
    points = np.array(re.findall(r"([-\d.]+),([-\d.]+)", path.get("d")), float)
    return points.min(axis=0), points.max(axis=0)


@pytest.mark.parametrize("size", [Size(170, 110), Size(170, 230), Size(85, 70)])
def test_no_curve_of_the_grid_is_clipped_away_in_svg(qapp, size):
    values = np.random.default_rng(0).normal(size=(5, 100, 12))
    measures = [("A long name*", "A very long title, approximate")] * 12
    curves = Curves(["news"], [Estimate.over(values)], measures, "")
    root = ElementTree.fromstring(figure_file(partial(draw_grid, curves), "svg", size))
    clips = {f"url(#{clip.get('id')})": corners(clip[0]) for clip in root.iterfind(".//{*}clipPath")}
    drawn = [
        (clips[group.get("clip-path")], corners(line))
        for group in root.iterfind(".//*[@clip-path]")
        for line in group.iterfind("*[@stroke='#0072b2']/{*}path")
    ]
    assert len(drawn) == 12
    assert all((clip[0] <= line[0]).all() and (line[1] <= clip[1]).all() for clip, line in drawn)


def test_a_wide_confidence_band_lies_whole_within_its_plot(qapp):
    values = np.random.default_rng(0).normal(size=(2, 100, 1))
    curves = Curves(["news"], [Estimate.over(values)], [("MLC", "Mean length of clause")], "")
    figure = Figure("Bands")
    figure.show_drawing(partial(draw_measure, curves, 0))
    plot = figure.ci.getItem(1, 0)
    (band,) = (item.path().boundingRect() for item in plot.items if isinstance(item, QGraphicsPathItem))
    assert band.height() > 10 * np.ptp(values.mean(axis=0)) / 2 and plot.viewRect().contains(band)


def test_a_far_value_stands_at_the_edge_on_screen_and_in_its_place_in_print(qapp):
    values, zeros = np.append(np.linspace(8, 12, 99), 90), np.zeros(100, int)
    texts = Texts("Length", "Level", values, ["A1"], zeros, [""], zeros)
    assert (texts.heights[:99] == values[:99]).all() and 12 < texts.heights[99] < 13
    root = ElementTree.fromstring(figure_file(partial(draw_boxes, texts), "svg", Size()))
    assert "80" in "".join(root.itertext()).split()


@pytest.mark.parametrize(
    ("size", "label"), [(Size(170, 110), "Mean length of a very long clause"), (Size(85, 50), "MLC")]
)
def test_an_axis_too_short_for_the_title_bears_the_name(qapp, size, label):
    contour = Estimate.over(np.random.default_rng(0).normal(size=(5, 100, 1)))
    curves = Curves(["news"], [contour], [("MLC", "Mean length of a very long clause")], "")
    root = ElementTree.fromstring(figure_file(partial(draw_measure, curves, 0), "svg", size))
    assert label in "".join(root.itertext()).replace("\xa0", " ")


def test_each_of_fourteen_panels_on_a_page_has_room_for_its_title_and_its_data(qapp):
    groups, zeros = np.arange(40) % 2, np.zeros(40, int)
    texts = Texts("Coordinate phrases per T-unit", "Level", np.linspace(0, 2, 40), ["A1", "A2"], groups, [""], zeros)
    figure = Figure("Panels")
    figure.setFixedSize(642, 869)  # 170 by 230 millimetres
    figure.show()
    font = figure.font()
    font.setPointSizeF(8)
    figure.drawing = partial(draw_together, [partial(draw_boxes, texts)] * 14)
    figure.paint_with(Look.in_print(font, figure.size()))
    figure.grab()
    qapp.processEvents()
    plots = [item for item in figure.scene().items() if isinstance(item, pyqtgraph.PlotItem)]
    assert len(plots) == 14 and all(plot.vb.height() > 90 for plot in plots)
    assert all(plot.titleLabel.item.boundingRect().width() < plot.width() for plot in plots)
