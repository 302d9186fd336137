"""The survey as a table and a chart, and the documents behind each of its figures."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import pyqtgraph
from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics

from engines.keywords.outline.elements import ELEMENTS
from engines.structure.results import RATIOS, Surveyed, SurveyRow
from widgets.figures.figure import Figure, Look, add_legend, add_plot
from widgets.parts.buttons import Button
from widgets.parts.layout import STRETCH, Card, PageView, label, toolbar
from widgets.parts.rating_page import decimal
from widgets.parts.style import choose, chooser, counted, plain_tip
from widgets.parts.switch import Switch
from widgets.parts.tables import Column, Table
from widgets.structure.grid import Grid, split, stacked

RATIO_TITLES, RATIO_MEANINGS = zip(*RATIOS.values(), strict=True)
PURPOSE = (
    "Where do the authors' keywords stand? Coverage is the share of the keywords, or of their single words, that a "
    "part holds. Density is the share of its words that are theirs. Papers without keywords or that part are left out."
)
FIRST_RATIO, LEFT_OUT = 1, len(RATIOS) + 2  # columns
MOST_CHARTED = 10
BAR = 0.26


class SurveyPanel(PageView):
    def __init__(self) -> None:
        super().__init__()
        self.by = chooser("What each row of the survey is")
        self.element = chooser("Part of a paper", [(name, element.title, "") for name, element in ELEMENTS.items()])
        self.grid: Grid[SurveyRow] = Grid("The survey. Each cell lists its papers")
        self.grid.contents.roles[Qt.ItemDataRole.ToolTipRole] = lambda entry: plain_tip(self._name(entry))
        self.figure = Figure("Chart of the survey")
        self.meaning = label(tone="muted", wrap=True)
        self.documents: Table[Surveyed] = Table("The papers behind the chosen cell")
        self.documents.contents.roles[Qt.ItemDataRole.ToolTipRole] = lambda entry: plain_tip(entry.title)
        documents = stacked(self.meaning, self.documents, stretch=self.documents)
        self.below = Switch("Chart or papers", {"Chart": Card(self.figure), "Papers": documents})
        self.table_button = Button("Export table", "download", tip="Save the figures for a spreadsheet")
        self.figure_button = Button("Export chart", "download", tip="Save the chart as PDF, SVG or PNG")
        self.grid.chosen.connect(self._list_documents)
        self.grid.clicked.connect(self._list_documents)

        self.by.setMinimumContentsLength(18)
        self.element.setMinimumContentsLength(12)
        self.add_tools(label("Compare"), self.by, self.element, STRETCH, self.table_button)
        lower = stacked(toolbar(self.below.control, STRETCH, self.figure_button), self.below, stretch=self.below)
        both = split((self.grid, 5), (lower, 7))
        self.add(label(PURPOSE, "muted", wrap=True), both, stretch=both)
        self.setFocusProxy(self.grid)
        self.show_fields([], None)
        self.show_rows([])

    def show_fields(self, fields: Sequence[str], chosen: str | None) -> None:
        self.by.clear()
        self.by.addItem("The parts of a paper", None)
        for field in fields:
            self.by.addItem(f"By {field}", field)
        choose(self.by, chosen)
        self.element.setVisible(self.by.currentData() is not None)

    def show_rows(self, rows: Sequence[SurveyRow]) -> None:
        """Shows the survey. If it is grouped by a field, only the chosen element is shown."""
        if by := self.by.currentData():
            rows = [entry for entry in rows if entry.element == self.element.currentData()]
        columns: list[Column[SurveyRow]] = [
            Column(by.capitalize() if by else "Part", self._name),
            *(Column(t, partial(_mean, n), max(len(t) - 1, 9), is_number=True) for n, t in enumerate(RATIO_TITLES)),
            Column("Papers", lambda entry: f"{len(entry.counted):,}", 8, is_number=True),
            Column("Left out", lambda entry: f"{len(entry.left_out):,}", 9, is_number=True),
        ]
        self.grid.fill(rows, columns)
        charted = [entry for entry in rows if entry.counted]
        title = self.element.currentText() if by else ""
        if len(charted) > MOST_CHARTED:
            charted = sorted(charted, key=lambda entry: -len(entry.counted))[:MOST_CHARTED]
            title += f", in the {MOST_CHARTED} largest groups"
        bars = [(self._name(entry), entry) for entry in charted]
        self.figure.show_drawing(partial(_draw, bars, title, self._choose_bar) if bars else None)
        self.table_button.setEnabled(bool(bars))
        self.figure_button.setEnabled(bool(bars))
        self.meaning.clear()
        self.documents.fill([], [])
        self.documents.set_placeholder("Choose a figure in the table, to see its papers.")

    def _name(self, entry: SurveyRow) -> str:
        return entry.group if self.by.currentData() else ELEMENTS[entry.element].title

    def _choose_bar(self, entry: SurveyRow, ratio: int) -> None:
        self.grid.choose_cell(self.grid.rows.index(entry), FIRST_RATIO + ratio)
        self._list_documents()

    def _list_documents(self) -> None:
        if (entry := self.grid.current) is None:
            return
        title: Column[Surveyed] = Column("Paper", lambda document: document.title)
        if self.grid.column == LEFT_OUT:
            self.meaning.setText(f"{counted(len(entry.left_out), 'paper')} left out, and not counted as zero.")
            self.documents.fill(entry.left_out, [title, Column("Lacks", lambda document: document.lacks, 22)])
        else:
            ratio = self.grid.column - FIRST_RATIO if self.grid.column - FIRST_RATIO in range(len(RATIOS)) else 0
            self.meaning.setText(f"{RATIO_MEANINGS[ratio]}. Lowest first; Enter or a double click checks a paper.")
            lowest_first = sorted(entry.counted, key=lambda document: document.shares[ratio].ratio)
            self.documents.fill(
                lowest_first, [title, Column(RATIO_TITLES[ratio], partial(_share, ratio), 21, is_number=True)]
            )
        self.documents.set_placeholder("None.")
        self.below.setCurrentIndex(1)


def _mean(ratio: int, entry: SurveyRow) -> str:
    return decimal(entry.means[ratio])


def _share(ratio: int, document: Surveyed) -> str:
    share = document.shares[ratio]
    return f"{share.ratio:.2f} ({share.part:,} of {share.whole:,})"


def _draw(
    bars: Sequence[tuple[str, SurveyRow]],
    title: str,
    on_click: Callable[[SurveyRow, int], None],
    layout: pyqtgraph.GraphicsLayout,
    look: Look,
) -> None:
    """The three bars of a row follow the legend's order, so that they can be told apart without colour."""
    # On screen, room is short, and the table above says what the chart is of.
    is_titled = look.is_print or len(bars) == MOST_CHARTED
    plot = add_plot(layout, look, "Mean share" if look.is_print else "", title=title if is_titled else "", row=0, col=0)
    plot.invertY()
    for ratio in range(len(RATIOS)):
        places = [place + (ratio - 1) * BAR for place in range(len(bars))]
        means = [entry.means[ratio] for _, entry in bars]
        plot.addItem(
            pyqtgraph.BarGraphItem(x0=0, y=places, height=BAR, width=means, brush=look.colour(ratio), pen=None)
        )
    metrics = QFontMetrics(look.font)
    names = [metrics.elidedText(name, Qt.TextElideMode.ElideRight, 28 * metrics.averageCharWidth()) for name, _ in bars]
    plot.getAxis("left").setTicks([list(enumerate(names))])
    plot.getAxis("left").setWidth(max(map(metrics.horizontalAdvance, names)) + metrics.height())
    plot.setRange(xRange=(0, 1.03), yRange=(-0.55, len(bars) - 0.45), padding=0)
    add_legend(layout, look, RATIO_TITLES, row=1, col=0)

    def click(event: Any) -> None:
        y = plot.vb.mapSceneToView(event.scenePos()).y()
        if round(y) in range(len(bars)):
            on_click(bars[round(y)][1], min(max(round((y - round(y)) / BAR), -1), 1) + 1)

    plot.vb.mouseClickEvent = click
