"""The Keywords workspace's view: its pages, behind tabs."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QTabWidget, QVBoxLayout, QWidget

from widgets.keywords.review import ReviewPage
from widgets.parts.style import add_page, turn_to


class KeywordPanel(QWidget):
    turned = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.review = ReviewPage()
        self.notice, self.table, self.entry = self.review.notice, self.review.table, self.review.entry
        self.pages = QTabWidget(documentMode=True)
        self.pages.setAccessibleName("Pages of the Keywords workspace")
        self.pages.currentChanged.connect(self._follow_page)
        self.add_page(self.review, "Review")
        layout = QVBoxLayout(self)
        layout.setContentsMargins(6, 4, 6, 6)
        layout.addWidget(self.pages)

    def add_page(self, page: QWidget, title: str) -> None:
        add_page(self.pages, page, title)

    def is_at(self, page: QWidget) -> bool:
        return self.pages.currentWidget() is page

    def turn_to(self, page: QWidget) -> None:
        turn_to(self.pages, page)

    def _follow_page(self) -> None:
        self.setFocusProxy(self.pages.currentWidget())
        self.turned.emit()
