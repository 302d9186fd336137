"""The Search page: a query, and its lines, its spread or its rates."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QStackedWidget, QWidget

from engines.words.results import Rate
from widgets.library.conditions import title_of
from widgets.parts.buttons import IconButton
from widgets.parts.chips import Chip, Flow
from widgets.parts.layout import STRETCH, EmptyState, PageView, column, label, strong_label, toolbar
from widgets.parts.segmented import Segmented
from widgets.parts.style import choose, chooser, counted
from widgets.words.controls import QueryField, choice, export_button, tick_box
from widgets.words.lines import LinesView
from widgets.words.spread import RatesTable, SpreadTable

PURPOSE = "See every place where a word or a phrase is used, lined up, with its spread over each text."
LINES, SPREAD, RATES = "lines", "spread", "rates"
FIELD = "field:"  # before a field's name, among the orders
ORDINALS = ("1st", "2nd", "3rd", "4th", "5th")
ORDERS = {
    "": "In text order",
    "0": "By the match",
    **{f"-{far}": f"By {nth} word before" for far, nth in enumerate(ORDINALS, 1)},
    **{f"{far}": f"By {nth} word after" for far, nth in enumerate(ORDINALS, 1)},
}
SAMPLES = (20, 50, 100, 200, 500, 1_000)
FORMS_SHOWN = 6


class SearchView(PageView):
    form_chosen = Signal(str)
    limit_removed = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.query = QueryField("A word or a phrase, such as libert* or free ... will")
        self.add_tools(self.query, stretch=self.query)
        self.hits, self.share = strong_label(), label(tone="muted")
        self.old_spellings = tick_box("Old spellings too", "In old texts, also find “Libertie” for “liberty”")
        self.found = Flow(self.hits, self.share, self.old_spellings, spacing=8)

        self.views = Segmented("Show", {LINES: "Lines", SPREAD: "Spread", RATES: "Rates"})
        self.order = chooser("Order of the lines")
        self.order.setMinimumContentsLength(14)
        self.commonest = IconButton("chart-column", "The commonest words first, and not alphabetically", kind="plain")
        self.commonest.setCheckable(True)
        sizes = [("0", "All lines", ""), *((str(size), f"Sample of {size:,}", "") for size in SAMPLES)]
        self.sample = choice("How many lines", sizes)
        self.redraw_button = IconButton("refresh-cw", "Draw another sample", kind="plain")
        self.rate_field = chooser("Field to give rates by")
        self.rate_field.setMinimumContentsLength(12)
        self.export_button = export_button()
        arranging = self.order, self.commonest, self.sample, self.redraw_button, self.rate_field

        self.lines, self.spread, self.rates = LinesView(), SpreadTable(), RatesTable()
        self._shown: dict[str, QWidget] = {LINES: self.lines, SPREAD: self.spread, RATES: self.rates}
        self._stack = QStackedWidget()
        for view in self._shown.values():
            self._stack.addWidget(view)
        self.result = QWidget()
        tools = toolbar(self.views, STRETCH, *arranging, self.export_button)
        self.result.setLayout(column(self.found, tools, self._stack, stretch=self._stack))
        self.empty = EmptyState(PURPOSE, icon="whole-word")
        self.add(self.empty, self.result, stretch=self.result)
        self.setFocusProxy(self.query)
        self.show_fields([], [])
        self.show_empty()

    def show_empty(self, sentence: str = "") -> None:
        self.empty.tell(sentence or PURPOSE)
        self.empty.show()
        self.result.hide()

    def show_fields(self, to_sort_by: Sequence[str], to_group_by: Sequence[str]) -> None:
        orders = ORDERS | {FIELD + name: f"By {title_of(name).lower()}" for name in to_sort_by}
        groups = {name: f"By {title_of(name).lower()}" for name in to_group_by}
        for box, entries in (self.order, orders), (self.rate_field, groups):
            chosen = box.currentData()
            box.clear()
            for value, title in entries.items():
                box.addItem(title, value)
            choose(box, chosen)

    def show_controls(self) -> None:
        """Those that the view in sight, and its present choices, have a use for."""
        view, order = self.views.value, self.order.currentData()
        self._stack.setCurrentWidget(self._shown[view])
        self.order.setVisible(view == LINES)
        self.commonest.setVisible(view == LINES and bool(order) and not order.startswith(FIELD))
        self.sample.setVisible(view == LINES)
        self.redraw_button.setVisible(view == LINES and self.sample.currentIndex() > 0)
        self.rate_field.setVisible(view == RATES)

    def show_found(
        self, total: Rate, texts: int, forms: Sequence[tuple[str, int]], limits: dict[str, str], has_old_texts: bool
    ) -> None:
        """`limits` are what narrows the search besides its query and the filter, by a name for each."""
        self.hits.setText(counted(total.frequency, "hit"))
        self.share.setText(f"in {total.texts:,} of {counted(texts, 'text')} · {total.per_million:,.1f} per million")
        chips = []
        for name, title in limits.items():
            chips.append(chip := Chip(title, removable=True))
            chip.removed.connect(partial(self.limit_removed.emit, name))
        for form, count in forms[:FORMS_SHOWN] if len(forms) > 1 else ():
            chips.append(chip := Chip(f"{form}  {count:,}", "plain"))
            chip.setAccessibleDescription("Finds only this form")
            chip.clicked.connect(lambda _=False, form=form: self.form_chosen.emit(form))
        if any(chip.hasFocus() for chip in self.found.widgets if isinstance(chip, Chip)):
            self.query.setFocus(Qt.FocusReason.OtherFocusReason)
        self.found.fill([self.hits, self.share, *chips, self.old_spellings])
        for earlier, later in pairwise([self.query.button, *chips, self.old_spellings]):
            QWidget.setTabOrder(earlier, later)
        self.old_spellings.setVisible(has_old_texts)
        self.empty.hide()
        self.result.show()
        self.show_controls()
