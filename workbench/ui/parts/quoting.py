"""Keeping, annotating and citing words, from the reader's selection or from any page's list."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QEvent, QMimeData, QObject
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence

from engines.citations.quotation import whole_words
from engines.citations.styled_text import Styled
from engines.citations.styles import STYLES
from engines.text.document import Span
from widgets.parts.quotation_dialog import Filing, QuotationDialog
from widgets.reader.view import Annotation, SelectionAction
from workbench.operations.notes import citing, keeping
from workbench.operations.notes.entries import TOPICS, Entry, entries_of
from workbench.ui.parts.open_project import OpenProject
from workbench.ui.parts.page import Page

KEEP_KEY, NOTE_KEY, COPY_KEY = "Q", "N", "C"
LONGEST_TIP = 300


class Quoting(QObject):
    """One for each open project: get it with `quoting_of`. Each action says in the status bar what it did."""

    def __init__(self, opened: OpenProject) -> None:
        super().__init__(opened)
        self._opened = opened
        self._concepts_of: dict[Page, Callable[[], Sequence[str]]] = {}
        self._in_document: list[Entry] = []  # the quotations and notes of the text in the reader
        self._actions = (
            SelectionAction("Keep", "highlighter", partial(self._on_selection, self.keep), key=KEEP_KEY),
            SelectionAction("Note", "message-square", partial(self._on_selection, self.annotate), key=NOTE_KEY),
            SelectionAction("Copy with citation", "quote", partial(self._on_selection, self.copy), key=COPY_KEY),
        )
        for action in self._actions:
            opened.reader.add_selection_action(action)
        opened.reader.page.installEventFilter(self)
        opened.reader.annotation_clicked.connect(self._edit_marked)
        opened.document_changed.connect(self._read_marks)
        opened.subscribe(TOPICS, lambda _: self._read_marks())

    def file_under(self, page: Page, concepts: Callable[[], Sequence[str]]) -> None:
        """While the page is in view, what is kept goes under these concepts."""
        self._concepts_of[page] = concepts

    def keep(self, document_id: str, span: Span) -> None:
        keep = partial(keeping.keep, self._opened.project, document_id, span, self._concepts_in_view())
        self._opened.write(keep, self._say_kept, self._opened.report)

    def annotate(self, document_id: str, span: Span) -> None:
        """Asks for a note, concepts and a heading, and keeps the words with them."""
        draft = partial(keeping.draft, self._opened.project, document_id, span, self._concepts_in_view())
        self._opened.write(draft, self._ask, self._opened.report)

    def edit(self, entry: Entry) -> None:
        self._opened.write(partial(keeping.draft_of, self._opened.project, entry), self._ask, self._opened.report)

    def copy(self, document_id: str, span: Span) -> None:
        self.copy_all([(document_id, span)])

    def copy_all(self, spans: Sequence[tuple[str, Span]]) -> None:
        """As plain text and, for a word processor, with the italics."""
        style = citing.style_in(self._opened.settings)

        def put(styled: Styled) -> None:
            data = QMimeData()
            data.setText(styled.text)
            data.setHtml(styled.as_html())
            QGuiApplication.clipboard().setMimeData(data)
            self._opened.announced.emit(f"Copied with its citation, in {STYLES[style].title} style.")

        # Behind the writes, so that it has the reference that was just edited.
        self._opened.write(partial(citing.copied, self._opened.project, spans, style), put, self._opened.report)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """With words selected in the reader these keys are ours. Without, they stay the page's."""
        if not isinstance(event, QKeyEvent) or event.type() == QEvent.Type.KeyRelease:
            return False
        reader, pressed = self._opened.reader, QKeySequence(event.keyCombination()).toString()
        action = next((action for action in self._actions if action.key == pressed), None)
        if not action or not reader.page.textCursor().hasSelection():
            return False
        event.accept()
        if event.type() == QEvent.Type.KeyPress:
            reader.selection_bar.dismiss()
            action.act(reader.page.selection)
        return True

    def _on_selection(self, act: Callable[[str, Span], None], span: Span) -> None:
        if self._opened.document:
            act(self._opened.document.id, whole_words(self._opened.document.text, span))
            self._opened.reader.page.select((span[1], span[1]))

    def _concepts_in_view(self) -> list[str]:
        return [name for page, concepts in self._concepts_of.items() if page.is_active for name in concepts()]

    def _say_kept(self, entry: Entry) -> None:
        under = f", under {', '.join(entry.kept.concepts)}" if entry.kept.concepts else ""
        self._opened.announced.emit(f"Kept in Notes{under}: {entry.cited.source}.")

    def _ask(self, draft: keeping.Draft) -> None:
        project, entry = self._opened.project, draft.entry
        filing = Filing(entry.kept.concepts, entry.kept.note, entry.kept.heading)
        words, source = entry.cited.words.text, entry.cited.source
        dialog = QuotationDialog(self._opened.frame, words, source, filing, draft.concepts, draft.headings)

        write = partial(self._opened.save_and_close, dialog)

        dialog.save_wanted.connect(lambda filed: write(partial(keeping.change, project, entry, *filed)))
        dialog.remove_button.clicked.connect(lambda: write(partial(keeping.remove, project, [entry])))
        dialog.remove_button.setVisible(draft.is_kept)
        dialog.open()

    def _edit_marked(self, key: str) -> None:
        if entry := next((entry for entry in self._in_document if entry.key == key), None):
            self.edit(entry)

    def _read_marks(self) -> None:
        opened, document = self._opened, self._opened.document

        def show(entries: list[Entry]) -> None:
            if opened.document is document:
                self._in_document = entries
                opened.reader.annotate([_annotation(entry) for entry in entries])

        if document:
            read = partial(entries_of, opened.project, document.id)
            opened.jobs.start("quoting.marks", "Reading the notes", lambda _: read(), show, opened.report)


def quoting_of(opened: OpenProject) -> Quoting:
    return opened.findChild(Quoting) or Quoting(opened)


def _annotation(entry: Entry) -> Annotation:
    kept = entry.kept
    tip = "\n".join(filter(None, (kept.note[:LONGEST_TIP], ", ".join(kept.concepts)))) or "A quotation that you kept"
    return Annotation(entry.key, entry.span, "message-square" if kept.note else "bookmark", tip, bool(entry.item))
