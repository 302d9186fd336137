"""A workspace that is made of pages, each behind a tab."""

from collections.abc import Sequence

from PySide6.QtWidgets import QTabWidget

from widgets.parts.style import add_page, turn_to
from workbench.ui.parts.open_project import OpenProject
from workbench.ui.parts.workspace import Workspace


class PagedWorkspace(Workspace):
    """Each page is a workspace of its own, which computes only while it is the one in view.

    A page's title names its job, so no two pages of the window may share one.
    """

    def __init__(self, opened: OpenProject, pages: Sequence[Workspace]) -> None:
        self.pages = pages
        self.tabs = QTabWidget(documentMode=True, tabBarAutoHide=True)
        self.tabs.setAccessibleName(f"Pages of {self.title}")
        for page in pages:
            add_page(self.tabs, page.view, page.title)
            if page.title == opened.settings.get(self._page_setting):
                self.tabs.setCurrentWidget(page.view)
        super().__init__(opened, self.tabs, self.page.notice)
        self.tabs.setFocusProxy(self.page.view)
        self.tabs.currentChanged.connect(self._turn_page)

    @property
    def page(self) -> Workspace:
        return self.pages[self.tabs.currentIndex()]

    def show_page(self, page: Workspace) -> None:
        turn_to(self.tabs, page.view)

    def set_active(self, is_active: bool) -> None:
        self.is_active = is_active
        for page in sorted(self.pages, key=lambda page: page is self.page):
            page.set_active(is_active and page is self.page)

    def invalidate(self) -> None:
        """Does nothing, since each page follows the project itself."""

    @property
    def _page_setting(self) -> str:
        return f"{self.title.lower()}.page"

    def _turn_page(self) -> None:
        self.notice = self.page.notice
        self.tabs.setFocusProxy(self.page.view)
        self.opened.remember({self._page_setting: self.page.title})
        self.set_active(self.is_active)
