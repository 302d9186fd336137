"""Nothing is cut off on a small screen or in a narrow pane."""

from functools import partial

import numpy as np
import pyqtgraph
import pytest
from PySide6.QtCore import QSize
from PySide6.QtGui import QScreen
from PySide6.QtWidgets import QApplication, QWidget

from widgets.contours.chart import Chart, Series
from widgets.contours.classifier_figures import draw_reliance
from widgets.contours.plot import ContourPlot
from widgets.figures.dialog import FigureDialog
from widgets.figures.figure import Figure
from widgets.figures.files import Size
from widgets.library.metadata_dialog import MetadataDialog
from widgets.library.table_preview import TablePreview
from widgets.parts.list_dialog import ListDialog
from widgets.parts.report_dialog import ReportDialog
from widgets.parts.tables import Column, Table
from widgets.shell.manual import Manual

SCREEN = QSize(853, 480)  # 1280 by 720 at 150%
TITLE_BAR = 30
RELIANCE = partial(draw_reliance, [f"The rather long name of measure {n}" for n in range(12)], np.linspace(0.1, 0, 12))
DIALOGS = {
    "list": lambda parent: ListDialog(parent, "History", "All decisions.", [], ""),
    "manual": lambda parent: Manual(parent, {}),
    "metadata": lambda parent: MetadataDialog(parent, "A text", {"title": "Tides"}),
    "report": lambda parent: ReportDialog(parent, "Report", "One file was left out.", "It is empty."),
    "table": lambda parent: TablePreview(parent, "a.csv", 2, True),
    "figure": lambda parent: FigureDialog(parent, RELIANCE, Size()),
}


def shown(qtbot, widget, width, height):
    qtbot.addWidget(widget)
    widget.show()
    widget.resize(width, height)
    for _ in range(3):  # an axis learns its size by being painted
        QApplication.processEvents()
        widget.grab()
    return widget


@pytest.mark.parametrize("name", DIALOGS)
def test_a_dialog_fits_a_magnified_screen(qtbot, monkeypatch, name):
    monkeypatch.setattr(QScreen, "availableSize", lambda _: SCREEN)
    qtbot.addWidget(parent := QWidget())
    dialog = DIALOGS[name](parent)
    dialog.show()
    assert dialog.width() <= SCREEN.width() and dialog.height() + TITLE_BAR <= SCREEN.height()


def test_a_lesser_column_gives_way_to_the_titles(qtbot):
    table = Table("Documents")
    table.fill(["Tides"], [Column("Title", str), Column("Date", str, 12, gives_way=True), Column("Tags", str, 4)])
    shown(qtbot, table, 180, 200)
    assert [table.isColumnHidden(column) for column in range(3)] == [False, True, False]
    table.resize(600, 200)
    assert not table.isColumnHidden(1)


def test_a_row_that_was_just_added_is_scrolled_into_full_view(qtbot):
    table = shown(qtbot, Table("Documents"), 300, 207)
    for rows in (50, 51):
        table.fill(range(rows), [Column("Title", str)])
        table.move_to(rows - 1)
        QApplication.processEvents()
        assert table.visualRect(table.currentIndex()).bottom() < table.viewport().height()


def test_stacked_curves_get_equal_room(qtbot):
    plot, steps = ContourPlot(), np.arange(1.0, 21)
    plot.show_chart(Chart(series=[Series(name, name, steps, steps) for name in "AB"], sentences=20))
    shown(qtbot, plot, 500, 320)
    upper, lower = (item.vb.height() for item in plot.ci.items if isinstance(item, pyqtgraph.PlotItem))
    assert lower == pytest.approx(upper, rel=0.1)


def test_a_low_figure_of_measures_keeps_its_names_apart_and_its_label_whole(qtbot):
    figure = Figure("Measures")
    figure.show_drawing(RELIANCE)
    shown(qtbot, figure, 400, 170)
    plot, label = figure.ci.getItem(0, 0), figure.ci.getItem(1, 0)
    assert plot.vb.height() / np.ptp(plot.viewRange()[1]) >= figure.fontMetrics().height()
    assert figure.sceneRect().contains(label.item.sceneBoundingRect())
