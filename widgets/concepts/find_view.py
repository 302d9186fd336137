"""The Find page: a query, the words that go with it, where it lives, and its passages."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from widgets.concepts.method_card import MethodCard
from widgets.concepts.passage_list import PassageList
from widgets.concepts.strips import Strips
from widgets.parts.buttons import Button, IconButton
from widgets.parts.chips import Chip, Flow
from widgets.parts.layout import PageView, column, label, search_field, strong_label, toolbar
from widgets.parts.notice import Notice
from widgets.parts.style import literal, on_key, plain_tip
from widgets.parts.switch import OrEmpty

ORDERS = {"best": "Best first", "text": "In reading order"}
SHOWN = {
    "all": "All",
    "definitions": "Definitions",
    "explicit": "With the word",
    "implicit": "Without the word",
    "unjudged": "Not yet judged",
    "judged": "Judged",
    "questions": "Teach Lectern",
}


class Offer(NamedTuple):
    """A chip. One that is on has a cross, which does `remove`."""

    title: str
    tip: str
    act: Callable[[], object]
    is_on: bool = False
    remove: Callable[[], object] | None = None


class Offers(Flow):
    def __init__(self, *leading: QWidget) -> None:
        super().__init__(*leading)
        self._leading = leading
        self.chips: dict[str, Chip] = {}
        for widget in leading:
            widget.show()

    def show_offers(self, offers: Sequence[Offer]) -> None:
        """The keyboard's focus stays at its place in the row."""
        earlier, focus = list(self.chips.values()), QApplication.focusWidget()
        self.chips = {offer.title: _chip(offer) for offer in offers}
        chips = list(self.chips.values())
        previous = (earlier[0].previousInFocusChain() if earlier else None) or self
        self.fill([*self._leading, *chips])
        for chip in chips:
            chip.show()
            QWidget.setTabOrder(previous, chip)
            previous = chip
        if chips and isinstance(focus, Chip) and focus in earlier:
            chips[min(earlier.index(focus), len(chips) - 1)].setFocus()


def _chip(offer: Offer) -> Chip:
    chip = Chip(offer.title, "accent", True) if offer.is_on else Chip(offer.title, "add", icon="plus")
    chip.setToolTip(plain_tip(offer.tip))
    chip.clicked.connect(lambda: offer.act())
    chip.removed.connect(offer.remove or offer.act)
    return chip


class FindView(PageView):
    search_wanted = Signal()
    listing_chosen = Signal()  # `shown` or `order`

    def __init__(self, methods: Iterable[tuple[str, str, str]], most_topics: int) -> None:
        super().__init__()
        self.query = search_field("A word, a phrase, a question or a half-remembered claim")
        self.find_button = Button("Find", kind="primary")
        self.method_button = IconButton("sliders-horizontal", "Advanced: the method and its settings")
        self.method_button.setCheckable(True)
        self.concept_button = IconButton("ellipsis", "Your concepts, and more to do with this one")
        self.concept_menu = self.concept_button.add_menu()
        self.method = MethodCard(methods, most_topics)
        self.words = Offers(label("Also", "muted"))
        self.strips = Strips()
        self.count = strong_label()
        self.possible_button, self.definitions_button = (
            Button("", "eye", kind="flat"),
            Button("", "book-open", kind="flat"),
        )
        self.possible_button.setToolTip("Also list the passages that may treat the concept. Many don't.")
        self.definitions_button.setToolTip("List only the passages that define the word")
        self.narrowing = Offers()
        self.list_button = Button("", tip="Which passages are listed, and in what order")
        menu = self.list_button.add_menu()
        self._orders = self._add_choices(menu, ORDERS)
        menu.addSeparator()
        self._shown = self._add_choices(menu, SHOWN)
        self.export_button = Button("Export", "download", tip="Save the listed passages, with their citations")
        self.list = PassageList()
        self.passages = OrEmpty(self.list, "search")
        self.foot = Notice()  # beneath the list, which then stays where it is when there is news

        self.summary = QWidget()
        counts = Flow(self.count, self.possible_button, self.definitions_button, spacing=2)
        self.summary.setLayout(toolbar(counts, self.list_button, self.export_button, stretch=counts))
        self.add_tools(self.query, self.find_button, self.method_button, self.concept_button, stretch=self.query)
        self.add(column(self.method, self.words, self.strips, self.summary, self.narrowing))
        self.add(self.passages, self.foot, stretch=self.passages)
        for button in (self.possible_button, self.definitions_button):
            button.setCheckable(True)
        for part in (self.method, self.words, self.strips, self.summary, self.narrowing):
            part.hide()
        self.method_button.toggled.connect(self.method.setVisible)
        self.query.returnPressed.connect(self.search_wanted)
        self.find_button.clicked.connect(self.search_wanted)
        self.definitions_button.clicked.connect(self._toggle_definitions)
        on_key(self.query, "Down", self.passages.setFocus)
        self.setFocusProxy(self.query)
        self.choose("all", "best")

    @property
    def shown(self) -> str:
        return str(self._shown.checkedAction().data())

    @property
    def order(self) -> str:
        return str(self._orders.checkedAction().data())

    def choose(self, shown: str, order: str = "") -> None:
        for action in (*self._shown.actions(), *self._orders.actions()):
            if action.data() in (shown, order):
                action.setChecked(True)
        self.definitions_button.setChecked(self.shown == "definitions")
        self.list_button.set_title(ORDERS[self.order] if self.shown in ("all", "definitions") else SHOWN[self.shown])

    def show_counts(self, clear: str, possible: str, definitions: str) -> None:
        self.count.setText(clear)
        for button, title in ((self.possible_button, possible), (self.definitions_button, definitions)):
            button.set_title(title)
            button.setVisible(bool(title))

    def _add_choices(self, menu: QMenu, titles: Mapping[str, str]) -> QActionGroup:
        group = QActionGroup(menu)
        for value, title in titles.items():
            action = QAction(literal(title), group, checkable=True)
            action.setData(value)
            menu.addAction(action)
        group.triggered.connect(lambda: self._report(self.shown))
        return group

    def _toggle_definitions(self, is_on: bool) -> None:
        self._report("definitions" if is_on else "all")

    def _report(self, shown: str) -> None:
        self.choose(shown)
        self.listing_chosen.emit()
