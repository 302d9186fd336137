"""A list of passages as cards. The current card has the buttons for what can be done with it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QPainter, QPen, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QMenu, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from widgets.concepts.card import FOOT, PassageCard, card_height, foot_of, lines_needed, paint_card
from widgets.parts.buttons import Button, IconButton
from widgets.parts.keys import key_text
from widgets.parts.layout import toolbar
from widgets.parts.style import on_key, restyle
from widgets.parts.tables import Column, Index, Table
from widgets.parts.theme import colour
from widgets.parts.tokens import GAP, TIGHT

SCROLL_STEP, ROOM_FOR_WHY = 24, 90  # in pixels


class Action(NamedTuple):
    title: str
    key: str
    act: Callable[[PassageCard], object]
    button: tuple[str, str] | None = None  # its shorter title and its icon. The others are only in the menu.
    starts_group: bool = False


class PassageList(Table[PassageCard]):
    """Only the cards in view are made and measured, so the list may have any length."""

    opened = Signal()  # the user asks to read the current passage

    def __init__(self, name: str = "Passages", most_lines: int = 3) -> None:
        self.bar = QWidget()  # of the current card's buttons. Qt asks for it while the table is being made.
        super().__init__(name)
        self._most_lines = most_lines
        self._measured: set[int] = set()
        self.buttons: dict[str, Button] = {}  # by their titles
        self._keys: dict[str, str] = {}
        self._room_for_buttons: int | None = None
        self.menu = QMenu(self)
        self.bar.setParent(self.viewport())
        self.bar.hide()
        self.setProperty("bare", True)
        self.setProperty("ruled", False)
        self.setObjectName("cards")
        self.horizontalHeader().hide()
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)  # or its coming would rewrap the cards
        scroll_bar = self.verticalScrollBar()
        scroll_bar.setSingleStep(SCROLL_STEP)
        scroll_bar.rangeChanged.connect(lambda _, most: restyle(scroll_bar, "idle", most == 0))
        restyle(scroll_bar, "idle", True)
        self.setItemDelegate(_CardDelegate(self))
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(self._open_menu)
        self.clicked.connect(self.opened)
        on_key(self, "Return", self.opened.emit)

    def offer(self, actions: Sequence[Action]) -> None:
        """Called once."""
        for action in actions:

            def act(_: bool = False, action: Action = action) -> None:
                if card := self.current:
                    action.act(card)

            if action.starts_group:
                self.menu.addSeparator()
            self.menu.addAction(f"{action.title}\t{key_text(action.key)}").triggered.connect(act)
            on_key(self, action.key, act)
            if action.button:
                title, icon = action.button
                self._keys[title] = action.key
                self.buttons[title] = Button(title, icon, action.key, tip=action.title)
                self.buttons[title].setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the keys stay with the list
                self.buttons[title].clicked.connect(act)
        self.more_button = IconButton("ellipsis", "More to do with this passage")
        self.more_button.setMenu(self.menu)
        for button in (*self.buttons.values(), self.more_button):
            button.setFixedHeight(FOOT)
        layout = toolbar(*self.buttons.values(), self.more_button)
        layout.setSpacing(TIGHT + 2)
        self.bar.setLayout(layout)

    def show_cards(self, cards: Sequence[PassageCard], row: int | None = None) -> None:
        self.fill(cards, [Column("Passage", lambda card: card.spoken)])
        self.verticalScrollBar().setValue(0)
        self._measure_anew()
        self.move_to(row if cards else None)
        self._place_bar()

    def update_cards(self, cards: Sequence[PassageCard]) -> None:
        """The same passages in the same order, so nothing moves."""
        self.contents.rows = cards
        if cards:
            self.contents.dataChanged.emit(self.contents.index(0, 0), self.contents.index(len(cards) - 1, 0))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._measured.clear()
        self._measure()

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        super().scrollContentsBy(dx, dy)
        self._measure()

    def currentChanged(self, current: Index, previous: Index) -> None:
        if current.isValid():
            self._fit(current.row())
        super().currentChanged(current, previous)
        self._place_bar()

    def _measure_anew(self) -> None:
        self._measured.clear()
        self.verticalHeader().setDefaultSectionSize(card_height(self._most_lines, self.viewport().width()))
        self._measure()

    def _measure(self) -> None:
        row = max(self.rowAt(0), 0)
        while row < len(self.rows) and self.rowViewportPosition(row) < 2 * self.viewport().height():
            self._fit(row)
            row += 1
        self._place_bar()

    def _fit(self, row: int) -> None:
        if row not in self._measured:
            self._measured.add(row)
            width = self.viewport().width()
            self.setRowHeight(row, card_height(lines_needed(self.rows[row], width, self._most_lines), width))

    def _place_bar(self) -> None:
        current = self.currentIndex()
        self.bar.setVisible(current.isValid() and bool(self.buttons))
        if current.isValid() and self.buttons:
            foot = foot_of(self.visualRect(current))
            self._fit_buttons(foot.width() - self.more_button.sizeHint().width())
            size = self.bar.sizeHint()
            self.bar.setGeometry(foot.right() + GAP - size.width(), foot.top(), size.width(), FOOT)

    def _fit_buttons(self, room: int) -> None:
        """A narrow card gives up the keys, then the room for its remark, and then all buttons but the last."""
        if room == self._room_for_buttons:
            return
        self._room_for_buttons, buttons = room, list(self.buttons.values())
        for shows_keys, left_free in ((True, ROOM_FOR_WHY), (False, 0)):
            for title, button in self.buttons.items():
                button.key = self._keys[title] if shows_keys else ""
                button.updateGeometry()
            if all_fit := sum(button.sizeHint().width() + TIGHT for button in buttons) <= room - left_free:
                break
        for button in buttons[:-1]:
            button.setVisible(all_fit)

    def _open_menu(self, point: QPoint) -> None:
        if self.current:
            self.menu.popup(self.viewport().mapToGlobal(point))


class _CardDelegate(QStyledItemDelegate):
    def __init__(self, passages: PassageList) -> None:
        super().__init__(passages)
        self._passages = passages

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        passages = self._passages
        is_current = index.row() == passages.currentIndex().row()
        edge = QPen(colour("accent"), 2 if passages.hasFocus() else 1) if is_current else QPen(colour("line"))
        painter.setFont(passages.font())
        room = passages.bar.width() if is_current and passages.bar.isVisible() else 0
        painter.fillRect(option.rect, colour("window"))  # over the style's colour for a selected row
        paint_card(painter, option.rect, passages.rows[index.row()], edge, room)
