"""The Notes workspace: every note, with its passage in the reader."""

from functools import partial

from engines.text.document import one_line
from engines.text.keys import search_key
from widgets.notes.view import NotesView
from widgets.parts.note_dialog import NoteDialog
from widgets.parts.style import on_key
from widgets.parts.tables import Column
from widgets.reader.view import Mark
from workbench.operations.concepts.judging import write_note
from workbench.operations.concepts.note_list import ListedNote, list_notes
from workbench.project.kinds import NOTE
from workbench.ui.parts.failures import report_in, while_open
from workbench.ui.parts.open_project import OpenProject
from workbench.ui.parts.page import Page
from workbench.ui.parts.quoting import quoting_of
from workbench.ui.parts.workspace import Workspace

COLUMNS: list[Column[ListedNote]] = [
    Column("Note", lambda note: one_line(note.text)),
    Column("Passage", lambda note: one_line(note.passage)),
    Column("Text", lambda note: note.title, 24),
    Column("By", lambda note: note.who, 14, gives_way=True),
]


class NotesPage(Page):
    name = "notes.list"
    topics = (NOTE,)

    def __init__(self, opened: OpenProject) -> None:
        self.panel: NotesView[ListedNote] = NotesView()
        super().__init__(opened, self.panel, self.panel.notice)
        self._notes: list[ListedNote] = []
        opened.corpus_changed.connect(self.invalidate)
        opened.listing_changed.connect(self._list)
        opened.document_changed.connect(self.mark_reader)
        self.panel.search.textChanged.connect(self._list)
        self.panel.table.chosen.connect(self._read)
        self.panel.table.clicked.connect(self._read)
        self.panel.edit_button.clicked.connect(self._edit)
        self.panel.remove_button.clicked.connect(self._remove)
        self.panel.empty.button.clicked.connect(lambda: opened.go("Concepts", "Find"))
        on_key(self.panel.table, "Return", self._edit)
        on_key(self.panel.table, "Delete", self._remove)

    def refresh(self) -> None:
        self.compute("Listing the notes", lambda _: list_notes(self.opened.project), self._show)

    def find(self) -> None:
        self.panel.search.setFocus()

    def mark_reader(self) -> None:
        note, document = self.panel.table.current, self.opened.document
        if note and note.block is not None and document and document.id == note.document:
            span = document.blocks[note.block].start, document.blocks[note.block].end
            self.mark({Mark.PASSAGE: [span]}, span)
        else:
            self.mark({})

    def _show(self, notes: list[ListedNote]) -> None:
        self._notes = notes
        self._list()

    def _list(self) -> None:
        table, wanted = self.panel.table, search_key(self.panel.search.text().strip())
        listed, row = {summary.id for summary in self.opened.listed}, max(table.currentIndex().row(), 0)
        notes = [n for n in self._notes if n.document in listed and wanted in search_key(f"{n.text} {n.passage}")]
        table.fill(notes, COLUMNS)
        table.move_to(min(row, len(notes) - 1) if notes else None)
        self.panel.show_empty(not self._notes)

    def _read(self) -> None:
        if note := self.panel.table.current:
            self.opened.read(note.document)

    def _edit(self) -> None:
        if note := self.panel.table.current:
            dialog = NoteDialog(self.panel, note.text)

            def save(text: str) -> None:
                write = partial(write_note, self.opened.project, note.passage_id, text)
                fail = report_in(dialog.notice, dialog.save)
                self.opened.write(write, while_open(dialog, lambda _: dialog.accept()), while_open(dialog, fail))

            dialog.save_wanted.connect(save)
            dialog.open()

    def _remove(self) -> None:
        if note := self.panel.table.current:
            remove = partial(write_note, self.opened.project, note.passage_id, "")
            self.opened.write(remove, lambda _: self.opened.announced.emit("The note is removed."), self.opened.report)


class NotesWorkspace(Workspace):
    title, icon, key = "Notes", "notebook-pen", "Ctrl+6"
    is_at_foot = True
    pages = {"Notes": lambda self: NotesPage(self.opened)}
    keys_help = "In the list of notes\nEnter\tedit\nDelete\tremove"

    @staticmethod
    def attach(opened: OpenProject) -> None:
        quoting_of(opened)
