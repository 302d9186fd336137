"""Menus that are put together when they open."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMenu, QWidget

from widgets.parts.keys import key_text
from widgets.parts.style import literal


class Choice(NamedTuple):
    text: str
    act: Callable[[], object]
    key: str = ""  # only shown
    is_ticked: bool | None = None  # None for one that is no switch


def fill_menu(menu: QMenu, choices: Iterable[Choice | None]) -> None:
    """None draws a line."""
    menu.clear()
    for choice in choices:
        if choice is None:
            menu.addSeparator()
        else:
            action = menu.addAction(literal(choice.text) + (f"\t{key_text(choice.key)}" if choice.key else ""))
            action.setCheckable(choice.is_ticked is not None)
            action.setChecked(bool(choice.is_ticked))
            action.triggered.connect(lambda _=False, act=choice.act: act())


def fill_on_opening(menu: QMenu, choices: Callable[[], Iterable[Choice | None]]) -> None:
    menu.aboutToShow.connect(lambda: fill_menu(menu, choices()))


def pop_up(parent: QWidget, place: QPoint, choices: Iterable[Choice | None]) -> None:
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    fill_menu(menu, choices)
    menu.popup(place)
