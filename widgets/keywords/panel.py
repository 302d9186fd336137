"""The Keywords workspace's view: its pages, one in view at a time."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QSplitter, QStackedWidget, QWidget

from widgets.keywords.review import ReviewPage
from widgets.parts.tokens import GAP, MARGIN


class KeywordPanel(QStackedWidget):
    turned = Signal()
    page_wanted = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.review = ReviewPage()
        self.notice, self.table, self.entry = self.review.notice, self.review.table, self.review.entry
        self._pages: dict[str, QSplitter] = {}
        self.setContentsMargins(MARGIN, GAP, MARGIN, MARGIN)
        self.add_page(self.review, "Review")

    def add_page(self, view: QWidget, title: str, place: int = -1) -> None:
        """Views with the same title stand side by side."""
        if title not in self._pages:
            self._pages[title] = QSplitter(childrenCollapsible=False, handleWidth=MARGIN)
            self._pages[title].setFocusProxy(view)
            self.addWidget(self._pages[title])
        self._pages[title].insertWidget(place, view)

    def is_at(self, view: QWidget) -> bool:
        return self.currentWidget() is view.parentWidget()

    def turn_to(self, view: QWidget) -> None:
        if not (self.is_at(view) and self.isVisible()):
            self.page_wanted.emit(next(title for title, page in self._pages.items() if page is view.parentWidget()))
        view.setFocus()

    def show_page(self, title: str) -> None:
        self.setCurrentWidget(self._pages[title])
        self.setFocusProxy(self._pages[title])
        self.turned.emit()
