"""The Structure workspace, put together from its pages."""

from workbench.ui.parts.workspace import Workspace
from workbench.ui.structure.paper import PaperPage
from workbench.ui.structure.survey import SurveyPage
from workbench.ui.structure.words import WordsPage


class StructureWorkspace(Workspace):
    title, icon, key = "Structure", "list-tree", "Ctrl+5"
    pages = {
        "One paper": lambda self: PaperPage(self.opened),
        "Survey": lambda self: SurveyPage(self.opened),
        "Which words": lambda self: WordsPage(self.opened),
    }
    keys_help = PaperPage.keys_help
