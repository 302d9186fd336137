"""The Review page, put together."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import Qt

from engines.keywords.verdicts import Verdict
from engines.readers.pasted import SOURCE
from widgets.keywords.menus import Choice, fill_on_opening, pop_up
from widgets.parts.saving import ask_where_to_save
from widgets.parts.style import bind, counted, on_key
from workbench.operations.keywords import article_tags
from workbench.operations.keywords.review_queue import State
from workbench.ui.keywords.article_tags import ArticleTagsPresenter
from workbench.ui.keywords.backlog import BacklogPresenter
from workbench.ui.keywords.queue import Batch, QueuePresenter
from workbench.ui.keywords.reasons import ReasonsPresenter
from workbench.ui.keywords.refitting import Refitter
from workbench.ui.keywords.review import ArticleReview
from workbench.ui.keywords.site import SitePresenter
from workbench.ui.keywords.tagging import Tagging
from workbench.ui.keywords.writing import ArticlePresenter, SelectionPresenter
from workbench.ui.parts.failures import report_in
from workbench.ui.parts.open_project import OpenProject

EXPORT_FORMATS = {"csv": "Spreadsheet", "jsonl": "JSON Lines"}
FETCHING = "Lectern is fetching your posts. Those without tags will be listed on the left."
NO_POSTS = "Your site is connected, and none of its posts is here yet."
STILL_LEARNING = "Lectern is learning from your tags. You can tag meanwhile, but it will soon suggest better."


class ReviewPage(ArticleReview):
    def __init__(
        self,
        opened: OpenProject,
        tagging: Tagging,
        refitter: Refitter,
        site: SitePresenter,
        site_choices: Callable[[], Iterable[Choice]],
    ) -> None:
        super().__init__(opened, tagging)
        self._refitter, self._site = refitter, site
        self.queue = QueuePresenter(self, self.export, self._way_out)
        self.backlog = BacklogPresenter(self, self.queue)
        self.tags = ArticleTagsPresenter(self, self.backlog.seek)
        self.reasons = ReasonsPresenter(self)
        self.articles = ArticlePresenter(self)
        self.selection = SelectionPresenter(self, partial(self.tags.add, is_one_tag=True))
        refitter.is_awaited = self._is_unanswered
        refitter.changed.connect(self._show_learning)
        refitter.learned.connect(self._follow_model)
        self.suggested.connect(self._show_learning)
        panel = self.panel
        site.serve(panel.queue.unsent_button)
        site.pull_changed.connect(self._invalidate_if_empty)
        fill_on_opening(panel.queue.site_menu, site_choices)
        self.table.menu_wanted.connect(lambda place: pop_up(panel, place, self._choices()))
        for button, act in (
            (panel.queue.new_button, self.articles.begin),
            (panel.queue.backlog_button, self.backlog.open_dialog),
            (panel.confirm_button, self.tags.confirm_all),
            (panel.more_button, self.show_more),
            (panel.again_button, self.suggest_again),
            (panel.done_button, self.queue.finish),
            (panel.copy_button, self.tags.copy),
            (panel.send_button, self.send),
        ):
            button.clicked.connect(lambda _=False, act=act: act())
        for key, act in (
            ("Return", partial(self.decide, Verdict.ACCEPTED)),
            ("Delete", partial(self.decide, Verdict.REJECTED)),
            ("+", self.tags.start_adding),
            ("F5", self.suggest_again),
            ("Ctrl+C", self.tags.copy),
        ):
            on_key(self.table, key, act)
        # These work anywhere on the page but in the reader, which has letters of its own.
        for key, act in (
            ("A", partial(self.decide, Verdict.ACCEPTED)),
            ("R", partial(self.decide, Verdict.REJECTED)),
            ("E", self.tags.start_correcting),
            ("B", self.block),
            ("F", self.show_next_occurrence),
            ("K", self.tags.start_adding),
            ("T", self.selection.enter_reader),
            ("M", self.show_more),
            ("L", self.reasons.show_related),
            ("N", partial(self.queue.step, 1)),
            ("P", partial(self.queue.step, -1)),
            ("C", self.tags.copy),
            ("W", self.articles.edit),
            ("U", self.undo),
            ("Ctrl+V", self.articles.paste),
        ):
            bind(panel, key, act, Qt.ShortcutContext.WidgetWithChildrenShortcut)

    def receive(self, request: Mapping[str, Any]) -> None:
        """`lacking` is a tag to find articles for. `ids` and `title` are articles to go through."""
        if "lacking" in request:
            self.backlog.seek(request["lacking"])
        else:
            self.queue.take_batch(Batch(request["title"], dict.fromkeys(request["ids"], "")))

    def send(self) -> None:
        self.about_to_decide.emit()
        self.come_back()
        self._site.send_article()

    def export(self) -> None:
        def show(count: int) -> None:
            self.opened.announced.emit(f"Exported the tags of {counted(count, 'article')} to {name}.")

        project = self.opened.project
        if path := ask_where_to_save(self.panel, "Export the tags", project.path.with_name("Keywords"), EXPORT_FORMATS):
            name = path.name
            # As a write, it comes after every decision that is still on its way.
            self.opened.write(partial(article_tags.export, project, path), show, report_in(self.notice))

    def show_beginning(self) -> None:
        if self._site.is_pulling:
            self.panel.article.show_empty(FETCHING)
        elif self._site.is_connected:
            self.panel.article.show_empty(NO_POSTS, "Fetch the site's posts", self._site.pull)
        else:
            super().show_beginning()

    def _way_out(self) -> tuple[str, Callable[[], None]]:
        """How the finished tags leave Lectern."""
        if self._site.is_connected:
            return "Send the changes to the site…", self._site.send_all
        return "Export the tags…", self.export

    def _choices(self) -> Iterator[Choice | None]:
        yield Choice("Respell it, and add that", self.tags.start_correcting, "E")
        yield Choice("Block it: never suggest it again", self.block, "B")
        yield None
        if self.table.current and self.table.current.spans:
            yield Choice("Show its next place in the text", self.show_next_occurrence, "F")
        yield Choice("Say which methods propose it", self.reasons.compare_methods)
        if self.document and self.document.source == SOURCE:
            yield None
            yield Choice("Edit the article's text", self.articles.edit, "W")

    def _is_unanswered(self) -> bool:
        return self.is_active and self.suggestions is not None and not self.suggestions.is_suggested

    def _show_learning(self) -> None:
        """Says that the first model is being trained, unless another message is showing."""
        if self.notice.text in ("", STILL_LEARNING):
            self.notice.tell(STILL_LEARNING if self._refitter.is_learning_first else "")

    def _follow_model(self, news: str) -> None:
        """The first model renews the suggestions, unless the editor has begun to work through them."""
        is_untouched = self.review.state == State.NEW and self.table.currentIndex().row() <= 0
        if self._is_unanswered() or (news and (is_untouched or not self.is_active)):
            self.suggest_again()
            if news:
                self.opened.announced.emit(news)
        elif news:
            self.notice.tell(f"{news} The list above is from before that.", ("Suggest anew (S)", self.suggest_again))
