"""Bringing lists of tags into the project, and taking the tags out as files."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtWidgets import QFileDialog

from engines.keywords.tagsets.files import READERS
from engines.keywords.tagsets.skos import LanguageLacking
from engines.keywords.tagsets.tagset import Entry
from engines.text.languages import language_name
from widgets.keywords.tags import TagsView
from widgets.parts.saving import ask_where_to_save
from widgets.parts.style import counted
from workbench.operations.keywords import tagset, tagset_files
from workbench.project.file import Project
from workbench.ui.parts.failures import report_in
from workbench.ui.parts.open_project import OpenProject

T = TypeVar("T")

FILE_FILTER = f"Lists, tables and SKOS ({' '.join('*' + suffix for suffix in READERS)});;All files (*)"
SHEET, SKOS = {"csv": "Spreadsheet"}, {"ttl": "SKOS in Turtle", "rdf": "SKOS in RDF/XML"}


class TagFiles:
    def __init__(self, opened: OpenProject, view: TagsView) -> None:
        self._opened, self._project, self._view = opened, opened.project, view

    def import_list(self) -> None:
        name, _ = QFileDialog.getOpenFileName(self._view, "Import a list of tags", "", FILE_FILTER)
        if name:
            self._read_list(Path(name), None)

    def build_list(self) -> None:
        if least := self._view.ask_least_uses():
            build = partial(tagset.build_from_archive, self._project, least)
            self.write(build, lambda count: f"Took {counted(count, 'tag')} from the archive.")

    def remove_list(self, name: str) -> None:
        self.write(partial(tagset.remove_list, self._project, name), lambda _: f"Removed the list “{name}”.")

    def export_sheet(self) -> None:
        self._export("Tags", "tag", SHEET, tagset_files.export_tagset)

    def export_skos(self) -> None:
        self._export("Tags", "tag", SKOS, tagset_files.export_tagset)

    def export_renames(self) -> None:
        self._export("Renamed tags", "old name", SHEET, tagset_files.export_renames)

    def write(self, operation: Callable[[], T], news: Callable[[T], str]) -> None:
        def show(outcome: T) -> None:
            self._view.notice.tell("")
            self._opened.announced.emit(news(outcome))

        self._opened.write(operation, show, report_in(self._view.notice))

    def _export(self, name: str, noun: str, formats: Mapping[str, str], save: Callable[[Project, Path], int]) -> None:
        if path := ask_where_to_save(
            self._view, f"Export the {name.lower()}", self._project.path.with_name(name), formats
        ):
            self.write(
                partial(save, self._project, path), lambda count: f"Exported {counted(count, noun)} to {path.name}."
            )

    def _read_list(self, path: Path, language: str | None) -> None:
        def store(entries: list[Entry]) -> None:
            write = partial(tagset.store_list, self._project, path.name, entries)
            self.write(write, lambda count: f"Imported {counted(count, 'tag')} from {path.name}.")

        def choose_language(codes: Sequence[str]) -> None:
            named = {language_name(code): code for code in codes}
            if name := self._view.ask_language(list(named)):
                self._read_list(path, named[name])

        def fail(error: Exception) -> None:
            if isinstance(error, LanguageLacking):
                self._view.notice.tell(str(error), ("Choose a language…", partial(choose_language, error.offered)))
            else:
                report_in(self._view.notice)(error)

        read = partial(tagset.read_list, self._project, path, language)
        self._opened.jobs.start("tag list", "Reading tags", read, store, fail, lambda: None)
