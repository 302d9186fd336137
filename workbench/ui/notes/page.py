"""The list of quotations and notes: searching it, reading in it, and exporting it."""

from functools import partial
from pathlib import Path

from engines.citations.styles import STYLES
from widgets.notes.cards import CardRow, HeadingRow, Row
from widgets.notes.view import NotesView
from widgets.parts.style import counted
from widgets.reader.view import Mark
from workbench.operations.notes import citing, entries
from workbench.operations.notes.entries import GROUPINGS, Entry, Group, Outline
from workbench.operations.notes.export import export_notes
from workbench.operations.work import Work
from workbench.ui.library.reference_gaps import GapsLine
from workbench.ui.library.references import edit_reference
from workbench.ui.library.unplaced import show_unplaced
from workbench.ui.notes.arranging import Arranger, Line
from workbench.ui.parts.exporting import export_file
from workbench.ui.parts.open_project import OpenProject, ReaderPlace
from workbench.ui.parts.page import Page
from workbench.ui.parts.quoting import KEEP_KEY, NOTE_KEY, quoting_of

EMPTY = (
    f"Select words in any text, and press {KEEP_KEY} to keep them or {NOTE_KEY} to add a note. "
    "They gather here with their citations, to arrange under headings and take into your paper."
)
FORMATS = {"docx": "Word", "md": "Markdown", "csv": "CSV"}
UNTITLED = {"heading": "Under no heading", "concept": "Under no concept"}


