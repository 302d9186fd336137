"""The Library workspace, put together."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QMenu

from widgets.library.texts_view import FIELDS_KEY, FILES_KEY, FOLDER_KEY
from widgets.parts.keys import key_text
from workbench.ui.library import editing, references
from workbench.ui.library.apparatus import ApparatusPresenter
from workbench.ui.library.corpus import FILTER_KEY, CorpusPresenter
from workbench.ui.library.encodings import check_encodings
from workbench.ui.library.importing import Importer
from workbench.ui.library.texts import TextsPage
from workbench.ui.library.unplaced import show_unplaced
from workbench.ui.parts.open_project import OpenProject
from workbench.ui.parts.sections import edit_sections
from workbench.ui.parts.workspace import Command, Workspace

TEXTS = "Texts"
IMPORTING = (
    Command("Import &files…", FILES_KEY, lambda self: self.importer.choose_files()),
    Command("Import a f&older…", FOLDER_KEY, lambda self: self.importer.choose_folder()),
)
FINDING = (
    Command("&Search the texts", "Ctrl+Shift+F", TextsPage.find, TEXTS),
    Command("F&ilter…", FILTER_KEY, lambda self: self.edit_filter()),
    Command("C&lear the filter", "", lambda self: self.corpus.filter.set([])),
)
CREDITING = (
    Command("&Whose words are these?…", "Ctrl+J", lambda self: edit_sections(self.opened, self.window)),
    Command("Edit the reference…", "Ctrl+R", TextsPage.edit_reference, TEXTS),
)
ON_SELECTED = (
    Command("Re&ad the selected text", "", TextsPage.read, TEXTS),
    Command("Edit the &cell", "F2", TextsPage.edit_cell, TEXTS, is_local=True),
    Command("&Edit the fields…", FIELDS_KEY, TextsPage.edit_fields, TEXTS),
    *CREDITING,
    Command("Work on only the selected &texts", "", TextsPage.keep_selected, TEXTS),
    Command("&Remove the selected texts", "", TextsPage.remove, TEXTS),
)
REFERENCES = (
    Command("Take references from a file…", "", lambda self: references.take_references(self.opened, self.window)),
    Command("Export the references…", "", TextsPage.export_references, TEXTS),
)
TIDYING = (
    Command("Find editors' introductions and notes", "", lambda self: self.apparatus.look_again()),
    Command("New field…", "", TextsPage.add_field, TEXTS),
    Command("Fields from file names…", "", TextsPage.take_fields_from_names, TEXTS),
    Command("Find &duplicates…", "", lambda self: editing.show_duplicates(self.opened, self.window)),
    Command("Re&moved texts…", "", lambda self: editing.show_removed(self.opened, self.window)),
    Command("Decisions without a &place…", "", lambda self: show_unplaced(self.opened, self.window)),
    Command("E&ncodings…", "", lambda self: check_encodings(self.opened, self.window)),
)


class LibraryWorkspace(Workspace):
    """The shell makes it at once, since it imports and lists the texts for all the others."""

    title, icon, key = "Library", "library", "Ctrl+L"
    pages = {TEXTS: lambda self: self.make_page()}
    commands = (*IMPORTING, *FINDING, *ON_SELECTED, *REFERENCES, *TIDYING)
    keys_help = (
        "In the table of texts\nEnter\tread the text\nShift or Ctrl, with a click or the arrows\tselect several\n"
        "F2\tedit the cell, for all selected texts\nDelete\tremove\n\n"
        "In the filter\nSpace\ttick a value\nDelete, on a chip\tremove its condition"
    )

    def __init__(self, opened: OpenProject) -> None:
        super().__init__(opened)
        self.window = opened.frame
        self.importer = Importer(opened, self.window, opened.report)
        self.corpus = CorpusPresenter(opened)
        self.apparatus = ApparatusPresenter(opened)
        opened.import_wanted.connect(self.importer.choose_files)
        self.importer.ended.connect(opened.announced)
        self.importer.ended.connect(lambda: opened.catch_up())

    def make_page(self) -> TextsPage:
        page = TextsPage(self.opened)
        page.panel.show_importing(self.importer.is_running)
        self.importer.running_changed.connect(page.panel.show_importing)
        self._offer(page.panel.import_menu, IMPORTING, page)
        self._offer(page.panel.row_menu, ON_SELECTED, page)
        self._offer(page.panel.more_menu, [*CREDITING, *REFERENCES, *TIDYING], page)
        return page

    def edit_filter(self) -> None:
        if not self.corpus.filter.bar.isVisible():
            self.opened.go(self.title)
        self.corpus.filter.edit()

    def _offer(self, menu: QMenu, commands: Sequence[Command], page: TextsPage) -> None:
        """The menu bar binds the keys, so these menus only show them."""
        for command in commands:
            menu.addAction(
                f"{command.text}\t{key_text(command.key)}", partial(command.act, page if command.page else self)
            )
