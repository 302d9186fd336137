"""The queue: which articles are in it, how far they have come, and moving through them."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject

from engines.keywords.verdicts import Verdict
from engines.text.document import Summary
from widgets.keywords.article_pane import day_of
from widgets.keywords.menus import Choice, fill_on_opening
from widgets.parts.style import counted, on_key
from workbench.operations.keywords import review_queue
from workbench.operations.keywords.review_queue import Review, State
from workbench.ui.keywords.review import ArticleReview

SHOWN_SETTING, UNTAGGED_SETTING = "keywords.queue", "keywords.queue.untagged"
EVERY_STATE, TO_CONFIRM = "All states", "With tags to confirm"
FILTERS: dict[str, Callable[[Review], bool]] = {
    EVERY_STATE: lambda _: True,
    "Not done": lambda review: not review.is_done,
    **{state.capitalize(): partial(lambda state, review: review.state == state, state) for state in State},
    TO_CONFIRM: lambda review: bool(review.unconfirmed),
}
STATE_TEXTS = {State.NEW: "New", State.IN_PROGRESS: "In progress", State.DONE: "✓ Done"}
VERDICT_TEXTS = {Verdict.ACCEPTED: "✓ Added", Verdict.REJECTED: "✕ Rejected"}


class Batch(NamedTuple):
    """Articles that take the place of the queue's usual ones."""

    title: str
    notes: Mapping[str, str]  # by the ids of the articles, in their order
    tag: str = ""  # which they probably lack


