"""A list of articles, each with its title and a line about it."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QPainter, QResizeEvent
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from engines.text.document import Summary
from widgets.parts.buttons import paint_box
from widgets.parts.style import on_key, plain_tip, scaled_font
from widgets.parts.tables import Column, Index, Table
from widgets.parts.theme import colour

PADDING, DETAIL_TYPE = 9, 0.92


class ArticleList(Table[Summary]):
    """`wanted` is emitted for a click, also on the current article, for the arrow keys and for Enter."""

    wanted = Signal(str)

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.detail: Callable[[Summary], str] = lambda _: ""
        self.setProperty("bare", True)
        self.setProperty("ruled", False)
        self.setMouseTracking(True)
        self.horizontalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self._height(1))
        self.setItemDelegate(_Delegate(self))
        self.contents.roles[Qt.ItemDataRole.ToolTipRole] = lambda article: plain_tip(article.title)
        self.contents.roles[Qt.ItemDataRole.AccessibleDescriptionRole] = lambda article: self.detail(article)
        self.verticalScrollBar().valueChanged.connect(self._fit_rows)
        self.chosen.connect(self._ask)
        self.clicked.connect(self._ask)
        on_key(self, "Return", self._ask)

    def show_articles(self, articles: Sequence[Summary], detail: Callable[[Summary], str]) -> None:
        """The same articles as before keep their selection and their place."""
        self.detail = detail
        if articles != self.rows or not self.contents.columns:
            self.fill(articles, [Column("Title", lambda article: article.title)])
            self._fit_rows()
        self.viewport().update()

    def select(self, document_id: str | None) -> None:
        if not (self.current and self.current.id == document_id):
            self.move_to(next((place for place, article in enumerate(self.rows) if article.id == document_id), None))
            self._fit_rows()
            self.scrollTo(self.currentIndex())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_rows()

    def title_lines(self, title: str) -> list[str]:
        """One line or two, the second elided."""
        metrics, room = self.fontMetrics(), self.viewport().width() - 2 * PADDING
        words = title.split()
        fitting = 1
        while fitting < len(words) and metrics.horizontalAdvance(" ".join(words[: fitting + 1])) <= room:
            fitting += 1
        lines = [" ".join(words[:fitting]), " ".join(words[fitting:])]
        return [metrics.elidedText(line, Qt.TextElideMode.ElideRight, room) for line in lines if line] or [""]

    def _height(self, title_lines: int) -> int:
        return (title_lines + 1) * self.fontMetrics().height() + 2 * PADDING

    def _fit_rows(self) -> None:
        """Only those in view, as measuring a whole archive's titles would hold the window up."""
        first = max(self.rowAt(0), 0)
        for row in range(first, min(first + self.viewport().height() // self._height(1) + 2, len(self.rows))):
            self.setRowHeight(row, self._height(len(self.title_lines(self.rows[row].title))))

    def _ask(self) -> None:
        if self.current:
            self.wanted.emit(self.current.id)


class _Delegate(QStyledItemDelegate):
    def __init__(self, articles: ArticleList) -> None:
        super().__init__(articles)
        self._list = articles

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        article, line = self._list.rows[index.row()], option.fontMetrics.height()
        painter.save()
        paint_row_ground(painter, option, option.rect, self._list.hasFocus())
        place = QRect(
            option.rect.left() + PADDING, option.rect.top() + PADDING, option.rect.width() - 2 * PADDING, line
        )
        painter.setPen(colour("text"))
        for text in self._list.title_lines(article.title):
            painter.drawText(place, Qt.TextFlag.TextSingleLine, text)
            place.translate(0, line)
        painter.setPen(colour("muted"))
        painter.setFont(scaled_font(option.font, DETAIL_TYPE))
        detail = painter.fontMetrics().elidedText(
            self._list.detail(article), Qt.TextElideMode.ElideRight, place.width()
        )
        painter.drawText(place, Qt.AlignmentFlag.AlignBottom | Qt.TextFlag.TextSingleLine, detail)
        painter.restore()


def paint_row_ground(painter: QPainter, option: QStyleOptionViewItem, row: QRect, is_ringed: bool = False) -> None:
    """A rounded selection, over the square one that the view has painted."""
    painter.fillRect(option.rect, colour("window"))
    if option.state & QStyle.StateFlag.State_Selected:
        paint_box(painter, row, colour("accent_soft"), colour("accent") if is_ringed else None)
    elif option.state & QStyle.StateFlag.State_MouseOver:
        paint_box(painter, row, colour("hover"))
