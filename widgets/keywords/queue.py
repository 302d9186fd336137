"""The queue beside the review: its articles, how far the work has come, and what is done to all of them."""

from PySide6.QtWidgets import QWidget

from widgets.keywords.articles import ArticleList
from widgets.keywords.unsent_button import UnsentButton
from widgets.parts.buttons import Button, IconButton
from widgets.parts.chips import Chip
from widgets.parts.layout import STRETCH, column, rule, strong_label, toolbar
from widgets.parts.tokens import GAP, TIGHT

WIDTH_IN_DIGITS = 29


class QueueView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.progress = strong_label()
        self.progress.setAccessibleName("Progress through the queue")
        self.progress.setMinimumWidth(1)
        self.new_button = IconButton("plus", "Paste or type an article", "Ctrl+T")
        self.more_button = IconButton("ellipsis", "What the queue holds, and export")
        self.menu = self.more_button.add_menu()
        self.scope = Chip("", removable=True)
        self.scope.hide()
        self.articles = ArticleList("Queue")
        self.unsent_button = UnsentButton("flat")
        self.backlog_button = Button("Tag the backlog…", "sparkles", kind="flat", tip="Tag many articles at once")
        self.site_button = Button("WordPress site", "globe", kind="flat", tip="Connect, fetch posts and send tags")
        self.site_menu = self.site_button.add_menu()

        top = toolbar(self.progress, self.new_button, self.more_button, stretch=self.progress)
        top.setSpacing(0)
        top.setContentsMargins(GAP + TIGHT, 0, 0, 0)
        layout = column(
            top,
            toolbar(self.scope, STRETCH),
            self.articles,
            rule(),
            self.unsent_button,  # It comes and goes, and here it moves no other button.
            self.backlog_button,
            self.site_button,
            stretch=self.articles,
        )
        layout.setSpacing(TIGHT)
        layout.setContentsMargins(TIGHT, GAP, TIGHT, GAP)
        self.setLayout(layout)
        self.setFixedWidth(self.fontMetrics().horizontalAdvance("0" * WIDTH_IN_DIGITS))

    def show_scope(self, title: str) -> None:
        """Names what the queue holds in place of its usual articles."""
        self.scope.setText(title.replace("&", "&&"))
        self.scope.setVisible(bool(title))
