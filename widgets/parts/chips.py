"""Chips, and the layout that wraps them like words."""

from collections.abc import Iterable
from typing import Literal

from PySide6.QtCore import QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QLayout, QLayoutItem, QSizePolicy, QWidget

from widgets.parts.buttons import PaintedButton, paint_box
from widgets.parts.icons import paint_icon
from widgets.parts.style import plain_tip
from widgets.parts.theme import colour

Tone = Literal["accent", "good", "warning", "bad", "plain", "add"]
PADDING, ICON, CROSS, WIDEST = 11, 14, 12, 280


class Chip(PaintedButton):
    """The tone "add" is dashed, for what could be added. A removable chip answers its cross, Delete and Backspace."""

    removed = Signal()

    def __init__(self, text: str, tone: Tone = "accent", removable: bool = False, icon: str = "") -> None:
        super().__init__(text)
        self.tone, self.is_removable, self.icon_name = tone, removable, icon
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        if removable:
            self.setAccessibleDescription("Delete removes it")
        if self.sizeHint().width() == WIDEST:
            self.setToolTip(plain_tip(text))

    @property
    def cross(self) -> QRect:
        """Where a click removes the chip."""
        return QRect(self.width() - CROSS - PADDING, 0, CROSS + PADDING, self.height())

    def _margins(self) -> tuple[int, int]:
        return PADDING + (ICON + 5 if self.icon_name else 0), PADDING + (CROSS + 1 if self.is_removable else 0)

    def sizeHint(self) -> QSize:
        width = self.fontMetrics().horizontalAdvance(self.title) + sum(self._margins()) + 1
        return QSize(min(width, WIDEST), self.fontMetrics().height() + 11)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint().boundedTo(QSize(72, WIDEST))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self.is_removable and self.isDown() and self.cross.contains(event.position().toPoint()):
            self.setDown(False)
            self.removed.emit()
        else:
            super().mouseReleaseEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.is_removable and self.menu() and self.cross.contains(event.position().toPoint()):
            self.setDown(True)  # without opening the menu
        else:
            super().mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.is_removable and event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.removed.emit()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        hover = colour("hover") if self.underMouse() else None
        if self.tone == "add":
            fill, edge, ink = hover, QPen(colour("disabled"), 1, Qt.PenStyle.DashLine), colour("muted")
        elif self.tone == "plain":
            fill, edge, ink = hover or colour("surface"), QPen(colour("line")), colour("text")
        else:
            fill, edge, ink = colour(f"{self.tone}_soft"), QPen(Qt.PenStyle.NoPen), colour(self.tone)
        if not self.isEnabled():
            ink = colour("disabled")
        left, right = self._margins()
        room = self.rect().adjusted(left, 0, -right, 0)
        with QPainter(self) as painter:
            paint_box(painter, self.rect(), fill, QPen(ink, 2) if self.hasFocus() else edge, self.height() / 2)
            painter.setPen(ink)
            shown = self.fontMetrics().elidedText(self.title, Qt.TextElideMode.ElideRight, room.width())
            painter.drawText(room, Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine, shown)
            if self.icon_name:
                paint_icon(painter, QRect(PADDING, (self.height() - ICON) // 2, ICON, ICON), self.icon_name, ink)
            if self.is_removable:
                paint_icon(painter, QRect(room.right() + 4, (self.height() - CROSS + 1) // 2, CROSS, CROSS), "x", ink)


class FlowLayout(QLayout):
    """Fills a line, and goes on to the next. A widget that expands, such as a field, takes the rest of its line."""

    def __init__(self, parent: QWidget | None = None, spacing: int = 6) -> None:
        super().__init__(parent)
        self._items: list[QLayoutItem] = []
        self._heights: dict[int, int] = {}  # by width; Qt asks for the same one dozens of times as it lays out a page
        self.setSpacing(spacing)
        self.setContentsMargins(0, 0, 0, 0)

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def expandingDirections(self) -> Qt.Orientation:
        return Qt.Orientation(0)

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        if width not in self._heights:
            bottom = max((place.bottom() + 1 for _, place in self._places(QRect(0, 0, width, 0))), default=0)
            self._heights[width] = bottom + self.contentsMargins().bottom()
        return self._heights[width]

    def invalidate(self) -> None:
        self._heights = {}
        super().invalidate()

    def sizeHint(self) -> QSize:
        sizes = [item.sizeHint() for item in self._items if not item.isEmpty()]
        width = sum(size.width() for size in sizes) + self.spacing() * max(len(sizes) - 1, 0)
        return QSize(width, max((size.height() for size in sizes), default=0)).grownBy(self.contentsMargins())

    def minimumSize(self) -> QSize:
        size = QSize(0, 0)
        for item in self._items:
            size = size.expandedTo(item.minimumSize())
        return size.grownBy(self.contentsMargins())

    def setGeometry(self, rect: QRect) -> None:
        super().setGeometry(rect)
        for item, place in self._places(rect):
            item.setGeometry(place)

    def _places(self, rect: QRect) -> list[tuple[QLayoutItem, QRect]]:
        room = rect.marginsRemoved(self.contentsMargins())
        lines: list[list[tuple[QLayoutItem, QRect]]] = []
        left = 0
        for item in (item for item in self._items if not item.isEmpty()):
            size = item.sizeHint()
            size.setWidth(min(size.width(), room.width()))
            if not lines or left + size.width() > room.width():
                lines.append([])
                left = 0
            lines[-1].append((item, QRect(QPoint(room.left() + left, 0), size)))
            left += size.width() + self.spacing()
        top = room.top()
        for line in lines:
            height = max(place.height() for _, place in line)
            for _, place in line:
                place.moveTop(top + (height - place.height()) // 2)
            last, place = line[-1]
            if last.expandingDirections() & Qt.Orientation.Horizontal:
                place.setRight(room.right())
            top += height + self.spacing()
        return [placed for line in lines for placed in line]


class Flow(QWidget):
    """Chips, or any small widgets, on as many lines as they need."""

    def __init__(self, *widgets: QWidget, spacing: int = 6) -> None:
        super().__init__()
        self._layout = FlowLayout(self, spacing)
        self.widgets: list[QWidget] = []
        self.fill(widgets)

    def fill(self, widgets: Iterable[QWidget]) -> None:
        """Shows these, in this order. Those that were here and are not among them are deleted."""
        earlier, self.widgets = self.widgets, list(widgets)
        for widget in earlier:
            self._layout.removeWidget(widget)
            if widget not in self.widgets:
                widget.hide()
                widget.deleteLater()
        for widget in self.widgets:
            self._layout.addWidget(widget)
        self.updateGeometry()
