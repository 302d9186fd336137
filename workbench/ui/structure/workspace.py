"""The Structure workspace, put together from its pages."""

from workbench.operations import keyword_decisions, structure_trials
from workbench.ui.desk import Desk
from workbench.ui.paged import PagedWorkspace
from workbench.ui.structure.paper import PaperPage
from workbench.ui.structure.survey import SurveyPage
from workbench.ui.structure.words import WordsPage


class StructureWorkspace(PagedWorkspace):
    title = "Structure"
    keys_help = PaperPage.keys_help
    decision_kinds = (keyword_decisions.KIND, structure_trials.THESAURUS)

    def __init__(self, desk: Desk) -> None:
        self.paper, self.survey, self.words = PaperPage(desk), SurveyPage(desk), WordsPage(desk)
        super().__init__(desk, [self.paper, self.survey, self.words])
        self.survey.panel.documents.activated.connect(lambda: self.show_page(self.paper))
