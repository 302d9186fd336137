"""The review queue: which documents are in it, how far they have come, and moving through them."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject

from engines.text.document import Summary
from widgets.keywords.queue import QueuePage
from widgets.parts.style import choose
from workbench.operations.keywords import review_queue
from workbench.operations.keywords.review_queue import State
from workbench.ui.keywords.review import KeywordReview

SHOWN_SETTING, UNTAGGED_SETTING = "keywords.queue", "keywords.queue.untagged"
FILTERS = {
    "All states": set(State),
    "Not done": {State.NEW, State.IN_PROGRESS},
    **{state.capitalize(): {state} for state in State},
}
STATE_TEXTS = {State.NEW: "New", State.IN_PROGRESS: "… In progress", State.DONE: "✓ Done"}


class QueuePresenter(QObject):
    def __init__(self, review: KeywordReview, export: Callable[[], None]) -> None:
        super().__init__(review)
        self._review, self._opened = review, review.opened
        self.page = page = QueuePage(FILTERS)
        review.panel.add_page(page, "Review", place=0)
        choose(page.shown, self._opened.settings.get(SHOWN_SETTING))
        opened, loader = self._opened, review.loader
        for signal in (loader.loaded, loader.reviewed, opened.listing_changed, review.panel.turned):
            signal.connect(self._show)
        self._known: set[str] | None = None
        opened.corpus_changed.connect(self._turn_to_arrivals)
        opened.document_changed.connect(self._select)
        page.shown.activated.connect(lambda: self._filter({SHOWN_SETTING: page.shown.currentData()}))
        page.untagged.clicked.connect(lambda is_on: self._filter({UNTAGGED_SETTING: is_on}))
        page.table.chosen.connect(self._open_chosen)
        page.review_wanted.connect(self._review_chosen)
        page.toggle_wanted.connect(self._toggle)
        page.export_button.clicked.connect(export)
        review.page.step_wanted.connect(self._step)
        review.page.done_wanted.connect(self._finish)

    def _is_untagged_only(self) -> bool:
        """By default, the archive's tagged articles stay out of the queue as soon as there are untagged ones."""
        return bool(self._opened.settings.get(UNTAGGED_SETTING, any(not s.keywords for s in self._opened.listed)))

    def _scope(self) -> list[Summary]:
        is_untagged_only = self._is_untagged_only()
        return [summary for summary in self._opened.listed if not (is_untagged_only and summary.keywords)]

    def _state(self, document_id: str) -> State:
        review = self._review.loader.overview.reviews.get(document_id)
        return review.state if review else State.NEW

    def _is_queued(self, document_id: str) -> bool:
        return self._state(document_id) in FILTERS[self.page.shown.currentData()]

    def _turn_to_arrivals(self) -> None:
        """Opens newly imported untagged articles, unless the editor is in the middle of another."""
        known, current = self._known, self._opened.document_id
        self._known = {*(known or ()), *(summary.id for summary in self._opened.listed)}
        arrival = next((s.id for s in self._scope() if known and s.id not in known), None)
        state = self._state(current or "")
        is_free = state == State.DONE or (state == State.NEW and all(s.id != current for s in self._scope()))
        if arrival and is_free and self._review.is_active and not self._review.is_drafting:
            self._opened.open_document(arrival)

    def _filter(self, settings: dict[str, object]) -> None:
        self._opened.remember(settings)
        self._show()

    def _show(self) -> None:
        scope, overview = self._scope(), self._review.loader.overview
        reviews = overview.reviews  # few, in a large archive
        states = Counter(reviews[summary.id].state for summary in scope if summary.id in reviews)
        states[State.NEW] += len(scope) - states.total()
        is_this_done = self._state(self._opened.document_id or "") == State.DONE and not self._review.is_drafting
        self._review.page.show_progress(states[State.DONE], len(scope), is_this_done)
        if self._review.panel.is_at(self.page):
            self.page.untagged.setChecked(self._is_untagged_only())
            self.page.counts.setText(" · ".join(f"{states[state]:,} {state}" for state in State))
            self.page.show_queue(
                [summary for summary in scope if self._is_queued(summary.id)],
                lambda summary: STATE_TEXTS[self._state(summary.id)],
                lambda summary: ", ".join(overview.review(summary.id).decided.accepted),
            )
            self._select()

    def _select(self) -> None:
        self.page.select(self._opened.document_id)

    def _open_chosen(self) -> None:
        if summary := self.page.table.current:
            self._opened.open_document(summary.id)

    def _review_chosen(self) -> None:
        self._open_chosen()
        self._review.panel.turn_to(self._review.page)

    def _toggle(self) -> None:
        if summary := self.page.table.current:
            self._mark(summary.id, self._state(summary.id) != State.DONE)

    def _mark(self, id_: str, is_done: bool) -> None:
        self._review.write(partial(review_queue.mark_done, self._opened.project, id_, is_done))

    def _step(self, by: int) -> None:
        """Steps through the queue or, if the open document is not in it, through the corpus list."""
        ids, current = [summary.id for summary in self._scope()], self._opened.document_id
        if current not in ids:
            self._opened.step(by)
        elif following := next(filter(self._is_queued, ids[ids.index(current) :: by][1:]), None):
            self._opened.open_document(following)
        else:
            self._opened.announced.emit(f"This is the {'last' if by > 0 else 'first'} document in the queue.")

    def _finish(self) -> None:
        """Goes to the next article that is not done, wrapping around at the end."""
        if not (suggestions := self._review.open_suggestions()):
            return
        current, ids = suggestions.document.id, [summary.id for summary in self._scope()]
        self._mark(current, True)
        place = ids.index(current) if current in ids else 0
        waiting = (id_ for id_ in [*ids[place:], *ids[:place]] if id_ != current and self._state(id_) != State.DONE)
        if following := next(filter(self._is_queued, waiting), None):
            self._opened.open_document(following)
        else:
            self._review.notice.tell("That was the last in the queue. Ctrl+E exports the keywords.")
