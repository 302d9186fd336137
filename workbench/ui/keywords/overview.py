"""The Overview page: how the articles in the filter use their tags."""

from collections.abc import Mapping, Sequence

from engines.keywords.tagsets.patterns import Patterns
from widgets.keywords.overview import OverviewView
from workbench.operations.keywords.article_tags import article_tags
from workbench.operations.keywords.tag_usage import latest_first, tag_patterns
from workbench.operations.work import Work
from workbench.project import tags
from workbench.ui.keywords.tagged_page import TaggedArticlesPage
from workbench.ui.keywords.tagging import Tagging
from workbench.ui.parts.open_project import OpenProject
from workbench.ui.parts.page import TWO_PANES

PURPOSE = "See here which tags are rising and fading, which go together, and which articles have too few."


class OverviewPage(TaggedArticlesPage):
    least_height = TWO_PANES
    name = "keywords.overview"
    topics = tags.PRESENT

    def __init__(self, opened: OpenProject, tagging: Tagging) -> None:
        self.panel = panel = OverviewView()
        super().__init__(opened, tagging, panel, panel.notice, panel.pane)
        self._tags: Mapping[str, Sequence[str]] = {}
        self._patterns: Patterns | None = None
        opened.listing_changed.connect(self.invalidate)
        panel.marked.connect(self._show_mark)
        panel.review_button.clicked.connect(self.review_articles)

    def refresh(self) -> None:
        def survey(work: Work) -> tuple[Patterns, Mapping[str, Sequence[str]]]:
            return tag_patterns(project, listed, work), article_tags(project)

        project, listed = self.opened.project, self.opened.listed
        self.compute("Counting the tags", survey, lambda outcome: self._show(*outcome))

    def review_articles(self) -> None:
        if articles := self.pane.articles.rows:
            self.opened.go("Keywords", "Review", title=self.pane.title.text(), ids=[article.id for article in articles])

    def _show(self, found: Patterns, by_article: Mapping[str, Sequence[str]]) -> None:
        opened, content = self.opened, self.panel.content
        is_news, self._patterns, self._tags = found != self._patterns, found, by_article
        if not opened.total:
            content.show_empty(f"{PURPOSE} Begin with your archive.", "Import files…", opened.import_wanted.emit)
        elif not any(article.id in by_article for article in opened.listed):
            none = f"No article {'in the filter ' if opened.where else ''}has tags yet."
            content.show_empty(f"{PURPOSE} {none}", "Tag some articles", lambda: opened.go("Keywords", "Review"))
        elif is_news:
            self.show_articles("", [], by_article)
            self.panel.show_patterns(found)

    def _show_mark(self, title: str, ids: Sequence[str]) -> None:
        wanted = set(ids)
        articles = latest_first([article for article in self.opened.listed if article.id in wanted])
        self.show_articles(title, articles, self._tags)
        self.panel.review_button.setEnabled(bool(articles))
