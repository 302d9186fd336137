"""The pane at a page's right, with the articles of whatever is selected."""

from collections.abc import Mapping, Sequence

from PySide6.QtWidgets import QLayout, QWidget

from engines.keywords.dates import date_of
from engines.text.document import Summary
from widgets.keywords.articles import ArticleList
from widgets.parts.buttons import Button
from widgets.parts.elided_label import ElidedLabel
from widgets.parts.layout import column, label, rule, strong_label, toolbar
from widgets.parts.style import counted, plain_tip
from widgets.parts.tokens import GAP, TIGHT

WIDTH_IN_DIGITS, NARROWEST_IN_DIGITS = 34, 28


def day_of(article: Summary) -> str:
    return str(article.metadata.get("date") or article.metadata.get("year"))[:10] if date_of(article.metadata) else ""


class ArticlePane(QWidget):
    def __init__(self, *buttons: Button) -> None:
        super().__init__()
        self.title, self.count = ElidedLabel(), label(tone="muted")
        self.title.setFont(strong_label().font())
        self.articles = ArticleList("Articles")
        heading = column(self.title, self.count)
        heading.setSpacing(TIGHT // 2)
        heading.setContentsMargins(GAP + TIGHT + 1, GAP, GAP, 0)
        layout = column(heading, self.articles, rule(), *buttons, stretch=self.articles)
        layout.setSpacing(TIGHT)
        layout.setContentsMargins(TIGHT, GAP, TIGHT, GAP)
        self.setLayout(layout)
        digit = self.fontMetrics().horizontalAdvance("0")
        self.setMinimumWidth(NARROWEST_IN_DIGITS * digit)
        self.setMaximumWidth(WIDTH_IN_DIGITS * digit)

    def show_articles(self, title: str, articles: Sequence[Summary], tags: Mapping[str, Sequence[str]]) -> None:
        def detail(article: Summary) -> str:
            return " · ".join(filter(None, (day_of(article), ", ".join(tags.get(article.id, ())) or "no tags")))

        self.title.setText(title)
        self.title.setToolTip(plain_tip(title))
        self.count.setText(counted(len(articles), "article") if title else "")
        self.articles.show_articles(articles, detail)

    def enter(self) -> None:
        if self.articles.rows:
            self.articles.setFocus()
            self.articles.move_to(max(self.articles.currentIndex().row(), 0))


def beside_pane(page: QWidget, pane: ArticlePane) -> QLayout:
    layout = toolbar(page, rule(vertical=True), pane)
    layout.setSpacing(0)
    layout.setStretchFactor(page, 3)
    layout.setStretchFactor(pane, 1)
    return layout
