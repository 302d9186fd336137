"""Buttons with an icon and the key that does the same."""

from typing import Literal

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QMenu, QPushButton, QSizePolicy

from widgets.parts.icons import paint_icon
from widgets.parts.keys import cap_size, paint_cap, with_key
from widgets.parts.style import literal, plain_tip, strong_font
from widgets.parts.theme import colour
from widgets.parts.tokens import CONTROL_RADIUS, ICON_SIZE

Kind = Literal["primary", "plain", "flat"]
PADDING, SPACING = 11, 6


def paint_box(
    painter: QPainter,
    rect: QRect | QRectF,
    fill: QColor | None,
    edge: QColor | QPen | None = None,
    radius: float = CONTROL_RADIUS,
) -> None:
    """A rounded rectangle, with its edge inside `rect`."""
    pen = QPen(Qt.PenStyle.NoPen) if edge is None else QPen(edge)
    inset = 0 if edge is None else pen.widthF() / 2
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(pen)
    painter.setBrush(Qt.BrushStyle.NoBrush if fill is None else fill)
    painter.drawRoundedRect(QRectF(rect).adjusted(inset, inset, -inset, -inset), radius, radius)
    painter.restore()


class PaintedButton(QPushButton):
    """Enter presses it, and a click leaves the focus where it was. An "&" in its text marks no shortcut."""

    def __init__(self, text: str) -> None:
        super().__init__(literal(text))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setAutoDefault(False)

    @property
    def title(self) -> str:
        return self.text().replace("&&", "&")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)


class Button(PaintedButton):
    """A page has one "primary" button, for its next step. `key` is only shown: the page's action binds it."""

    def __init__(self, text: str, icon: str = "", key: str = "", kind: Kind = "plain", tip: str = "") -> None:
        super().__init__(text)
        self.icon_name, self.key, self.kind = icon, key, kind
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        if tip:
            self.setToolTip(plain_tip(tip))
        if kind == "primary":
            self.setFont(strong_font(self.font()))

    def set_title(self, text: str) -> None:
        self.setText(literal(text))

    def set_icon(self, name: str) -> None:
        self.icon_name = name
        self.updateGeometry()
        self.update()

    def add_menu(self) -> QMenu:
        menu = QMenu(self)
        self.setMenu(menu)
        return menu

    def _widths(self) -> list[int]:
        """Of the icon, the text, the key cap and the menu's arrow. One that is absent has none."""
        return [
            ICON_SIZE if self.icon_name else 0,
            self.fontMetrics().horizontalAdvance(self.title) + 1 if self.title else 0,
            cap_size(self.key, self.font()).width() if self.key else 0,
            ICON_SIZE if self.menu() and self.title else 0,
        ]

    def sizeHint(self) -> QSize:
        return self._size_for(self._widths())

    def _size_for(self, parts: list[int]) -> QSize:
        height = self.fontMetrics().height() + 14
        if not self.title:
            return QSize(height, height)
        widths = [width for width in parts if width]
        return QSize(sum(widths) + SPACING * (len(widths) - 1) + 2 * PADDING, height)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def _colours(self) -> tuple[QColor | None, QColor | None, QColor]:
        """The fill, the edge and the ink."""
        edge = colour("line") if self.kind == "plain" else None
        fill = colour("surface") if self.kind == "plain" else None
        if not self.isEnabled():
            return colour("track") if self.kind == "primary" else fill, edge, colour("disabled")
        if self.kind == "primary":
            return colour("accent").darker(112 if self.underMouse() else 100), None, colour("on_accent")
        if self.isChecked():
            return colour("accent_soft"), edge, colour("accent")
        if self.isDown() or self.underMouse():
            fill = colour("track" if self.isDown() else "hover")
        return fill, edge, colour("text")

    def paintEvent(self, event: QPaintEvent) -> None:
        fill, edge, ink = self._colours()
        ring = QPen(colour("text" if self.kind == "primary" else "accent"), 2)
        icon, text, cap, arrow = widths = self._widths()
        content = sum(width + SPACING for width in widths if width) - SPACING
        left, top = (self.width() - content) // 2, (self.height() - ICON_SIZE) // 2
        with QPainter(self) as painter:
            paint_box(painter, self.rect(), fill, ring if self.hasFocus() else edge)
            if icon:
                paint_icon(painter, QRect(left, top, ICON_SIZE, ICON_SIZE), self.icon_name, ink)
                left += icon + SPACING
            if text:
                painter.setPen(ink)
                painter.drawText(QRect(left, 0, text, self.height()), Qt.AlignmentFlag.AlignVCenter, self.title)
                left += text + SPACING
            if cap:
                is_quiet = self.isEnabled() and self.kind != "primary"
                paint_cap(painter, QRect(left, 0, cap, self.height()), self.key, colour("muted") if is_quiet else ink)
                left += cap + SPACING
            if arrow:
                paint_icon(painter, QRect(left, top, ICON_SIZE, ICON_SIZE), "chevron-down", ink)


class IconButton(Button):
    """An icon alone. `name` is its tooltip, and what a screen reader says."""

    def __init__(self, icon: str, name: str, key: str = "", kind: Kind = "flat") -> None:
        super().__init__("", icon, kind=kind, tip=with_key(name, key))
        self.setAccessibleName(name)
