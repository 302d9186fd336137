"""Lucide's icons, in the theme's colours. To add one, copy its SVG from lucide-static into resources/icons."""

from functools import cache

from PySide6.QtCore import QPoint, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QIcon, QIconEngine, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from resources import ICON_FOLDER
from widgets.parts.theme import colour


@cache
def _renderer(name: str, ink: str) -> QSvgRenderer:
    return QSvgRenderer((ICON_FOLDER / f"{name}.svg").read_bytes().replace(b"currentColor", ink.encode()))


def paint_icon(painter: QPainter, rect: QRect | QRectF, name: str, ink: QColor) -> None:
    _renderer(name, ink.name()).render(painter, QRectF(rect))


class _Engine(QIconEngine):
    """Looks its colour up each time that it paints, so an icon follows the theme."""

    def __init__(self, name: str, token: str) -> None:
        super().__init__()
        self._name, self._token = name, token

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        paint_icon(painter, rect, self._name, colour("disabled" if mode == QIcon.Mode.Disabled else self._token))

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        picture = QPixmap(size)
        picture.fill(Qt.GlobalColor.transparent)
        with QPainter(picture) as painter:
            self.paint(painter, QRect(QPoint(), size), mode, state)
        return picture

    def clone(self) -> QIconEngine:
        return _Engine(self._name, self._token)


@cache
def icon(name: str, token: str = "text") -> QIcon:
    return QIcon(_Engine(name, token))
