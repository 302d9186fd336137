"""The Contours workspace, put together from its pages."""

from PySide6.QtWidgets import QTabWidget

from workbench.operations import contour_decisions
from workbench.ui.contours.pages import PAGES
from workbench.ui.contours.text import TextPage
from workbench.ui.desk import Desk
from workbench.ui.workspace import Workspace


class ContoursWorkspace(Workspace):
    """Each page is a workspace of its own, which computes only while it is the one in view."""

    title = "Contours"
    keys_help = TextPage.keys_help
    decision_kinds = contour_decisions.KINDS

    def __init__(self, desk: Desk) -> None:
        self.text = TextPage(desk)
        self.panel = self.text.panel
        self.pages = [self.text, *(make(desk, self.open_contour) for make in PAGES)]
        self.tabs = QTabWidget(documentMode=True, tabBarAutoHide=True)
        self.tabs.setAccessibleName("Views of contours")
        for page in self.pages:
            self.tabs.addTab(page.view, page.title)
        super().__init__(desk, self.tabs, self.text.notice)
        self.tabs.setFocusProxy(self.text.view)
        self.tabs.currentChanged.connect(lambda: self.set_active(self.is_active))

    def set_active(self, is_active: bool) -> None:
        self.is_active = is_active
        current = self.pages[self.tabs.currentIndex()]
        self.notice = current.notice
        self.tabs.setFocusProxy(current.view)
        for page in sorted(self.pages, key=lambda page: page is current):
            page.set_active(is_active and page is current)

    def invalidate(self) -> None:
        """The pages follow the desk themselves."""

    def open_contour(self, document_id: str, measure: str | None = None, position: float | None = None) -> None:
        self.text.open_contour(document_id, measure, position)
        self.tabs.setCurrentIndex(0)
