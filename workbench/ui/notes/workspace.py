"""The Notes workspace, put together."""

from widgets.notes.view import EXPORT_KEY
from workbench.ui.notes.page import NotesPage
from workbench.ui.parts.quoting import COPY_KEY, KEEP_KEY, NOTE_KEY
from workbench.ui.parts.workspace import Command, Workspace


class NotesWorkspace(Workspace):
    title, icon, key = "Notes", "notebook-pen", "Ctrl+6"
    is_at_foot = True
    pages = {"Notes": lambda self: NotesPage(self.opened)}
    commands = (
        Command("New heading…", "", NotesPage.add_heading, "Notes"),
        Command("Export the quotations and notes…", EXPORT_KEY, NotesPage.export, "Notes"),
    )
    keys_help = (
        f"With words selected in the reader\n{KEEP_KEY}\tkeep them\n{NOTE_KEY}\tkeep them with a note and concepts\n"
        f"{COPY_KEY}\tcopy them with their citation\n\n"
        "In the list\nEnter\tedit the quotation, or rename the heading\nC\tcopy with the citation\n"
        "M\tmove to a heading\nCtrl+Up, Ctrl+Down\tmove up or down\nH\tadd a heading\nDelete\tremove"
    )
