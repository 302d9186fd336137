"""The Structure workspace, put together from its pages."""

from workbench.ui.parts.open_project import OpenProject
from workbench.ui.parts.paged import PagedWorkspace
from workbench.ui.structure.paper import PaperPage
from workbench.ui.structure.survey import SurveyPage
from workbench.ui.structure.words import WordsPage


class StructureWorkspace(PagedWorkspace):
    title = "Structure"
    keys_help = PaperPage.keys_help

    def __init__(self, opened: OpenProject) -> None:
        self.paper, self.survey, self.words = PaperPage(opened), SurveyPage(opened), WordsPage(opened)
        super().__init__(opened, [self.paper, self.survey, self.words])
        self.survey.panel.documents.activated.connect(lambda: self.show_page(self.paper))
