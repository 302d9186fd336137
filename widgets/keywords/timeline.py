"""Tags over time: a row for each tag, and a cell for each period, darker for more articles."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QPainter, QPen, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from engines.keywords.tagsets.patterns import Timeline
from widgets.parts.buttons import paint_box
from widgets.parts.style import counted, scaled_font
from widgets.parts.tables import Column, Index, Table
from widgets.parts.theme import colour
from widgets.parts.tokens import GAP, SMALL_TYPE

NAME_DIGITS = 22
# Up to this opacity of the accent, the text's colour keeps its contrast on it, in light and in dark.
PALEST, DARKEST = 0.08, 0.48


class TimelineTable(Table[Timeline]):
    """The first column names the tag, and stands for all its periods."""

    cell_chosen = Signal()

    def __init__(self) -> None:
        super().__init__("Tags over time", padding=8)
        self.periods: Sequence[str] = []
        self.most = 1
        self.setProperty("bare", True)
        self.setProperty("ruled", False)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectItems)
        self.setHorizontalHeader(_Periods(self))
        self.setItemDelegate(_Delegate(self))
        self.selectionModel().selectionChanged.connect(
            lambda: self.cell_chosen.emit() if self.selectedIndexes() else None
        )

    def show_timelines(self, periods: Sequence[str], timelines: Sequence[Timeline]) -> None:
        self.periods = periods
        self.most = max((len(ids) for timeline in timelines for ids in timeline.ids), default=1)
        cells: list[Column[Timeline]] = [
            Column(name, partial(_cell, place, name)) for place, name in enumerate(periods)
        ]
        self.fill(timelines, [Column("Tag", lambda timeline: timeline.tag, NAME_DIGITS), *cells])
        self._fit_names()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_names()

    def _fit_names(self) -> None:
        self.setColumnWidth(0, min(self.fontMetrics().horizontalAdvance("0" * NAME_DIGITS), self.width() // 3))


def _cell(place: int, period: str, timeline: Timeline) -> str:
    return f"{timeline.tag}, {period}: {counted(len(timeline.ids[place]), 'article')}"


class _Periods(QHeaderView):
    """Names as many periods as there is room for."""

    def __init__(self, table: TimelineTable) -> None:
        super().__init__(Qt.Orientation.Horizontal, table)
        self._table = table
        self.setMinimumSectionSize(4)
        self.setFont(scaled_font(table.font(), SMALL_TYPE))

    def paintEvent(self, _: object) -> None:
        with QPainter(self.viewport()) as painter:
            painter.setPen(colour("muted"))
            free = 0
            for section, name in enumerate(self._table.periods, 1):
                width, left = self.fontMetrics().horizontalAdvance(name), self.sectionViewportPosition(section)
                left += max(0, (self.sectionSize(section) - width) // 2)
                if left >= free and left + width <= self.width():
                    painter.drawText(QRect(left, 0, width + 1, self.height()), Qt.AlignmentFlag.AlignVCenter, name)
                    free = left + width + GAP


class _Delegate(QStyledItemDelegate):
    def __init__(self, table: TimelineTable) -> None:
        super().__init__(table)
        self._table = table

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        if index.column() == 0:
            super().paint(painter, option, index)
            return
        count = len(self._table.rows[index.row()].ids[index.column() - 1])
        fill = colour("accent" if count else "window")
        if count:
            fill.setAlphaF(PALEST + (DARKEST - PALEST) * (count / self._table.most) ** 0.5)
        ring = QPen(colour("text"), 2) if option.state & QStyle.StateFlag.State_Selected else None
        painter.save()
        painter.fillRect(option.rect, colour("surface"))
        paint_box(painter, option.rect.adjusted(1, 1, -1, -1), fill, ring, 3)
        painter.setFont(scaled_font(option.font, SMALL_TYPE))
        painter.setPen(colour("text"))
        if count and painter.fontMetrics().horizontalAdvance(str(self._table.most)) < option.rect.width() - 2:
            painter.drawText(option.rect, Qt.AlignmentFlag.AlignCenter, str(count))
        painter.restore()
