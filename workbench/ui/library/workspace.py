"""The Library workspace, put together."""

from engines.text.document import Summary
from widgets.library.corpus_panel import CorpusPanel
from widgets.parts.style import on_key
from workbench.ui.library import editing
from workbench.ui.library.corpus import CorpusPresenter
from workbench.ui.library.encodings import check_encodings
from workbench.ui.library.importing import Importer
from workbench.ui.library.unplaced import show_unplaced
from workbench.ui.parts.open_project import OpenProject, ReaderPlace
from workbench.ui.parts.page import Page
from workbench.ui.parts.sections import edit_sections
from workbench.ui.parts.workspace import Command, Workspace


class TextsPage(Page):
    name = "library.texts"
    reader_place = ReaderPlace.BESIDE

    def __init__(self, opened: OpenProject, panel: CorpusPanel) -> None:
        super().__init__(opened, panel, panel.notice)
        self.panel = panel
        panel.setFocusProxy(panel.table)
        on_key(panel.table, "Delete", self.remove)

    @property
    def selected(self) -> list[Summary]:
        return self.panel.table.selected

    def find(self) -> None:
        self.panel.search.setFocus()

    def edit(self) -> None:
        editing.edit_metadata(self.opened, self.view, self.selected)

    def remove(self) -> None:
        editing.remove(self.opened, self.selected)


class LibraryWorkspace(Workspace):
    """The shell makes it at once, since it imports and lists the texts for all the others."""

    title, icon, key = "Library", "library", "Ctrl+L"
    pages = {"Texts": lambda self: TextsPage(self.opened, self.panel)}
    commands = (
        Command("Import &files…", "Ctrl+I", lambda self: self.importer.choose_files()),
        Command("Import a f&older…", "Ctrl+Shift+I", lambda self: self.importer.choose_folder()),
        Command("&Search the texts", "Ctrl+Shift+F", TextsPage.find, "Texts"),
        Command("&Edit the fields…", "F2", TextsPage.edit, "Texts"),
        Command("&Whose words are these?…", "Ctrl+J", lambda self: edit_sections(self.opened, self.window)),
        Command("&Remove the selected texts", "", TextsPage.remove, "Texts"),
        Command("Re&moved texts…", "", lambda self: editing.show_removed(self.opened, self.window)),
        Command("Decisions without a &place…", "", lambda self: show_unplaced(self.opened, self.window)),
        Command("E&ncodings…", "", lambda self: check_encodings(self.opened, self.window)),
        Command("Find &duplicates…", "", lambda self: editing.show_duplicates(self.opened, self.window)),
    )
    keys_help = "In the list of texts\nShift or Ctrl, with a click\tselect several\nDelete\tremove"

    def __init__(self, opened: OpenProject) -> None:
        super().__init__(opened)
        self.window = opened.frame
        self.importer = Importer(opened, self.window, opened.report)
        self.panel = CorpusPanel()
        self.corpus = CorpusPresenter(opened, self.panel, self.importer.choose_folder)
        opened.import_wanted.connect(self.importer.choose_files)
        self.importer.ended.connect(opened.announced)
        self.importer.ended.connect(lambda: opened.catch_up())
