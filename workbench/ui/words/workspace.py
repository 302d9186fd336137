"""The Words workspace, put together."""

from engines.text.document import Span
from widgets.parts.style import on_key
from widgets.reader.view import SelectionAction
from workbench.ui.parts.open_project import OpenProject
from workbench.ui.parts.workspace import Command, Workspace
from workbench.ui.words.collocations import CollocationsPage
from workbench.ui.words.frequencies import FrequenciesPage
from workbench.ui.words.keyness import KeynessPage
from workbench.ui.words.search import SearchPage

LONGEST_SELECTION = 60  # characters


class WordsWorkspace(Workspace):
    title, icon, key = "Words", "whole-word", "Ctrl+4"
    pages = {
        "Search": lambda self: SearchPage(self.opened),
        "Frequencies": lambda self: FrequenciesPage(self.opened),
        "Collocations": lambda self: CollocationsPage(self.opened),
        "Keyness": lambda self: KeynessPage(self.opened),
    }
    commands = (
        Command("Export the lines…", "", SearchPage.export, "Search"),
        Command("Export the frequencies…", "", FrequenciesPage.export, "Frequencies"),
        Command("Export the collocates…", "", CollocationsPage.export, "Collocations"),
        Command("Export the key words…", "", KeynessPage.export, "Keyness"),
        Command("Export the plot of keyness…", "", KeynessPage.export_plot, "Keyness"),
    )
    keys_help = (
        "In a list of words\nEnter\topen its lines in Search\nS\tsort by the next column\n\n"
        "In the lines\nEnter\tread the text there\n\n"
        "In the reader\nW\tsee the selected words in Search"
    )

    @staticmethod
    def attach(opened: OpenProject) -> None:
        """Whatever page is in view, a few words that are selected in the reader open in Search."""

        def selected() -> str:
            start, end = opened.reader.page.selection
            return opened.document.text[start:end] if opened.document and end - start <= LONGEST_SELECTION else ""

        def is_offered() -> bool:
            return any(map(str.isalnum, selected()))

        def open_in_words(_: Span | None = None) -> None:
            if is_offered():
                opened.reader.selection_bar.dismiss()
                opened.go(WordsWorkspace.title, "Search", word=selected())

        opened.reader.add_selection_action(
            SelectionAction("See in Words", "whole-word", open_in_words, is_offered, "W")
        )
        on_key(opened.reader.page, "W", open_in_words)
