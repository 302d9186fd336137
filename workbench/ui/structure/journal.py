"""The dialogs of the check of one paper: the journal's rules, and the report for the author."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog

from engines.keywords.tagsets.files import READERS
from engines.keywords.tagsets.tagset import Entry
from engines.structure.results import Report
from engines.structure.rules import Rules
from widgets.parts.saving import ask_where_to_save
from widgets.structure.report import AuthorReportDialog, report_pdf
from widgets.structure.rules_dialog import RulesDialog
from workbench.operations.keywords import tagset
from workbench.operations.starts import LONGEST_NAME, UNFIT_FOR_A_NAME
from workbench.operations.structure import journal
from workbench.operations.structure import report as reports
from workbench.ui.parts.failures import report_in, while_open
from workbench.ui.parts.open_project import OpenProject

READING_JOB = "structure.vocabulary"
VOCABULARY_FILES = f"Lists, tables and SKOS ({' '.join('*' + suffix for suffix in READERS)});;All files (*)"


def edit_rules(opened: OpenProject) -> None:
    def save(rules: Rules) -> None:
        opened.write(partial(journal.set_rules, project, rules), while_open(dialog, lambda _: dialog.accept()), fail)

    def load() -> None:
        if name := QFileDialog.getOpenFileName(dialog, "Load a vocabulary", "", VOCABULARY_FILES)[0]:
            dialog.notice.tell(f"Reading {Path(name).name}…")
            read = partial(tagset.read_list, project, Path(name), None)
            opened.jobs.start(READING_JOB, "Reading the vocabulary", read, partial(store, Path(name).name), fail)

    def store(name: str, entries: list[Entry]) -> None:
        opened.write(partial(tagset.store_list, project, name, entries), while_open(dialog, show_loaded), fail)

    def show_loaded(_: int) -> None:
        dialog.notice.tell("")
        dialog.from_vocabulary.setChecked(True)
        dialog.show_vocabulary(tagset.list_sizes(project))

    project = opened.project
    dialog = RulesDialog(opened.frame, journal.rules_of(project))
    fail = while_open(dialog, report_in(dialog.notice))
    dialog.show_vocabulary(tagset.list_sizes(project))
    dialog.save_wanted.connect(save)
    dialog.load_button.clicked.connect(load)
    dialog.open()


def show_report(opened: OpenProject, report: Report) -> None:
    def save() -> None:
        name = " ".join(UNFIT_FOR_A_NAME.sub(" ", report.title).replace(".", " ").split())[:LONGEST_NAME].strip()
        suggested = opened.project.path.with_name(f"Keyword check - {name}")
        if path := ask_where_to_save(dialog, "Save the report", suggested, reports.FORMATS):
            write = partial(reports.save, path, report, report_pdf(report))
            opened.write(write, while_open(dialog, partial(finish, path)), while_open(dialog, report_in(dialog.notice)))

    def finish(path: Path, _: None) -> None:
        dialog.accept()
        opened.announced.emit(f"Saved the report as {path.name}.")

    dialog = AuthorReportDialog(opened.frame, report)
    dialog.save_button.clicked.connect(save)
    dialog.open()