class QueuePresenter(QObject):
    def __init__(
        self, review: ArticleReview, export: Callable[[], None], way_out: Callable[[], tuple[str, Callable[[], None]]]
    ) -> None:
        """`way_out` gives what is offered after the last article."""
        super().__init__(review)
        self._way_out = way_out
        self._review, self._opened, self._tagging, self._export = review, review.opened, review.tagging, export
        self.view = view = review.panel.queue
        self._batch: Batch | None = None
        self._known: set[str] | None = None
        self._scope: list[Summary] = []
        self._queued: set[str] = set()  # an article stays until the user asks anew, whatever is decided on it
        opened = self._opened
        self._tagging.loaded.connect(self._follow_state)
        self._tagging.reviewed.connect(self._show_progress)
        opened.listing_changed.connect(self._follow_filter)
        opened.document_changed.connect(self._select)
        review.activated.connect(lambda is_active: self._follow_state() if is_active else None)
        review.sought_decided.connect(partial(self.step, 1))
        view.articles.wanted.connect(self._open)
        view.scope.removed.connect(self._widen)
        on_key(view.articles, "Right", review.panel.setFocus)
        on_key(review.table, "Left", view.articles.setFocus)
        fill_on_opening(view.menu, self._choices)

    @property
    def _shown(self) -> str:
        return next((title for title in FILTERS if title == self._opened.settings.get(SHOWN_SETTING)), EVERY_STATE)

    def take_batch(self, batch: Batch | None) -> None:
        was_seeking = self._review.sought
        self._batch, self._review.sought = batch, batch.tag if batch else ""
        self._review.come_back()
        self._list_anew()
        self._open_first()
        if was_seeking or self._review.sought:
            self._review.suggest_again()

    def show_only(self, title: str) -> None:
        self._change({SHOWN_SETTING: title})

    def step(self, by: int) -> None:
        ids, current = [article.id for article in self.view.articles.rows], self._review.document_id
        place = ids.index(current) + by if current in ids else 0
        if 0 <= place < len(ids):
            self._opened.open_document(ids[place])
        else:
            self._opened.announced.emit(f"This is the {'last' if by > 0 else 'first'} article in the queue.")

    def finish(self) -> None:
        """Goes to the next article that is not done, wrapping around at the end."""
        if not (suggestions := self._review.open_suggestions()):
            return
        current, ids = suggestions.document.id, [article.id for article in self.view.articles.rows]
        self._mark(current, True)
        place = ids.index(current) if current in ids else 0
        waiting = (id_ for id_ in [*ids[place:], *ids[:place]] if id_ != current and not self._of(id_).is_done)
        if following := next(waiting, None):
            self._opened.open_document(following)
        else:
            self._review.notice.tell("That was the last in the queue.", self._way_out())

    def reopen(self) -> None:
        if id_ := self._review.document_id:
            self._mark(id_, False)

    def _of(self, document_id: str) -> Review:
        return self._tagging.state.review(document_id)

    def _is_archived(self, article: Summary) -> bool:
        """Lectern's own tags don't count, even once they have come back from a site."""
        return review_queue.is_site_page(article) or (bool(article.keywords) and not self._of(article.id).unconfirmed)

    def _leaves_out_archive(self) -> bool:
        """By default, the archive's tagged articles stay out of the queue as soon as there are untagged ones."""
        return bool(self._opened.settings.get(UNTAGGED_SETTING, not all(map(self._is_archived, self._opened.listed))))

    def _choices(self) -> Iterator[Choice | None]:
        for title in FILTERS:
            yield Choice(title, partial(self.show_only, title), is_ticked=title == self._shown and not self._batch)
        yield None
        is_left_out = self._leaves_out_archive()
        turn = partial(self._change, {UNTAGGED_SETTING: not is_left_out})
        yield Choice("Leave out those that came with tags, and pages", turn, is_ticked=is_left_out)
        yield None
        if self._review.review.is_done:
            yield Choice("Mark this article as not done", self.reopen)
        yield Choice("Export the articles' tags…", self._export, "Ctrl+E")

    def _widen(self) -> None:
        self._review.panel.setFocus()
        self._change({} if self._batch else {SHOWN_SETTING: EVERY_STATE})

    def _change(self, settings: dict[str, object]) -> None:
        self._opened.remember(settings)
        self.take_batch(None)

    def _follow_state(self) -> None:
        if self._tagging.is_loaded and self._review.is_active:
            known, self._known = self._known, {article.id for article in self._opened.listed}
            if self._known == known:
                self._list()
            else:
                self._list_anew()
                self._turn_to_arrivals(known)

    def _follow_filter(self) -> None:
        self._known = {article.id for article in self._opened.listed}
        self._list_anew()

    def _list_anew(self) -> None:
        self._queued = set()
        self._list()

    def _list(self) -> None:
        if not self._tagging.is_loaded:
            return
        if batch := self._batch:
            summaries = self._tagging.state.summaries
            self._scope = queue = [summaries[id_] for id_ in batch.notes if id_ in summaries]
        else:
            is_left_out, is_shown, kept = self._leaves_out_archive(), FILTERS[self._shown], self._queued
            self._scope = [a for a in self._opened.listed if a.id in kept or not (is_left_out and self._is_archived(a))]
            queue = [article for article in self._scope if article.id in kept or is_shown(self._of(article.id))]
            self._queued = {article.id for article in queue}
        self.view.show_scope(batch.title if batch else "" if self._shown == EVERY_STATE else self._shown)
        self.view.articles.set_placeholder("No article is waiting." if self._opened.total else "")
        self.view.articles.show_articles(queue, self._detail)
        self._show_progress()
        self._select()

    def _detail(self, article: Summary) -> str:
        review = self._of(article.id)
        if self._batch and (tag := self._batch.tag):
            verdict = review.decided.verdict_on(tag)
            return VERDICT_TEXTS[verdict] if verdict else self._batch.notes[article.id]
        if review.unconfirmed:
            return f"{STATE_TEXTS[review.state]} · {counted(len(review.unconfirmed), 'tag')} to confirm"
        about = counted(len(review.tags), "tag") if review.tags else day_of(article)
        return " · ".join(filter(None, (STATE_TEXTS[review.state], about)))

    def _show_progress(self) -> None:
        reviews = self._tagging.state.reviews
        its = [reviews[article.id] for article in self._scope if article.id in reviews]
        if self._batch and (tag := self._batch.tag):
            done = sum(review.decided.verdict_on(tag) is not None for review in its)
        else:
            done = sum(review.is_done for review in its)
        self.view.progress.setText(f"{done:,} of {len(self._scope):,} done" if self._scope else "Queue")
        self.view.articles.viewport().update()

    def _turn_to_arrivals(self, known: set[str] | None) -> None:
        """Opens the first new article that is waiting, or offers to if the editor is in the middle of another."""
        current = self._review.document_id or ""
        arrivals = [a.id for a in self.view.articles.rows if a.id not in (known or ()) and not self._of(a.id).is_done]
        if not arrivals or self._batch or self._review.is_drafting:
            return
        state = self._of(current).state
        if (state == State.NEW and current not in self._queued) or (state == State.DONE and known is not None):
            self._opened.open_document(arrivals[0])
        elif known and current not in arrivals:
            offer = "Open it" if len(arrivals) == 1 else "Open the first", partial(self._open, arrivals[0])
            self._review.notice.tell(f"The queue has {counted(len(arrivals), 'new article')}.", offer)

    def _open_first(self) -> None:
        ids = [article.id for article in self.view.articles.rows]
        if ids and (self._batch or self._review.document_id not in ids):
            self._opened.open_document(ids[0])

    def _open(self, document_id: str) -> None:
        self._review.come_back()
        if document_id != self._opened.document_id:
            self._opened.open_document(document_id)

    def _select(self) -> None:
        self.view.articles.select(self._review.document_id)

    def _mark(self, id_: str, is_done: bool) -> None:
        self._review.write(partial(review_queue.mark_done, self._opened.project, id_, is_done))
