"""An article's tags as chips, with the field that adds more, and the question that a near-duplicate raises."""

from collections.abc import Sequence
from enum import Enum
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QWidget

from widgets.keywords.entry import KeywordEntry
from widgets.parts.buttons import Button
from widgets.parts.chips import Chip, Flow, Tone
from widgets.parts.layout import column, label, scrolling
from widgets.parts.style import bind, plain_tip
from widgets.parts.tokens import GAP

PADDING, SPACING, MOST_LINES = 10, 6, 4


class Origin(Enum):
    GIVEN = "It came with the article"
    ADDED = "You added it"
    MACHINE = "Lectern applied it, and nobody has confirmed it"


LOOKS: dict[Origin, tuple[Tone, str]] = {
    Origin.GIVEN: ("plain", ""),
    Origin.ADDED: ("good", ""),
    Origin.MACHINE: ("warning", "sparkles"),
}


class ArticleTag(NamedTuple):
    name: str
    origin: Origin


class TagBox(QFrame):
    removal_wanted = Signal(str)
    menu_wanted = Signal(object, QPoint)  # for an ArticleTag

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("card")
        self.tags: Sequence[ArticleTag] = []
        self.chips: dict[ArticleTag, Chip] = {}
        self._is_held = False
        self.entry = KeywordEntry("Add tags", "Add tags… (K)")
        self.entry.setProperty("bare", True)
        self.entry.setFixedHeight(Chip("").sizeHint().height() + 2)
        self._flow = Flow(self.entry, spacing=SPACING)
        self._area = scrolling(self._flow)
        self._area.setProperty("bare", True)
        self._flow.setAutoFillBackground(False)
        self._area.viewport().setAutoFillBackground(False)
        layout = column(self._area)
        layout.setContentsMargins(PADDING, PADDING, PADDING, PADDING)
        self.setLayout(layout)
        self.setCursor(Qt.CursorShape.IBeamCursor)

    def show_tags(self, tags: Sequence[ArticleTag]) -> None:
        if tags == self.tags:
            return
        focused = next((place for place, chip in enumerate(self.chips.values()) if chip.hasFocus()), None)
        self.tags, self.chips = tags, {tag: self.chips.get(tag) or self._chip(tag) for tag in tags}
        widgets: list[QWidget] = [*self.chips.values(), self.entry]
        self._flow.fill(widgets)
        for chip in self.chips.values():
            chip.show()
        for earlier, later in pairwise([self._area, *widgets]):
            self.setTabOrder(earlier, later)
        if focused is not None:
            widgets[min(focused, len(tags))].setFocus()
        self._fit()

    def hold(self, is_held: bool) -> None:
        """While it is held it keeps its height, so that the list beneath it stays under the pointer."""
        self._is_held = is_held
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.entry.setFocus()

    def _chip(self, tag: ArticleTag) -> Chip:
        tone, icon = LOOKS[tag.origin]
        chip = Chip(tag.name, tone, removable=True, icon=icon)
        chip.setCursor(Qt.CursorShape.ArrowCursor)
        chip.setToolTip(plain_tip(f"{tag.name}\n{tag.origin.value}."))
        chip.setAccessibleDescription(f"{tag.origin.value}. Delete removes it")
        chip.removed.connect(partial(self.removal_wanted.emit, tag.name))
        chip.clicked.connect(lambda: self.menu_wanted.emit(tag, chip.mapToGlobal(chip.rect().bottomLeft())))
        return chip

    def _fit(self) -> None:
        if not self._is_held:
            around = 2 * (PADDING + self.frameWidth())
            most = MOST_LINES * (self.entry.height() + SPACING) - SPACING
            self.setFixedHeight(min(self._flow.heightForWidth(self.width() - around), most) + around)


class NearTagQuestion(QFrame):
    """Asks whether a new tag is meant as one that the house has."""

    answered = Signal(object)  # the chosen tag, or None for neither

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("notice")
        self._new = self._old = ""
        self.sentence = label(wrap=True)
        self.old_button, self.new_button = Button("Use your tag", kind="primary"), Button("Add it as a new tag")
        neither = Button("Neither", key="Escape", kind="flat")
        self.old_button.clicked.connect(lambda: self.answered.emit(self._old))
        self.new_button.clicked.connect(lambda: self.answered.emit(self._new))
        neither.clicked.connect(lambda: self.answered.emit(None))
        bind(self, "Escape", neither.click, Qt.ShortcutContext.WidgetWithChildrenShortcut)
        layout = column(self.sentence, Flow(self.old_button, self.new_button, neither))
        layout.setContentsMargins(12, GAP, 12, GAP)
        self.setLayout(layout)
        self.hide()

    def ask(self, new: str, old: str, sentence: str) -> None:
        self._new, self._old = new, old
        self.sentence.setText(sentence)
        self.show()
        self.old_button.setFocus()
