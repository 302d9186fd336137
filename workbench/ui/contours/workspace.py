"""The Contours workspace, put together from its pages."""

from widgets.contours.all_texts_view import SORT_KEY
from widgets.contours.classifier_panel import EVALUATE_KEY
from widgets.contours.compare_view import COPY_KEY
from workbench.ui.contours.all_texts import AllTextsPage
from workbench.ui.contours.classifier import ClassifierPage
from workbench.ui.contours.compare import ComparePage
from workbench.ui.contours.text import TextPage
from workbench.ui.parts.workspace import Command, Workspace


class ContoursWorkspace(Workspace):
    title, icon, key = "Contours", "chart-line", "Ctrl+3"
    pages = {
        "One text": lambda self: TextPage(self.opened),
        "All texts": lambda self: AllTextsPage(self.opened),
        "Compare": lambda self: ComparePage(self.opened),
        "Classify": lambda self: ClassifierPage(self.opened),
    }
    commands = (
        Command("Export the figure…", "", lambda self: self.last_page.export_figure()),
        Command("Export the table…", "", lambda self: self.last_page.export_table()),
        Command("Copy the methods and results", COPY_KEY, ComparePage.copy, "Compare", is_local=True),
        Command("Sort by this column", SORT_KEY, AllTextsPage.sort, "All texts", is_local=True),
        Command("Evaluate the classifier", EVALUATE_KEY, ClassifierPage.evaluate, "Classify", is_local=True),
        Command("Next sentence", "Ctrl+Down", lambda page: page.sentence.step(1), "One text", is_local=True),
        Command("Previous sentence", "Ctrl+Up", lambda page: page.sentence.step(-1), "One text", is_local=True),
        Command("&Start a new sentence at the cursor", "Ctrl+Shift+S", lambda page: page.sentence.split(), "One text"),
        Command("&Join the sentence to the one before", "Ctrl+Shift+J", lambda page: page.sentence.join(), "One text"),
        Command("Leave the sentence out, or count it again", "", lambda page: page.sentence.leave_out(), "One text"),
        Command("Edit the paragraph…", "", lambda page: page.sentence.edit(), "One text"),
        Command("Check the counts of 50 sentences…", "", lambda page: page.counting.check(), "One text"),
        Command("Word &lists…", "", lambda page: page.counting.show_lists(), "One text"),
    )
    keys_help = f"{TextPage.keys_help}\n\n{ComparePage.keys_help}"
