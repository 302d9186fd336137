"""The Contours workspace, put together from its pages."""

from workbench.ui.contours.classifier import ClassifierPage
from workbench.ui.contours.groups import GroupsPage
from workbench.ui.contours.text import TextPage
from workbench.ui.contours.text_counting import JOIN, SPLIT
from workbench.ui.parts.workspace import Command, Workspace


class ContoursWorkspace(Workspace):
    title, icon, key = "Contours", "chart-line", "Ctrl+3"
    pages = {
        "One text": lambda self: TextPage(self.opened),
        "Compare": lambda self: GroupsPage(self.opened, self.open_contour),
        "Classify": lambda self: ClassifierPage(self.opened, self.open_contour),
    }
    commands = (
        Command("Export the figure…", "", lambda self: self.last_page.export_figure()),
        Command("Export the table…", "", lambda self: self.last_page.export_table()),
        Command(SPLIT, "Ctrl+Shift+S", lambda page: page.counting.split(), "One text"),
        Command(JOIN, "Ctrl+Shift+J", lambda page: page.counting.join(), "One text"),
        Command("Word &lists…", "", lambda page: page.counting.show_lists(), "One text"),
    )
    keys_help = f"{TextPage.keys_help}\n\n{GroupsPage.keys_help}"

    def open_contour(self, document_id: str, measure: str | None = None, position: float | None = None) -> None:
        self.page("One text").open_contour(document_id, measure, position)
        self.opened.go(self.title, "One text")