class NotesPage(Page):
    name = "notes.list"
    topics = entries.TOPICS
    reader_place = ReaderPlace.BESIDE
    reader_share = 0.45

    def __init__(self, opened: OpenProject) -> None:
        self.panel = panel = NotesView({name: style.title for name, style in STYLES.items()})
        super().__init__(opened, panel, panel.notice, panel.search)
        self.gaps = GapsLine(opened, panel, self.name, ["author", "year"])
        self._outline = Outline([], [])
        self._groups: list[Group] = []
        self._quoting, self._arranger = quoting_of(opened), Arranger(opened, panel)
        self._is_arriving, self._is_following = True, False
        panel.grouping.choose(self.recall("grouping", "heading"))
        opened.corpus_changed.connect(self._list)
        opened.listing_changed.connect(self._list)
        opened.document_changed.connect(self.mark_reader)
        panel.search.textChanged.connect(self._list)
        panel.grouping.chosen.connect(self._group_by)
        panel.style_choice.chosen.connect(lambda style: opened.remember({citing.STYLE_SETTING: style}))
        panel.list.chosen.connect(self._read)
        panel.list.clicked.connect(self._read)
        panel.edit_button.clicked.connect(self._edit)
        panel.copy_button.clicked.connect(self._copy)
        panel.reference_button.clicked.connect(self._edit_reference)
        panel.export_button.clicked.connect(self.export)

    @property
    def current(self) -> Entry | None:
        row = self.panel.list.currentIndex().row()
        return self._arranger.lines[row].entry if row >= 0 else None

    def set_active(self, is_active: bool) -> None:
        self._is_arriving = is_active
        super().set_active(is_active)
        if is_active and not self.opened.jobs.is_running(self.name):
            self._arrive()

    def refresh(self) -> None:
        self.compute("Listing the notes", lambda _: entries.outline_of(self.opened.project), self._show)

    def mark_reader(self) -> None:
        """The reader scrolls only when an entry was chosen, so that a write doesn't take it from what is being read."""
        entry, document = self.current, self.opened.document
        if entry and document and document.id == entry.document:
            self.mark({Mark.PASSAGE: [entry.span]}, entry.span if self._is_following else None)
            self._is_following = False
        else:
            self.mark({})

    def add_heading(self) -> None:
        self._group_by("heading")
        self._arranger.add_heading()

    def export(self) -> None:
        """What is listed, as it is arranged."""
        if self.opened.jobs.is_running(self.name):  # the command has only just brought the page into view
            self.compute("Listing the notes", lambda _: entries.outline_of(self.opened.project), self._show_and_export)
            return
        project, groups, style = self.opened.project, self._groups, self.panel.style_choice.value
        if not (count := len({entry.key for group in groups for entry in group.entries})):
            self.opened.announced.emit("No quotation or note is listed, so there is nothing to export.")
            return

        def save(path: Path, _: Work) -> str:
            export_notes(path, groups, style, project.name)
            return f"Exported {counted(count, 'quotation')} to {path.name}, in {STYLES[style].title} style."

        export_file(self, "notes", FORMATS, save)

    def _show(self, outline: Outline) -> None:
        self._outline = outline
        self.gaps.check({entry.document for entry in outline.entries})
        lost = f"An update took away the words of {counted(outline.unplaced, 'quotation')}."
        self.notice.tell(
            lost if outline.unplaced else "", ("Place them…", partial(show_unplaced, self.opened, self.view))
        )
        self._list()
        self._arrive()

    def _show_and_export(self, outline: Outline) -> None:
        self._show(outline)
        self.export()

    def _arrive(self) -> None:
        self.panel.style_choice.choose(citing.style_in(self.opened.settings))
        if self._is_arriving and (entry := self.current):
            self._is_following = True
            self.opened.open_document(entry.document)
        self._is_arriving = False

    def _list(self) -> None:
        panel, outline, listed = self.panel, self._outline, {summary.id for summary in self.opened.listed}
        found = entries.search([entry for entry in outline.entries if entry.document in listed], panel.search.text())
        is_all, grouping = len(found) == len(outline.entries), panel.grouping.value
        groups = GROUPINGS[grouping](outline._replace(entries=found))
        self._groups = [group for group in groups if group.entries or is_all]
        title_row = [None] if any(group.title for group in groups) else []
        lines = [Line(group, entry) for group in self._groups for entry in [*title_row, *group.entries]]
        is_shared = len({entry.who for entry in outline.entries}) > 1
        self._arranger.show(outline.headings, lines, [_row(line, grouping, is_shared) for line in lines])
        total = counted(len(outline.entries), "quotation")
        panel.count.setText(total if is_all else f"{len(found):,} of {total}" if found else "None matches")
        panel.export_button.setEnabled(bool(found))
        if outline.entries:
            panel.content.show_content()
        elif self.opened.total:
            panel.content.show_empty(EMPTY, "Find passages to keep", lambda: self.opened.go("Concepts", "Find"))
        else:
            panel.content.show_empty(EMPTY, "Import files…", self.opened.import_wanted.emit)
        self.mark_reader()

    def _group_by(self, grouping: str) -> None:
        self.panel.grouping.choose(grouping)
        self.remember(grouping=grouping)
        self._list()

    def _read(self) -> None:
        if entry := self.current:
            self._is_following = True
            self.opened.read(entry.document)
        else:
            self.mark({})

    def _edit(self) -> None:
        if entry := self.current:
            self._quoting.edit(entry)
        else:
            self._arranger.rename_heading()

    def _copy(self) -> None:
        self._quoting.copy_all([(entry.document, entry.span) for entry in self._arranger.selected_entries])

    def _edit_reference(self) -> None:
        if entry := self.current:
            edit_reference(self.opened, self.view, entry.document, entry.cited.place)


def _row(line: Line, grouping: str, is_shared: bool) -> Row:
    group, entry = line
    if entry is None:
        remark = str(len(group.entries)) if group.entries else "Drag quotations here"
        return HeadingRow(line.key(grouping), group.title or UNTITLED.get(grouping, ""), remark)
    (words, _, place), kept, who = entry.cited, entry.kept, entry.who if is_shared else ""
    return CardRow(line.key(grouping), entry.cited.who, str(place), *words, kept.note, kept.concepts, who)
