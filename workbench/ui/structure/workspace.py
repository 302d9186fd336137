"""The Structure workspace, put together from its pages."""

from widgets.structure.paper import REPORT_KEY
from workbench.ui.parts.workspace import Command, Workspace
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
    commands = (
        Command("Type or paste a paper's keywords", "", PaperPage.start_typing, "One paper"),
        Command("The journal's rules…", "", PaperPage.edit_rules, "One paper"),
        Command("Report for the author…", REPORT_KEY, PaperPage.show_report, "One paper"),
    )
    keys_help = PaperPage.keys_help
