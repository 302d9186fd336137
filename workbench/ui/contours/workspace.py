"""The Contours workspace, put together from its pages."""

from collections.abc import Callable

from workbench.ui.contours.groups import GroupsPage
from workbench.ui.contours.pages import PAGES
from workbench.ui.contours.text import TextPage
from workbench.ui.contours.text_counting import JOIN, SPLIT, CountingMenu
from workbench.ui.parts.open_project import OpenProject
from workbench.ui.parts.paged import PagedWorkspace
from workbench.ui.parts.workspace import MenuEntry


class ContoursWorkspace(PagedWorkspace):
    title = "Contours"
    keys_help = f"{TextPage.keys_help}\n\n{GroupsPage.keys_help}"
    menu_entries = (
        MenuEntry("File", "Export the contours' figure…", "", lambda self: self.page.export_figure()),
        MenuEntry("File", "Export the contours' table…", "", lambda self: self.page.export_table()),
        MenuEntry("Edit", SPLIT, "Ctrl+Shift+S", lambda self: self.correct(CountingMenu.split)),
        MenuEntry("Edit", JOIN, "Ctrl+Shift+J", lambda self: self.correct(CountingMenu.join)),
        MenuEntry("Corpus", "Word &lists…", "", lambda self: self.text.counting.show_lists()),
    )

    def __init__(self, opened: OpenProject) -> None:
        self.text = TextPage(opened)
        self.panel = self.text.panel
        super().__init__(opened, [self.text, *(make(opened, self.open_contour) for make in PAGES)])

    def open_contour(self, document_id: str, measure: str | None = None, position: float | None = None) -> None:
        self.text.open_contour(document_id, measure, position)
        self.show_page(self.text)

    def correct(self, correction: Callable[[CountingMenu], None]) -> None:
        self.tabs.setCurrentWidget(self.text.view)
        correction(self.text.counting)
