"""What the Tags and Overview pages share: a pane of articles, each of which opens in the reader."""

from collections.abc import Mapping, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from engines.text.document import Span, Summary
from widgets.keywords.article_pane import ArticlePane
from widgets.parts.notice import Notice
from widgets.reader.view import Mark
from workbench.operations.keywords import suggesting
from workbench.ui.keywords.tagging import Tagging
from workbench.ui.parts.open_project import OpenProject
from workbench.ui.parts.page import Page

PLACES_JOB = "places of tags"


class TaggedArticlesPage(Page):
    reader_share = 0.35

    def __init__(self, opened: OpenProject, tagging: Tagging, view: QWidget, notice: Notice, pane: ArticlePane) -> None:
        super().__init__(opened, view, notice)
        self.tagging, self.pane = tagging, pane
        self._marked: Sequence[str] = ()
        opened.corpus_changed.connect(self.invalidate)
        opened.document_changed.connect(self.mark_reader)
        pane.articles.wanted.connect(opened.read)

    def set_active(self, is_active: bool) -> None:
        self.tagging.set_in_view(is_active)
        super().set_active(is_active)

    def show_articles(
        self, title: str, articles: Sequence[Summary], tags: Mapping[str, Sequence[str]], marked: Sequence[str] = ()
    ) -> None:
        """`marked` are the tags to mark in an article that is opened."""
        self._marked = marked
        self.pane.show_articles(title, articles, tags)

    def mark_reader(self) -> None:
        def show(found: dict[str, list[Span]]) -> None:
            spans = sorted(span for its in found.values() for span in its)
            if document is self.opened.document:
                self.mark({Mark.CURRENT: spans}, spans[0] if spans else None)

        self.mark({})
        document, chosen = self.opened.document, self.pane.articles.current
        if self.is_active and self._marked and document and chosen and chosen.id == document.id:
            locate = partial(suggesting.locate_keywords, document, self._marked)
            self.opened.jobs.start(PLACES_JOB, "Finding the tags", locate, show, self.opened.report)
