"""Editing a text's reference, and exchanging references with a reference manager."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog, QWidget

from engines.citations import styles
from engines.citations.exchange import read_references
from engines.citations.places import Place
from engines.citations.references import YEARS, Reference, fields_of, reference_of, year_in, year_in_words
from engines.citations.styles import STYLES
from engines.text.document import Summary, one_line
from widgets.library.reference_dialog import ReferenceDialog
from widgets.parts.style import counted
from workbench.operations.library.editing import edit_each
from workbench.operations.notes import references
from workbench.operations.notes.citing import source_of, style_in
from workbench.operations.work import Work
from workbench.ui.parts.exporting import export_file
from workbench.ui.parts.failures import report_in, while_open
from workbench.ui.parts.open_project import OpenProject
from workbench.ui.parts.page import Page

JOB = "references"
FILTERS = "References (*.bib *.ris *.json *.txt);;All files (*)"


def edit_reference(
    opened: OpenProject, parent: QWidget, document_id: str, place: Place | None = None, field: str = "author"
) -> None:
    """The place is only for the preview. The cursor begins in `field`."""

    def show(work: Reference) -> None:
        dialog = _Editor(opened, parent, document_id, work, place or Place()).dialog
        dialog.fields[field].setFocus()
        dialog.open()

    opened.write(lambda: source_of(opened.project, document_id).cited_work, show, opened.report)


class _Editor:
    def __init__(self, opened: OpenProject, parent: QWidget, document_id: str, work: Reference, place: Place) -> None:
        self._opened, self._id, self._place = opened, document_id, place
        self._common_words = work.common_words
        self.dialog = dialog = ReferenceDialog(parent, {name: style.title for name, style in STYLES.items()})
        self._report = while_open(dialog, report_in(dialog.notice))
        dialog.style_choice.choose(style_in(opened.settings))
        self._fill(fields_of(work))
        self._show_preview()
        # Lambdas, since they hold the editor for as long as its dialog lives.
        dialog.edited.connect(lambda: self._show_preview())
        dialog.style_choice.chosen.connect(lambda _: self._show_preview())
        dialog.paste_button.clicked.connect(lambda: self._take(partial(read_references, _clipboard())))
        dialog.file_button.clicked.connect(lambda: self._take_from_file())
        dialog.save_button.clicked.connect(lambda: self._save())

    @property
    def _work(self) -> Reference:
        values = {name: one_line(value) for name, value in self.dialog.values.items()}
        return replace(reference_of(values["title"], values), common_words=self._common_words)

    def _fill(self, fields: dict[str, str]) -> None:
        self.dialog.fill(fields | {name: year_in_words(year_in(fields[name])) for name in YEARS if name in fields})

    def _show_preview(self) -> None:
        style, work = self.dialog.style_choice.value, self._work
        self.dialog.citation.setText(styles.cite(style, work, self._place).as_html())
        self.dialog.entry.setText(styles.bibliography(style, [work])[0].as_html())

    def _take_from_file(self) -> None:
        if path := _ask_for_file(self._opened, self.dialog):
            self._take(partial(references.references_in, path))

    def _take(self, read: Callable[[], list[Reference]]) -> None:
        def fill(found: list[Reference]) -> None:
            if taken := found[0] if len(found) == 1 else references.likeliest(self._work, found):
                self._fill(references.merged_fields(self._work, taken))
            none = f"None of these {len(found):,} references has this author and title. Export the one alone."
            self.dialog.notice.tell("" if taken else none)

        self._opened.jobs.start(JOB, "Reading", lambda _: read(), while_open(self.dialog, fill), self._report)

    def _save(self) -> None:
        save = partial(references.set_reference, self._opened.project, self._id, self.dialog.values)
        self._opened.save_and_close(self.dialog, save)


def take_references(opened: OpenProject, parent: QWidget) -> None:
    """For all listed texts at once."""
    ids = [summary.id for summary in opened.listed]
    if not (path := _ask_for_file(opened, parent)):
        return

    def match(_: Work) -> references.Edits:
        return references.matched(opened.project, ids, references.references_in(path))

    def store(edits: references.Edits) -> None:
        said = f"Found the references of {len(edits):,} of {counted(len(ids), 'text')}, by author and title."
        said += " Undo takes them back." if any(edits.values()) else ""
        opened.write(partial(edit_each, opened.project, edits), lambda _: opened.announced.emit(said), opened.report)

    opened.jobs.start(JOB, "Matching the references", match, store, opened.report)


def export_references(page: Page, texts: Sequence[Summary]) -> None:
    def save(path: Path, _: Work) -> str:
        works = references.works_of(page.opened.project, [text.id for text in texts])
        references.export_references(path, list(works.values()))
        return f"Exported {counted(len(texts), 'reference')} to {path.name}."

    if texts:
        export_file(page, "references", references.FORMATS, save)


def _clipboard() -> str:
    return QGuiApplication.clipboard().text()


def _ask_for_file(opened: OpenProject, parent: QWidget) -> Path | None:
    name, _ = QFileDialog.getOpenFileName(parent, "Take references from", str(opened.project.path.parent), FILTERS)
    return Path(name) if name else None
