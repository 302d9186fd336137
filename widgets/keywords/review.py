"""The page on which articles are tagged: the queue, and one article's tags, suggestions and reasons."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from widgets.keywords.queue import QueueView
from widgets.keywords.reasons import ReasonsView
from widgets.keywords.suggestions import SuggestionTable
from widgets.keywords.tag_box import NearTagQuestion, TagBox
from widgets.parts.buttons import Button
from widgets.parts.chips import Flow
from widgets.parts.layout import STRETCH, column, rule, section_heading, toolbar
from widgets.parts.notice import Notice
from widgets.parts.switch import OrEmpty
from widgets.parts.tokens import GAP, MARGIN, TIGHT

LINES_FOR_A_LINE_OF_EVIDENCE = 12


class ReviewView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.queue, self.notice = QueueView(), Notice()
        self.tags, self.question = TagBox(), NearTagQuestion()
        self.entry = self.tags.entry
        self.confirm_button = Button("", "check", "Y", "flat", "Make the tags that Lectern applied your own")
        self.confirm_button.hide()
        self.more_button = Button("", key="M", kind="flat")
        self.again_button = Button("Suggest anew", key="S", kind="flat", tip="With what Lectern has learned meanwhile")
        footer = QWidget()
        footer.setLayout(toolbar(self.more_button, STRETCH, self.again_button))
        self.table, self.reasons = SuggestionTable(footer), ReasonsView()
        self.done_button = Button(
            "Done, next", key="D", kind="primary", tip="Go on to the next article that is not done"
        )
        self.copy_button = Button("Copy tags", "copy", tip="Copy all of this article's tags (C)")
        self.send_button = Button("Send to site", "send", tip="Put this article's tags on your WordPress site")

        heading = section_heading("This article's tags")
        heading.setContentsMargins(0, 0, 0, 0)
        heading.setMinimumHeight(self.confirm_button.sizeHint().height())
        article = QWidget()
        body = column(
            toolbar(heading, STRETCH, self.confirm_button),
            self.tags,
            self.question,
            self.table,
            self.notice,  # It comes and goes unasked. Here it moves no suggestion and no button.
            Flow(self.done_button, self.copy_button, self.send_button, spacing=GAP),
            self.reasons,
            stretch=self.table,
        )
        body.setSpacing(TIGHT)
        article.setLayout(body)
        article.setFocusProxy(self.table)
        self.setTabOrder(self.table, self.more_button)
        self.setTabOrder(self.more_button, self.again_button)
        self.article = OrEmpty(article, "tags")
        middle = column(self.article)
        middle.setContentsMargins(MARGIN, GAP, MARGIN, MARGIN - TIGHT)
        layout = toolbar(self.queue, rule(vertical=True), middle, stretch=middle)
        layout.setSpacing(0)
        self.setLayout(layout)
        self.setFocusProxy(self.article)
        self.table.pointed_at.connect(self.tags.hold)

    def show_held_back(self, number: int) -> None:
        self.more_button.set_title(f"Show {number:,} less likely" if number else "Look for more")

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        lines = self.height() // self.fontMetrics().height()
        self.reasons.set_lines(min(max(lines // LINES_FOR_A_LINE_OF_EVIDENCE, 2), 5))
